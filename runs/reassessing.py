"""Deciding runs again after a ruling: a few at once, and the rest by a worker."""

from collections.abc import Collection
from uuid import uuid4

from audit.ledger import Change, audited
from audit.people import system_account
from runs import assessments, fixes
from runs.models import Assessment, Result, Ruling, Run, Staleness

INLINE_RESULTS = 1000  # What a reviewer waits for.
RUN_OVERHEAD = 50  # Storing a decision takes as long as reading so many results.


def follow(change: Change, rulings: Collection[Ruling]) -> None:
    """The run that a ruling was made in comes first, and then the latest."""
    given = Result.objects.filter(answer_key__in=[ruling.answer_key for ruling in rulings])
    affected = Run.objects.filter(pk__in=given.values("run"), assessment__isnull=False)
    sizes = dict(affected.values_list("pk", "total_cases"))
    ruled = Result.objects.filter(pk__in=[ruling.result_id for ruling in rulings])
    own, stale, token = set(ruled.values_list("run", flat=True)), [], uuid4()
    room = INLINE_RESULTS - len(sizes)  # A far-reaching ruling has spent the reviewer's time already.
    for run_id in sorted(sizes, key=lambda pk: (pk not in own, -pk)):
        if sizes[run_id] is not None and (cost := sizes[run_id] + RUN_OVERHEAD) <= room:
            room -= cost
            _store(change, assessments.work_out(Run.objects.get(pk=run_id)))
        else:
            stale.append(Staleness(run_id=run_id, token=token))
    Staleness.objects.bulk_create(
        stale, update_conflicts=True, unique_fields=["run"], update_fields=["token"]
    )


def catch_up(run_ids: Collection[int] | None = None) -> None:
    """Any number of processes may call this at once. Other writers wait only while a decision is stored."""
    waiting = Staleness.objects.filter(run__in=Run.objects.all()).order_by("-run_id")
    if run_ids is not None:
        waiting = waiting.filter(run__in=run_ids)
    for mark in waiting:
        unchanged = Staleness.objects.filter(run=mark.run_id, token=mark.token)
        if unchanged.exists():
            assessment = assessments.work_out(mark.run)
            with audited(actor=system_account(), reason="Decided again after a ruling") as change:
                if unchanged.exists():
                    _store(change, assessment)


def fresh(run_id: int) -> Run:
    """The run with a decision that follows every ruling, for a reader who cannot wait for a worker."""
    catch_up([run_id])
    return Run.objects.get(pk=run_id)


def _store(change: Change, assessment: Assessment) -> None:
    run = Run.objects.get(pk=assessment.run_id)
    assessments.store(change, run, assessment, action="run.reassessed")
    fixes.settle(run)
