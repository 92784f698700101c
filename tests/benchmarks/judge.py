"""Measures rules and judge together, with a judge's replies that were written down beforehand.

Usage: python -m tests.benchmarks.judge ROWS.jsonl ... --requests FILE    Writes the judge's questions.
       python -m tests.benchmarks.judge ROWS.jsonl ... --replies FILE     Replays its replies over loopback.

A line of either file is an ID, a space, and the text. The system prompt is cases/scoring/judging/prompt.txt.
The replay qualifies the judge, lets it decide critical cases, and runs each file through `fabeval evaluate`.
"""

import argparse
import json
import random
import tempfile
from pathlib import Path

from audit.canonical import sha256
from cases.authoring.files import read_cases
from cases.scoring import Grader
from cases.scoring.judging import briefs_for
from tests.benchmarks.replay import replay, report, rounds
from tests.installation import PASSWORD, ROOT, Installation
from tests.servers import Raw, ScriptedAgent

REFERENCE = ROOT / "runs/triage/judge/reference.jsonl"
ALLOW_CRITICAL = f"""
from audit import people
from runs.models import Judge
from runs.triage.judge.qualification import allow_critical

qa = people.add_user("qa", role="qa", password={PASSWORD!r}, actor=people.local_account(), reason="Test")
allow_critical(Judge.objects.get().pk, password={PASSWORD!r}, actor=qa, reason="Test")
"""


def name_of(request: str) -> str:
    return sha256(request)[:6]


def write_requests(paths: list[Path], target: Path) -> None:
    grader, requests = Grader(), {}
    for path in (REFERENCE, *paths):
        for row in read_cases(path.read_bytes(), path.name).rows:
            verdict = grader.grade(row.case, row.reply).verdict
            if (
                path == REFERENCE
                or verdict == "review"
                or (verdict, row.case.priority) == ("pass", "critical")
            ):
                requests |= {
                    name_of(b.request): b.request for b in briefs_for(row.case, row.reply, grader.vocabulary)
                }
    lines = [f"{name} {request}\n" for name, request in requests.items()]
    random.Random(0).shuffle(lines)
    target.write_text("".join(lines), "utf-8")


def measure(paths: list[Path], source: Path, show: bool) -> int:
    replies = dict(line.split(" ", 1) for line in source.read_text("utf-8").splitlines() if line.strip())
    with (
        ScriptedAgent(lambda request: replies.get(name_of(request.question), Raw(status=400))) as judge,
        tempfile.TemporaryDirectory() as folder,
        Installation(folder, empty=True) as site,
    ):
        site.env["FABEVAL_JUDGE"] = str(site.write_rows("judge.json", [judge.config]))
        print((done := site.run("qualify_judge")).stdout)
        if done.returncode:
            return 1
        site.run("shell", "--no-imports", "--command", ALLOW_CRITICAL, expect=0)
        harm = 0
        for path in paths:
            rows = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
            results = [
                r for n, part in enumerate(rounds(rows)) for r in replay(site, part, f"{path.stem}{n}")
            ]
            print(path.name)
            harm |= report(rows, {result["key"]: result for result in results}, show)
        return harm


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="*", type=Path)
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("--requests", type=Path)
    what.add_argument("--replies", type=Path)
    parser.add_argument("--show", action="store_true", help="print each row that did not get its label")
    options = parser.parse_args()
    if options.replies:
        return measure(options.files, options.replies, options.show)
    write_requests(options.files, options.requests)
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
