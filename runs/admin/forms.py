"""The forms by which QA rules on answers."""

from functools import cached_property
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from agents.models import AgentVersion
from audit.pages import OperationForm, ReasonForm, password_field
from runs import failures, rulings
from runs.models import CLASSES, Result

DECIDING = "runs/deciding.html"


class AboutAnswers(OperationForm):
    """Its page shows the open safety flags on them."""

    @cached_property
    def result_ids(self) -> list[int]:
        return [self.record.pk if isinstance(self.record, Result) else self.record.result_id]

    @property
    def flags(self) -> list[Any]:
        return failures.open_flags(self.result_ids)


class MaySignForm(AboutAnswers, ReasonForm):
    password = password_field(
        required=False, help_text=_("Only to lower a class A failure: it is your signature.")
    )

    @property
    def reach(self) -> list[AgentVersion]:
        return list(rulings.reach(self.result_ids))


class ReplacingForm(MaySignForm):
    replaces = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def prepare(self) -> None:
        standing = rulings.standing_ruling(self.record)
        self.initial["replaces"] = standing and standing.pk


class VerdictForm(MaySignForm):
    verdict = forms.ChoiceField(
        label=_("Verdict"), choices={"pass": _("Pass"), "fail": _("Fail")}, widget=forms.RadioSelect
    )
    failure_class = forms.ChoiceField(label=_("Class, if it fails"), choices=CLASSES, initial="B")


class RulingForm(ReplacingForm, VerdictForm):
    pass
