"""Celery's part: messages that wake a worker. What is to be done stands in the database."""

import logging
import threading
from collections.abc import Callable, Iterable

from celery import shared_task
from django.db import Error, connection, transaction
from kombu.exceptions import OperationalError

from audit import checkpoints
from audit.projects import in_each
from runs.alerts.outbox import deliver_due
from runs.execution import leases, shards
from runs.models import Run
from runs.reassessing import catch_up

logger = logging.getLogger(__name__)

SWEEP_EVERY_S = 2
stopping = threading.Event()  # Set when this process shuts down: shards then hand their leases back.


@shared_task
def execute_shard(shard_id: int) -> None:
    if shards.execute_shard(shard_id, stopping.is_set) and not stopping.is_set():
        _send([shard_id])  # To the back of the queue.


def announce(run: Run) -> None:
    transaction.on_commit(lambda: _send(leases.free_shards(run.pk)))


def sweep_forever() -> None:
    """Every worker runs this, so that no lost message, worker or broker can strand a run."""
    # On threads of their own, because a slow destination or disk must not hold up a run.
    for chore in (in_each(deliver_due), in_each(catch_up), checkpoints.Periodic()):
        threading.Thread(target=repeat, args=(chore,), daemon=True).start()
    repeat(lambda: _send(leases.take_overdue()))


def repeat(chore: Callable[[], object]) -> None:
    while not stopping.wait(SWEEP_EVERY_S):
        try:
            chore()
        except Error as error:
            logger.warning("The database cannot be reached: %s", error)
            connection.close()
        except Exception:  # The thread must outlive it, or the chore would never be done again.
            logger.exception("A background chore failed.")


def _send(shard_ids: Iterable[int]) -> None:
    try:
        for shard_id in shard_ids:
            execute_shard.apply_async([shard_id], retry=False)
    except OperationalError as error:
        logger.warning("The broker cannot be reached, so the run waits for it: %s", error)
