"""What changed between two runs, and whether it is more than noise."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from statistics import fmean

from audit.messages import Message, msg
from cases.scoring import FailureClass, Verdict
from cases.values import Value
from runs.analysis.metrics import measure
from runs.analysis.outcome import Outcome
from runs.analysis.sample import Sample, by_case
from runs.analysis.statistics import CONFIDENCE, Metric, clustered_mean, mcnemar
from runs.analysis.wording import clauses, some_of

DIFFERENCE_LABELS: dict[str, Message] = {
    "cost": msg("Cost"),
    "tokens": msg("Tokens"),
    "latency_ms": msg("Latency (ms)"),
    "first_token_ms": msg("Time to first token (ms)"),
    "step_count": msg("Steps"),
    "tool_call_count": msg("Tool calls"),
    "retry_count": msg("Retries"),
    "token_cost": msg("Tokens in the trace"),
    "dead_loop_flag": msg("Dead loops"),
    "timeout_handled": msg("Timeouts handled"),
    "reflection_valid": msg("Conflicts in the data noticed"),
    "business_value": msg("Business value"),
    "resilience_failed": msg("Faults not survived"),
}
_SEVERITY = (Verdict.PASS, Verdict.REVIEW, Verdict.ERROR, Verdict.FAIL)

Pair = tuple[Outcome, Outcome]


class Change(Value):
    """A case's worst trial in each run. The trial numbers find the answers to show side by side."""

    key: str
    before: Verdict
    after: Verdict
    before_class: FailureClass | None
    after_class: FailureClass | None
    before_trial: int
    after_trial: int


class Difference(Value):
    """Means per answer, over the trials that have the figure in both runs and an error in neither."""

    before: float
    after: float
    change: Metric


class Comparison(Value):
    summary: Message
    shared: int  # Cases in both runs.
    newly_failing: tuple[Change, ...]  # No longer pass every trial, or fail and did not before.
    newly_fixed: tuple[Change, ...]
    newly_fatal: tuple[str, ...]
    only_before: tuple[str, ...]
    only_after: tuple[str, ...]
    revised: tuple[str, ...]  # Edited between the runs, and so left out of the test and the figures.
    worse: int  # Families of cases that pass less often.
    better: int
    p_value: float
    significant: bool
    metrics_before: dict[str, Metric]  # Of the paired trials.
    metrics_after: dict[str, Metric]
    differences: dict[str, Difference]


def compare(before: Iterable[Outcome], after: Iterable[Outcome]) -> Comparison:
    earlier, later = Sample.of(before), Sample.of(after)
    old, new = by_case(earlier.outcomes), by_case(later.outcomes)
    shared = sorted(old.keys() & new.keys())
    revised = {key for key in shared if old[key][0].revision != new[key][0].revision}
    worst = [(_worst(old[key]), _worst(new[key])) for key in shared]
    # Only as many trials as both runs have: with more repeats, a run has more chances to slip.
    pairs = [
        pair
        for key in shared
        if key not in revised
        for pair in zip(_in_order(old[key]), _in_order(new[key]), strict=False)
    ]
    worse, better = _families_changed(pairs, later.family)
    p_value = mcnemar(worse, better)
    comparison = Comparison(
        summary=msg("The runs have no case in common."),
        shared=len(shared),
        newly_failing=tuple(_change(a, b) for a, b in worst if _has_slipped(a, b)),
        newly_fixed=tuple(_change(a, b) for a, b in worst if _passed(b) and not _passed(a)),
        newly_fatal=tuple(sorted(_fatal(later) - _fatal(earlier))),
        only_before=tuple(sorted(old.keys() - new.keys())),
        only_after=tuple(sorted(new.keys() - old.keys())),
        revised=tuple(sorted(revised)),
        worse=worse,
        better=better,
        p_value=p_value,
        significant=p_value < 1 - CONFIDENCE,
        metrics_before=measure(a for a, _ in pairs),
        metrics_after=measure(b for _, b in pairs),
        differences=_differences(pairs, later.family),
    )
    return comparison.but(summary=_summary(comparison))


