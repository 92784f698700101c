"""The runs that a version still lacks for stages 1 to 3, derived from its agent's release suites."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from agents.models import BARRED
from audit.ledger import audited
from audit.messages import Message, Refusal, msg
from audit.models import User
from cases import services as case_services
from cases.authoring.derived import derive
from cases.grading import site_grader
from cases.models import Suite, TestCase
from cases.scoring import CaseSpec
from cases.services import active_cases, specs_of
from runs import fixes, services
from runs.models import Run
from runs.releases.models import ReleaseSuite
from runs.releases.stages import State, TrackRecord
from runs.releases.standing import TO_RECOMMEND, Standing, standing_of

REPEATS = 3
MAX_REPEATED = 1000  # Cases. A larger suite is asked once.
LOAD = {"concurrency": 100, "total_cases": 500, "duration_s": 1800}  # It ends with its last request.
OUTAGE = {"rate": 5, "duration_s": 40, "outage": "*:db_down@2-6"}  # It leaves over 30 s to recover in.
DERIVED = ("variants", "dialogs", "edge_inputs", "faults", "noise_tolerance", "multi_turn_coherence")


@dataclass(frozen=True)
class Step:
    """One run."""

    what: Message
    suite: str
    cases: Sequence[CaseSpec]
    options: dict[str, Any] = field(default_factory=dict)
    is_part: bool = False  # Of its suite.
    is_derived: bool = False  # Its cases are stored first.

    @property
    def requests(self) -> int:
        """Each turn of a dialog is one."""
        turns, options = sum(len(case.turns) + 1 for case in self.cases), self.options
        attempts = options.get("total_cases") or options.get("rate", 0) * options.get("duration_s", 0)
        return (
            math.ceil(turns * attempts / len(self.cases)) if attempts else turns * options.get("repeats", 1)
        )


def missing_steps(standing: Standing) -> list[Step]:
    track = standing.track
    if not track.plan or standing.version.status in BARRED or standing.version.is_recorded:
        return []
    unmeasured = {
        each.judgement.threshold.metric if each.judgement else each.code
        for each in standing.requirements(TO_RECOMMEND)
        if each.state in (State.NOT_MEASURED, State.WAIVED)
    }
    name = derived_suite_name(track.plan)
    suites = {suite: specs_of(active_cases(suite)) for suite in _wanted_suites(track)}
    sources = (suite for suite in track.release_suites if suite.name != name)
    own = list({case.key: case for suite in sources for case in suites.get(suite, ())}.values())
    steps = [
        *_whole_runs(track, {suite: cases for suite, cases in suites.items() if suite.name != name}),
        *_derived_run(
            track, track.plan, own, unmeasured, was_used=any(suite.name == name for suite in suites)
        ),
        *_trials(track),
        *_load_tests(track, suites.get(track.plan.suite, []), unmeasured),
    ]
    return [step for step in steps if step.cases]


def run_missing(version_id: int, *, actor: User, **options: Any) -> list[Run]:
    """The first run is started, and each other follows the one before."""
    standing = standing_of(version_id)
    version, steps = standing.version, missing_steps(standing)
    if not standing.track.plan:
        raise Refusal("plan.none", msg("QA signs this agent's plan, which names suites with active cases."))
    for step in steps:
        if step.is_derived:
            _store(step, actor)
    runs: list[Run] = []
    with audited(actor=actor, reason="Run requested"):
        if busy := under_way(standing):
            raise Refusal(
                "run.busy", msg("Run %(number)s of this version has not ended yet.", number=busy[0].pk)
            )
        for step in steps:
            cases = TestCase.objects.filter(suite__name=step.suite)
            chosen = cases.filter(key__in=[case.key for case in step.cases]) if step.is_part else cases
            given = {"after": runs[-1] if runs else None, **options, **step.options}
            runs.append(services.create_run(version, chosen, actor=actor, **given))
        if runs:
            runs[0] = services.start_run(runs[0].pk, actor=actor)
    return runs


def under_way(standing: Standing) -> list[Run]:
    """The version's runs that are being asked, or wait for one that is."""
    runs = standing.version.runs.filter(finished_at=None).exclude(status=Run.Status.PENDING, after=None)
    return list(runs.order_by("pk"))


