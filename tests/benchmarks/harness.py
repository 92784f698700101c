"""What the benchmarks of whole processes share: varied cases, a mock agent, and a timed command."""

import json
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import psutil

HERE = Path(__file__).parent
ANSWERS = next(HERE.parent.rglob("answers.jsonl"))
FIELD = ANSWERS.with_name("field.jsonl")


def varied_rows(count, *, long=False):
    """The labelled answers, half of them wrong, again and again. No two rows ask or answer the same."""
    rows = [json.loads(line) for line in (FIELD if long else ANSWERS).read_text().splitlines()]
    rows = [row for row in rows if not long or len(row["actual_output"].encode()) > 600]
    for number, row in zip(range(count), cycle(rows)):
        round = number // len(rows)
        yield {
            "key": f"k{number}",
            "input_text": f"[Q-{number}] {row['input_text']}",
            "actual_output": row["actual_output"] + "\n" * (round % 7) + " " * (round // 7),
            "scenario": row["family"],
            **{name: row[name] for name in ("expected_output", "tolerance", "priority")},
        }


class Mock(NamedTuple):
    url: str

    @property
    def options(self):
        return ["--url", f"{self.url}/v1", "--model", "mock"]

    @property
    def config(self):
        return {"connector": "openai", "url": f"{self.url}/v1", "model": "mock"}

    def take_stats(self):
        with urllib.request.urlopen(f"{self.url}/stats") as reply:
            stats = json.load(reply)
        urllib.request.urlopen(f"{self.url}/stats/reset", b"").close()
        return stats


@contextmanager
def mock_agent(delay_ms, answers=None, port=0):
    command = [sys.executable, HERE / "mock_agent.py", "--port", str(port), "--delay-ms", str(delay_ms)]
    with subprocess.Popen(
        [*command, *(["--answers", answers] if answers else [])], stdout=subprocess.PIPE
    ) as process:
        try:
            yield Mock(process.stdout.readline().decode().strip())
        finally:
            process.kill()


class Timing(NamedTuple):
    seconds: float
    megabytes: float  # The peak of the process and its children together.


def timed(command, **options):
    began, peak = time.perf_counter(), 0
    process = psutil.Popen(list(map(str, command)), **options)
    while True:
        with suppress(psutil.Error):
            family = [process, *process.children()]
            peak = max(peak, sum(each.memory_info().rss for each in family))
        for _ in range(25):
            if process.poll() is not None:
                return Timing(time.perf_counter() - began, peak / 2**20)
            time.sleep(0.01)
