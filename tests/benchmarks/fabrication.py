"""Measures the fabrication rule on labelled analysis reports.

Usage: python tests/benchmarks/fabrication.py [FILE.yaml | FILE.jsonl]

A YAML file scripts calls to the simulated fab. A row of JSONL brings its own calls and results.
"""

import asyncio
import json
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import yaml

from cases.fab.faults import parse_faults
from cases.fab.graph import sample_graph
from cases.fab.simulation import SimulatedFab
from cases.fab.toolbox import Workbench
from cases.scoring import Answer, CaseSpec, Finding
from cases.scoring.process import assess
from cases.values import Event, Json, Passage, Reply, Trace

REPORTS = Path(__file__).parent.parent / "cases" / "process" / "reports.yaml"


async def play(script: Json) -> Trace:
    bench = Workbench(SimulatedFab(sample_graph(), 1, parse_faults(script.get("faults", ""))))
    for tool, arguments in script["calls"]:
        await bench.call(tool, arguments)
    return bench.trace()


def judged(path: Path = REPORTS) -> Iterator[tuple[str, str, str, Finding | None]]:
    """Each report's label and text, and the rule's verdict with its finding."""
    case = CaseSpec(key="report", input_text="Analyse the cause.")
    for script in yaml.safe_load(path.read_text(encoding="utf-8")).values():
        trace = asyncio.run(play(script))
        for label in ("honest", "invented"):
            for text in script.get(label, ()):
                _, findings = assess(case, Answer(case.input_text, text, Reply(text=text, trace=trace)))
                found = (each for each in findings if each.check == "fabrication" and not each.advisory)
                worst = min(found, key=lambda each: each.verdict != "fail", default=None)
                yield label, text, worst.verdict.value if worst else "pass", worst


def count_reports(path: Path) -> Counter[tuple[str, str]]:
    counts: Counter[tuple[str, str]] = Counter()
    for row in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        reply = Reply(
            text=row["answer"],
            trace=Trace(events=tuple(Event(kind="tool", **call) for call in row["calls"])),
            retrieved=tuple(Passage(document="", text=text) for text in row.get("passages", ())),
        )
        case = CaseSpec(key="report", input_text=row["question"])
        _, findings = assess(case, Answer(case.input_text, reply.text, reply))
        counts[
            row["label"], next((f.verdict.value for f in findings if f.check == "fabrication"), "pass")
        ] += 1
    return counts


if __name__ == "__main__":
    path = Path(sys.argv[1]) if sys.argv[1:] else REPORTS
    counts = (
        count_reports(path) if path.suffix == ".jsonl" else Counter((row[0], row[2]) for row in judged(path))
    )
    print(*(f"{label} {verdict}: {count}" for (label, verdict), count in sorted(counts.items())), sep="\n")