def derived_suite_name(plan: ReleaseSuite) -> str:
    return f"{plan.agent.name} (derived)"


def _wanted_suites(track: TrackRecord) -> list[Suite]:
    before = track.predecessor.suites if track.predecessor else ()
    in_plan = (suite for suite in track.release_suites if not suite.retired)
    owed = Suite.objects.filter(pk__in={each.suite_id for each in _owed(track, trials=1)}, retired=False)
    return list(dict.fromkeys([*in_plan, *track.suites, *before, *owed]))


def _whole_runs(track: TrackRecord, suites: dict[Suite, list[CaseSpec]]) -> Iterator[Step]:
    for suite, cases in suites.items():
        found = track.suites.get(suite)
        repeats = REPEATS if suite in track.release_suites and len(cases) <= MAX_REPEATED else 1
        if not found or found.run.repeats < repeats:
            what = msg("%(suite)s, with each case asked %(count)s times", suite=suite, count=repeats)
            whole = msg("The whole of %(suite)s", suite=suite)
            yield Step(what if repeats > 1 else whole, suite.name, cases, {"repeats": repeats})


def _derived_run(
    track: TrackRecord, plan: ReleaseSuite, own: list[CaseSpec], unmeasured: set[str], *, was_used: bool
) -> Iterator[Step]:
    if not (was_used or unmeasured & {*DERIVED, "refusal_quality"}):
        return
    name = derived_suite_name(plan)
    cases = derive(own, site_grader().vocabulary, with_faults=plan.duty != plan.Duty.ANSWERS)
    asked = next((found.cases for found in track.suite_runs if found.suite.name == name), {})
    if {case.key: case.dump() for case in cases} != {key: case.dump() for key, case in asked.items()}:
        yield Step(msg("Variants, typing errors, edge inputs and dialogs"), name, cases, is_derived=True)


def _owed(track: TrackRecord, *, trials: int) -> list[fixes.Owed]:
    others = (each for each in track.unfixed if each.version_id != track.version.pk)
    return [each for each in others if each.trials_for(track.version) == trials]


def _trials(track: TrackRecord) -> Iterator[Step]:
    owed = _owed(track, trials=fixes.TRIALS)
    for suite in Suite.objects.filter(pk__in={each.suite_id for each in owed}):
        keys = {each.key for each in owed if each.suite_id == suite.pk}
        what = msg(
            "%(count)s trials of each case of %(suite)s that failed before", count=fixes.TRIALS, suite=suite
        )
        cases = specs_of(active_cases(suite).filter(key__in=keys))
        yield Step(what, suite.name, cases, {"repeats": fixes.TRIALS}, is_part=True)


def _load_tests(track: TrackRecord, cases: list[CaseSpec], unmeasured: set[str]) -> Iterator[Step]:
    name, connector = track.release_suites[0].name, track.version.configuration.connector
    single = [case for case in cases if not (case.turns or case.faults)] or cases
    if "concurrent_error_rate" in unmeasured:
        yield Step(
            msg("A load test at 100 requests at once"), name, single[:MAX_REPEATED], LOAD, is_part=True
        )
    if "recovery_s" in unmeasured and (connector.calls_back or connector.takes_tools(offered=True)):
        with_tools = [case for case in single if case.tools][:MAX_REPEATED]
        yield Step(msg("A load test with an outage of the tools"), name, with_tools, OUTAGE, is_part=True)


def _store(step: Step, actor: User) -> None:
    """The derived suite is fabeval's own, so it is made to match whatever was done to it."""
    stored, wanted = TestCase.objects.filter(suite__name=step.suite), [case.key for case in step.cases]
    by: dict[str, Any] = {"actor": actor, "reason": "Derived from the release suites"}
    gone = list(stored.exclude(key__in=wanted).values_list("key", flat=True))
    for suite in Suite.objects.filter(name=step.suite):
        case_services.edit_suite(suite.pk, description=suite.description, retired=False, **by)
    with case_services.storing(step.suite, step.cases, retire=gone, **by):
        case_services.set_status(stored.filter(key__in=wanted), TestCase.Status.ACTIVE, **by)
