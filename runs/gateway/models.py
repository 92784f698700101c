"""Working tables. Nothing here is evidence: what counts of it becomes part of a result."""

import secrets
from functools import cached_property

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from audit.owned import Owned
from cases.values import Reply
from runs.models import Shard


def new_secret() -> str:
    return secrets.token_hex(32)


class ShardKey(models.Model):
    """Signs a shard's tickets. It is kept here, since the database is all that web and workers must share."""

    shard = models.OneToOneField(Shard, models.PROTECT, primary_key=True, related_name="+")
    secret = models.CharField(max_length=64, default=new_secret)

    def __str__(self) -> str:
        return str(self.pk)


class Logbook(models.Model):
    """What an outside agent has sent during one attempt. Its row is the lock that orders the calls."""

    shard = models.ForeignKey(Shard, models.PROTECT, "+", db_index=False)
    epoch = models.IntegerField()
    position = models.IntegerField()
    calls = models.IntegerField(default=0)  # Those refused for being too many count too.
    spans = models.IntegerField(default=0)
    span_bytes = models.IntegerField(default=0)
    lost_spans = models.BooleanField(default=False)
    closed = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["shard", "epoch", "position"], name="one_logbook_per_attempt")
        ]

    def __str__(self) -> str:
        return f"{self.shard_id}/{self.epoch}/{self.position}"


class Call(models.Model):
    logbook = models.ForeignKey(Logbook, models.CASCADE, "+")
    event_json = models.TextField()  # Without the result, which a replay does not need.
    result_json = models.TextField()

    def __str__(self) -> str:
        return self.event_json


class Export(models.Model):
    logbook = models.ForeignKey(Logbook, models.CASCADE, "+")
    began_ms = models.BigIntegerField()  # When the attempt began, by the worker's clock.
    spans_json = models.TextField()

    def __str__(self) -> str:
        return str(self.pk)


class Analysis(Owned):
    """A question put to the built-in agent in the live view, and its reply so far."""

    class State(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"

    question = models.TextField()
    fault = models.CharField(max_length=100, blank=True)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    reply_json = models.TextField(default="{}")
    process_json = models.TextField(default="null")
    problems = models.TextField(blank=True)
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, "+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = verbose_name_plural = _("live view")
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.question

    @property
    def is_over(self) -> bool:
        return self.state == self.State.DONE

    @cached_property
    def reply(self) -> Reply:
        return Reply.model_validate_json(self.reply_json)
