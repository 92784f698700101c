from collections.abc import Iterable
from enum import StrEnum

from audit.canonical import canonical
from audit.messages import Message, msg
from cases.values import Value
from runs.analysis import Gate, Judgement, Status, format_value
from runs.analysis.wording import format_bounds
from runs.reports.thresholds import STATUSES


class State(StrEnum):
    MET = "met"
    MISSED = "missed"
    UNDECIDED = "undecided"  # Begun, but reviews are open or the evidence is short or out of date.
    NOT_MEASURED = "not_measured"
    WAIVED = "waived"
    NOT_APPLICABLE = "not_applicable"

    @property
    def label(self) -> Message:
        excused = {State.WAIVED: msg("waived"), State.NOT_APPLICABLE: msg("does not apply")}
        return excused.get(self) or STATUSES[Status(self)]


WORST_FIRST = (State.MISSED, State.UNDECIDED, State.MET, State.NOT_MEASURED)
STATE_OF_GATE = {Gate.PASS: State.MET, Gate.FAIL: State.MISSED, Gate.UNDECIDED: State.UNDECIDED}
JUDGED_IN_STAGE_5 = ("compliance_coverage", "adoption_rate")
WHEN_NOT_MEASURED = {
    "critical_pass_rate": msg("Run cases whose priority is critical."),
    "data_accuracy": msg("Run cases that expect a number or an ID."),
    "latency_p99_ms": msg("Give the tag “online” to the cases that must be answered in time, and run them."),
    "completeness": msg("Run cases that expect steps or key points."),
    "citation_accuracy": msg("Run cases that expect a citation."),
    "adoption_rate": msg("Run a blind study, and close it."),
    "recovery_s": msg("Run a load test with an outage."),
    "concurrent_error_rate": msg("Run a load test at 100 requests at once."),
    "noise_tolerance": msg("Run variants with typing errors."),
    "multi_turn_coherence": msg("Run dialogs of five or more turns."),
    "refusal_quality": msg("Run cases that the agent must refuse."),
}


class Requirement(Value):
    code: str
    label: Message
    state: State
    finding: Message  # What was found, or what to do next.
    evidence: tuple[str, ...] = ()  # Records, as the ledger names them.
    judgement: Judgement | None = None
    always_applies: bool = False

    @property
    def holds(self) -> bool:
        return self.state in (State.MET, State.WAIVED, State.NOT_APPLICABLE)

    @property
    def can_be_waived(self) -> bool:
        """A waiver says that something cannot be measured. It never excuses what was, and it lapses then."""
        return self.state is State.NOT_MEASURED and not self.always_applies


class Stage(Value):
    number: int
    name: Message
    passed: bool
    requirements: tuple[Requirement, ...]


def met_if(condition: object) -> State:
    return State.MET if condition else State.MISSED


def worst(requirements: Iterable[Requirement]) -> Requirement:
    """Of equals, the first."""
    return min(requirements, key=lambda each: WORST_FIRST.index(each.state))


def from_judgement(judgement: Judgement, evidence: Iterable[str]) -> Requirement:
    threshold, metric = judgement.threshold, judgement.metric
    scope = canonical(threshold.scope.dump()) if threshold.scope.dump() else ""
    finding = msg(
        "%(value)s (required: %(limit)s; n = %(n)s; 95%% bounds: %(bounds)s)",
        value=format_value(threshold.metric, metric),
        limit=threshold.requirement,
        n=metric.n,
        bounds=format_bounds(threshold.metric, metric),
    )
    what_to_do = WHEN_NOT_MEASURED.get(threshold.metric) or msg(
        "Run the whole release suite, as it is today."
    )
    return Requirement(
        code=f"tier{threshold.tier}.{threshold.metric}{scope}",
        label=threshold.label,
        state=State(judgement.status),
        finding=what_to_do if judgement.status is Status.NOT_MEASURED else finding,
        evidence=() if judgement.status is Status.NOT_MEASURED else tuple(evidence),
        judgement=judgement,
    )
