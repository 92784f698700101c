import json
from functools import cached_property
from typing import Any

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from agents.models import AgentVersion
from audit.models import LedgerEntry
from audit.records import Evidence
from runs.models import Run
from runs.releases.models.operation import Canary


class Signed(Evidence):
    """A statement about a version. Who made it, when and why is in its signatures."""

    agent_version = models.ForeignKey(AgentVersion, models.PROTECT, "+", verbose_name=_("agent version"))

    class Meta:
        abstract = True


class Waiver(Signed):
    requirement = models.CharField(_("requirement"), max_length=300)

    class Meta:
        verbose_name = _("waiver")
        verbose_name_plural = _("waivers")

    def __str__(self) -> str:
        return self.requirement


class SetAside(Signed):
    """QA's word that a run says nothing of the agent, as when the network was down. Its failures stay."""

    run = models.OneToOneField(Run, models.PROTECT, related_name="set_aside", verbose_name=_("run"))

    class Meta:
        verbose_name = _("run set aside")
        verbose_name_plural = _("runs set aside")

    def __str__(self) -> str:
        return str(self.run)


class Recommendation(Signed):
    class Meta:
        verbose_name = _("recommendation")
        verbose_name_plural = _("recommendations")

    def __str__(self) -> str:
        return str(self.agent_version)


class Dossier(Signed):
    """What a certificate will say. Two people sign this."""

    statement = models.TextField(_("statement"))
    # A digest of what must not change between the two signatures.
    basis = models.CharField(_("digest of the evidence"), max_length=64)

    class Meta:
        verbose_name = _("draft certificate")
        verbose_name_plural = _("draft certificates")

    def __str__(self) -> str:
        return str(self.agent_version)


class Certificate(Evidence):
    class State(models.TextChoices):
        VALID = "valid", _("Valid")
        EXPIRED = "expired", _("Expired")
        REVOKED = "revoked", _("Revoked")

    dossier = models.OneToOneField(
        Dossier, models.PROTECT, related_name="certificate", verbose_name=_("draft certificate")
    )
    file = models.TextField(_("file"))
    ledger_seq = models.BigIntegerField(_("ledger entry"))
    issued_at = models.DateTimeField(_("issued"))
    expires_at = models.DateTimeField(_("expires"))

    class Meta:
        verbose_name = _("certificate")
        verbose_name_plural = _("certificates")
        ordering = ["-pk"]

    def __str__(self) -> str:
        return _("Certificate %(number)s") % {"number": self.pk}

    @cached_property
    def content(self) -> dict[str, Any]:
        return json.loads(self.file)

    @cached_property
    def revoked_by(self) -> LedgerEntry | None:
        """A later class A failure or rollback revokes it for good, even if the freeze is then lifted."""
        version = self.dossier.agent_version
        canaries = [canary.ref for canary in Canary.objects.filter(candidate=version)]
        rollbacks = LedgerEntry.objects.filter(subject__in=canaries, action="canary.rolled_back")
        return (freezes_of(version) | rollbacks).filter(seq__gt=self.ledger_seq).last()

    @property
    def state(self) -> State:
        if self.revoked_by:
            return self.State.REVOKED
        return self.State.VALID if timezone.now() < self.expires_at else self.State.EXPIRED


def freezes_of(version: AgentVersion) -> models.QuerySet[LedgerEntry]:
    return LedgerEntry.objects.filter(subject=version.ref, action="agent_version.frozen")
