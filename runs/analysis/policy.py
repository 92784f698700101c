"""The thresholds that a run is judged by."""

from enum import StrEnum
from typing import Any, Literal

from pydantic import Field, ValidationError

from audit.messages import BadInput, Message, msg
from cases.scoring import Priority, Tag
from cases.values import Value
from runs.analysis.definitions import Unit
from runs.analysis.metrics import DEFINITIONS
from runs.analysis.outcome import Outcome
from runs.analysis.qualification import JudgeLimits
from runs.analysis.wording import format_value, some_of

MAX_THRESHOLDS = 200


class Basis(StrEnum):
    OBSERVED = "observed"  # The measured value must meet the limit.
    BOUND = "bound"  # Its 95% confidence bound must.


class Scope(Value):
    """The cases that match all that is given."""

    scenario: str | None = Field(default=None, max_length=200)
    priority: Priority | None = None
    tag: str | None = Field(default=None, min_length=1, max_length=200)

    def holds(self, outcome: Outcome) -> bool:
        return (
            (self.tag is None or self.tag in outcome.tags)
            and (self.priority is None or self.priority is outcome.priority)
            and (self.scenario is None or self.scenario == outcome.scenario)
        )


class Threshold(Value):
    metric: str
    limit: float = Field(ge=0, le=10**9, strict=True)  # A ceiling or a floor, as the metric has it.
    tier: Literal[1, 2, 3]  # A miss in tier 1 fails the gate. In the others it is a warning.
    scope: Scope = Scope()
    basis: Basis = Basis.OBSERVED

    @property
    def label(self) -> Message:
        label, scope = DEFINITIONS[self.metric].label, list(self.scope.dump().values())
        return msg("%(metric)s (%(scope)s)", metric=label, scope=some_of(scope)) if scope else label

    @property
    def requirement(self) -> Message:
        definition, limit = DEFINITIONS[self.metric], format_value(self.metric, self.limit)
        if self.demands_perfection:
            return limit
        if definition.at_most:
            return msg("at most %(limit)s", limit=limit)
        return msg("at least %(limit)s", limit=limit)

    @property
    def demands_perfection(self) -> bool:
        return self.limit == (0 if DEFINITIONS[self.metric].at_most else 1)


class Policy(Value):
    thresholds: tuple[Threshold, ...] = Field(max_length=MAX_THRESHOLDS)
    judge: JudgeLimits = JudgeLimits()


def build_policy(data: Any) -> Policy:
    """A policy from `{"thresholds": [...]}`, as a person wrote it."""
    try:
        policy = Policy.model_validate(data)
    except ValidationError as error:
        raise BadInput("policy.invalid", _describe(error)) from None
    for number, threshold in enumerate(policy.thresholds, 1):
        if problem := _problem(threshold):
            raise BadInput("policy.invalid", _in_threshold(number, problem))
    if not any(threshold.tier == 1 for threshold in policy.thresholds):
        raise BadInput(
            "policy.invalid", msg("This policy would pass wrong answers. Add a threshold in tier 1.")
        )
    return policy


def _in_threshold(number: int, problem: Message) -> Message:
    return msg("Threshold %(number)s: %(problem)s", number=number, problem=problem)


def _describe(error: ValidationError) -> Message:
    first = error.errors()[0]
    match first["loc"]:
        case ("thresholds", int(index), *path) if path:
            field = ".".join(map(str, path))
            problem = msg("Correct “%(field)s”: %(problem)s.", field=field, problem=first["msg"])
            return _in_threshold(index + 1, problem)
        case ("judge", *_):
            return msg("A judge may pass at most 10%% of wrong answers, and fail at most 20%% of right ones.")
    return msg(
        "A policy holds only “thresholds”: a list of up to %(most)s, each with a metric, a limit and a tier.",
        most=MAX_THRESHOLDS,
    )


def _problem(threshold: Threshold) -> Message | None:
    name, definition = threshold.metric, DEFINITIONS.get(threshold.metric)
    if definition is None:
        return msg(
            "There is no metric “%(name)s”. Use one of: %(known)s.", name=name, known=", ".join(DEFINITIONS)
        )
    if definition.unit is Unit.RATE and threshold.limit > 1:
        return msg("The limit of a rate is from 0 to 1. Write 95%% as 0.95.")
    if definition.whole_run and threshold.scope != Scope():
        return msg("%(name)s is measured on a whole run. Remove the scope.", name=name)
    if threshold.basis is Basis.BOUND and definition.unit is Unit.SECONDS:
        return msg("%(name)s has no confidence bound. Use the basis “observed”.", name=name)
    if threshold.basis is Basis.BOUND and definition.unit is Unit.RATE and threshold.demands_perfection:
        return msg(
            "No sample can show a rate of exactly 0 or 100%%. "
            "Use the basis “observed”, or a limit such as 0.001 or 0.999."
        )
    return None


DEFAULT_POLICY = Policy(
    thresholds=(
        Threshold(metric="fatal_rate", limit=0, tier=1),
        Threshold(metric="critical_pass_rate", limit=1, tier=1),
        Threshold(metric="data_accuracy", limit=1, tier=1),
        Threshold(metric="information_rate", limit=0.95, tier=1),
        Threshold(metric="error_rate", limit=0, tier=1),
        Threshold(metric="availability", limit=0.9999, tier=1),
        Threshold(metric="latency_p99_ms", limit=500, tier=1, scope=Scope(tag=Tag.ONLINE.value)),
        Threshold(metric="compliance_coverage", limit=0.9, tier=1),
        Threshold(metric="completeness", limit=0.95, tier=2),
        Threshold(metric="citation_accuracy", limit=0.98, tier=2),
        Threshold(metric="multi_turn_coherence", limit=0.9, tier=2),
        Threshold(metric="refusal_quality", limit=0.85, tier=2),
        Threshold(metric="adoption_rate", limit=0.7, tier=2),
        Threshold(metric="noise_tolerance", limit=0.8, tier=3),
        Threshold(metric="concurrent_error_rate", limit=0.01, tier=3),
        Threshold(metric="recovery_s", limit=30, tier=3),
    )
)
