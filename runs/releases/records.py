"""A version's standing, as the API and `fabeval stages` give it."""

from typing import Self

from pydantic import BaseModel

from audit.display import say
from runs.releases import plans
from runs.releases.incidents import incidents
from runs.releases.missing import missing_steps
from runs.releases.models import Certificate
from runs.releases.stages import Requirement, State
from runs.releases.standing import TO_RECOMMEND, Standing
from runs.reports.records import Figure


class RequirementRecord(BaseModel):
    code: str
    label: str
    state: State
    finding: str
    evidence: list[str]
    measured: Figure | None
    can_be_waived: bool

    @classmethod
    def of(cls, requirement: Requirement) -> Self:
        return cls(
            **dict(requirement) | {"label": say(requirement.label), "finding": say(requirement.finding)},
            measured=Figure.of(requirement.judgement.metric) if requirement.judgement else None,
            can_be_waived=requirement.can_be_waived,
        )


class StageRecord(BaseModel):
    number: int
    name: str
    passed: bool
    requirements: list[RequirementRecord]


class CaseChangeRecord(BaseModel):
    suite: str
    key: str
    differences: list[tuple[str, str, str]]  # What, before and after.


class IncidentRecord(BaseModel):
    version: str
    what: str
    same_configuration: bool
    record: str


class StepRecord(BaseModel):
    what: str
    requests: int


class ReleaseRecord(BaseModel):
    agent: str
    status: str
    stages: list[StageRecord]
    open_failures: int  # Of class B. They block a recommendation and a certificate.
    certificates: list[int]
    obstacles: list[str]
    may_be_recommended: bool
    serving: str | None  # The version of this agent that its users get, a canary's share aside.
    unapproved: list[CaseChangeRecord]
    last_edit: int  # To give as `seen` when signing the plan.
    incidents: list[IncidentRecord]
    missing: list[StepRecord]

    @classmethod
    def of(cls, standing: Standing) -> Self:
        version, last_edit = standing.version, plans.last_edit()
        stages = [
            StageRecord(
                number=stage.number,
                name=say(stage.name),
                passed=stage.passed,
                requirements=list(map(RequirementRecord.of, stage.requirements)),
            )
            for stage in standing.stages()
        ]
        changes = [
            CaseChangeRecord(
                suite=each.case.suite.name,
                key=each.case.key,
                differences=[(what, str(was), str(now)) for what, was, now in each.differences],
            )
            for each in standing.track.unapproved
        ]
        certificates = Certificate.objects.filter(dossier__agent_version=version)
        return cls(
            agent=str(version),
            status=version.status,
            stages=stages,
            open_failures=standing.open_class_b,
            certificates=list(certificates.values_list("pk", flat=True)),
            obstacles=[say(each.why) for each in standing.obstacles],
            may_be_recommended=not standing.refusal(TO_RECOMMEND),
            serving=standing.split and str(standing.split.stable),
            unapproved=changes,
            last_edit=last_edit,
            incidents=[
                IncidentRecord(**dict(each) | {"what": say(each.what)}) for each in incidents(version)
            ],
            missing=[
                StepRecord(what=say(step.what), requests=step.requests) for step in missing_steps(standing)
            ],
        )
