"""What a signer must know of an agent's past, whatever the version is called now."""

from collections import defaultdict

from django.db.models import Q

from agents.models import AgentVersion
from audit.messages import Message, msg
from cases.models import TestCase
from cases.scoring import FailureClass
from cases.values import Value
from runs.models import Failure
from runs.releases.models import Canary


class Incident(Value):
    version: str
    what: Message
    same_configuration: bool  # As that of the version which is signed for.
    record: str


def incidents(version: AgentVersion) -> list[Incident]:
    """Every class A and rollback of this agent, and of this configuration under any name."""

    def incident(of: AgentVersion, what: Message, record: Failure | Canary) -> Incident:
        same = of.configuration_id == version.configuration_id
        return Incident(version=str(of), what=what, same_configuration=same, record=record.ref)

    related = AgentVersion.objects.filter(
        Q(agent=version.agent_id) | Q(configuration=version.configuration_id)
    )
    once_fatal = Failure.history.filter(agent_version__in=related, failure_class=FailureClass.A).values("id")
    failures = Failure.objects.filter(pk__in=once_fatal).select_related(
        "agent_version__agent", "result__revision"
    )
    by_case = defaultdict(list)
    for each in failures.defer("result__reply_json", "result__grade_json").order_by("-pk"):
        by_case[each.agent_version, each.result.revision.suite_id, each.result.revision.key].append(each)
    cases = TestCase.objects.filter(key__in={key for _, _, key in by_case}, suite__retired=False)
    current = set(cases.filter(status=TestCase.Status.ACTIVE).values_list("revision", flat=True))
    rolled_back = Canary.objects.filter(candidate__in=related, status=Canary.Status.ROLLED_BACK)
    return [
        *(incident(of, _class_a(found, current), found[0]) for (of, _, _), found in by_case.items()),
        *(
            incident(each.candidate, msg("Its canary was rolled back. %(cause)s", cause=each.cause), each)
            for each in rolled_back.select_related("candidate__agent")
        ),
    ]


def _class_a(failures: list[Failure], current_revisions: set[int]) -> Message:
    """Of one version on one case."""
    revision = failures[0].result.revision
    if all(
        each.state == Failure.State.OVERRULED or each.failure_class != FailureClass.A for each in failures
    ):
        return msg("Class A on %(case)s, which QA lowered.", case=revision.key)
    if revision.pk not in current_revisions:
        return msg("Class A on %(case)s. The case was edited or retired since.", case=revision.key)
    return msg("Class A on %(case)s.", case=revision.key)
