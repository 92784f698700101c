"""Kills the server, workers and their children across runs. Fails if anything is lost or doubled."""

import argparse
import random
import time
from collections import Counter
from contextlib import suppress
from itertools import count

import psutil

from tests.benchmarks.services import team_installation
from tests.benchmarks.team import Team
from tests.installation import wait_until
from tests.runs.judge.scripts import STEPS
from tests.runs.judge.test_real_processes import recorded
from tests.servers import Answer, ScriptedAgent

FACTS, WRONG, PROSE = 400, 40, 120  # Cases of each run. The wrong are among the facts.
TICKETS = count()


def reply(request):
    if "leak" in request.question:  # Never the same words, so that the judge must read each.
        return Answer(f"Kill the feed. Clear the room. Quote ticket {next(TICKETS)}.", delay=0.3)
    return Answer("1400 W" if int(request.question.split()[-1]) < WRONG else "1500 W", delay=0.3)


def prepare(team, judge):
    fabeval = team.fabeval
    facts = [{"input_text": f"RF power of recipe {n}", "expected_output": "1500 W"} for n in range(FACTS)]
    prose = [
        {"input_text": f"What do I do on a leak in bay {n}?", "expected_output": STEPS} for n in range(PROSE)
    ]
    fabeval.run("import_cases", fabeval.write_rows("all.jsonl", facts + prose), "--suite", "all", expect=0)
    config = fabeval.write_rows("judge.json", [judge.config | {"concurrency": 1}])
    fabeval.env |= {"FABEVAL_LEASE_SECONDS": "4", "FABEVAL_JUDGE": str(config)}
    fabeval.run("qualify_judge", expect=0)
    team.hire(2)


def kill_one(team, chance, is_judging):
    kind = chance.choice(["server", "worker", "worker", "child"])
    if kind == "server":
        team.server.kill()
        team.server = team.fabeval.serve()
        return kind
    if kind == "child" and not is_judging:
        with suppress(IndexError, psutil.Error):
            chance.choice(psutil.Process(chance.choice(team.workers).pid).children()).kill()
            return "a process that asks or grades"
    for _ in range(1 + is_judging):  # Either may be the one that asks the judge.
        team.workers.pop(0).kill()
        team.workers.append(team.fabeval.start("worker"))
    return "both workers, while the judge reads" if is_judging else "worker"


def check(team, run):
    """Each attempt is stored once, each wrong answer fails once, and each paraphrase is judged once."""
    keys = "answer_key IN (SELECT answer_key FROM runs_result WHERE run_id = %s)"
    found = [
        team.ask(query, run)
        for query in (
            "SELECT count(*) FROM runs_result WHERE run_id = %s",
            "SELECT count(DISTINCT position) FROM runs_result WHERE run_id = %s AND verdict <> 'error'",
            "SELECT count(*) FROM runs_failure f JOIN runs_result r ON r.id = f.result_id WHERE run_id = %s",
            f"SELECT count(*) FROM runs_suggestion WHERE {keys}",
            f"SELECT count(*) FROM runs_ruling WHERE {keys}",
        )
    ]
    assert found == [FACTS + PROSE, FACTS + PROSE, WRONG, PROSE, PROSE], (run, found)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    wanted, chance, kills, runs = parser.parse_args().kills, random.Random(0), Counter(), []
    with team_installation() as installed, ScriptedAgent(recorded) as judge, ScriptedAgent(reply) as agent:
        prepare(team := Team(*installed), judge)
        judge.requests.clear()

        def progress():
            return len(agent.requests), len(judge.requests)

        while kills.total() < wanted:
            runs.append(run := team.start(agent.config, "all", concurrency=30))
            while kills.total() < wanted:
                before = progress()
                wait_until(lambda before=before, run=run: team.is_done(run) or progress() != before, 120)
                time.sleep(chance.uniform(0.2, 2))
                if team.is_done(run):
                    break
                kills[kill_one(team, chance, is_judging=progress()[1] > before[1])] += 1
            wait_until(lambda run=run: team.is_done(run), 300)
            check(team, run)
            print(f"Run {run} is whole, after {kills.total()} kills in all.", flush=True)
        print(*(f"{number} x {kind}" for kind, number in kills.most_common()), sep="\n")
        print(f"{len(runs) * (FACTS + PROSE):,} results from {len(agent.requests):,} requests;", end=" ")
        print(f"{len(runs) * PROSE:,} judged from {len(judge.requests):,}.")
        print(team.fabeval.run("audit_verify", expect=0).stdout)


if __name__ == "__main__":
    main()
