"""A run: what it asks, who works on it, and its decision."""

from functools import cached_property
from typing import Any, ClassVar

from django.db import models
from django.db.models.functions import Coalesce, Now
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from agents.models import AgentVersion
from audit.messages import Message, load_messages, msg
from audit.records import Evidence, ReadOnlyManager, Record
from cases.documents import library_at
from cases.models import CaseRevision, DocumentRevision, GraphRevision, Suite, ToolSetRevision
from cases.scoring.library import Library
from runs.analysis import Decision, Gate
from runs.figures import Figures
from runs.models.fields import GATES, VERDICTS, between, person
from runs.models.rules import PolicyRevision, SafetyPolicyRevision

LAG_LIMIT_MS = 50
LATEST_ANSWERS_FIRST = (Coalesce("regrades", "pk").desc(), "-pk")  # Regrading makes no answer newer.


class Plan(Evidence):
    """The case revisions of a run, in order. Attempt `p` asks case `p % n`, in trial `p // n`."""

    revisions = models.TextField(_("case revisions"))

    class Meta:
        verbose_name = _("plan")
        verbose_name_plural = _("plans")

    @cached_property
    def revision_ids(self) -> list[int]:
        return [int(pk) for pk in self.revisions.split(",")]

    def revision_id(self, position: int) -> int:
        return self.revision_ids[position % len(self.revision_ids)]

    def trial(self, position: int) -> int:
        return position // len(self.revision_ids)


class RunManager(ReadOnlyManager):
    def with_decisions(self) -> models.QuerySet:
        return self.select_related("assessment", "staleness").defer("assessment__figures_json")


class Run(Record):
    class Status(models.TextChoices):
        PENDING = "pending", _("Pending")
        RUNNING = "running", _("Running")
        COMPLETED = "completed", _("Completed")
        FAILED = "failed", _("Stopped")
        CANCELLED = "cancelled", _("Cancelled")

    run_name = models.CharField(_("name"), max_length=300)
    agent_version = models.ForeignKey(AgentVersion, models.PROTECT, "runs", verbose_name=_("agent version"))
    suite = models.ForeignKey(Suite, models.PROTECT, "runs", null=True, blank=True, verbose_name=_("suite"))
    plan = models.ForeignKey(Plan, models.PROTECT, "+", verbose_name=_("plan"))
    policy = models.ForeignKey(PolicyRevision, models.PROTECT, "+", verbose_name=_("gate policy"))
    graph = models.ForeignKey(
        GraphRevision, models.PROTECT, "+", null=True, blank=True, verbose_name=_("knowledge graph")
    )
    safety_policy = models.ForeignKey(
        SafetyPolicyRevision, models.PROTECT, "+", null=True, blank=True, verbose_name=_("safety policy")
    )
    documents = models.ForeignKey(  # The latest that was stored. The run knows it and all before it.
        DocumentRevision, models.PROTECT, "+", null=True, blank=True, verbose_name=_("documents up to")
    )
    regrades = models.ForeignKey(
        "self", models.PROTECT, "+", null=True, blank=True, verbose_name=_("answers of")
    )
    after = models.ForeignKey(  # It starts by itself when that one is completed.
        "self", models.PROTECT, "followers", null=True, blank=True, verbose_name=_("starts after")
    )

    concurrency = models.IntegerField(_("requests at once"), default=16, validators=between(1, 2000))
    repeats = models.IntegerField(_("repeats"), default=1, validators=between(1, 100))
    timeout_s = models.FloatField(_("timeout (s)"), default=60, validators=between(0.01, 3600))
    seed = models.IntegerField(_("seed"), default=0, validators=between(0, 2**31 - 1))

    # A run with a duration is a load test.
    duration_s = models.FloatField(_("duration (s)"), null=True, blank=True, validators=between(0.1, 86_400))
    rate = models.FloatField(_("requests a second"), null=True, blank=True, validators=between(0.01, 1000))
    outage = models.CharField(_("injected outage"), max_length=100, blank=True)
    memory_source = models.CharField(_("memory source"), max_length=500, blank=True)

    # As the pipeline named itself.
    pipeline = models.CharField(_("pipeline job"), max_length=500, blank=True)
    # Digests of a request's idempotency key and of its body, by which a retry finds this run.
    request_key = models.CharField(_("request key"), max_length=64, unique=True, null=True, blank=True)
    request_digest = models.CharField(_("request digest"), max_length=64, blank=True)
    # Part of a search. It can open failures and freeze its version, but it speaks for no version.
    exploratory = models.BooleanField(_("exploratory"), default=False)
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.PENDING)
    total_cases = models.IntegerField(_("attempts"), null=True, blank=True)  # Open while a load is held.
    stopped_by = models.TextField(_("stopped by"), blank=True)
    assessment = models.ForeignKey(
        "Assessment", models.PROTECT, "+", null=True, blank=True, verbose_name=_("decision")
    )
    created_by = person(_("started by"))
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    finished_at = models.DateTimeField(_("finished"), null=True, blank=True)

    objects: ClassVar[Any] = RunManager()

    class Meta:
        verbose_name = _("run")
        verbose_name_plural = _("runs")
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"#{self.pk} {self.run_name}"

    @classmethod
    def on_record(cls) -> models.QuerySet["Run"]:
        """The runs that can speak for a version, the latest first."""
        runs = cls.objects.filter(status=cls.Status.COMPLETED, exploratory=False)
        return runs.order_by(*LATEST_ANSWERS_FIRST)

    @property
    def is_load(self) -> bool:
        return self.duration_s is not None

    @property
    def safety_source(self) -> str | None:
        return self.safety_policy.source if self.safety_policy else None

    @cached_property
    def library(self) -> Library:
        return library_at(self.documents_id)

    @cached_property
    def tool_sets(self) -> list[ToolSetRevision]:
        """Those that its cases are tied to."""
        asked = set(self.plan.revision_ids)
        bound = CaseRevision.objects.filter(pk__range=(min(asked), max(asked)), tool_set__isnull=False)
        used = {tool_set for pk, tool_set in bound.values_list("pk", "tool_set") if pk in asked}
        return list(ToolSetRevision.objects.filter(pk__in=used))

    @property
    def is_over(self) -> bool:
        return self.status not in (self.Status.PENDING, self.Status.RUNNING)

    @property
    def is_stale(self) -> bool:
        return hasattr(self, "staleness")

    @property
    def gate(self) -> str:
        return self.assessment.gate if self.assessment and not self.is_stale else Gate.UNDECIDED.value

    @property
    def summary(self) -> Message:
        """The decision and its causes, in one sentence."""
        if self.stopped_by:
            return msg("The run was stopped. %(why)s", why=load_messages(self.stopped_by)[0])
        if self.is_stale:
            return msg("Undecided: a ruling bears on this run, and a worker is deciding it again.")
        if self.assessment:
            return self.assessment.decision.summary
        return msg("Undecided: the run has not finished.")

    @cached_property
    def counts(self) -> dict[str, int]:
        """Results by verdict: after rulings once the run is assessed, and as graded until then."""
        if self.assessment:
            return self.assessment.counts
        stored = self.results.order_by().values_list("verdict").annotate(models.Count("pk"))
        return dict.fromkeys(VERDICTS, 0) | dict(stored)


