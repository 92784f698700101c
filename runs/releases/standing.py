"""Where a version stands. Every page, route, hook and command that decides on a release reads this."""

from collections.abc import Iterator
from functools import cached_property, lru_cache, reduce
from operator import or_
from typing import NamedTuple

from django.db.models import Max, Q
from django.urls import reverse

from agents.models import AgentVersion, Status
from audit.ledger import find
from audit.messages import Message, Refusal, msg
from audit.models import LedgerEntry
from cases.scoring import FailureClass
from runs.analysis.wording import some_of
from runs.models import Run
from runs.releases.serving import Split, split_of
from runs.releases.stages import STAGES, Requirement, Stage, State, TrackRecord, stage_of

TO_RECOMMEND = 3  # Stages.
TO_CERTIFY = len(STAGES)
ROUTINE = (  # Actions that bear on no standing, or only through the runs of their own agent.
    *("user.", "rating.", "observations.", "exchange.", "schedule.", "alert.", "judge.replied"),
    *("plan.", "results.", "assessment.", "run.created", "run.started", "run.completed", "run.reassessed"),
)


class Obstacle(NamedTuple):
    code: str
    why: Message
    url: str


class Standing:
    """From results and rulings as they are now, by today's policy, and only as far as it is asked."""

    def __init__(self, version: AgentVersion) -> None:
        self.version, self.track = version, TrackRecord(version)
        self._stages: list[Stage] = []

    def stages(self, through: int = TO_CERTIFY) -> list[Stage]:
        while len(self._stages) < through:
            self._stages.append(stage_of(self.track, self._stages))
        return self._stages[:through]

    def requirements(self, through: int = TO_CERTIFY) -> list[Requirement]:
        return [each for stage in self.stages(through) for each in stage.requirements]

    @cached_property
    def obstacles(self) -> list[Obstacle]:
        """What speaks against it, as apart from what is only left to measure."""
        return list(self._obstacles())

    @cached_property
    def open_class_b(self) -> int:
        return sum(each.failure_class == FailureClass.B for each in self.track.unfixed)

    @cached_property
    def split(self) -> Split | None:
        return split_of(self.version.agent_id)

    def refusal(self, through: int) -> Refusal | None:
        """Why QA may not sign for so many stages."""
        if stage := next((stage for stage in self.stages(through) if not stage.passed), None):
            missing = [each.label for each in stage.requirements if not each.holds]
            problem = msg(
                "%(version)s has not passed stage %(number)s. Still needed: %(missing)s.",
                version=self.version,
                number=stage.number,
                missing=some_of(missing) if missing else msg("a version that is neither frozen nor retired"),
            )
            return Refusal("release.stage", problem)
        if self.open_class_b:
            problem = msg(
                "Class B failures that are still open: %(count)s. Fix them, or have QA waive them.",
                count=self.open_class_b,
            )
            return Refusal("release.failures", problem)
        return None

    def require(self, through: int) -> None:
        if refusal := self.refusal(through):
            raise refusal

    def _obstacles(self) -> Iterator[Obstacle]:
        version = self.version
        if version.status == Status.RETIRED:
            yield Obstacle("retired", msg("It is retired."), version.get_absolute_url())
            return
        if version.status == Status.FROZEN:
            url = _failures(agent_version=version.pk, failure_class__exact="A")
            yield Obstacle("frozen", msg("Frozen by a class A failure."), url)
            return
        against = [
            each
            for stage in self.stages(TO_RECOMMEND)
            for each in stage.requirements
            if each.state is State.MISSED
            or (stage.number < TO_RECOMMEND and each.state is State.UNDECIDED)
            or (each.code == "baseline_run" and not each.holds)
        ]
        told = {each.evidence for each in against if each.code == "baseline_run"}  # Its summary names them.
        for each in against:
            if not (each.judgement and each.evidence in told):
                why = msg("%(requirement)s: %(finding)s", requirement=each.label, finding=each.finding)
                yield Obstacle(each.code, why, _where(version, each))
        if self.open_class_b:
            why = msg(
                "Open class B failures of this or an earlier version: %(count)s.", count=self.open_class_b
            )
            yield Obstacle("failures", why, _failures(blocking=version.pk))


def standing_of(version_id: int) -> Standing:
    return Standing(AgentVersion.objects.select_related("agent", "configuration").get(pk=version_id))


class Summary(NamedTuple):
    version: AgentVersion
    obstacles: list[Obstacle]
    runs: list[Run]  # Where nothing is against it, those that speak for it.


def summaries(version_ids: list[int]) -> list[Summary]:
    """For lists. Each is kept until a run of its agent moves on, or the ledger takes more than routine."""
    routine = reduce(or_, (Q(action__startswith=prefix) for prefix in ROUTINE))
    head = LedgerEntry.objects.exclude(routine).values_list("hash", flat=True).first()
    agents = dict(AgentVersion.objects.filter(pk__in=version_ids).values_list("pk", "agent"))
    states = Run.history.filter(agent_version__agent__in=set(agents.values())).order_by()
    last_run = dict(states.values_list("agent_version__agent").annotate(Max("pk")))
    return [_summary(pk, head, last_run.get(agents[pk])) for pk in version_ids]


@lru_cache(maxsize=256)
def _summary(version_id: int, *state_of_the_evidence: object) -> Summary:
    standing = standing_of(version_id)
    runs = [] if standing.obstacles else [found.run for found in standing.track.suite_runs]
    return Summary(standing.version, standing.obstacles, list(dict.fromkeys(runs)))


def _where(version: AgentVersion, requirement: Requirement) -> str:
    if len(requirement.evidence) == 1:
        return find(requirement.evidence[0]).get_absolute_url()
    return reverse("admin:agents_agentversion_stages", args=[version.pk])


def _failures(**query: object) -> str:
    return reverse("admin:runs_failure_changelist", query=query)
