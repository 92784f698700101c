import json
from functools import cached_property

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from agents.connectors import Connector, build_connector
from audit.records import Evidence, Record


class Agent(Record):
    name = models.CharField(_("name"), max_length=100)
    description = models.TextField(_("description"), blank=True)

    class Meta:
        verbose_name = _("agent")
        verbose_name_plural = _("agents")
        constraints = [models.UniqueConstraint(fields=["name", "project"], name="one_agent_per_name")]
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class Configuration(Evidence):
    """All that defines a version: connector, model, prompt and parameters. It never holds a key."""

    fingerprint = models.CharField(_("fingerprint"), max_length=64)
    kind = models.CharField(_("connector"), max_length=20)
    spec = models.TextField(_("content"))

    class Meta:
        verbose_name = _("agent configuration")
        verbose_name_plural = _("agent configurations")
        constraints = [
            models.UniqueConstraint(
                fields=["fingerprint", "project"], name="one_configuration_per_fingerprint"
            )
        ]

    def __str__(self) -> str:
        return self.fingerprint[:12]

    @cached_property
    def connector(self) -> Connector:
        return build_connector(json.loads(self.spec))


class Status(models.TextChoices):
    CANDIDATE = "candidate", _("Candidate")
    FROZEN = "frozen", _("Frozen")
    RECOMMENDED = "recommended", _("Recommended")
    RETIRED = "retired", _("Retired")


BARRED = (Status.FROZEN, Status.RETIRED)  # Such a version may serve nobody.
RECORDED = "recorded"  # The kind of configuration that holds answers, and reaches no agent.


class AgentVersion(Record):
    """Only its status ever changes."""

    agent = models.ForeignKey(Agent, models.PROTECT, "versions", verbose_name=_("agent"))
    version = models.CharField(_("version"), max_length=100)
    configuration = models.ForeignKey(Configuration, models.PROTECT, "+", verbose_name=_("fingerprint"))
    status = models.CharField(_("status"), max_length=20, choices=Status, default=Status.CANDIDATE)
    parent = models.ForeignKey(
        "self", models.PROTECT, "children", null=True, blank=True, verbose_name=_("derived from")
    )
    registered_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, "+", verbose_name=_("registered by")
    )
    registered_at = models.DateTimeField(_("registered"), default=timezone.now)

    class Meta:
        verbose_name = _("agent version")
        verbose_name_plural = _("agent versions")
        ordering = ["-pk"]
        constraints = [models.UniqueConstraint(fields=["agent", "version"], name="one_version_per_name")]

    def __str__(self) -> str:
        return f"{self.agent.name}@{self.version}"

    @property
    def is_recorded(self) -> bool:
        return self.configuration.kind == RECORDED
