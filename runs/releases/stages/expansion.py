"""Stage 3: no step back, and the agent holds up under other wording, odd input, faults and load."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial

from audit.messages import Message, msg
from cases.authoring.generation.edges import EDGE
from cases.scoring import CaseSpec, Verdict
from runs.analysis import Gate, Metric, Status, rate_metric
from runs.analysis.wording import some_of
from runs.assessments import outcomes_of
from runs.models import Run
from runs.releases import regression
from runs.releases.serving import rollback_of
from runs.releases.stages.requirement import (
    JUDGED_IN_STAGE_5,
    STATE_OF_GATE,
    Requirement,
    State,
    from_judgement,
    worst,
)
from runs.releases.stages.track_record import TrackRecord

CROWDED = "concurrent_error_rate"
UNDER_LOAD = (CROWDED, "recovery_s")
KINDS: dict[str, tuple[Message, Callable[[CaseSpec], object]]] = {
    "variants": (msg("Variants"), lambda case: case.parent),
    "dialogs": (msg("Dialogs"), lambda case: case.turns),
    "edge_inputs": (msg("Edge inputs"), lambda case: EDGE in case.tags),
    "faults": (msg("Tool faults"), lambda case: any(fault.kind != "planted" for fault in case.faults)),
}


def requirements(track: TrackRecord) -> Iterator[Requirement]:
    yield _up_to_date(track)
    yield _regression(track)
    if canary := rollback_of(track.version):
        yield Requirement(
            code="rollback",
            label=msg("No rollback"),
            state=State.MISSED,
            finding=msg("Its canary was rolled back. %(cause)s", cause=canary.cause),
            evidence=(canary.ref,),
        )
    for code, (label, wanted) in KINDS.items():
        yield gate_on(track, wanted, code=code, label=label)
    outcomes, evidence = track.select(bool)
    under_load = _under_load(track)
    for judgement in track.judge(outcomes).judgements:
        threshold = judgement.threshold
        if threshold.metric in UNDER_LOAD or (
            threshold.tier > 1 and threshold.metric not in JUDGED_IN_STAGE_5
        ):
            loaded = under_load.get(threshold.to_json())
            yield worst(loaded) if loaded else from_judgement(judgement, evidence)


def gate_on(
    track: TrackRecord, wanted: Callable[[CaseSpec], object], *, code: str, label: Message
) -> Requirement:
    """Such cases were run, and pass the gate by themselves."""
    outcomes, evidence = track.select(wanted)
    if not outcomes:
        return Requirement(
            code=code, label=label, state=State.NOT_MEASURED, finding=msg("Run a suite with such cases.")
        )
    decision = track.judge(outcomes)
    if decision.gate is not Gate.FAIL and all(each.unstruck for each in outcomes):
        finding = msg("No fault struck, since the agent did not call those tools through fabeval.")
        return Requirement(
            code=code, label=label, state=State.NOT_MEASURED, finding=finding, evidence=tuple(evidence)
        )
    finding = msg("Results: %(count)s. %(summary)s", count=len(outcomes), summary=decision.summary)
    return Requirement(
        code=code, label=label, state=STATE_OF_GATE[decision.gate], finding=finding, evidence=tuple(evidence)
    )


def _up_to_date(track: TrackRecord) -> Requirement:
    label = msg("Every suite that was tried has a whole, current run")
    current = partial(Requirement, code="up_to_date", label=label, always_applies=True)
    if not track.suites:
        return current(state=State.NOT_MEASURED, finding=msg("Run the whole release suite, as it is today."))
    if stale := [suite for suite, found in track.suites.items() if found is None]:
        finding = msg(
            "Run the whole of these suites again, or retire them: %(suites)s.",
            suites=some_of([suite.name for suite in stale]),
        )
        return current(state=State.UNDECIDED, finding=finding, evidence=tuple(suite.ref for suite in stale))
    return current(state=State.MET, finding=msg("All do."))


def _regression(track: TrackRecord) -> Requirement:
    held = partial(Requirement, code="regression", label=msg("No regression"))
    if not (before := track.predecessor) or not before.suites:
        return held(state=State.NOT_APPLICABLE, finding=msg("No earlier version was recommended."))
    if unrun := [suite.name for suite in before.suites if not track.suites.get(suite)]:
        finding = msg(
            "%(version)s was run on these suites. Run them whole: %(suites)s.",
            version=before.version,
            suites=some_of(unrun),
        )
        left = [held(state=State.UNDECIDED, finding=finding, evidence=(before.version.ref,))]
    else:
        left = []
    for found in track.suite_runs:
        if runs := before.suites.keys() >= {found.suite} and before.runs_of(found.suite):
            bar = regression.best_match(runs, found.run) or runs[0]
            gate, why, _ = regression.against(bar, found.run, found.outcomes)
            evidence = (bar.ref,) if gate is Gate.PASS else (found.run.ref,)
            left.append(held(state=STATE_OF_GATE[gate], finding=why, evidence=evidence))
    return worst(left)


def _under_load(track: TrackRecord) -> dict[str, list[Requirement]]:
    """For each threshold, what each load test found. One that was cut short can only miss it."""
    found = defaultdict(list)
    for run in track.all_runs.exclude(duration_s=None).select_related("assessment"):
        if not run.assessment:
            continue
        outcomes = outcomes_of(run)
        errors = rate_metric(sum(each.verdict is Verdict.ERROR for each in outcomes), len(outcomes))
        # Too many errors at fewer than 100 requests are too many at 100.
        extra: dict[str, Metric] = {} if run.outage else {CROWDED: errors}
        facts = run.assessment.figures.load
        for judgement in track.judge(outcomes, load=facts, extra=extra).judgements:
            metric = judgement.threshold.metric
            was_measured = metric != CROWDED or run.assessment.decision.metrics[CROWDED].value is not None
            speaks_for = was_measured and run.status == Run.Status.COMPLETED
            if metric != "noise_tolerance" and (
                judgement.status is Status.MISSED
                or (speaks_for and judgement.status is not Status.NOT_MEASURED)
            ):
                found[judgement.threshold.to_json()].append(from_judgement(judgement, [run.ref]))
    return found
