from datetime import datetime, timedelta

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from agents.models import Agent, AgentVersion
from audit.messages import Message, load_messages
from audit.records import Record
from cases.models import Suite
from runs.models import Run


def _like_a_run(name: str) -> models.Field:
    return Run._meta.get_field(name).clone()  # type: ignore[union-attr]


class Schedule(Record):
    """Due at `starts_at`, and every so many hours after it. Only `active` ever changes."""

    agent = models.ForeignKey(Agent, models.PROTECT, "+", verbose_name=_("agent"))
    agent_version = models.ForeignKey(  # None: whichever is recommended when a run is due.
        AgentVersion, models.PROTECT, "+", null=True, blank=True, verbose_name=_("agent version")
    )
    suite = models.ForeignKey(Suite, models.PROTECT, "+", verbose_name=_("suite"))
    every_hours = models.IntegerField(
        _("hours between runs"), default=24, validators=[MinValueValidator(1), MaxValueValidator(366 * 24)]
    )
    starts_at = models.DateTimeField(_("first run"), default=timezone.now)
    concurrency = _like_a_run("concurrency")
    repeats = _like_a_run("repeats")
    timeout_s = _like_a_run("timeout_s")
    active = models.BooleanField(_("active"), default=True)

    class Meta:
        verbose_name = _("schedule")
        verbose_name_plural = _("schedules")
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.target} · {self.suite}"

    @property
    def target(self) -> str:
        return str(self.agent_version or self.agent)

    def last_due(self, now: datetime) -> datetime | None:
        period = timedelta(hours=self.every_hours)
        return now - (now - self.starts_at) % period if now >= self.starts_at else None

    @property
    def next_due(self) -> datetime | None:
        if not self.active:
            return None
        last = self.last_due(timezone.now())
        return last + timedelta(hours=self.every_hours) if last else self.starts_at


class Firing(models.Model):
    """What became of one due time. This is scheduling: the run, the alert and the ledger are the evidence."""

    class Outcome(models.TextChoices):
        OPEN = "open", _("Running")
        PASS = "pass", _("Passed")
        FAIL = "fail", _("Failed")
        UNDECIDED = "undecided", _("Undecided")
        MISSED = "missed", _("Not measured")

    schedule = models.ForeignKey(Schedule, models.PROTECT, "firings", db_index=False)
    due_at = models.DateTimeField()
    run = models.ForeignKey(Run, models.PROTECT, "+", null=True)
    outcome = models.CharField(max_length=10, choices=Outcome, default=Outcome.OPEN, db_index=True)
    problem_json = models.TextField(blank=True)  # Why there is no run.

    class Meta:
        ordering = ["-due_at"]
        constraints = [models.UniqueConstraint(fields=["schedule", "due_at"], name="one_firing_per_due_time")]

    def __str__(self) -> str:
        return f"{self.schedule_id} @ {self.due_at}"

    @property
    def summary(self) -> Message:
        return self.run.summary if self.run else load_messages(self.problem_json)[0]

    @property
    def standing(self) -> Outcome:
        """The outcome as it is now, after rulings or a restart. `outcome` is the one that was announced."""
        if self.run and not self.run.is_over:
            return self.Outcome.OPEN
        completed = self.run and self.run.status == Run.Status.COMPLETED
        return self.Outcome(self.run.gate) if self.run and completed else self.Outcome.MISSED
