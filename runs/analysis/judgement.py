"""One threshold, held against the evidence."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from audit.messages import Message, msg
from cases.scoring import Verdict
from cases.values import Value
from runs.analysis.definitions import Percentile
from runs.analysis.metrics import DEFINITIONS
from runs.analysis.policy import Basis, Scope, Threshold
from runs.analysis.sample import Sample
from runs.analysis.statistics import Metric
from runs.analysis.wording import format_value

ROUNDING = 1e-12  # A mean of shares that equals its limit must not miss it by the last binary digit.


class Status(StrEnum):
    MET = "met"
    MISSED = "missed"
    UNDECIDED = "undecided"
    NOT_MEASURED = "not_measured"


class Judgement(Value):
    threshold: Threshold
    status: Status
    metric: Metric  # Within the threshold's scope.
    shown: bool  # Whether the confidence bound meets the limit too.
    more_cases: int | None  # How many more clean, independent cases would show it. None if none would.
    awaits_review: bool = False  # Whether rulings on open reviews could change the status.

    @property
    def bound(self) -> float | None:
        """The bound on the side of the limit."""
        return _bounds(self.threshold, self.metric)[0]

    @property
    def finding(self) -> Message:
        return msg(
            "%(metric)s: %(value)s (required: %(limit)s)",
            metric=self.threshold.label,
            value=format_value(self.threshold.metric, self.metric),
            limit=self.threshold.requirement,
        )

    @property
    def evidence(self) -> Message:
        """How far the sample supports the limit, beyond the cases that were asked."""
        if self.status is Status.NOT_MEASURED:
            return msg("Not measured.")
        if self.awaits_review:
            return msg("Open reviews could change this.")
        if self.status is Status.UNDECIDED and self.threshold.basis is Basis.OBSERVED:
            return msg("The cases that could show it got no answer.")
        if self.shown:
            return msg("Shown with 95%% confidence.")
        if self.status is Status.MISSED:
            return msg("The limit was missed.")
        if self.more_cases:
            return msg(
                "Not shown with 95%% confidence. Further clean, independent cases needed: %(count)s.",
                count=f"{self.more_cases:,}",
            )
        return msg("Met in this run. No number of cases can show that it always is.")


@dataclass(frozen=True)
class Judge:
    sample: Sample
    metrics: Mapping[str, Metric]  # Those of the whole sample.
    supplied: frozenset[str]  # The metrics that come from elsewhere, which no ruling here can change.

    def judge(self, threshold: Threshold) -> Judgement:
        name, definition = threshold.metric, DEFINITIONS[threshold.metric]
        part = _within(threshold, self.sample)
        metric = self.metrics[name] if part is self.sample else definition.measure(part)
        statuses = {_status(threshold, metric)}
        if self._extremes and definition.follows_rulings and name not in self.supplied:
            statuses = {_status(threshold, definition.measure(_within(threshold, s))) for s in self._extremes}
        if statuses == {Status.MET} and definition.lacks_answers(part):
            statuses = {Status.UNDECIDED}
        awaits_review = len(statuses) > 1
        shown = _meets(threshold, _bounds(threshold, metric)[0])
        return Judgement(
            threshold=threshold,
            status=Status.UNDECIDED if awaits_review else statuses.pop(),
            metric=metric,
            shown=shown,
            more_cases=0 if shown else definition.cases_needed(part, metric, threshold.limit),
            awaits_review=awaits_review,
        )

    @cached_property
    def _extremes(self) -> tuple[Sample, ...]:
        """The sample if every open review passed, and if every one failed. All other rulings lie between."""
        reviews = self.sample.reviews
        if not reviews:
            return ()
        settled = [outcome for outcome in self.sample.outcomes if outcome.verdict is not Verdict.REVIEW]
        return (
            self.sample.having(settled + [review.at_best() for review in reviews]),
            self.sample.having(settled + [review.at_worst() for review in reviews]),
        )


def _within(threshold: Threshold, sample: Sample) -> Sample:
    if isinstance(DEFINITIONS[threshold.metric], Percentile) and threshold.tier < 3:
        return sample.having(
            filter(threshold.scope.holds, sample.ordinary)
        )  # Latency under stress is tier 3.
    if threshold.scope == Scope():
        return sample
    return sample.having(filter(threshold.scope.holds, sample.outcomes))


def _status(threshold: Threshold, metric: Metric) -> Status:
    if metric.value is None:
        return Status.NOT_MEASURED
    if metric.at_least:
        return Status.MISSED
    if threshold.basis is Basis.OBSERVED:
        return Status.MET if _meets(threshold, metric.value) else Status.MISSED
    cautious, hopeful = _bounds(threshold, metric)
    if _meets(threshold, cautious):
        return Status.MET
    return Status.UNDECIDED if hopeful is None or _meets(threshold, hopeful) else Status.MISSED


def _bounds(threshold: Threshold, metric: Metric) -> tuple[float | None, float | None]:
    """The worse bound, then the better."""
    at_most = DEFINITIONS[threshold.metric].at_most
    return (metric.upper, metric.lower) if at_most else (metric.lower, metric.upper)


def _meets(threshold: Threshold, value: float | None) -> bool:
    if value is None:
        return False
    if DEFINITIONS[threshold.metric].at_most:
        return value <= threshold.limit + ROUNDING
    return value >= threshold.limit - ROUNDING
