import json

from django.db import models
from django.utils.translation import gettext_lazy as _

from agents.models import Agent
from audit.records import Record
from cases.models import Suite


class ReleaseSuite(Record):
    """An agent's release plan: what it does, which suites release it, and what of the graph it serves."""

    class Duty(models.TextChoices):
        ANSWERS = "answers", _("It answers questions")
        READS = "reads", _("It also reads through tools")
        COMMANDS = "commands", _("It also commands equipment")

    agent = models.OneToOneField(Agent, models.PROTECT, related_name="+", verbose_name=_("agent"))
    suite = models.ForeignKey(Suite, models.PROTECT, "+", verbose_name=_("suite"))
    more_suites = models.TextField(_("further suites"), blank=True)  # Their IDs.
    # Empty where a suite was chosen and no plan signed. Every requirement then applies.
    duty = models.CharField(_("what the agent does"), max_length=10, choices=Duty, blank=True)
    scope_json = models.TextField(_("part of the graph"), blank=True)
    # The last row of the cases' history that QA has approved.
    approved_up_to = models.BigIntegerField(_("cases approved up to"), null=True, blank=True)

    class Meta:
        verbose_name = _("release plan")
        verbose_name_plural = _("release plans")

    def __str__(self) -> str:
        return f"{self.agent}: {self.suite}"

    @property
    def suites(self) -> list[Suite]:
        return [self.suite, *Suite.objects.filter(pk__in=json.loads(self.more_suites or "[]"))]

    @suites.setter
    def suites(self, suites: list[Suite]) -> None:
        self.suite, *more = suites
        self.more_suites = json.dumps([suite.pk for suite in more]) if more else ""

    @property
    def scope(self) -> list[str] | None:
        """Patterns such as `ETCH-*` or `alarm:*`. None stands for the whole graph."""
        return json.loads(self.scope_json or "null")

    @scope.setter
    def scope(self, patterns: list[str] | None) -> None:
        self.scope_json = "" if patterns is None else json.dumps(patterns, ensure_ascii=False)
