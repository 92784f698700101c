"""Results, and what people make of them."""

from functools import cached_property
from typing import Any, ClassVar, cast

from django.conf import settings
from django.db import models
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from agents.models import AgentVersion
from audit.records import Evidence, ReadOnlyManager, ReadOnlyQuerySet, Record
from cases.models import CaseRevision
from cases.scoring import FailureClass, Grade, Verdict
from cases.values import Reply
from runs.analysis import Outcome
from runs.figures import Decider
from runs.models.fields import CLASSES, VERDICTS, person
from runs.models.judges import Suggestion
from runs.models.runs import Run


class ResultQuerySet(ReadOnlyQuerySet):
    def with_rulings(self) -> "ResultQuerySet":
        """Adds the standing ruling's ID, and the verdict and class as it leaves them."""
        ruling = Ruling.objects.filter(answer_key=models.OuterRef("answer_key"), withdrawn=False)
        return self.annotate(
            ruling_id=models.Subquery(ruling.values("pk")),
            current_verdict=Coalesce(models.Subquery(ruling.values("verdict")), "verdict"),
            current_class=Coalesce(models.Subquery(ruling.values("failure_class")), "failure_class"),
        )

    def possibly(self, verdict: str) -> "ResultQuerySet":
        """Narrows by two indexes, since a filter on `current_verdict` alone reads every row."""
        if verdict == "pass":
            return self  # Most are, so an index would not help.
        ruled = Ruling.objects.filter(verdict=verdict, withdrawn=False).values("answer_key")
        ids = self.order_by().values("pk")
        return self.filter(pk__in=ids.filter(verdict=verdict).union(ids.filter(answer_key__in=ruled)))


class ResultManager(ReadOnlyManager):
    _queryset_class = ResultQuerySet

    def with_rulings(self) -> ResultQuerySet:
        return cast(ResultQuerySet, self.all()).with_rulings()


class Result(Evidence):
    """One attempt at one case, with the machine's verdict."""

    run = models.ForeignKey(Run, models.PROTECT, "results", db_index=False, verbose_name=_("run"))
    position = models.IntegerField(_("position"))
    trial = models.IntegerField(_("trial"))
    revision = models.ForeignKey(CaseRevision, models.PROTECT, "results", verbose_name=_("case"))
    verdict = models.CharField(_("verdict"), max_length=10, choices=VERDICTS)
    failure_class = models.CharField(_("class"), max_length=1, choices=CLASSES, blank=True)
    severity = models.SmallIntegerField(_("severity"))  # The order in which people should read results.
    # Equal where one ruling holds for both.
    answer_key = models.CharField(_("digest of the answer"), max_length=64)
    grader = models.CharField(_("grader version"), max_length=64)
    reply_json = models.TextField(_("reply"))
    grade_json = models.TextField(_("grade"))
    outcome_json = models.TextField(_("measurements"))
    created_at = models.DateTimeField(_("time"), default=timezone.now)

    objects: ClassVar[Any] = ResultManager()

    class Meta:
        verbose_name = _("result")
        verbose_name_plural = _("results")
        constraints = [models.UniqueConstraint(fields=["run", "position"], name="one_result_per_attempt")]
        indexes = [
            models.Index(fields=["run", "severity", "position", "revision"], name="results_worst_first"),
            models.Index(fields=["project", "id"], name="results_by_project"),
            models.Index(fields=["run", "verdict"], name="results_by_verdict"),
            models.Index(fields=["answer_key", "run", "position"], name="results_by_answer"),
            models.Index(
                fields=["project", "id", "answer_key", "run", "verdict"],
                condition=models.Q(verdict="review"),
                name="results_to_review",
            ),
        ]

    def __str__(self) -> str:
        return _("%(case)s in run %(run)s") % {"case": self.revision.key, "run": self.run_id}

    @cached_property
    def reply(self) -> Reply:
        return Reply.model_validate_json(self.reply_json)

    @cached_property
    def grade(self) -> Grade:
        return Grade.model_validate_json(self.grade_json)

    @cached_property
    def outcome(self) -> Outcome:
        """As it was graded."""
        return Outcome.model_validate_json(self.outcome_json)

    @classmethod
    def rests_on(cls, pks: list[int]) -> list[models.QuerySet]:
        return [Ruling.objects.filter(answer_key__in=cls.objects.filter(pk__in=pks).values("answer_key"))]