class Shard(models.Model):
    """A worker's share of a run, and its lease on it. This is scheduling, so it is not audited."""

    run = models.ForeignKey(Run, models.PROTECT, "shards")
    number = models.IntegerField()
    concurrency = models.IntegerField()
    epoch = models.IntegerField(default=0)  # Rises with each claim, which fences off the last holder.
    leased_until = models.DateTimeField(db_default=Now())
    announced_at = models.DateTimeField(db_default=Now())
    done = models.BooleanField(default=False, db_index=True)
    loop_lag_ms = models.FloatField(default=0)
    judged = models.IntegerField(default=0)  # The last shard to finish has the judge read the run's answers.
    to_judge = models.IntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "number"], name="one_shard_per_number")]

    def __str__(self) -> str:
        return f"{self.run_id}/{self.number}"


class Staleness(models.Model):
    """Marks a run whose stored decision predates a ruling. This is scheduling, so it is not audited."""

    run = models.OneToOneField(Run, models.PROTECT, primary_key=True, related_name="staleness")
    token = models.UUIDField()  # New with each ruling, so that a decision in the making can be discarded.

    def __str__(self) -> str:
        return str(self.run_id)


class Assessment(Evidence):
    """A run's decision at one time. A ruling adds a new one, and the first stays."""

    run = models.ForeignKey(Run, models.PROTECT, "assessments", verbose_name=_("run"))
    gate = models.CharField(_("gate"), max_length=10, choices=GATES)
    decision_json = models.TextField(_("decision"))
    figures_json = models.TextField(_("figures"))
    loop_lag_ms = models.FloatField(_("own delay (ms)"))  # The longest that our own event loop was held up.
    results_digest = models.CharField(_("digest of the results"), max_length=64)
    created_at = models.DateTimeField(_("time"), default=timezone.now)

    class Meta:
        verbose_name = _("decision")
        verbose_name_plural = _("decisions")

    def __str__(self) -> str:
        return self.get_gate_display()

    @cached_property
    def decision(self) -> Decision:
        return Decision.model_validate_json(self.decision_json)

    @cached_property
    def figures(self) -> Figures:
        return Figures.model_validate_json(self.figures_json)

    @property
    def counts(self) -> dict[str, int]:
        found = self.decision
        return {"pass": found.passed, "fail": found.failed, "review": found.review, "error": found.errors}

    @property
    def lagged(self) -> bool:
        return self.loop_lag_ms > LAG_LIMIT_MS
