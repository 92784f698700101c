"""How workers on PostgreSQL and Redis scale, share and survive. Fails if a promise is broken."""

import argparse
import json
import random
import time
from collections import Counter
from operator import gt

import psycopg

from tests.benchmarks.harness import mock_agent, varied_rows
from tests.benchmarks.services import team_installation
from tests.installation import wait_until

IN_FLIGHT = 25  # For each worker.


class Team:
    def __init__(self, fabeval, postgres, redis):
        self.fabeval, self.postgres, self.redis = fabeval, postgres, redis
        fabeval.env |= {"FABEVAL_WORKER_SLOTS": "1", "FABEVAL_SHARD_CONCURRENCY": str(IN_FLIGHT)}
        self.token, self.workers = fabeval.token("engineer"), []
        self.server = fabeval.serve()

    def suite(self, count):
        path = self.fabeval.write_rows(f"{count}.jsonl", varied_rows(count))
        self.fabeval.run("import_cases", path, "--suite", count, expect=0)
        return path

    def hire(self, count):
        self.workers += [self.fabeval.start("worker") for _ in range(count - len(self.workers))]
        time.sleep(4 + count)  # Until they listen.

    def start(self, config, suite, **options):
        name = f"a{time.monotonic_ns()}"
        self.fabeval.call(self.token, "/api/agent-versions", {"agent": name, "version": "1", **config})
        _, run = self.fabeval.call(self.token, "/api/runs", {"agent": f"{name}@1", "suite": suite, **options})
        self.fabeval.call(self.token, f"/api/runs/{run['id']}/execute", {})
        return run["id"]

    def ask(self, query, *values):
        with psycopg.connect(self.postgres.url) as connection:
            return connection.execute(query, values).fetchone()[0]

    def is_done(self, run):
        time.sleep(0.2)
        return self.ask("SELECT status FROM runs_run WHERE id = %s", run) == "completed"

    def seconds_for(self, *run, **options):
        began, number = time.monotonic(), self.start(*run, **options)
        wait_until(lambda: self.is_done(number), 300)
        return time.monotonic() - began


def scaling(team):
    path, seconds = team.suite(2000), {}
    team.suite(10)
    with mock_agent(1000, path) as mock:
        for count in (1, 4):
            team.hire(count)
            seconds[count] = team.seconds_for(mock.config, "2000", concurrency=4 * IN_FLIGHT)
            stats = mock.take_stats()
            assert (stats["requests"], stats["peak_concurrency"]) == (2000, count * IN_FLIGHT), stats
        print(f"2,000 cases at 1 s a reply: one worker {seconds[1]:.1f} s, four {seconds[4]:.1f} s", end="")
        print(f", {seconds[1] / seconds[4]:.2f} times the throughput")
        large = team.start(mock.config, "2000", concurrency=8 * IN_FLIGHT, repeats=20)
        time.sleep(3)
        waited = team.seconds_for(mock.config, "10")
        print(f"A 10-case run behind one of 40,000 attempts: done in {waited:.1f} s")
        assert team.fabeval.call(team.token, f"/api/runs/{large}/cancel", {"reason": "Measured"})[0] == 200


def faults(team):
    chance, waits = random.Random(0), {}
    team.hire(2)

    def kill_a_worker():
        team.workers.pop(chance.randrange(2)).kill()
        team.workers.append(team.fabeval.start("worker"))

    def kill_the_server():
        team.server.kill()
        team.server = team.fabeval.serve()

    def lose_the_queue():
        team.redis.crash()
        kill_a_worker()
        team.redis.start()

    def stop_the_database():
        team.postgres.crash()
        time.sleep(15)  # Longer than a lease.
        team.postgres.start()

    def progress():
        """Of each shard."""
        time.sleep(0.3)
        query = "SELECT count(*) FROM runs_result WHERE run_id = %s AND position %% 2 = %s"
        return [team.ask(query, run, shard) for shard in (0, 1)]

    with mock_agent(1000, team.suite(2000)) as mock:
        run = team.start(mock.config, "2000", concurrency=2 * IN_FLIGHT, repeats=5)
        for fault in [kill_a_worker, kill_a_worker, kill_a_worker, kill_the_server] * 5 + [
            lose_the_queue,
            stop_the_database,
        ]:
            time.sleep(chance.random())
            fault()
            began, before = time.monotonic(), progress()
            wait_until(lambda before=before: all(map(gt, progress(), before)))
            waits.setdefault(fault.__name__, []).append(time.monotonic() - began)
        wait_until(lambda: team.is_done(run), 600)
        asked = mock.take_stats()["requests"]
    results = json.loads(team.fabeval.run("evaluate", "--resume", run, "--format", "json").stdout)["results"]
    assert Counter(Counter((each["key"], each["trial"]) for each in results).values()) == {1: 10_000}
    assert not [each for each in results if each["verdict"] == "error"]
    print(f"10,000 results, each once, from {asked:,} requests.")
    print(team.fabeval.run("audit_verify", expect=0).stdout)
    for name, seconds in waits.items():
        print(f"  {name} x {len(seconds)}: every shard was storing results again within {max(seconds):.1f} s")
    assert max(map(max, waits.values())) < 30


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["scaling", "faults"])
    part = globals()[parser.parse_args().part]
    with team_installation() as installed:
        part(Team(*installed))
