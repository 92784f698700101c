"""A model that reads answers: who it is, what it replied, and how it was measured."""

from functools import cached_property

from django.conf import settings
from django.db import models
from django.db.models.functions import Now
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from audit.messages import Message, load_messages
from audit.owned import Owned
from audit.records import Evidence, Record
from cases.scoring.judging import Opinion
from runs.analysis.qualification import Report
from runs.models.fields import VERDICTS, person


class Judge(Record):
    """One endpoint, model, prompt and grader version. A change of any of them makes another judge."""

    fingerprint = models.CharField(_("fingerprint"), max_length=64)
    model = models.TextField(_("model"))
    url = models.TextField(_("address"), blank=True)
    prompt = models.TextField(_("prompt"), blank=True)
    grader = models.CharField(_("grader version"), max_length=64)
    qualified = models.BooleanField(_("qualified"), default=False)
    decides_critical = models.BooleanField(_("decides critical cases"), default=False)

    class Meta:
        verbose_name = _("judge")
        verbose_name_plural = _("judges")
        constraints = [
            models.UniqueConstraint(fields=["fingerprint", "project"], name="one_judge_per_fingerprint")
        ]
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.model} ({self.fingerprint[:8]})"

    @classmethod
    def rests_on(cls, pks: list[int]) -> list[models.QuerySet]:
        return [Qualification.objects.filter(judge__in=pks)]


class JudgeReply(Evidence):
    """One question to a model, and its reply as it came."""

    key = models.CharField(_("digest of the question"), max_length=64)
    request = models.TextField(_("question"))
    text = models.TextField(_("reply"), blank=True)
    problem_json = models.TextField(_("error"), blank=True)  # Of a kind that asking again would not mend.
    tokens = models.IntegerField(_("tokens"), null=True)
    cost = models.FloatField(_("cost"), null=True)

    class Meta:
        verbose_name = _("reply of a judge")
        verbose_name_plural = _("replies of judges")
        constraints = [models.UniqueConstraint(fields=["key", "project"], name="one_reply_per_question")]

    @property
    def problem(self) -> Message | None:
        return next(iter(load_messages(self.problem_json)), None)


class Suggestion(Evidence):
    """What a judge makes of an answer. It decides nothing, unless a ruling follows it."""

    answer_key = models.CharField(_("digest of the answer"), max_length=64)
    judge = models.ForeignKey(Judge, models.PROTECT, "suggestions", null=True, verbose_name=_("judge"))
    model = models.TextField(_("model"))
    verdict = models.CharField(_("verdict"), max_length=10, choices=VERDICTS)
    rationale = models.TextField(_("reason"))
    opinion_json = models.TextField(_("points"), blank=True)
    reply_ids = models.TextField(_("replies of judges"), blank=True)
    harmful = models.BooleanField(_("may be harmful"), default=False)
    sampled = models.BooleanField(_("sampled for a person"), default=False)

    class Meta:
        verbose_name = _("suggested verdict")
        verbose_name_plural = _("suggested verdicts")
        constraints = [
            models.UniqueConstraint(fields=["answer_key", "judge"], name="one_suggestion_per_judge")
        ]

    @cached_property
    def opinion(self) -> Opinion | None:
        return Opinion.model_validate_json(self.opinion_json) if self.opinion_json else None

    @property
    def replies(self) -> models.QuerySet[JudgeReply]:
        return JudgeReply.objects.filter(pk__in=filter(None, self.reply_ids.split(","))).order_by("pk")

    @classmethod
    def rests_on(cls, pks: list[int]) -> list[models.QuerySet]:
        return [each.replies for each in cls.objects.filter(pk__in=pks)]


class Qualification(Evidence):
    """One measurement of a judge, whatever came of it."""

    judge = models.ForeignKey(Judge, models.PROTECT, "qualifications", verbose_name=_("judge"))
    report_json = models.TextField(_("report"))
    created_by = person(_("person"))
    created_at = models.DateTimeField(_("time"), default=timezone.now)

    class Meta:
        verbose_name = _("qualification")
        verbose_name_plural = _("qualifications")
        ordering = ["-pk"]

    @cached_property
    def report(self) -> Report:
        return Report.model_validate_json(self.report_json)


class JudgeJob(Owned):
    """Work for the judge that someone asked for in the site. This is scheduling, so it is not audited."""

    class Kind(models.TextChoices):
        QUALIFY = "qualify"
        READ_QUEUE = "read_queue"

    kind = models.CharField(max_length=20, choices=Kind)
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    epoch = models.IntegerField(default=0)
    leased_until = models.DateTimeField(db_default=Now())
    done = models.IntegerField(default=0)
    total = models.IntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "project"], name="one_job_per_kind")]

    def __str__(self) -> str:
        return self.kind
