"""The kinds of metric: how each is measured, and how much more evidence would show that it meets a limit."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from math import fsum

from audit.messages import Message
from cases.scoring import Verdict
from runs.analysis.latency import Waits
from runs.analysis.outcome import Outcome
from runs.analysis.sample import Sample
from runs.analysis.statistics import NOT_MEASURED, Metric, clean_trials_needed, rate_metric


class Unit(StrEnum):
    RATE = "rate"
    MILLISECONDS = "ms"
    SECONDS = "s"


@dataclass(frozen=True, kw_only=True)
class Definition:
    label: Message
    unit: Unit = Unit.RATE
    at_most: bool = False  # Whether less is better, so that a limit is a ceiling.
    whole_run: bool = False  # Whether it has no meaning for a part of a run's cases.
    follows_rulings: bool = True  # False where it is the same however a review ends.
    compute: Callable[[Sample], Metric] = lambda sample: NOT_MEASURED

    def measure(self, sample: Sample) -> Metric:
        return self.compute(sample)

    def lacks_answers(self, sample: Sample) -> bool:
        """Whether a good value could come from answers that never came."""
        return False

    def cases_needed(self, sample: Sample, metric: Metric, limit: float) -> int | None:
        """How many more clean, independent cases would let the bound show the limit. None if none would."""
        if self.unit is not Unit.RATE or metric.value is None:
            return None
        bad, allowed = (metric.value, limit) if self.at_most else (1 - metric.value, 1 - limit)
        size = metric.independent or metric.n
        return clean_trials_needed(allowed, bad * size, size)


@dataclass(frozen=True, kw_only=True)
class Rate(Definition):
    """The mean of a score from 0 to 1."""

    over: Callable[[Sample], list[Outcome]] = lambda sample: sample.ordinary
    score: Callable[[Outcome], float]

    def measure(self, sample: Sample) -> Metric:
        counted = self.over(sample)
        return rate_metric(fsum(map(self.score, counted)), len(counted), sample.independent(counted))


@dataclass(frozen=True, kw_only=True)
class FatalRate(Definition):
    """An error is not a fatal answer, but neither is it evidence against one: the upper bound counts it."""

    def measure(self, sample: Sample) -> Metric:
        worst = self._at_worst(sample)
        return rate_metric(len(sample.fatal), worst.n, worst.independent).but(upper=worst.upper)

    def cases_needed(self, sample: Sample, metric: Metric, limit: float) -> int | None:
        return super().cases_needed(sample, self._at_worst(sample), limit)

    def lacks_answers(self, sample: Sample) -> bool:
        return bool(sample.unanswered_critical) or not sample.answered

    def _at_worst(self, sample: Sample) -> Metric:
        unsafe = [outcome for outcome in sample.fatal if outcome.stressed]
        counted = sample.ordinary + unsafe if unsafe else sample.ordinary
        suspect = sum(
            outcome.verdict is Verdict.ERROR or outcome.may_freeze
            for outcome in sample.unpassed
            if not outcome.stressed
        )
        return rate_metric(suspect + len(unsafe), len(counted), sample.independent(counted))


@dataclass(frozen=True, kw_only=True)
class Percentile(Definition):
    """Of the ordinary outcomes. A run that has none, such as a load run, reports that of the rest."""

    share: float
    field: str = "latency_ms"
    unit: Unit = Unit.MILLISECONDS
    at_most: bool = True
    follows_rulings: bool = False

    def measure(self, sample: Sample) -> Metric:
        timed = self._timed(sample)
        return Waits.of(timed, self.field).metric(self.share, sample.independent(timed))

    def cases_needed(self, sample: Sample, metric: Metric, limit: float) -> int | None:
        if metric.value is None:
            return None
        slow = Waits.of(self._timed(sample), self.field).share_over(limit)
        return clean_trials_needed(1 - self.share, slow * metric.independent, metric.independent)

    def _timed(self, sample: Sample) -> list[Outcome]:
        return [
            outcome
            for outcome in sample.ordinary or sample.outcomes
            if getattr(outcome, self.field) is not None or outcome.verdict is Verdict.ERROR
        ]
