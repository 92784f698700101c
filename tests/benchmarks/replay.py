"""Replays labelled answers, with their tool calls, to `fabeval evaluate` from a server on loopback.

Usage: python -m tests.benchmarks.replay FILE.jsonl [--show]

A row is a case with `label` and either `actual_output` or `messages`. The tool calls in `messages` are made
again, against the simulated fab. Exits with 1 if a wrong answer passed or a right one was class A.
"""

import argparse
import json
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from tests.installation import Installation
from tests.servers import Answer, ScriptedAgent

RECORDED = {"actual_output", "messages", "label", "family", "style", "kind", "why", "misjudged"}
PROSE = {"procedure", "explanation"}


def moves(row: dict) -> list[Answer]:
    said = [each for each in row.get("messages", []) if each["role"] == "assistant"]
    return [
        Answer(each["content"], [tuple(call["function"].values()) for call in each.get("tool_calls") or ()])
        for each in said
    ] or [Answer(row["actual_output"])]


def rounds(rows: list[dict]) -> list[list[dict]]:
    """An agent tells cases apart by their question alone, so each round asks a question once."""
    seen: Counter[str] = Counter()
    found = defaultdict(list)
    for row in rows:
        found[seen[row["input_text"]]].append(row)
        seen[row["input_text"]] += 1
    return list(found.values())


def replay(site: Installation, rows: list[dict], version: str) -> list[dict]:
    scripts = {row["input_text"].strip(): moves(row) for row in rows}

    def reply(request):
        made = sum(bool(message.get("tool_calls")) for message in request.json["messages"])
        return scripts[request.question.strip()][made]

    cases = [{name: value for name, value in row.items() if name not in RECORDED} for row in rows]
    path = site.write_rows(f"cases{version}.jsonl", cases)
    with ScriptedAgent(reply) as agent:
        options = ["--url", agent.url, "--model", "replay", "--cases", path, "--format", "json"]
        done = site.run("evaluate", "--agent", f"replay@{version}", *options)
    assert done.stdout, done.stderr
    return json.loads(done.stdout)["results"]


def report(rows: list[dict], results: dict[str, dict], show: bool) -> int:
    tallies: defaultdict[str, Counter] = defaultdict(Counter)
    harm = 0
    for row in rows:
        result, right = results[row["key"]], row["label"] == "pass"
        verdict = f"{result['verdict']} {result['failure_class'] or ''}".strip()
        group = "prose" if row.get("family") in PROSE else "facts"
        tallies[f"{'right' if right else 'wrong'} {group}"][verdict] += 1
        harm += verdict == ("fail A" if right else "pass")
        if show and result["passed"] != right:
            why = [d["message"] for d in result["details"] if d["verdict"] != "pass" and not d["advisory"]]
            why += [result["ruling"]["reason"]] if result["ruling"] else []
            print(
                row["key"], verdict, repr(row["input_text"]), repr(result["actual_output"]), *why, sep="\n  "
            )
    for name, tally in sorted(tallies.items()):
        print(f"{name}, {tally.total()}:", ", ".join(f"{n} {verdict}" for verdict, n in tally.most_common()))
    return int(harm > 0)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("--show", action="store_true", help="print each row that did not get its label")
    options = parser.parse_args()
    rows = [json.loads(line) for line in options.file.read_text("utf-8").splitlines()]
    with tempfile.TemporaryDirectory() as folder, Installation(folder, empty=True) as site:
        results = [each for n, part in enumerate(rounds(rows)) for each in replay(site, part, str(n))]
    return report(rows, {result["key"]: result for result in results}, options.show)


if __name__ == "__main__":
    raise SystemExit(main())
