"""Working through one shard of a run: ask, grade, store, and end the run after its last shard."""

import logging
import os
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import replace
from functools import cached_property
from itertools import islice

from django.conf import settings

from agents.access import require_still_allowed
from agents.connectors import Connector
from agents.connectors.credentials import read_key
from audit import scope
from audit.ledger import Change, audited
from audit.messages import Message, Refusal, msg
from audit.people import system_account
from cases.grading import site_grader
from cases.models import CaseRevision
from runs import events, failures, fixes, rulings
from runs.analysis import LoadFacts, Outcome
from runs.assessments import assess
from runs.execution import leases, pool
from runs.execution.children import ChildDied
from runs.execution.event_loop import Answered, Assignment, Job, Report
from runs.execution.grading import RunGrader, Ungraded
from runs.execution.leases import Lease, LeaseLost
from runs.execution.world import Scene, World
from runs.load import Load
from runs.models import Result, Run
from runs.services import MAX_ATTEMPTS, end_run

logger = logging.getLogger(__name__)

CHUNK = 250
MIN_GRADED_APART = 500  # Attempts. Fewer are graded before a process for them has started.
TURN_S = 10  # After this long, a shard makes way for a run that is waiting for a worker.
DRAIN_S = 0.6  # After a cancellation, two more reports bring what had arrived.
RENEW_EVERY_S = leases.LEASE.total_seconds() / 5


def execute_shard(shard_id: int, stopping: Callable[[], bool] = bool) -> bool:
    """Safe to call twice, or from two workers at once. Returns whether the shard wants another turn."""
    lease = leases.claim(shard_id)
    if lease is None:
        return False
    try:
        with scope.within(lease.shard.run.project):
            return ShardTurn(lease, stopping).work()
    except LeaseLost:
        return False
    except ChildDied:
        logger.warning("A process of shard %s died; the shard will be tried again.", lease.shard)
        lease.release()
        return False


