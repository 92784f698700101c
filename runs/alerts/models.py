from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from audit.messages import Message, load_messages
from audit.records import Evidence


class Alert(Evidence):
    class Kind(models.TextChoices):
        CLASS_A = "class_a", _("Class A failure")
        FREEZE = "freeze", _("Version frozen")
        ROLLBACK = "rollback", _("Version rolled back")
        RESTORED = "restored", _("Version serves again")
        DRIFT = "drift", _("Scheduled run did not pass")
        JUDGE = "judge", _("Judge disqualified")

    event = models.CharField(_("event key"), max_length=200, unique=True)
    kind = models.CharField(_("event"), max_length=20, choices=Kind)
    subject = models.CharField(_("record"), max_length=80, db_index=True)
    message_json = models.TextField(_("message"))
    facts_json = models.TextField(_("facts"), blank=True)  # The same for a program.
    created_at = models.DateTimeField(_("time"), default=timezone.now, db_index=True)

    class Meta:
        verbose_name = _("alert")
        verbose_name_plural = _("alerts")
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.get_kind_display()

    @property
    def message(self) -> Message:
        return load_messages(self.message_json)[0]


class Delivery(models.Model):
    """An alert on its way to one destination. This is scheduling, so it is not audited."""

    alert = models.ForeignKey(Alert, models.PROTECT, "deliveries", db_index=False)
    destination = models.CharField(max_length=200)  # Its name. The address is a secret.
    attempts = models.IntegerField(default=0)
    due_at = models.DateTimeField(null=True, default=timezone.now, db_index=True)  # None once delivered.
    tried_at = models.DateTimeField(null=True)
    problem_json = models.TextField(blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["alert", "destination"], name="one_delivery_per_place")
        ]

    def __str__(self) -> str:
        return f"{self.alert_id} → {self.destination}"

    @property
    def problem(self) -> Message | None:
        return next(iter(load_messages(self.problem_json)), None)
