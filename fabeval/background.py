"""What workers and schedulers do by the clock, and how the site knows that they live."""

import math
import threading
import time
import uuid
from collections import Counter
from collections.abc import Callable
from contextlib import suppress

from django.db import Error
from django.db.models.functions import Now

from audit.projects import in_each
from audit.signon.checks import check_due
from fabeval.models import Heartbeat
from runs.alerts.outbox import deliver_due
from runs.execution.leases import LEASE
from runs.operation.schedules.services import tick
from runs.tasks import repeat, sweep_forever
from runs.triage.judge import jobs

BEAT_EVERY = LEASE / 2
MISSING_AFTER = LEASE * 2


def start(*loops: Callable[[], None]) -> None:
    for loop in loops:
        threading.Thread(target=loop, daemon=True).start()


def attend_worker() -> None:
    start(
        sweep_forever,
        lambda: repeat(in_each(jobs.resend_overdue)),
        lambda: repeat(check_due),
        lambda: _beat("worker"),
    )


def schedule_forever() -> None:
    start(lambda: repeat(in_each(deliver_due)))  # That no worker is left is news that no worker can bring.
    _beat("scheduler", in_each(tick))


def alive() -> Counter[str]:
    """How many processes of each role there are, by the database's clock."""
    return Counter(Heartbeat.objects.filter(seen_at__gt=Now() - MISSING_AFTER).values_list("role", flat=True))


def _beat(role: str, chore: Callable[[], object] = bool) -> None:
    """Until the process stops. A chore that hangs or keeps failing stops the beat too."""
    me, last = uuid.uuid4(), -math.inf

    def beat() -> None:
        nonlocal last
        chore()
        if time.monotonic() - last > BEAT_EVERY.total_seconds():
            if not Heartbeat.objects.filter(pk=me).update(seen_at=Now()):
                Heartbeat.objects.filter(seen_at__lt=Now() - MISSING_AFTER).delete()
                Heartbeat.objects.create(pk=me, role=role, seen_at=Now())
            last = time.monotonic()

    repeat(beat)
    with suppress(Error):
        Heartbeat.objects.filter(pk=me).delete()
