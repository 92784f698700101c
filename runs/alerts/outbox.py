"""An alert commits with its event, and stays in the database until every destination has taken it."""

import json
import logging
from datetime import timedelta

from django.conf import settings
from django.db.models import F, QuerySet
from django.utils import timezone, translation

from agents.models import BARRED
from agents.versions import find_version
from audit import projects, scope
from audit.canonical import canonical
from audit.display import say
from audit.ledger import Change
from audit.messages import Message, dump_messages
from audit.records import Audited
from audit.scope import DEFAULT
from runs.alerts.models import Alert, Delivery

logger = logging.getLogger(__name__)

FIRST_WAIT_S, MAX_WAIT_S = 15, 900
SENDING = timedelta(minutes=2)  # After this, a process that claimed a delivery is taken for dead.
PER_MINUTE = 15  # WeCom and DingTalk take 20, and DingTalk blocks a sender that exceeds them.
STILL_NEWS = timedelta(days=1)
HOOK = "rollback hook"


def raise_alert(
    change: Change,
    kind: str,
    *,
    subject: Audited,
    message: Message,
    occasion: str = "",
    **facts: str | int | None,
) -> None:
    """Does nothing if this kind was raised on this subject and occasion before.

    Message and facts leave the fab: give them records' names and numbers, never a question, answer or value.
    """
    event = f"{kind} {subject.ref} {occasion}".strip()
    if not Alert.objects.filter(event=event).exists():
        alert = Alert(event=event, kind=kind, subject=subject.ref, message_json=dump_messages([message]))
        alert.facts_json = canonical(facts) if facts else ""
        change.save_all([alert], action="alert.raised", subject=subject, kind=str(kind))
        _address(alert)


def failing() -> QuerySet[Delivery]:
    return Delivery.objects.filter(alert__in=Alert.objects.all(), due_at__isnull=False).exclude(
        problem_json=""
    )


def deliver_due() -> None:
    """Any number of processes may call this at once."""
    if not (names := _destinations(Alert.Kind.ROLLBACK)):  # A rollback goes to all of them.
        return
    # Raised by a process that knew no destination, such as a command in a pipeline.
    for alert in Alert.objects.filter(created_at__gt=timezone.now() - STILL_NEWS, deliveries=None):
        _address(alert)
    for name in names:
        now, deliveries = timezone.now(), Delivery.objects.filter(destination=name)
        room = PER_MINUTE - deliveries.filter(tried_at__gt=now - timedelta(minutes=1)).count()
        due = deliveries.filter(alert__in=Alert.objects.all(), due_at__lte=now)
        for delivery in due.order_by("attempts", "pk")[: max(room, 0)]:
            if _claim(delivery) and not _attempt(delivery):
                break  # A dead destination must not hold up the others.


def addresses() -> dict[str, str]:
    """The project's destinations, by name. With no list, `default` has those of no other project."""
    project = projects.settings_of()
    wanted = set(project.destinations.split())
    if not wanted and project.name == DEFAULT:
        wanted = settings.FABEVAL_ALERTS.keys() - {
            n for other in projects.others() for n in other.destinations.split()
        }
    return {name: address for name, address in settings.FABEVAL_ALERTS.items() if name in wanted}


def _hook() -> str:
    if (project := scope.current().project) == DEFAULT:
        return settings.FABEVAL_ROLLBACK_HOOK
    return settings.FABEVAL_PROJECT_HOOKS.get(projects.variable_suffix(project), "")


def _destinations(kind: str) -> list[str]:
    """The hook is first, since it moves traffic and must not wait for a slow mail server."""
    hook = [HOOK] if _hook() and kind == Alert.Kind.ROLLBACK else []
    return [*hook, *(addresses() if settings.FABEVAL_ALERTS else ())]


def _address(alert: Alert) -> None:
    deliveries = [Delivery(alert=alert, destination=name) for name in _destinations(alert.kind)]
    Delivery.objects.bulk_create(deliveries, ignore_conflicts=True)


def _claim(delivery: Delivery) -> bool:
    now = timezone.now()
    untouched = Delivery.objects.filter(pk=delivery.pk, attempts=delivery.attempts, due_at__lte=now)
    return bool(untouched.update(attempts=F("attempts") + 1, tried_at=now, due_at=now + SENDING))


def _send(alert: Alert, destination: str) -> Message | None:
    from runs.alerts.sending import post, send

    if destination == HOOK:
        about = {"event": alert.kind, "at": alert.created_at.isoformat()}
        facts = json.loads(alert.facts_json or "{}")
        if facts.get("stable") and find_version(facts["stable"]).status in BARRED:
            facts["stable"] = None  # Frozen while the hook was down. A later call says what serves.
        return post(_hook(), about | facts)
    with translation.override(settings.LANGUAGE_CODE):
        title, body = f"fabeval{f' ({alert.project})' if alert.project else ''}: {alert}", say(alert.message)
    return send(settings.FABEVAL_ALERTS[destination], title, body)


def _attempt(delivery: Delivery) -> bool:
    problem = _send(delivery.alert, delivery.destination)
    row = Delivery.objects.filter(pk=delivery.pk)
    if problem is None:
        row.update(due_at=None, problem_json="")
        return True
    wait = timedelta(seconds=min(FIRST_WAIT_S * 2**delivery.attempts, MAX_WAIT_S))
    row.update(due_at=timezone.now() + wait, problem_json=dump_messages([problem]))
    logger.warning("Alert %s has not reached %s yet. %s", delivery.alert_id, delivery.destination, problem)
    return False
