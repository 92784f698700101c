"""What versions are held against. Each change is a revision."""

from functools import cached_property

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from agents.models import AgentVersion
from audit.records import Evidence
from cases.authoring.clauses import Checklist
from cases.fab.safety import SafetyPolicy, read_policy
from runs.analysis import Policy
from runs.models.fields import person


class Revision(Evidence):
    created_by = person(_("person"))
    created_at = models.DateTimeField(_("time"), default=timezone.now)
    reason = models.TextField(_("reason"))

    class Meta:
        abstract = True
        ordering = ["-pk"]


class PolicyRevision(Revision):
    """The thresholds as they stood after one change. The latest judges new runs."""

    spec = models.TextField(_("content"))

    class Meta(Revision.Meta):
        verbose_name = _("gate policy")
        verbose_name_plural = _("gate policy")

    def __str__(self) -> str:
        return _("Policy revision %(number)s") % {"number": self.pk}

    @cached_property
    def policy(self) -> Policy:
        return Policy.model_validate_json(self.spec)


class SafetyPolicyRevision(Revision):
    """The safety policy as it was written. The latest that is no proposal is in force."""

    source = models.TextField(_("content"))
    digest = models.CharField(_("digest"), max_length=64)
    proposed = models.BooleanField(_("proposal"), default=False)  # Once proved and signed, it is copied.

    class Meta(Revision.Meta):
        verbose_name = _("safety policy")
        verbose_name_plural = _("safety policy")

    def __str__(self) -> str:
        return _("Safety policy revision %(number)s") % {"number": self.pk}

    @property
    def policy(self) -> SafetyPolicy:
        return read_policy(self.source)


class ChecklistRevision(Revision):
    """The clause checklist as it stood after one import. The latest audits every version."""

    spec = models.TextField(_("content"))

    class Meta(Revision.Meta):
        verbose_name = _("clause checklist")
        verbose_name_plural = _("clause checklist")

    def __str__(self) -> str:
        return _("Checklist revision %(number)s") % {"number": self.pk}

    @cached_property
    def checklist(self) -> Checklist:
        return Checklist.model_validate_json(self.spec)


class Attestation(Evidence):
    """QA's signed word on one item of the checklist, as it was then worded. The latest stands."""

    agent_version = models.ForeignKey(AgentVersion, models.PROTECT, "+", verbose_name=_("agent version"))
    item = models.CharField(_("item"), max_length=60)
    item_digest = models.CharField(_("digest of the item"), max_length=64)
    met = models.BooleanField(_("met"))

    class Meta:
        verbose_name = _("attestation")
        verbose_name_plural = _("attestations")

    def __str__(self) -> str:
        return self.item
