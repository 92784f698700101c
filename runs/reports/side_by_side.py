"""Any number of runs beside each other: their figures, quality against cost, and each case's answers."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from django.utils.translation import gettext as _
from pydantic import BaseModel

from audit.display import say
from audit.messages import BadInput, Refusal, msg
from cases.scoring import Verdict
from runs.analysis import Gate, Metric, format_value
from runs.execution.grading import WORST_FIRST
from runs.models import GATES, Result, Run
from runs.reassessing import fresh
from runs.reports.records import Figure, result_records
from runs.reports.thresholds import bounds

MAX_RUNS = 50
MAX_CASES = 200  # Shown with their answers.


class Column(BaseModel):
    id: int
    agent: str
    agent_status: str
    gate: Gate
    cases: int
    pass_rate: Figure
    class_a: int
    review: int
    errors: int
    latency_p50_ms: float | None
    latency_p99_ms: float | None
    total_tokens: int | None
    total_cost: float | None

    def cells(self) -> list[str]:
        """Under `headers()`, after the version and its decision."""
        rate = Metric(**dict(self.pass_rate))
        amounts = (self.latency_p50_ms, self.latency_p99_ms, self.total_tokens)
        return [
            f"{say(format_value('pass_rate', rate))} ({bounds('pass_rate', rate)})",
            *(f"{count:,}" for count in (self.cases, self.class_a, self.review, self.errors)),
            *("–" if amount is None else f"{amount:,.0f}" for amount in amounts),
            "–" if self.total_cost is None else f"{self.total_cost:.4g}",
        ]

    @property
    def decision(self) -> str:
        return str(GATES[self.gate])


def headers() -> list[str]:
    counts = [_("Answers"), _("Class A"), _("To review"), _("Errors")]
    return [_("Version"), _("Decision"), _("Pass rate"), *counts, "P50 ms", "P99 ms", _("Tokens"), _("Cost")]


class Cell(BaseModel):
    """A case's worst trial in one run."""

    result: int
    verdict: Verdict
    failure_class: str | None


class Dot(NamedTuple):
    column: Column
    x: int
    y: int
    top: int
    bottom: int
    label_y: int


class SideBySide(BaseModel):
    runs: list[Column]
    cases: dict[str, list[Cell | None]]  # None: the run did not ask it.
    same_cases: bool  # Whether all runs asked the same cases, at the same revisions.

    @classmethod
    def of(cls, runs: Sequence[Run]) -> Self:
        if not 2 <= len(runs) <= MAX_RUNS:
            raise BadInput("compare.count", msg("Compare 2 to %(limit)s runs.", limit=MAX_RUNS))
        cases: dict[str, list[Cell | None]] = defaultdict(lambda: [None] * len(runs))
        columns, asked = [], set()
        for at, run in enumerate(map(require_complete, runs)):
            rows = Result.objects.with_rulings().filter(run=run)
            fields: Any = ("revision__key", "revision__digest", "pk", "current_verdict", "current_class")
            ranked = sorted(rows.values_list(*fields), key=lambda row: -WORST_FIRST.index(row[4] or row[3]))
            for key, _digest, pk, verdict, failure_class in ranked:
                cases[key][at] = Cell(result=pk, verdict=verdict, failure_class=failure_class or None)
            asked.add(frozenset(row[1] for row in ranked))
            columns.append(_column(fresh(run.pk), sum(row[4] == "A" for row in ranked)))
        return cls(runs=columns, cases=dict(sorted(cases.items())), same_cases=len(asked) == 1)

    def differing(self) -> list[str]:
        def kinds(cells: list[Cell | None]) -> set[object]:
            return {cell and (cell.verdict, cell.failure_class) for cell in cells}

        return [key for key, cells in self.cases.items() if len(kinds(cells)) > 1]

    def context(self, *, every_case: bool = False) -> dict[str, Any]:
        """For `runs/parts/side_by_side.html`. Cases with a class A come first."""
        keys = list(self.cases) if every_case else self.differing()
        keys.sort(key=lambda key: not any(cell and cell.failure_class == "A" for cell in self.cases[key]))
        rows = [[cell.result if cell else None for cell in self.cases[key]] for key in keys[:MAX_CASES]]
        stored = Result.objects.filter(pk__in=[pk for row in rows for pk in row]).select_related("revision")
        shown = {record.id: record for record in result_records(stored)}
        return {
            "table": self,
            "headers": headers(),
            "scatter": self._scatter(),
            "matrix": [(shown[next(filter(None, row))], [pk and shown[pk] for pk in row]) for row in rows],
            "total": len(keys),
            "every_case": every_case,
        }

    def _scatter(self) -> dict[str, Any] | None:
        """Against cost where two runs have one, else against the nearest thing that they do have."""
        axes = {"total_cost": _("Cost"), "total_tokens": _("Tokens"), "latency_p50_ms": _("Latency (ms)")}
        for name, label in axes.items():
            known = {
                c.id: getattr(c, name) for c in self.runs if None not in (getattr(c, name), c.pass_rate.value)
            }
            if len(known) > 1 and (highest := max(known.values())):
                step = 10.0 ** math.floor(math.log10(highest))
                end = math.ceil(highest * 1.05 / step) * step
                return {
                    "label": label,
                    "dots": _apart([_dot(c, known[c.id] / end) for c in self.runs if c.id in known]),
                    "x_labels": [(_across(n / 4), f"{end * n / 4:,.6g}") for n in range(5)],
                    "y_labels": [(_up(n / 4), f"{n * 25}%") for n in range(5)],
                }
        return None


def require_complete(run: Run) -> Run:
    if run.status != Run.Status.COMPLETED:
        problem = msg("Run %(number)s is not complete, so it cannot be compared.", number=run.pk)
        raise Refusal("run.unfinished", problem)
    return run


def _column(run: Run, class_a: int) -> Column:
    assert run.assessment
    decision = run.assessment.decision
    return Column(
        id=run.pk,
        agent=str(run.agent_version),
        agent_status=run.agent_version.status,
        gate=decision.gate,
        cases=sum(run.counts.values()),
        pass_rate=Figure.of(decision.metrics["pass_rate"]),
        class_a=class_a,
        review=decision.review,
        errors=decision.errors,
        latency_p50_ms=decision.metrics["latency_p50_ms"].value,
        latency_p99_ms=decision.metrics["latency_p99_ms"].value,
        total_tokens=decision.tokens,
        total_cost=decision.cost,
    )


def _across(share: float) -> int:
    return round(60 + share * 620)


def _up(share: float) -> int:
    return round(220 - share * 200)


def _dot(column: Column, share: float) -> Dot:
    rate = column.pass_rate
    value = rate.value or 0
    lower = value if rate.lower is None else rate.lower
    return Dot(column, _across(share), _up(value), _up(rate.upper or value), _up(lower), _up(value) + 14)


def _apart(dots: list[Dot]) -> list[Dot]:
    """A label moves down until it covers no other."""
    placed: list[Dot] = []
    for dot in dots:
        while any(abs(dot.x - other.x) < 150 and abs(dot.label_y - other.label_y) < 14 for other in placed):
            dot = dot._replace(label_y=dot.label_y + 14)
        placed.append(dot)
    return placed
