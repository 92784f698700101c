"""The whole `fabeval evaluate` process beside a bare client and, if given its Python, pydantic-evals."""

import argparse
import json
import subprocess
import sys
import threading
import time
import urllib.request
from http.cookiejar import CookieJar
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

from tests.benchmarks.harness import HERE, mock_agent, timed, varied_rows
from tests.installation import PASSWORD, Installation

CONCURRENCY = 100
PEOPLE = 5
PAGES = ["/admin/", "/admin/runs/run/", "/admin/cases/testcase/", "/admin/runs/run/1/change/"]


def race(fabeval, path, delay_ms, rounds, peer):
    output, seen = fabeval.folder / "output", {}
    clients = {"floor": sys.executable} | ({"pydantic-evals": peer} if peer else {})
    with mock_agent(delay_ms, path) as mock:
        for round in range(rounds):
            for name, python in clients.items():
                with output.open("w") as file:
                    timing = timed(
                        [python, HERE / "clients.py", name, path, mock.url, CONCURRENCY], stdout=file
                    )
                seen.setdefault(name, []).append(
                    (*timing, float(output.read_text()), mock.take_stats()["p99_ms"])
                )
            label = f"bench-{path.stem}-{delay_ms}@{round}"
            command = fabeval.command("evaluate", "--agent", label, "--suite", path.stem, *mock.options)
            with output.open("w") as file:
                options = {"env": fabeval.env, "stdout": subprocess.DEVNULL, "stderr": file}
                timing = timed([*command, "--concurrency", CONCURRENCY], **options)
            true_p99, number = mock.take_stats()["p99_ms"], output.read_text().split()[1].rstrip(":")
            run = json.loads(fabeval.run("evaluate", "--resume", number, "--format", "json").stdout)
            assert run["status"] == "completed"
            assert not run["errors"]
            seen.setdefault("fabeval", []).append(
                (*timing, run["metrics"]["latency_p99_ms"]["value"], true_p99)
            )
    print(f"\n{path.stem} cases, {CONCURRENCY} at once, {delay_ms} ms a reply; medians of {rounds}")
    floor = median(each[0] for each in seen["floor"])
    for name, figures in seen.items():
        seconds, megabytes, p99, true_p99 = map(median, zip(*figures, strict=True))
        print(f"  {name:<15}{seconds:6.2f} s  {seconds / floor:5.2f} x floor  {megabytes:4.0f} MB", end="")
        print(f"  P99 {p99:.0f} ms, truly {true_p99:.0f} ms" if delay_ms else "")


def signed_in(url):
    cookies = CookieJar()
    browser = urllib.request.build_opener(urllib.request.HTTPCookieProcessor(cookies))
    browser.open(f"{url}/admin/login/").close()
    form = {"username": "qa", "password": PASSWORD, "csrfmiddlewaretoken": next(iter(cookies)).value}
    browser.open(f"{url}/admin/login/?next=/admin/", urlencode(form).encode()).close()
    return browser


def from_the_site(fabeval, path):
    """Started through the server, while five people open a page each second."""
    token, over, pages = fabeval.token("engineer"), threading.Event(), []
    fabeval.run("adduser", "qa", "--role", "qa", input=PASSWORD, expect=0)
    server = fabeval.serve()

    def browse(browser):
        while not over.wait(1):
            pages.append(browser.open(fabeval.url + PAGES[len(pages) % len(PAGES)]).read())

    people = [threading.Thread(target=browse, args=[signed_in(fabeval.url)]) for _ in range(PEOPLE)]
    with mock_agent(200, path) as mock:
        fabeval.call(token, "/api/agent-versions", {"agent": "site", "version": "1", **mock.config})
        _, run = fabeval.call(
            token, "/api/runs", {"agent": "site@1", "suite": path.stem, "concurrency": CONCURRENCY}
        )
        for person in people:
            person.start()
        _, run = fabeval.call(token, f"/api/runs/{run['id']}/execute", {})
        while run["status"] == "running":
            time.sleep(0.5)
            _, run = fabeval.call(token, f"/api/runs/{run['id']}")
        over.set()
        p99, true_p99 = run["metrics"]["latency_p99_ms"]["value"], mock.take_stats()["p99_ms"]
    for person in people:
        person.join()
    server.terminate()
    print(f"  from the site, beside {len(pages)} pages: P99 {p99:.0f} ms, truly {true_p99:.0f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--peer", metavar="PYTHON", help="the Python of an environment with pydantic-evals and aiohttp"
    )
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--quick", action="store_true", help="only the 200 ms race")
    options = parser.parse_args()
    with TemporaryDirectory() as folder, Installation(folder) as fabeval:
        for count in (2000,) if options.quick else (2000, 20_000):
            path = fabeval.write_rows(f"{count}.jsonl", varied_rows(count))
            fabeval.run("import_cases", path, "--suite", count, expect=0)
            if count == 2000:
                race(fabeval, path, 200, options.rounds, options.peer)
            if count == 2000 and not options.quick:
                from_the_site(fabeval, path)
            if not options.quick:
                race(fabeval, path, 0, options.rounds, options.peer)
        if not options.quick:
            path = fabeval.write_rows("2000-markdown.jsonl", varied_rows(2000, long=True))
            fabeval.run("import_cases", path, "--suite", path.stem, expect=0)
            race(fabeval, path, 200, options.rounds, options.peer)


if __name__ == "__main__":
    main()