class ShardTurn:
    """One worker's time on one shard."""

    def __init__(self, lease: Lease, stopping: Callable[[], bool]) -> None:
        self.lease, self.run, self.stopping = lease, lease.shard.run, stopping
        self.load = Load.of(self.run)
        self.actor = system_account()
        self.began = self.renewed = time.monotonic()
        self.asked: dict[int, CaseRevision] = {}  # By position, until its result is stored.
        self.cancelled_at: float | None = None

    def work(self) -> bool:
        if self.load and self.lease.shard.epoch > 1:
            return self._stop(msg("The load test was interrupted, so its timing is void. Start a new one."))
        try:
            last = self._record_all()
        except Refusal as refusal:  # The site's own checks or vocabulary cannot be loaded.
            return self._stop(refusal.message)
        if last.stopped_by:
            return self._stop(last.stopped_by)
        if self.stopping() or (not self.load and next(self._open_positions(), None) is not None):
            self.lease.release()
            return True
        return self._finish(last)

    def _finish(self, last: Report) -> bool:
        """The last shard ends the run, once the judge has had its say. No agent is being timed by then."""
        with audited(actor=self.actor, reason="All answers are graded"):
            if self.run.shards.filter(done=False).count() > 1:
                self.lease.finish()
                return False
        events.answers_graded.send(Run, run=self.run, keep_going=self._keep_going)
        if self.stopping():
            self.lease.release()
            return True
        with audited(actor=self.actor, reason="All answers are graded") as change:
            self.lease.finish()
            self._complete(change, last)
        return False

    def _keep_going(self, done: int, total: int) -> bool:
        self.lease.renew(judged=done, to_judge=total)
        return not self.stopping()

    def _record_all(self) -> Report:
        source = self._stored_answers() if self.run.regrades else self._live_answers()
        last = Report()
        grader = RunGrader(site_grader(), self.run.library, self.run.is_load)
        # A site's own checks may need anything of this process.
        apart = (self.run.total_cases or MAX_ATTEMPTS) >= MIN_GRADED_APART and not settings.FABEVAL_CHECKS
        with closing(source), pool.graders(grader, apart=apart) as graders:
            for report in source:
                last = report or Report()
                self._record(last, graders)
                if self.cancelled_at and not last.answers and time.monotonic() - self.cancelled_at > DRAIN_S:
                    break
            self._record(Report(), graders, drain=True)
        if self.cancelled_at:
            raise LeaseLost
        return last

    def _record(self, report: Report, graders: pool.Graders, *, drain: bool = False) -> None:
        results: list[Result] = []
        for graded in graders.grade([self._ungraded(each) for each in report.answers], drain=drain):
            results += (
                Result(run=self.run, revision=self.asked.pop(each["position"]), **each) for each in graded
            )
            if time.monotonic() - self.renewed > RENEW_EVERY_S:  # Long answers take a while to grade.
                self._renew(report)
        if not results:
            self._renew(report)
            return
        with audited(actor=self.actor, reason="Graded automatically") as change:
            self._renew(report)
            change.save_all(results, action="results.stored", subject=self.run)
            rulings.meet(change, results)
            failures.open_failures(change, self.run, results)
            if self.cancelled_at:
                assess(change, Run.objects.get(pk=self.run.pk), action="run.reassessed")

    def _ungraded(self, answered: Answered) -> Ungraded:
        position, revision = answered.position, self.asked[answered.position]
        trial = self.run.plan.trial(position)
        return Ungraded(
            position, trial, revision.pk, revision.digest, revision.spec, answered.reply, answered.started_s
        )

    def _renew(self, report: Report) -> None:
        """Cancelling takes the lease, but must not unsay an answer."""
        try:
            self.lease.renew(report.loop_lag_ms)
        except LeaseLost:
            if not self.lease.was_cancelled():
                raise
            self.cancelled_at = self.cancelled_at or time.monotonic()
        self.renewed = time.monotonic()

    def _live_answers(self) -> Generator[Report | None, None, None]:
        run = self.run
        require_still_allowed(self.connector, run.agent_version.registered_by)
        variables = set(self.connector.key_variables)
        for revision in run.tool_sets:
            if service := revision.tool_set.service:
                require_still_allowed(service, revision.created_by)
                read_key(service.key_env)
                variables.update(service.key_variables)
        assignment = Assignment(
            connector=self.connector,
            timeout_s=run.timeout_s,
            concurrency=self.lease.shard.concurrency,
            world=World.of(run),
            load=self.load,
            reached=run.results.exists(),
            keys={name: os.environ[name] for name in variables if name in os.environ},
        )
        jobs = (self._job(position) for chunk in self._chunks() for position in chunk)
        if not self.connector.calls_back:
            return pool.ask_all(assignment, jobs, self._should_yield)
        from runs.gateway.gathering import Gathering

        gathering = Gathering(self.lease.shard, self.connector, self.asked)
        assignment = replace(assignment, issuer=gathering.issuer)
        return gathering.complete(pool.ask_all(assignment, jobs, self._should_yield))

    def _stored_answers(self) -> Generator[Report | None, None, None]:
        for chunk in self._chunks():
            stored = Result.objects.filter(run=self.run.regrades_id, position__in=chunk)
            yield Report(
                [
                    Answered(
                        each.position, each.reply, Outcome.model_validate_json(each.outcome_json).started_s
                    )
                    for each in stored.order_by("position")
                ]
            )
            if self._should_yield():
                return

    @cached_property
    def connector(self) -> Connector:
        return self.run.agent_version.configuration.connector

    def _job(self, position: int) -> Job:
        case = self.asked[position].case
        scene = Scene.of(case, self.run.plan.trial(position), self.load)
        return Job(
            position=position,
            input=case.as_input(f"{self.run.created_at.timestamp():.6f}-{self.run.pk}-{position}"),
            scene=scene,
            tools=self.connector.takes_tools(offered=scene.offers_tools),
        )

    def _chunks(self) -> Iterator[list[int]]:
        """The positions still to ask, a few at a time, with their cases loaded into `self.asked`."""
        plan, positions = self.run.plan, self._open_positions()
        while chunk := list(islice(positions, CHUNK)):
            revisions = CaseRevision.objects.in_bulk({plan.revision_id(position) for position in chunk})
            self.asked.update((position, revisions[plan.revision_id(position)]) for position in chunk)
            yield chunk

    def _open_positions(self) -> Iterator[int]:
        stored = set(self.run.results.values_list("position", flat=True))
        mine = range(self.lease.shard.number, self.run.total_cases or MAX_ATTEMPTS, self.run.shards.count())
        return (position for position in mine if position not in stored)

    def _should_yield(self) -> bool:
        long_enough = not self.load and time.monotonic() - self.began > TURN_S
        return self.stopping() or bool(self.cancelled_at) or (long_enough and leases.others_wait(self.lease))

    def _complete(self, change: Change, last: Report) -> None:
        run = Run.objects.get(pk=self.run.pk)
        facts = (
            None
            if self.load is None
            else LoadFacts(
                concurrency=None if self.load.rate else run.concurrency,
                rate=self.load.rate,
                duration_s=self.load.duration_s,
                peak_in_flight=last.peak_in_flight,
                outage_end_s=self.load.outage_end_s,
                memory=tuple(last.memory),
            )
        )
        end_run(change, run, Run.Status.COMPLETED, load=facts)
        fixes.settle(run)

    def _stop(self, why: Message) -> bool:
        with audited(actor=self.actor, reason=str(why)) as change:
            self.lease.finish()
            end_run(change, Run.objects.get(pk=self.run.pk), Run.Status.FAILED, why=why)
        return False
