"""Who may work on a shard. All times are the database's, so that workers' clocks need not agree."""

from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db.models import F, QuerySet
from django.db.models.functions import Greatest, Now

from runs.models import Run, Shard

LEASE = timedelta(seconds=settings.FABEVAL_LEASE_SECONDS)
PATIENCE = LEASE / 2  # How long a free shard waits for a worker before it is announced again.


class LeaseLost(Exception):
    """The run has ended, or another worker has taken the shard over."""


@dataclass(frozen=True)
class Lease:
    shard: Shard

    def renew(self, loop_lag_ms: float = 0, **progress: int) -> None:
        """In a transaction, this is the fence: what follows commits only while the lease is ours."""
        if not self._mine().update(
            leased_until=Now() + LEASE, loop_lag_ms=Greatest("loop_lag_ms", float(loop_lag_ms)), **progress
        ):
            raise LeaseLost

    def release(self) -> None:
        self._mine().update(leased_until=Now(), announced_at=Now())

    def finish(self) -> None:
        if not self._mine().update(done=True):
            raise LeaseLost

    def was_cancelled(self) -> bool:
        """Whether it was the run's cancellation that took this lease, so that nobody else has the shard."""
        next_epoch = Shard.objects.filter(pk=self.shard.pk, epoch=self.shard.epoch + 1)
        return next_epoch.filter(run__status=Run.Status.CANCELLED).exists()

    def _mine(self) -> QuerySet[Shard]:
        return Shard.objects.filter(pk=self.shard.pk, epoch=self.shard.epoch, done=False)


def claim(shard_id: int) -> Lease | None:
    shard = _free().filter(pk=shard_id).select_related("run").first()
    if shard and _free().filter(pk=shard_id, epoch=shard.epoch).update(
        epoch=F("epoch") + 1, leased_until=Now() + LEASE
    ):
        shard.epoch += 1
        return Lease(shard)
    return None


def free_shards(run_id: int) -> list[int]:
    return list(_free().filter(run=run_id).values_list("pk", flat=True))


def take_overdue() -> list[int]:
    """The shards whose worker died or whose message was lost. They count as announced from now."""
    overdue = list(_free().filter(announced_at__lt=Now() - PATIENCE).values_list("pk", flat=True))
    Shard.objects.filter(pk__in=overdue).update(announced_at=Now())
    return overdue


def others_wait(lease: Lease) -> bool:
    return _waiting().exclude(run=lease.shard.run_id).exists()


def is_unattended(run_id: int) -> bool:
    return _waiting().filter(run=run_id).count() == Shard.objects.filter(run=run_id, done=False).count() > 0


def _waiting() -> QuerySet[Shard]:
    return _free().filter(leased_until__lt=Now() - PATIENCE)


def _free() -> QuerySet[Shard]:
    return Shard.objects.filter(done=False, leased_until__lte=Now())