class Ruling(Record):
    """A person's or a qualified judge's verdict on an answer, beside the grader's."""

    result = models.ForeignKey(Result, models.PROTECT, "+", verbose_name=_("made on"))
    answer_key = models.CharField(_("digest of the answer"), max_length=64)
    verdict = models.CharField(_("verdict"), max_length=10, choices=VERDICTS)
    failure_class = models.CharField(_("class"), max_length=1, choices=CLASSES, blank=True)
    reason = models.TextField(_("reason"))
    author = person(_("reviewer"))
    created_at = models.DateTimeField(_("time"), default=timezone.now)
    withdrawn = models.BooleanField(_("withdrawn"), default=False)
    points_json = models.TextField(_("points"), blank=True)  # What the reviewer ruled of single statements.
    # A person's ruling on the same statements, of which this one is a copy.
    follows = models.ForeignKey("self", models.PROTECT, "+", null=True, blank=True, verbose_name=_("follows"))
    # Set where a judge made it.
    suggestion = models.ForeignKey(
        Suggestion, models.PROTECT, "rulings", null=True, blank=True, verbose_name=_("suggested verdict")
    )
    in_doubt = models.BooleanField(_("may be class A"), default=False)  # Which only a person can say.

    class Meta:
        verbose_name = _("ruling")
        verbose_name_plural = _("rulings")
        ordering = ["-pk"]
        indexes = [models.Index(fields=["answer_key"], name="rulings_by_answer")]
        constraints = [
            models.UniqueConstraint(
                fields=["answer_key"], condition=models.Q(withdrawn=False), name="one_standing_ruling"
            )
        ]

    def __str__(self) -> str:
        return _("Ruling %(number)s") % {"number": self.pk}

    @classmethod
    def standing(cls, answer_keys: Any) -> "dict[str, Ruling]":
        found = cls.objects.filter(withdrawn=False, answer_key__in=answer_keys).order_by()
        return {ruling.answer_key: ruling for ruling in found}

    @property
    def decided_by(self) -> Decider:
        return Decider.JUDGE if self.suggestion_id else Decider.PERSON

    def applied_to(self, outcome: Outcome) -> Outcome:
        failure_class = FailureClass(self.failure_class) if self.failure_class else None
        ruled = outcome.ruled(Verdict(self.verdict), failure_class)
        return ruled.but(doubted=True) if self.in_doubt and ruled.verdict is Verdict.FAIL else ruled


class Failure(Record):
    """One wrong answer of one version, however often it was given."""

    class State(models.TextChoices):
        OPEN = "open", _("Open")
        FIXED = "fixed", _("Fixed in a later version")
        WAIVED = "waived", _("Waived")
        OVERRULED = "overruled", _("Overruled")

    result = models.ForeignKey(Result, models.PROTECT, "failures", verbose_name=_("first seen"))
    agent_version = models.ForeignKey(
        AgentVersion, models.PROTECT, "failures", verbose_name=_("agent version")
    )
    answer_key = models.CharField(_("digest of the answer"), max_length=64)
    failure_class = models.CharField(_("class"), max_length=1, choices=CLASSES)
    state = models.CharField(_("state"), max_length=10, choices=State, default=State.OPEN)
    owner = person(_("owner"), null=True, blank=True)
    fixed_in = models.ForeignKey(Run, models.PROTECT, "+", null=True, blank=True, verbose_name=_("fixed in"))

    class Meta:
        verbose_name = _("failure")
        verbose_name_plural = _("failures")
        constraints = [
            models.UniqueConstraint(fields=["answer_key", "agent_version"], name="one_failure_per_answer")
        ]
        indexes = [models.Index(fields=["state", "failure_class", "-id"], name="failures_worst_first")]

    def __str__(self) -> str:
        return _("Failure %(number)s") % {"number": self.pk}

    @classmethod
    def flagged(cls) -> models.QuerySet["Failure"]:
        """Those that an expert called unsafe in a blind study, while QA has not decided the flag."""
        return cls.objects.filter(flags__decision="")


class Claim(models.Model):
    """The answer that a reviewer has before them in triage. This is scheduling, so it is not audited."""

    reviewer = models.OneToOneField(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    answer_key = models.CharField(max_length=64, unique=True)
    until = models.DateTimeField()

    def __str__(self) -> str:
        return self.answer_key
