"""The changes of a version's status. Whether one is due is decided by the callers in `runs`."""

from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import datetime

from django.dispatch import Signal

from agents.models import AgentVersion, Status
from audit.ledger import Change, audited
from audit.messages import Refusal, msg
from audit.models import LedgerEntry, User

RECOMMENDED = "agent_version.recommended"

# Sent inside the transaction when versions are frozen, retired or let go again.
availability_changed = Signal()  # change, before: the status that each of these versions had, by ID.


def freeze(change: Change, causes: Mapping[int, str]) -> list[AgentVersion]:
    """`causes` are by version ID. Returns the versions that were not frozen before."""
    versions = list(AgentVersion.objects.filter(pk__in=causes).exclude(status=Status.FROZEN).order_by("pk"))
    _move(change, versions, Status.FROZEN, "agent_version.frozen", lambda each: {"cause": causes[each.pk]})
    return versions


def lift_freezes(change: Change, version_ids: Collection[int], *, cause: str) -> None:
    """Each version is again what it was before, unless another has been recommended meanwhile."""
    frozen = list(AgentVersion.objects.filter(pk__in=version_ids, status=Status.FROZEN).order_by("pk"))
    states = AgentVersion.history.filter(id__in=[each.pk for each in frozen]).exclude(status=Status.FROZEN)
    was = dict(states.order_by("pk").values_list("id", "status"))
    for version in frozen:
        if was[version.pk] == Status.RECOMMENDED and recommendations(version.agent_id)[0][0] != version:
            was[version.pk] = Status.CANDIDATE
    for status in Status:
        versions = [each for each in frozen if was[each.pk] == status]
        _move(change, versions, status, "agent_version.freeze_lifted", lambda each: {"cause": cause})


def recommend(change: Change, version_id: int) -> AgentVersion:
    """An agent has one recommended version at a time."""
    version = require_unfrozen(AgentVersion.objects.get(pk=version_id))
    if version.status != Status.RECOMMENDED:
        for other in AgentVersion.objects.filter(agent=version.agent_id, status=Status.RECOMMENDED):
            other.status = Status.CANDIDATE
            change.save(other, action="agent_version.superseded", cause=version.ref)
        version.status = Status.RECOMMENDED
        change.save(version, action=RECOMMENDED)
    return version


def recommendations(agent_id: int) -> list[tuple[AgentVersion, datetime]]:
    """Each time that a version of this agent was recommended, the latest first."""
    once = AgentVersion.history.filter(agent=agent_id, status=Status.RECOMMENDED).values("id")
    versions = {each.ref: each for each in AgentVersion.objects.filter(pk__in=once).select_related("agent")}
    entries = LedgerEntry.objects.filter(action=RECOMMENDED, subject__in=versions)
    return [(versions[ref], at) for ref, at in entries.values_list("subject", "at")]


def retire(version_id: int, *, actor: User, reason: str) -> None:
    with audited(actor=actor, reason=reason) as change:
        if (version := require_unfrozen(AgentVersion.objects.get(pk=version_id))).status != Status.RETIRED:
            _move(change, [version], Status.RETIRED, "agent_version.retired", lambda each: {})


def require_unfrozen(version: AgentVersion) -> AgentVersion:
    if version.status == Status.FROZEN:
        raise Refusal(
            "agent_version.frozen",
            msg(
                "%(version)s is frozen by a class A failure. Register a fixed version, "
                "or ask QA to overrule the failure if the grading was wrong.",
                version=version,
            ),
        )
    return version


def _move(
    change: Change,
    versions: Sequence[AgentVersion],
    status: Status,
    action: str,
    data: Callable[[AgentVersion], Mapping[str, str]],
) -> None:
    if before := {version.pk: version.status for version in versions}:
        change.update_each(versions, {"status": status.value}, action=action, data=data)
        availability_changed.send(AgentVersion, change=change, before=before)
