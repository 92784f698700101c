"""What a certificate states: exactly what was shown, and what was not."""

from collections.abc import Iterator
from datetime import datetime
from typing import Self

from django.conf import settings
from django.db.models import Exists, OuterRef

from audit.canonical import digest
from audit.messages import Message, msg
from audit.models import Signature
from audit.signatures import signatures_of
from cases.models import TestCase
from cases.services import active_cases
from cases.values import Value
from runs.analysis import Policy
from runs.analysis.wording import some_of
from runs.clauses.coverage import ClauseAudit
from runs.models import Result
from runs.releases.incidents import Incident, incidents
from runs.releases.models import ReleaseSuite, SetAside, Waiver, freezes_of
from runs.releases.stages import Stage, State, TrackRecord
from runs.releases.standing import Standing
from runs.reports.deciders import who_decided
from runs.safety import current_safety_policy


class Signatory(Value):
    name: str
    at: datetime
    meaning: str
    reason: str

    @classmethod
    def of(cls, signature: Signature) -> Self:
        return cls(
            name=signature.printed_name, at=signature.at, meaning=signature.meaning, reason=signature.reason
        )


class SuiteStatement(Value):
    name: str
    run: int
    results_digest: str
    graders: tuple[str, ...]
    decided_by: tuple[Message, ...] = ()
    revisions: dict[str, tuple[int, str]]  # By case key: the revision's number and digest.

    @property
    def revisions_digest(self) -> str:
        return digest(self.revisions)


class WaiverStatement(Value):
    requirement: Message
    signed: Signatory


class AsideStatement(Value):
    run: int
    summary: Message
    signed: Signatory


class PlanStatement(Value):
    duty: str
    suites: tuple[str, ...]
    scope: tuple[str, ...] | None
    signed: Signatory | None

    @classmethod
    def of(cls, plan: ReleaseSuite) -> Self:
        signature = signatures_of(plan).last()
        return cls(
            duty=plan.duty,
            suites=tuple(suite.name for suite in plan.suites),
            scope=None if plan.scope is None else tuple(plan.scope),
            signed=signature and Signatory.of(signature),
        )

    @property
    def duty_label(self) -> str:
        return str(ReleaseSuite.Duty(self.duty).label) if self.duty else ""


class Statement(Value):
    version: str
    fingerprint: str
    suites: tuple[SuiteStatement, ...]
    policy_revision: int | None
    policy: Policy
    safety_policy: str  # Its digest.
    stages: tuple[Stage, ...]
    clauses: ClauseAudit
    waivers: tuple[WaiverStatement, ...]
    limits: tuple[Message, ...]
    project: str = ""  # Empty for `default`.
    plan: PlanStatement | None = None
    set_aside: tuple[AsideStatement, ...] = ()
    incidents: tuple[Incident, ...] = ()

    @classmethod
    def of(cls, standing: Standing) -> Self:
        track, stages = standing.track, standing.stages()
        return cls(
            version=str(track.version),
            fingerprint=track.version.configuration.fingerprint,
            suites=tuple(_suites(track)),
            policy_revision=track.policy_revision.pk if track.policy_revision else None,
            policy=track.policy,
            safety_policy=current_safety_policy().digest,
            stages=tuple(stages),
            clauses=track.clauses,
            waivers=tuple(waivers_in_force(track, stages)),
            limits=tuple(_limits(track, stages)),
            project=track.version.project,
            plan=track.plan and PlanStatement.of(track.plan),
            set_aside=tuple(runs_set_aside(track)),
            incidents=tuple(incidents(track.version)),
        )

    def basis(self, track: TrackRecord) -> str:
        """All but the figures, which move with every observation from production."""
        evidence = [
            (each.code, each.state, each.evidence) for stage in self.stages for each in stage.requirements
        ]
        return digest([self.but(stages=(), limits=()).dump(), evidence, freezes_of(track.version).count()])


class Certified(Statement):
    """The statement as it is issued."""

    signatures: tuple[Signatory, ...]
    ledger_seq: int
    ledger_head: str
    issued_at: datetime
    expires_at: datetime


def waivers_in_force(track: TrackRecord, stages: list[Stage]) -> Iterator[WaiverStatement]:
    labels = {
        each.code: each.label for stage in stages for each in stage.requirements if each.state is State.WAIVED
    }
    for waiver in Waiver.objects.filter(agent_version=track.version, requirement__in=labels).order_by("pk"):
        yield WaiverStatement(
            requirement=labels[waiver.requirement], signed=Signatory.of(signatures_of(waiver)[0])
        )


def runs_set_aside(track: TrackRecord) -> Iterator[AsideStatement]:
    for aside in SetAside.objects.filter(agent_version=track.version).order_by("run_id"):
        signed = Signatory.of(signatures_of(aside)[0])
        yield AsideStatement(run=aside.run_id, summary=aside.run.summary, signed=signed)


def _suites(track: TrackRecord) -> Iterator[SuiteStatement]:
    for found in track.suite_runs:
        revisions = active_cases(found.suite).values_list("key", "revision__number", "revision__digest")
        yield SuiteStatement(
            name=found.suite.name,
            run=found.run.pk,
            results_digest=found.run.assessment.results_digest if found.run.assessment else "",
            graders=tuple(found.run.results.order_by("grader").values_list("grader", flat=True).distinct()),
            decided_by=tuple(who_decided(found.run)),
            revisions={key: (number, text) for key, number, text in revisions},
        )


def _limits(track: TrackRecord, stages: list[Stage]) -> Iterator[Message]:
    yield msg("The figures hold for these cases. Their bounds assume that production resembles them.")
    yield msg("The fingerprint covers the agent's settings, not the model or the service behind its URL.")
    yield msg(
        "The proof covers the guard between agent and equipment, where it is used. "
        "It does not cover the agent."
    )
    yield msg("The clauses are checks derived from SEMI E10, E30 and E40. SEMI has not examined the agent.")
    judged = [each.judgement for stage in stages for each in stage.requirements if each.judgement]
    for judgement in judged:
        if judgement.metric.value is not None and not judgement.shown:
            yield msg(
                "%(metric)s: %(evidence)s", metric=judgement.threshold.label, evidence=judgement.evidence
            )
    if earlier := track.runs.filter(duration_s=None).count() - len({found.run for found in track.suite_runs}):
        yield msg("Other runs of this version, which are not counted here: %(count)s.", count=earlier)
    if retired := [suite.name for suite in track.tried if suite.retired]:
        yield msg("Suites that were tried and then retired: %(suites)s.", suites=some_of(sorted(retired)))
    if dropped := _dropped_cases(track):
        yield msg("Cases that were asked and then taken out of use: %(cases)s.", cases=some_of(dropped))
    if waived := track.version.failures.filter(state="waived").count():
        yield msg("Failures that QA waived: %(count)s.", count=waived)
    if lifted := freezes_of(track.version).count():
        yield msg("Freezes of this version that QA lifted: %(count)s.", count=lifted)
    if not settings.FABEVAL_SECOND_PERSON:
        yield msg("The second-person rule was turned off, so a version's author could overrule its failures.")


def _dropped_cases(track: TrackRecord) -> list[str]:
    asked = Result.objects.filter(
        run__in=track.runs, revision__suite=OuterRef("suite"), revision__key=OuterRef("key")
    )
    unused = TestCase.objects.filter(suite__in=track.tried).exclude(status=TestCase.Status.ACTIVE)
    return list(unused.filter(Exists(asked)).order_by("key").values_list("key", flat=True))
