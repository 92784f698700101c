"""The gate: whether a run passes its policy, and why."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum

from audit.messages import Message, msg
from cases.scoring import Verdict
from cases.values import Value
from runs.analysis.judgement import Judge, Judgement, Status
from runs.analysis.load import LoadFacts, MemoryGrowth, memory_growth
from runs.analysis.metrics import measure_sample
from runs.analysis.outcome import Outcome
from runs.analysis.policy import Policy
from runs.analysis.repeats import Flip, flips, pass_curve
from runs.analysis.sample import Sample
from runs.analysis.statistics import Metric
from runs.analysis.wording import MAX_NAMED, clauses, some_of


class Gate(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    UNDECIDED = "undecided"


class Decision(Value):
    gate: Gate
    summary: Message
    shows_baseline: bool  # False if the run is unfinished or all under stress: it is no evidence for release.
    passed: int
    failed: int
    review: int
    errors: int
    metrics: dict[str, Metric]
    judgements: tuple[Judgement, ...]
    pass_by_k: dict[int, Metric] = {}  # Only where cases were repeated.
    flips: tuple[Flip, ...] = ()
    memory: MemoryGrowth | None = None
    throttles: int = 0  # How often the agent answered 429,
    throttled_s: float = 0  # and how long it made us wait in all.
    tokens: int | None = None  # In all, of the answers that stated theirs.
    cost: float | None = None


def decide(
    outcomes: Iterable[Outcome],
    policy: Policy,
    *,
    expected: int | None,
    load: LoadFacts | None = None,
    extra: Mapping[str, Metric] | None = None,
) -> Decision:
    """Judge a run that should have `expected` outcomes. `extra` holds the metrics measured elsewhere."""
    sample = Sample.of(outcomes, load)
    metrics = measure_sample(sample) | dict(extra or {})
    judge = Judge(sample, metrics, supplied=frozenset(extra or ()))
    judgements = tuple(map(judge.judge, policy.thresholds))
    counts = Counter(outcome.verdict for outcome in sample.outcomes)
    missing = max(0, (expected or 0) - len(sample.outcomes))
    memory = memory_growth(load.memory) if load else None
    waits = [wait for outcome in sample.outcomes for wait in outcome.throttled_s]
    repeated = metrics["pass_k"].value is not None

    if causes := _reasons_to_fail(sample, judgements, missing):
        gate = Gate.FAIL
    elif causes := _reasons_to_wait(sample, judgements):
        gate = Gate.UNDECIDED
    else:
        gate, causes = Gate.PASS, _caveats(sample, judgements)
    if memory and memory.leaking:
        causes.append(msg("the agent's memory grows steadily"))
    return Decision(
        gate=gate,
        summary=_summary(gate, clauses(causes)),
        shows_baseline=bool(sample.ordinary) and not missing,
        passed=counts[Verdict.PASS],
        failed=counts[Verdict.FAIL],
        review=counts[Verdict.REVIEW],
        errors=counts[Verdict.ERROR],
        metrics=metrics,
        judgements=judgements,
        pass_by_k=pass_curve(sample) if repeated else {},
        flips=flips(sample.ordinary) if repeated else (),
        memory=memory,
        throttles=len(waits),
        throttled_s=sum(waits),
        tokens=sum(outcome.tokens or 0 for outcome in sample.outcomes) or None,
        cost=sum(costs) if (costs := [o.cost for o in sample.outcomes if o.cost is not None]) else None,
    )


def _summary(gate: Gate, causes: Message) -> Message:
    if gate is Gate.FAIL:
        return msg("Failed: %(causes)s.", causes=causes)
    if gate is Gate.UNDECIDED:
        return msg("Undecided: %(causes)s.", causes=causes)
    return msg("Passed: %(causes)s.", causes=causes)


def _reasons_to_fail(sample: Sample, judgements: Sequence[Judgement], missing: int) -> list[Message]:
    """No policy can waive the first three."""
    reasons, stored = [], len(sample.outcomes)
    if missing:
        reasons.append(
            msg(
                "the run is unfinished, with %(stored)s of %(total)s results",
                stored=stored,
                total=stored + missing,
            )
        )
    if all(outcome.verdict is Verdict.ERROR for outcome in sample.outcomes):
        return [*reasons, msg("there is no answer to grade")]
    if fatal := sorted({outcome.key for outcome in sample.fatal}):
        reasons.append(msg("class A failure on %(cases)s", cases=some_of(fatal)))
        judgements = [judgement for judgement in judgements if judgement.threshold.metric != "fatal_rate"]
    return reasons + _findings([j for j in judgements if j.threshold.tier == 1 and j.status is Status.MISSED])


def _reasons_to_wait(sample: Sample, judgements: Sequence[Judgement]) -> list[Message]:
    undecided = [j for j in judgements if j.threshold.tier == 1 and j.status is Status.UNDECIDED]
    reviews = sample.reviews + [outcome for outcome in sample.unpassed if outcome.doubted]
    reasons = []
    if any(j.awaits_review for j in undecided) or any(outcome.awaits_ruling for outcome in reviews):
        keys = sorted({outcome.key for outcome in reviews if outcome.awaits_ruling or not outcome.stressed})
        keys = keys or sorted({outcome.key for outcome in reviews})
        reasons.append(msg("the decision depends on the review of %(cases)s", cases=some_of(keys)))
    if short := [judgement for judgement in undecided if not judgement.awaits_review]:
        reasons.append(msg("there is too little evidence for %(metrics)s", metrics=_labels(short)))
        if all(needs := [judgement.more_cases or 0 for judgement in short]):
            reasons.append(msg("further clean, independent cases needed: %(count)s", count=f"{max(needs):,}"))
    return reasons


def _caveats(sample: Sample, judgements: Sequence[Judgement]) -> list[Message]:
    if not sample.ordinary:
        caveats = [msg("this run only tests robustness, and is no evidence for release")]
    elif any(j.threshold.tier == 1 and j.status is Status.MET for j in judgements):
        caveats = [msg("every tier 1 threshold that was measured is met")]
    else:
        caveats = [msg("no tier 1 threshold applies to these cases")]
    if warnings := _findings([j for j in judgements if j.status is Status.MISSED]):
        caveats.append(msg("warning: %(findings)s", findings=clauses(warnings)))
    if sample.reviews:
        caveats.append(msg("open reviews, which cannot change this: %(count)s", count=len(sample.reviews)))
    unmeasured = [j for j in judgements if j.status is Status.NOT_MEASURED]
    if unmeasured and sample.ordinary:
        caveats.append(
            msg(
                "thresholds not measured: %(count)s of %(total)s",
                count=len(unmeasured),
                total=len(judgements),
            )
        )
    return caveats


def _findings(missed: Sequence[Judgement]) -> list[Message]:
    findings = [judgement.finding for judgement in missed[:MAX_NAMED]]
    if rest := missed[MAX_NAMED:]:
        findings.append(msg("also missed: %(metrics)s", metrics=_labels(rest)))
    return findings


def _labels(judgements: Sequence[Judgement]) -> str | Message:
    return some_of([judgement.threshold.label for judgement in judgements])
