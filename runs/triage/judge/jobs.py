"""What people ask of the judge in the site. A job is a row, so a worker that is killed loses none."""

import logging
from contextlib import suppress

from celery import shared_task
from django.db import transaction
from django.db.models import F
from django.db.models.functions import Now
from kombu.exceptions import OperationalError

from audit.messages import Refusal
from audit.models import User
from runs.execution.leases import LEASE, PATIENCE
from runs.models import JudgeJob
from runs.tasks import stopping
from runs.triage.judge import deciding, qualification, setup
from runs.triage.judge.asking import Interrupted

logger = logging.getLogger(__name__)
Kind = JudgeJob.Kind


def request(kind: Kind, *, actor: User) -> None:
    setup.load()  # So that a wrong file is refused here, where someone sees it.
    JudgeJob.objects.get_or_create(kind=kind, defaults={"actor": actor})
    transaction.on_commit(lambda: _send(kind))


def resend_overdue() -> None:
    overdue = JudgeJob.objects.filter(leased_until__lt=Now() - PATIENCE)
    for kind in list(overdue.values_list("kind", flat=True)):
        overdue.filter(kind=kind).update(leased_until=Now())
        _send(kind)


@shared_task
def judge_task(kind: str) -> None:
    work(kind)


def work(kind: str) -> None:
    free = JudgeJob.objects.filter(kind=kind, leased_until__lte=Now())
    job = free.first()
    if job is None or not free.filter(epoch=job.epoch).update(
        epoch=F("epoch") + 1, leased_until=Now() + LEASE
    ):
        return
    mine = JudgeJob.objects.filter(kind=kind, epoch=job.epoch + 1)

    def keep_going(done: int, total: int) -> bool:
        return bool(mine.update(leased_until=Now() + LEASE, done=done, total=total)) and not stopping.is_set()

    with suppress(Interrupted):
        try:
            if (
                kind == Kind.READ_QUEUE
                or not qualification.qualify(actor=job.actor, keep_going=keep_going).report.shortfalls
            ):
                deciding.read_queue(actor=job.actor, keep_going=keep_going)
        except Refusal as refusal:
            setup.note_problem(refusal.message, actor=job.actor)
        mine.delete()


def _send(kind: str) -> None:
    try:
        judge_task.apply_async([str(kind)], retry=False)
    except OperationalError as error:
        logger.warning("The broker cannot be reached, so the judge waits for it: %s", error)
