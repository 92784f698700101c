import json

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from agents.models import Agent, AgentVersion
from audit.canonical import canonical
from audit.display import say
from audit.messages import Message, load_messages, msg
from audit.records import Evidence, Record
from cases.models import TestCase
from runs.analysis.watching import Tally, Watch

CANDIDATE_BARRED = msg("The candidate was frozen or retired.")


class Canary(Record):
    class Status(models.TextChoices):
        RUNNING = "running", _("Running")
        PROMOTED = "promoted", _("Promoted")
        ROLLED_BACK = "rolled_back", _("Rolled back")

    agent = models.ForeignKey(Agent, models.PROTECT, "canaries", verbose_name=_("agent"))
    stable = models.ForeignKey(AgentVersion, models.PROTECT, "+", verbose_name=_("stable version"))
    candidate = models.ForeignKey(AgentVersion, models.PROTECT, "+", verbose_name=_("candidate"))
    share = models.FloatField(_("share of users"))
    status = models.CharField(_("status"), max_length=20, choices=Status, default=Status.RUNNING)
    cause_json = models.TextField(_("cause"), blank=True)
    started_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, "+", verbose_name=_("started by")
    )
    started_at = models.DateTimeField(_("started"), default=timezone.now)
    ended_at = models.DateTimeField(_("ended"), null=True, blank=True)

    class Meta:
        verbose_name = _("canary")
        verbose_name_plural = _("canaries")
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["agent"], condition=models.Q(status="running"), name="one_running_canary"
            )
        ]

    def __str__(self) -> str:
        return f"{self.stable} → {self.candidate.version}"

    @property
    def cause(self) -> Message | None:
        return next(iter(load_messages(self.cause_json)), None)

    @property
    def percentage(self) -> str:
        return f"{self.share * 100:g}%"

    @property
    def failed(self) -> bool:
        """Whether it was rolled back for what it did in production, which no ruling on a test can undo."""
        return self.status == self.Status.ROLLED_BACK and self.cause != CANDIDATE_BARRED

    def describe(self) -> dict[str, object]:
        return super().describe() | {
            str(_("cause")): self.cause and say(self.cause),
            str(_("share of users")): self.percentage,
        }


class Batch(Evidence):
    """The new observations of one version in one post, as they came."""

    agent_version = models.ForeignKey(
        AgentVersion, models.PROTECT, "+", db_index=False, verbose_name=_("agent version")
    )
    received_at = models.DateTimeField(_("received"), default=timezone.now)
    rows = models.TextField(_("observations"))
    requests = models.IntegerField(_("requests"))
    errors = models.IntegerField(_("errors"))
    rated = models.IntegerField(_("rated suggestions"))
    rejected = models.IntegerField(_("rejected suggestions"))

    class Meta:
        verbose_name = _("batch of observations")
        verbose_name_plural = _("batches of observations")
        indexes = [models.Index(fields=["agent_version", "received_at"], name="batches_by_version")]

    def __str__(self) -> str:
        return f"{self.agent_version}: {self.requests}"

    @classmethod
    def totals(cls, version: AgentVersion) -> Tally:
        sums = {name: models.Sum(name, default=0) for name in ("requests", "errors", "rated", "rejected")}
        return Tally(**cls.objects.filter(agent_version=version).aggregate(**sums))


class Exchange(Record):
    """A question and answer from production that an engineer did not adopt."""

    agent_version = models.ForeignKey(AgentVersion, models.PROTECT, "+", verbose_name=_("agent version"))
    at = models.DateTimeField(_("time"))
    input_text = models.TextField(_("question"))
    actual_output = models.TextField(_("answer"), blank=True)
    case = models.ForeignKey(
        TestCase, models.PROTECT, "+", null=True, blank=True, verbose_name=_("test case")
    )

    class Meta:
        verbose_name = _("rejected exchange")
        verbose_name_plural = _("rejected in production")
        ordering = ["-pk"]

    def __str__(self) -> str:
        return _("Exchange %(number)s") % {"number": self.pk}


class SeenObservation(models.Model):
    """Lets a repeated observation be skipped. It follows from the batches, so it is not audited."""

    digest = models.CharField(max_length=32, primary_key=True)

    def __str__(self) -> str:
        return self.digest


class CanaryTally(models.Model):
    """A canary's running totals. They follow from the batches, so they are not audited."""

    canary = models.OneToOneField(Canary, models.PROTECT, primary_key=True, related_name="tally")
    watch_json = models.TextField()
    stable_before = models.IntegerField()  # How many of the stable version's requests predate the canary.
    last_heard_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return str(self.canary)

    @property
    def watch(self) -> Watch:
        stored = json.loads(self.watch_json)
        marks = [(Tally(*candidate), Tally(*stable)) for candidate, stable in stored["marks"]]
        return Watch(Tally(*stored["candidate"]), Tally(*stored["stable"]), marks)

    @watch.setter
    def watch(self, watch: Watch) -> None:
        self.watch_json = canonical(vars(watch))
