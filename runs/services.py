"""Creating, starting and ending runs."""

import math
from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db.models import F, QuerySet
from django.db.models.functions import Now
from django.utils import timezone

from agents.access import require_allowed_hosts
from agents.models import BARRED, AgentVersion
from audit import scope
from audit.canonical import digest
from audit.ledger import Change, audited
from audit.messages import BadInput, Message, Refusal, dump_messages, msg
from audit.models import User
from cases.fab.faults import require_possible
from cases.fab.tools import BY_NAME, can_strike
from cases.models import CaseRevision, DocumentRevision, GraphRevision, Suite, TestCase
from cases.scoring import CaseSpec
from runs.analysis import LoadFacts
from runs.assessments import assess
from runs.load import Load
from runs.models import Plan, Run, Shard, Staleness
from runs.policies import current_policy
from runs.safety import pin_safety_policy

MAX_ATTEMPTS = 1_000_000
OPTIONS = (
    "concurrency",
    "repeats",
    "timeout_s",
    "seed",
    "duration_s",
    "rate",
    "outage",
    "memory_source",
    "pipeline",
    "exploratory",
)


def find_run(run_id: int) -> Run:
    run = Run.objects.filter(pk=run_id).first()
    if run is None:
        raise BadInput("run.unknown", msg("There is no run %(number)s.", number=run_id))
    return run


def create_run(
    version: AgentVersion, cases: QuerySet[TestCase], *, run_name: str = "", actor: User, **options: Any
) -> Run:
    """Pins the active ones of the cases at their current revisions. `options` are among `OPTIONS`."""
    if options.get("rate") and options.get("concurrency") is None:
        options["concurrency"] = 2000  # Arrivals must not wait for a free slot.
    with audited(actor=actor, reason="Run requested") as change:
        rows = list(
            cases.filter(status=TestCase.Status.ACTIVE).order_by("pk").values_list("revision", "suite", "key")
        )
        if not rows:
            raise BadInput("run.empty", msg("There is no active case to run. Import or approve some first."))
        if len({key for _, _, key in rows}) < len(rows):
            raise BadInput(
                "run.keys", msg("Cases of different suites share a key. Run those suites one by one.")
            )
        suites = list(Suite.objects.filter(pk__in={suite for _, suite, _ in rows}))
        run = Run(
            agent_version=version,
            suite=suites[0] if len(suites) == 1 else None,
            graph=_graph_for(suites),
            run_name=run_name or f"{version} · {', '.join(suite.name for suite in suites)}"[:300],
            **{name: value for name, value in options.items() if value is not None},
        )
        return _store(change, run, [revision for revision, _, _ in rows])


def create_once(key: str, request: Any, create: Callable[..., Run], *, actor: User) -> Run:
    """Calls `create` with further options of `create_run`, unless this actor has sent this key before."""
    request_key, request_digest = (
        digest([actor.pk, key, *filter(None, [scope.current().column])]),
        digest(request),
    )
    with audited(actor=actor, reason="Run requested"):
        found = Run.objects.filter(request_key=request_key).first()
        if found and found.request_digest != request_digest:
            problem = msg(
                "This Idempotency-Key made run %(number)s from another request. Send a new key.",
                number=found.pk,
            )
            raise Refusal("run.key_reused", problem)
        return found or create(request_key=request_key, request_digest=request_digest)


def regrade_run(source: Run, *, actor: User, reason: str) -> Run:
    """A new run that grades the stored answers again: by today's grader, policy and expected answers."""
    if source.status != Run.Status.COMPLETED or source.is_load:
        raise Refusal("run.regrade", msg("Only a completed run that is not a load test can be graded again."))
    with audited(actor=actor, reason=reason) as change:
        run = Run(
            agent_version=source.agent_version,
            suite=source.suite,
            graph=source.graph,
            safety_policy=source.safety_policy,
            regrades=source.regrades or source,
            run_name=source.run_name,
            repeats=source.repeats,
            seed=source.seed,
            exploratory=source.exploratory,
        )
        return _store(change, run, _latest_alike(source.plan.revision_ids))


def start_run(run_id: int, *, actor: User) -> Run:
    """Safe to repeat. It also restarts a run that a wrong key or URL stopped. Workers are woken apart."""
    with audited(actor=actor, reason="Run started") as change:
        run = Run.objects.get(pk=run_id)
        if run.status == Run.Status.PENDING:
            Shard.objects.bulk_create(_shards(run))
        elif run.status == Run.Status.FAILED and not run.is_load:
            run.shards.update(done=False, leased_until=Now(), announced_at=Now())
        else:
            return run
        Staleness.objects.filter(run=run).delete()
        run.status, run.stopped_by, run.assessment, run.finished_at = Run.Status.RUNNING, "", None, None
        change.save(run, action="run.started")
    return run


