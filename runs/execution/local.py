"""Seeing a run through from a command: by this process itself, or by the team's workers."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, nullcontext

from django.conf import settings
from django.db import connection

from audit import checkpoints
from audit.messages import Message, msg
from runs import reassessing
from runs.alerts.outbox import deliver_due
from runs.execution import leases
from runs.execution.shards import execute_shard
from runs.models import Run, Shard

POLL_S = 0.25


def see_through(run: Run, on_progress: Callable[[], None] = lambda: None) -> Run:
    """Returns the run once it is over."""
    if settings.FABEVAL_EMBEDDED_WORKER:
        with _gateway_for(run):
            _work_here(run, on_progress)
    else:
        _wait_for_workers(run, on_progress)
    ended = reassessing.fresh(run.pk)  # There may be no worker to do these.
    deliver_due()
    checkpoints.write_on_commit()
    return ended


def progress(run: Run) -> Message:
    stored = run.results.count()
    if leases.is_unattended(run.pk):
        return msg(
            "Results so far: %(stored)s. Waiting for a worker: is `fabeval worker` running?", stored=stored
        )
    if shard := run.shards.filter(to_judge__gt=0).first():
        return msg("The judge has read %(done)s of %(total)s.", done=shard.judged, total=shard.to_judge)
    if run.total_cases is None:
        return msg("Results so far: %(stored)s", stored=stored)
    return msg("Results so far: %(stored)s of %(total)s", stored=stored, total=run.total_cases)


def _gateway_for(run: Run) -> AbstractContextManager[None]:
    if settings.FABEVAL_URL or not run.agent_version.configuration.connector.calls_back:
        return nullcontext()
    from runs.gateway.address import served_on_loopback

    return served_on_loopback()


def _is_open(run: Run) -> bool:
    return Shard.objects.filter(run=run, done=False).exists()


def _work_here(run: Run, on_progress: Callable[[], None]) -> None:
    """The embedded worker's queue lives inside `serve`, where a command cannot reach it."""
    stopping = threading.Event()
    working: dict[Future[None], int] = {}

    def work(shard_id: int) -> None:
        try:
            execute_shard(shard_id, stopping.is_set)
        finally:
            connection.close()

    with ThreadPoolExecutor(max_workers=max(1, run.shards.count())) as pool:
        try:
            while _is_open(run):
                idle = set(leases.free_shards(run.pk)) - set(working.values())
                working |= {pool.submit(work, shard_id): shard_id for shard_id in idle}
                if not working:  # A dead process still holds the lease, or `serve` has the shard.
                    time.sleep(POLL_S)
                for finished in wait(working, POLL_S, FIRST_COMPLETED).done:
                    del working[finished]
                    finished.result()
                on_progress()
        finally:
            stopping.set()


def _wait_for_workers(run: Run, on_progress: Callable[[], None]) -> None:
    from runs.tasks import announce

    announce(run)
    while _is_open(run):
        time.sleep(POLL_S)
        on_progress()