def _passed(outcome: Outcome) -> bool:
    return outcome.verdict is Verdict.PASS


def _has_slipped(before: Outcome, after: Outcome) -> bool:
    return before.verdict is not after.verdict and (_passed(before) or after.verdict is Verdict.FAIL)


def _fatal(sample: Sample) -> set[str]:
    return {outcome.key for outcome in sample.fatal}


def _in_order(trials: list[Outcome]) -> list[Outcome]:
    return sorted(trials, key=lambda outcome: outcome.trial)


def _worst(trials: list[Outcome]) -> Outcome:
    if len(trials) == 1:
        return trials[0]
    return max(trials, key=lambda o: (o.freezes, not o.informative, _SEVERITY.index(o.verdict), -o.trial))


def _change(before: Outcome, after: Outcome) -> Change:
    return Change(
        key=after.key,
        before=before.verdict,
        after=after.verdict,
        before_class=before.failure_class,
        after_class=after.failure_class,
        before_trial=before.trial,
        after_trial=after.trial,
    )


def _families_changed(pairs: list[Pair], family: dict[str, str]) -> tuple[int, int]:
    """A case with its variants and repeats has one vote: for worse, for better, or none."""
    gains: Counter[str] = Counter()
    for before, after in pairs:
        gains[family[after.key]] += _passed(after) - _passed(before)
    return sum(gain < 0 for gain in gains.values()), sum(gain > 0 for gain in gains.values())


def _figures(outcome: Outcome) -> dict[str, float]:
    if outcome.verdict is Verdict.ERROR:  # Failing early is quick and cheap, and no improvement.
        return {}
    own = {name: getattr(outcome, name) for name in ("cost", "tokens", "latency_ms", "first_token_ms")}
    return outcome.process | {name: value for name, value in own.items() if value is not None}


def _differences(pairs: list[Pair], family: dict[str, str]) -> dict[str, Difference]:
    figures = [(family[after.key], _figures(before), _figures(after)) for before, after in pairs]
    differences = {}
    for name in DIFFERENCE_LABELS:
        rows = [(root, old[name], new[name]) for root, old, new in figures if name in old and name in new]
        changes = defaultdict(list)
        for root, was, now in rows:
            changes[root].append(now - was)
        if rows:
            differences[name] = Difference(
                before=fmean(was for _, was, _ in rows),
                after=fmean(now for _, _, now in rows),
                change=clustered_mean(changes.values()),
            )
    return differences


def _summary(comparison: Comparison) -> Message:
    parts = [_test_result(comparison)]
    if comparison.shared:
        parts.append(
            msg(
                "%(failing)s newly failing and %(fixed)s newly fixed, of %(shared)s in both runs",
                shared=comparison.shared,
                failing=len(comparison.newly_failing),
                fixed=len(comparison.newly_fixed),
            )
        )
    if comparison.revised:
        parts.append(
            msg("edited between the runs, so not tested: %(cases)s", cases=some_of(comparison.revised))
        )
    if comparison.shared and (alone := len(comparison.only_before) + len(comparison.only_after)):
        parts.append(msg("cases in one run only: %(count)s", count=alone))
    if comparison.newly_fatal:
        return msg(
            "New class A failure on %(cases)s, which blocks release whatever the test says: %(findings)s.",
            cases=some_of(comparison.newly_fatal),
            findings=clauses(parts),
        )
    return msg("Compared with the first run: %(findings)s.", findings=clauses(parts))


def _test_result(comparison: Comparison) -> Message:
    if comparison.shared == len(comparison.revised):
        return msg("no case is the same in both runs, so nothing can be tested")
    p = "p < 0.001" if comparison.p_value < 0.001 else f"p = {comparison.p_value:.3g}"
    if not comparison.significant:
        return msg("no difference in passes is shown beyond chance (%(p)s)", p=p)
    if comparison.worse > comparison.better:
        return msg("the second run is worse, beyond chance (%(p)s)", p=p)
    return msg("the second run is better, beyond chance (%(p)s)", p=p)