def cancel_run(run_id: int, *, actor: User, reason: str) -> Run:
    with audited(actor=actor, reason=reason) as change:
        run = Run.objects.get(pk=run_id)
        if run.is_over:
            raise Refusal("run.over", msg("Run %(number)s has ended already.", number=run.pk))
        end_run(change, run, Run.Status.CANCELLED)
    return run


def end_run(
    change: Change, run: Run, status: Run.Status, *, why: Message | None = None, load: LoadFacts | None = None
) -> None:
    run.shards.update(done=True, epoch=F("epoch") + 1)  # Any worker still at it loses its lease.
    run.status, run.finished_at, run.stopped_by = status, timezone.now(), dump_messages([why] if why else [])
    if status == Run.Status.COMPLETED and run.is_load and not run.rate:
        run.total_cases = run.results.count()
    assess(change, run, action=f"run.{status}", load=load)
    for follower in run.followers.filter(status=Run.Status.PENDING):
        if status == Run.Status.COMPLETED and follower.agent_version.status not in BARRED:
            start_run(follower.pk, actor=change.actor)
            follower.shards.update(announced_at=follower.created_at - timedelta(days=1))  # Overdue at once.
        else:
            end_run(change, follower, Run.Status.CANCELLED)


def _store(change: Change, run: Run, revision_ids: Sequence[int]) -> Run:
    _validate(run, change.actor)
    if run.duration_s is None:
        run.total_cases = len(revision_ids) * run.repeats
    elif run.rate:  # Any other load is held for its duration, or for `total_cases` if that is given.
        run.total_cases = math.ceil(run.duration_s * run.rate)
    if (run.total_cases or 0) > MAX_ATTEMPTS:
        raise BadInput("run.too_large", msg("A run holds at most 1,000,000 attempts. Split it."))
    plan = Plan(revisions=",".join(map(str, revision_ids)))
    change.save_all([plan], action="plan.stored", subject=run.agent_version)
    run.plan, run.policy, run.created_by = plan, current_policy(change), change.actor
    if (load := Load.of(run)) and load.outage and not run.tool_sets:
        require_possible([load.outage], BY_NAME, can_strike)
    run.documents = DocumentRevision.objects.defer("text").first()
    run.safety_policy = run.safety_policy or pin_safety_policy(change)
    change.save(run, action="run.created", attempts=run.total_cases)
    return run


def _validate(run: Run, actor: User) -> None:
    try:
        run.clean_fields(exclude=["plan", "policy", "created_by"])
    except ValidationError as error:
        name, problems = next(iter(error.message_dict.items()))
        raise BadInput(
            "run.invalid", msg("%(field)s: %(problem)s", field=name, problem=problems[0])
        ) from error
    if any(math.isnan(value or 0) for value in (run.timeout_s, run.duration_s, run.rate)):
        raise BadInput("run.invalid", msg("A timeout, duration or rate must be a number."))
    if not run.is_load and (run.rate or run.outage or run.memory_source):
        raise BadInput(
            "run.invalid",
            msg("A rate, an outage and a memory source belong to a load test. Give a duration."),
        )
    if (load := Load.of(run)) and not actor.is_service:
        if load.memory_source.isdecimal():
            raise BadInput(
                "run.invalid", msg("A process can be watched from the command line only. Give a URL.")
            )
        require_allowed_hosts(load.hosts)


def _graph_for(suites: Sequence[Suite]) -> GraphRevision | None:
    """Generated cases meet the fab that they were generated from. None stands for the sample fab."""
    pinned = {suite.graph for suite in suites if suite.graph}
    if len(pinned) > 1:
        raise BadInput(
            "run.graphs", msg("These suites rest on different graph revisions. Run them one by one.")
        )
    return pinned.pop() if pinned else GraphRevision.objects.first()


def _latest_alike(revision_ids: Sequence[int]) -> list[int]:
    """Each case's current revision, unless that no longer asks what the agent was asked."""
    asked = CaseRevision.objects.in_bulk(revision_ids)
    cases = TestCase.objects.filter(suite__in={revision.suite_id for revision in asked.values()})
    edited = {
        (c.suite_id, c.key): c.revision
        for c in cases.filter(revision__number__gt=1).select_related("revision")
    }

    def latest(old: CaseRevision) -> CaseRevision:
        new = edited.get((old.suite_id, old.key), old)
        return new if new is old or _asked(new.case) == _asked(old.case) else old

    return [latest(asked[pk]).pk for pk in revision_ids]


def _asked(case: CaseSpec) -> object:
    return case.as_input(), case.faults, case.tools_digest, case.tool_results, case.tool_state


def _shards(run: Run) -> list[Shard]:
    """The shards' limits add up to the run's, so it holds however many workers take part."""
    count = (
        1 if run.is_load or run.regrades else math.ceil(run.concurrency / settings.FABEVAL_SHARD_CONCURRENCY)
    )
    return [Shard(run=run, number=n, concurrency=len(range(n, run.concurrency, count))) for n in range(count)]
