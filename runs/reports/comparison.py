"""What changed from one run to another."""

from typing import Self

from pydantic import BaseModel

from audit.display import say
from runs.analysis import Change, Difference, compare
from runs.assessments import outcomes_of
from runs.models import Run
from runs.reports.records import Figure, ResultRecord, result_records, results_of
from runs.reports.side_by_side import require_complete


class Pair(BaseModel):
    key: str
    before: ResultRecord
    after: ResultRecord

    @property
    def sides(self) -> tuple[ResultRecord, ResultRecord]:
        return self.before, self.after


class ComparisonRecord(BaseModel):
    before: int
    after: int
    summary: str
    shared: int
    newly_failing: list[Pair]
    newly_fixed: list[Pair]
    newly_fatal: list[str]
    only_before: list[str]
    only_after: list[str]
    revised: list[str]
    worse: int
    better: int
    p_value: float
    significant: bool
    metrics_before: dict[str, Figure]
    metrics_after: dict[str, Figure]
    differences: dict[str, Difference]

    @property
    def is_worse(self) -> bool:
        return bool(self.newly_fatal or (self.significant and self.worse > self.better))

    @classmethod
    def of(cls, before: Run, after: Run) -> Self:
        found = compare(*(outcomes_of(require_complete(run)) for run in (before, after)))
        shown = {
            "summary": say(found.summary),
            "newly_failing": _pairs(before, after, found.newly_failing),
            "newly_fixed": _pairs(before, after, found.newly_fixed),
            "metrics_before": {name: Figure.of(metric) for name, metric in found.metrics_before.items()},
            "metrics_after": {name: Figure.of(metric) for name, metric in found.metrics_after.items()},
        }
        return cls(before=before.pk, after=after.pk, **dict(found) | shown)


def _pairs(before: Run, after: Run, changes: tuple[Change, ...]) -> list[Pair]:
    def answers(run: Run) -> dict[tuple[str, int], ResultRecord]:
        results = results_of(run).filter(revision__key__in=[change.key for change in changes])
        return {(record.key, record.trial): record for record in result_records(results)}

    old, new = answers(before), answers(after)
    return [
        Pair(key=c.key, before=old[c.key, c.before_trial], after=new[c.key, c.after_trial]) for c in changes
    ]
