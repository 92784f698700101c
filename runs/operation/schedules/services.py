"""Making, pausing and firing schedules."""

from datetime import datetime, timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Max
from django.utils import timezone

from agents.models import Agent, AgentVersion, Status
from audit.ledger import Change, audited
from audit.messages import BadInput, Refusal, dump_messages, msg
from audit.models import User
from audit.people import system_account
from cases.models import Suite
from runs import services, tasks
from runs.alerts.models import Alert
from runs.alerts.outbox import raise_alert
from runs.models import Run
from runs.operation.schedules.models import Firing, Schedule

RUN_OPTIONS = ("concurrency", "repeats", "timeout_s")
UNFINISHED = (Run.Status.PENDING, Run.Status.RUNNING)
Outcome = Firing.Outcome


def add_schedule(
    agent: Agent,
    agent_version: AgentVersion | None,
    suite: Suite,
    *,
    actor: User,
    reason: str,
    **options: Any,
) -> Schedule:
    given = {name: value for name, value in options.items() if value is not None}
    schedule = Schedule(agent=agent, agent_version=agent_version, suite=suite, **given)
    try:
        schedule.clean_fields()
    except ValidationError as error:
        name, problems = next(iter(error.message_dict.items()))
        problem = msg("%(field)s: %(problem)s", field=name, problem=problems[0])
        raise BadInput("schedule.invalid", problem) from error
    if not schedule.timeout_s > 0:
        raise BadInput("schedule.invalid", msg("A timeout, duration or rate must be a number."))
    if abs(schedule.starts_at - timezone.now()) > timedelta(days=366):
        raise BadInput("schedule.invalid", msg("The first run must be within a year of today."))
    with audited(actor=actor, reason=reason) as change:
        _version_to_run(schedule)
        same = {name: getattr(schedule, name) for name in ("agent", "agent_version", "suite", "every_hours")}
        if found := Schedule.objects.filter(active=True, **same).first():
            problem = msg("Schedule %(number)s does this already. Pause it first.", number=found.pk)
            raise Refusal("schedule.exists", problem)
        change.save(schedule, action="schedule.added")
    return schedule


def set_active(schedule_id: int, active: bool, *, actor: User, reason: str) -> Schedule:
    with audited(actor=actor, reason=reason) as change:
        schedule = Schedule.objects.get(pk=schedule_id)
        if schedule.active != active:
            schedule.active = active
            change.save(schedule, action="schedule.resumed" if active else "schedule.paused")
    return schedule


def tick(now: datetime | None = None) -> None:
    """Any number of processes may call this at once. After downtime, only the last due time is made up."""
    now = now or timezone.now()
    unconcluded = Firing.objects.filter(
        schedule__in=Schedule.objects.all(), outcome=Outcome.OPEN, run__staleness=None
    )
    for firing in unconcluded.exclude(run__status__in=UNFINISHED):
        with audited(actor=system_account(), reason="A scheduled run ended") as change:
            _conclude(change, firing.pk)
    for schedule in Schedule.objects.filter(active=True).annotate(fired=Max("firings__due_at")):
        if (due_at := schedule.last_due(now)) and (schedule.fired is None or due_at > schedule.fired):
            _fire(schedule.pk, due_at)


def _fire(schedule_id: int, due_at: datetime) -> None:
    with audited(actor=system_account(), reason=f"Schedule {schedule_id} was due") as change:
        schedule = Schedule.objects.get(pk=schedule_id)
        if not schedule.active or schedule.firings.filter(due_at__gte=due_at).exists():
            return
        firing = Firing(schedule=schedule, due_at=due_at)
        try:
            firing.run = _start(schedule, change.actor)
        except Refusal as refusal:
            firing.problem_json = dump_messages([refusal.message])
        firing.save()
        change.log("schedule.fired", subject=schedule, due_at=due_at.isoformat(), run=firing.run_id)
        _conclude(change, firing.pk)


def _start(schedule: Schedule, actor: User) -> Run:
    if earlier := schedule.firings.filter(run__status__in=UNFINISHED).first():
        problem = msg("Run %(number)s has not finished yet. Is a worker running?", number=earlier.run_id)
        raise Refusal("schedule.busy", problem)
    version = _version_to_run(schedule)
    options = {name: getattr(schedule, name) for name in RUN_OPTIONS}
    run = services.create_run(version, schedule.suite.cases.all(), actor=actor, **options)
    run = services.start_run(run.pk, actor=actor)
    tasks.announce(run)
    return run


def _version_to_run(schedule: Schedule) -> AgentVersion:
    recommended = AgentVersion.objects.filter(agent=schedule.agent, status=Status.RECOMMENDED)
    version = schedule.agent_version or recommended.first()
    if version is None:
        problem = msg("%(agent)s has no recommended version. Schedule a named one.", agent=schedule.agent)
        raise Refusal("schedule.no_version", problem)
    if version.status == Status.RETIRED or schedule.suite.retired:
        problem = msg(
            "%(name)s is retired, so it is not run.",
            name=schedule.suite if schedule.suite.retired else version,
        )
        raise Refusal("schedule.retired", problem)
    return version


def _conclude(change: Change, firing_id: int) -> None:
    """Whatever is not a pass makes an alert, except that a streak of undecided runs makes one."""
    firing = Firing.objects.get(pk=firing_id)
    if firing.outcome != Outcome.OPEN or firing.standing == Outcome.OPEN:
        return
    firing.outcome = firing.standing
    firing.save()
    schedule = firing.schedule
    before = schedule.firings.filter(due_at__lt=firing.due_at).first()
    again = before and before.outcome == firing.outcome == Outcome.UNDECIDED
    if firing.outcome == Outcome.PASS or again:
        return
    if firing.run and firing.outcome != Outcome.MISSED:
        message = msg(
            "%(version)s did not pass its scheduled run %(run)s on %(suite)s. The agent may have drifted.",
            version=firing.run.agent_version,
            run=firing.run_id,
            suite=schedule.suite,
        )
    else:
        message = msg(
            "The scheduled run of %(schedule)s measured nothing. Its page says why.", schedule=schedule
        )
    raise_alert(
        change, Alert.Kind.DRIFT, subject=schedule, message=message, occasion=firing.due_at.isoformat()
    )
