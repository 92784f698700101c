"""Stage 1: there is a live agent, and an approved, sound set of cases to hold it against."""

from collections.abc import Iterator
from functools import partial

from audit.messages import msg
from cases.authoring.generation import coverage
from cases.models import GraphRevision, TestCase
from cases.services import specs_of
from runs.analysis import format_value
from runs.analysis.wording import some_of
from runs.releases.models import ReleaseSuite
from runs.releases.stages.requirement import Requirement, State, met_if
from runs.releases.stages.track_record import TrackRecord

MIN_COVERAGE = 0.9


def requirements(track: TrackRecord) -> Iterator[Requirement]:
    if track.version.is_recorded:
        finding = msg("Its answers were recorded. Register a version that fabeval can ask, and run that.")
        yield Requirement(code="live", label=msg("A live agent"), state=State.MISSED, finding=finding)
    chosen = partial(Requirement, code="release_suite", label=msg("A release suite"), always_applies=True)
    suites = track.release_suites
    cases = TestCase.objects.filter(suite__in=suites, status=TestCase.Status.ACTIVE)
    if not track.plan or any(suite.retired for suite in suites) or not (size := cases.count()):
        finding = msg("QA signs this agent's plan, which names suites with active cases.")
        yield chosen(state=State.NOT_MEASURED, finding=finding)
        return
    finding = msg("Active cases: %(count)s.", count=size)
    yield chosen(state=State.MET, finding=finding, evidence=tuple(suite.ref for suite in suites))
    yield _approved(track)
    unsound = list(cases.exclude(revision__self_test="").values_list("key", flat=True))
    yield Requirement(
        code="self_tests",
        label=msg("Its cases pass their self-tests"),
        state=met_if(not unsound),
        finding=msg("Correct these cases: %(cases)s.", cases=some_of(unsound)) if unsound else msg("All do."),
    )
    yield _coverage(track.plan)


def _approved(track: TrackRecord) -> Requirement:
    approved = partial(Requirement, code="approved", label=msg("Its cases are as QA approved them"))
    if changed := [each.case.key for each in track.unapproved]:
        finding = msg(
            "Changed or retired since: %(cases)s. QA reads the changes, and signs the plan again.",
            cases=some_of(changed),
        )
        return approved(state=State.UNDECIDED, finding=finding)
    return approved(state=State.MET, finding=msg("None has changed."))


def _coverage(plan: ReleaseSuite) -> Requirement:
    covers = partial(Requirement, code="coverage", label=msg("It touches 90%% of the knowledge graph"))
    revision = GraphRevision.objects.first() if plan.scope != [] else None
    cases = TestCase.objects.filter(suite__in=plan.suites, status=TestCase.Status.ACTIVE)
    whole = revision and coverage(revision.graph, specs_of(cases))
    if not revision or not whole or whole.share is None:
        return covers(state=State.NOT_MEASURED, finding=msg("There is no knowledge graph to cover."))
    found = whole.within(plan.scope) if plan.scope else whole
    if found.share is None:
        finding = msg("The plan's part of the graph is gone. QA signs the plan again.")
        return covers(state=State.MISSED, finding=finding)
    finding = msg(
        "%(share)s of the tools, recipes, alarms and rules are touched.",
        share=format_value("pass_rate", found.share),
    )
    if found.share < MIN_COVERAGE:
        finding = msg(
            "%(found)s Add cases on %(refs)s, or narrow the plan.",
            found=finding,
            refs=some_of(found.untouched),
        )
    return covers(state=met_if(found.share >= MIN_COVERAGE), finding=finding, evidence=(revision.ref,))
