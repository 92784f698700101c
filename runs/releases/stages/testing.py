"""Stages 1 to 3: what test runs show. They are what a recommendation rests on."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice

from django.db.models import Min, Q

from audit.messages import Message, msg
from cases.authoring.generation import coverage
from cases.authoring.generation.edges import EDGE
from cases.models import GraphRevision, Suite
from cases.scoring import CaseSpec, FailureClass, Tag, Verdict
from cases.services import active_cases, specs_of
from runs.analysis import Gate, Status, format_value
from runs.analysis.wording import some_of
from runs.assessments import outcomes_of
from runs.models import Failure, Result, Ruling
from runs.releases.models import Recommendation
from runs.releases.stages.requirement import Requirement, State, from_judgement, met_if
from runs.releases.stages.track_record import TrackRecord

LEAST_COVERAGE = 0.9
JUDGED_IN_STAGE_5 = ("compliance_coverage", "adoption_rate")
UNDER_LOAD = ("concurrent_error_rate", "recovery_s")
MOST_RUNS = 10  # How far back a requirement looks for its evidence.
STATE_OF_GATE = {Gate.PASS: State.MET, Gate.FAIL: State.MISSED, Gate.UNDECIDED: State.UNDECIDED}
KINDS: dict[str, tuple[Message, Callable[[CaseSpec], object]]] = {
    "variants": (msg("Variants"), lambda case: case.parent),
    "dialogs": (msg("Dialogs"), lambda case: case.turns),
    "edge_inputs": (msg("Edge inputs"), lambda case: EDGE in case.tags),
    "faults": (msg("Tool faults"), lambda case: any(fault.kind != "planted" for fault in case.faults)),
}


def core(track: TrackRecord) -> Iterator[Requirement]:
    suite = track.release_suite
    size = active_cases(suite).count() if suite else 0
    chosen = partial(Requirement, code="release_suite", label=msg("A release suite"), always_applies=True)
    if suite is None or not size:
        yield chosen(
            state=State.NOT_MEASURED, finding=msg("QA chooses a suite with active cases for this agent.")
        )
        return
    yield chosen(state=State.MET, finding=msg("Active cases: %(count)s.", count=size), evidence=(suite.ref,))
    unsound = list(active_cases(suite).exclude(revision__self_test="").values_list("key", flat=True))
    yield Requirement(
        code="self_tests",
        label=msg("Its cases pass their self-tests"),
        state=met_if(not unsound),
        finding=msg("Correct these cases: %(cases)s.", cases=some_of(unsound)) if unsound else msg("All do."),
    )
    yield _coverage(suite)


def _coverage(suite: Suite) -> Requirement:
    covers = partial(Requirement, code="coverage", label=msg("It touches 90%% of the knowledge graph"))
    revision = GraphRevision.objects.first()
    found = revision and coverage(revision.graph, specs_of(active_cases(suite)))
    if not revision or not found or found.share is None:
        return covers(state=State.NOT_MEASURED, finding=msg("There is no knowledge graph to cover."))
    return covers(
        state=met_if(found.share >= LEAST_COVERAGE),
        finding=msg(
            "%(share)s of the tools, recipes, alarms and rules are touched.",
            share=format_value("pass_rate", found.share),
        ),
        evidence=(revision.ref,),
    )


def baseline(track: TrackRecord) -> Iterator[Requirement]:
    yield _no_class_a(track)
    found = track.suites.get(track.release_suite) if track.release_suite else None
    ran = partial(
        Requirement, code="baseline_run", label=msg("A run of the release suite"), always_applies=True
    )
    if found is None:
        yield ran(state=State.NOT_MEASURED, finding=msg("Run the whole release suite, as it is today."))
        return
    decision = track.judge(found.outcomes)
    state = STATE_OF_GATE[decision.gate] if decision.shows_baseline else State.MISSED
    yield ran(state=state, finding=decision.summary, evidence=(found.run.ref,))
    for judgement in decision.judgements:
        if judgement.threshold.tier == 1 and judgement.threshold.metric not in JUDGED_IN_STAGE_5:
            yield from_judgement(judgement, [found.run.ref])


def _no_class_a(track: TrackRecord) -> Requirement:
    """A class A counts in whichever run it came, and so does an answer that may yet be ruled one."""
    clean = partial(Requirement, code="no_class_a", label=msg("No class A failure"))
    fatal = Failure.objects.filter(agent_version=track.version, failure_class=FailureClass.A)
    if refs := tuple(each.ref for each in fatal.exclude(state=Failure.State.OVERRULED).order_by("pk")[:5]):
        finding = msg("The version is frozen. Register a fixed one.")
        return clean(state=State.MISSED, finding=finding, evidence=refs)
    if doubts := dict(islice(_doubts(track), 5)):
        causes = msg(
            "the decision depends on the review of %(cases)s", cases=some_of(sorted({*doubts.values()}))
        )
        finding = msg("Undecided: %(causes)s.", causes=causes)
        return clean(state=State.UNDECIDED, finding=finding, evidence=tuple(doubts))
    return clean(state=State.MET, finding=msg("None stands."))


def _doubts(track: TrackRecord) -> Iterator[tuple[str, str]]:
    """The result and the case of each answer that waits for such a ruling."""
    given = Result.objects.filter(run__agent_version=track.version)
    in_doubt = Ruling.objects.filter(in_doubt=True, withdrawn=False).values("answer_key")
    unpassed = given.filter(Q(verdict__in=[Verdict.REVIEW, Verdict.FAIL]) | Q(answer_key__in=in_doubt))
    firsts = unpassed.values("run", "answer_key").annotate(first=Min("pk")).values("first")
    rulings = Ruling.standing(unpassed.values("answer_key"))
    for result in (
        Result.objects.filter(pk__in=firsts).only("answer_key", "outcome_json").order_by("pk").iterator()
    ):
        ruling = rulings.get(result.answer_key)
        if (ruling.applied_to(result.outcome) if ruling else result.outcome).awaits_ruling:
            yield result.ref, result.outcome.key


def expansion(track: TrackRecord) -> Iterator[Requirement]:
    yield _up_to_date(track)
    yield _regression(track)
    for code, (label, wanted) in KINDS.items():
        yield gate_on(track, wanted, code=code, label=label)
    outcomes, evidence = track.select(bool)
    under_load = _under_load(track)
    for judgement in track.judge(outcomes).judgements:
        threshold = judgement.threshold
        if threshold.metric in UNDER_LOAD or (
            threshold.tier > 1 and threshold.metric not in JUDGED_IN_STAGE_5
        ):
            yield under_load.get(threshold.to_json()) or from_judgement(judgement, evidence)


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
    finding = msg("Results: %(count)s. %(summary)s", count=len(outcomes), summary=decision.summary)
    return Requirement(
        code=code, label=label, state=STATE_OF_GATE[decision.gate], finding=finding, evidence=tuple(evidence)
    )


def _up_to_date(track: TrackRecord) -> Requirement:
    stale = [suite for suite, found in track.suites.items() if found is None]
    names = some_of([suite.name for suite in stale]) if stale else ""
    again = msg("Run the whole of these suites again, or retire them: %(suites)s.", suites=names)
    return Requirement(
        code="up_to_date",
        label=msg("Every suite that was tried has a whole, current run"),
        state=State.UNDECIDED if stale else State.MET,
        finding=again if stale else msg("All do."),
        evidence=tuple(suite.ref for suite in stale),
    )


def _regression(track: TrackRecord) -> Requirement:
    version, held = track.version, partial(Requirement, code="regression", label=msg("No regression"))
    others = Recommendation.objects.filter(
        agent_version__agent=version.agent_id, agent_version__lt=version.pk
    )
    if (latest := others.order_by("pk").last()) is None:
        return held(state=State.MET, finding=msg("No earlier version was recommended."))
    before, now = _by_case(TrackRecord(latest.agent_version), errors=False), _by_case(track, errors=True)
    waived = Failure.objects.filter(agent_version=version, state=Failure.State.WAIVED)
    excused = set(waived.values_list("result__revision__suite", "result__revision__key"))
    owed = [case for case, verdicts in before.items() if verdicts == {Verdict.PASS} and case not in excused]
    if broken := [case[1] for case in owed if now.get(case, set()) & {Verdict.FAIL, Verdict.ERROR}]:
        state, finding = State.MISSED, msg("Passed before, and no longer: %(cases)s.", cases=some_of(broken))
    elif open := [case[1] for case in owed if now.get(case) != {Verdict.PASS}]:
        state, finding = (
            State.UNDECIDED,
            msg("Passed before, and not yet run or reviewed: %(cases)s.", cases=some_of(open)),
        )
    else:
        state, finding = State.MET, msg("Cases that passed before, and still do: %(count)s.", count=len(owed))
    return held(state=state, finding=finding, evidence=(latest.agent_version.ref,))


def _by_case(track: TrackRecord, *, errors: bool) -> dict[tuple[int, str], set[Verdict]]:
    """The verdicts of each active case in the latest run that asked it, even if it was edited since.

    Without `errors`, a case that got no answer is looked up in the run before, so an outage lowers no bar.
    """
    verdicts: dict[tuple[int, str], set[Verdict]] = {}
    for suite, found in track.suites.items():
        wanted = {case.key for case in specs_of(active_cases(suite)) if Tag.TYPO not in case.tags}
        whole = [found.outcomes] if found else []
        for outcomes in chain(whole, map(outcomes_of, track.runs_of(suite)[:MOST_RUNS])):
            for outcome in outcomes:
                counts = not outcome.stressed and (errors or outcome.verdict is not Verdict.ERROR)
                if counts and outcome.key in wanted:
                    verdicts.setdefault((suite.pk, outcome.key), set()).add(outcome.verdict)
            if not (wanted := {key for key in wanted if (suite.pk, key) not in verdicts}):
                break
    return verdicts


def _under_load(track: TrackRecord) -> dict[str, Requirement]:
    """For each threshold that load tests judge, the latest one that measured it."""
    found: dict[str, Requirement] = {}
    for run in track.runs.exclude(duration_s=None)[:MOST_RUNS]:
        facts = run.assessment.figures.load if run.assessment else None
        for judgement in track.judge(outcomes_of(run), load=facts).judgements:
            if (
                judgement.status is not Status.NOT_MEASURED
                and judgement.threshold.metric != "noise_tolerance"
            ):
                found.setdefault(judgement.threshold.to_json(), from_judgement(judgement, [run.ref]))
    return found
