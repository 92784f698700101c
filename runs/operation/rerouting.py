"""Traffic follows a freeze, a retirement and their undoing in the same transaction, and QA is told."""

from collections.abc import Mapping
from typing import Any

from django.db.models import Q
from django.dispatch import receiver

from agents import lifecycle
from agents.models import BARRED, AgentVersion, Status
from audit.ledger import Change
from audit.messages import msg
from runs.alerts.models import Alert
from runs.alerts.outbox import raise_alert
from runs.operation import canaries
from runs.releases.models import Canary
from runs.releases.models.operation import CANDIDATE_BARRED
from runs.releases.serving import Split, split_of


@receiver(lifecycle.availability_changed)
def reroute(change: Change, before: Mapping[int, str], **kwargs: Any) -> None:
    tried = Canary.objects.filter(Q(stable__in=before) | Q(candidate__in=before))
    recommended = AgentVersion.history.filter(id__in=before, status=Status.RECOMMENDED)
    for agent_id in sorted(
        {*tried.values_list("agent", flat=True), *recommended.values_list("agent", flat=True)}
    ):
        was = split_of(agent_id, as_if=before)
        latest = Canary.objects.filter(agent=agent_id).first()
        if latest and latest.candidate_id in before:
            _follow_candidate(change, latest)
        _announce(change, was, split_of(agent_id), before)


def _follow_candidate(change: Change, canary: Canary) -> None:
    if canary.candidate.status in BARRED:
        if canary.status == Canary.Status.RUNNING:
            canaries.roll_back(change, canary, CANDIDATE_BARRED)
    elif canary.cause == CANDIDATE_BARRED and (ended_at := canary.ended_at):
        is_overtaken = any(at > ended_at for _, at in lifecycle.recommendations(canary.agent_id))
        if not is_overtaken:
            canary.status, canary.ended_at, canary.cause_json = Canary.Status.RUNNING, None, ""
            change.save(canary, action="canary.resumed")


def _announce(change: Change, was: Split | None, now: Split | None, before: Mapping[int, str]) -> None:
    if was and was.stable.pk in before and was.stable.status in BARRED:
        canaries.announce_rollback(change, was.stable, msg("It was frozen or retired."))
    for version in (now.stable, now.candidate) if now else ():
        if version and before.get(version.pk) in BARRED:
            message = msg("The freeze of %(version)s was lifted, and it serves again.", version=version)
            occasion = str(version.history.count())
            raise_alert(change, Alert.Kind.RESTORED, subject=version, message=message, occasion=occasion)
