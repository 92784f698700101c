from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from kombu.exceptions import OperationalError

from agents.models import AgentVersion, Status
from audit.api import actor
from audit.pages import OperationForm, ReasonForm, operation
from cases.admin.drafts import DraftingAdmin
from cases.admin.fields import WORDS, NotatedField
from cases.authoring.drafts import MAX_DRAFTS
from cases.models import Drafting
from fabeval import drafting
from fabeval.tasks import ask_for_drafts
from runs.releases.admin.stages import ReleasedVersionAdmin
from runs.tuning.admin import TunesPrompts

ASK = "cases.add_drafting"

admin.site.unregister(AgentVersion)


@admin.register(AgentVersion)
class TunedVersionAdmin(TunesPrompts, ReleasedVersionAdmin):
    pass


class DraftForm(ReasonForm):
    version = forms.ModelChoiceField(
        AgentVersion.objects.filter(configuration__kind=drafting.CONNECTOR).exclude(status=Status.RETIRED),
        label=_("Model"),
        help_text=_(
            "An OpenAI-compatible agent version. It is sent the graph, without confidential parameters."
        ),
    )
    what = forms.ChoiceField(label=_("Kind"), choices=Drafting.What.choices)
    count = forms.IntegerField(label=_("How many"), min_value=1, max_value=MAX_DRAFTS, initial=10)
    suite_name = forms.CharField(
        label=_("Suite"), required=False, help_text=_("For cases. A new name makes a new suite.")
    )
    about = NotatedField(
        _("About"),
        [],
        WORDS,
        _("Such as recipe:POLY-ME-12, tool:ETCH-01, or document:SOP-0142. Empty: the whole graph."),
    )


@admin.register(Drafting)
class AskingDraftingAdmin(DraftingAdmin):
    @operation(_("Ask for drafts"), permission=ASK, form=DraftForm, on_record=False)
    def add(self, request: HttpRequest, record: None, data: dict[str, Any]) -> Drafting:
        return self.again(request, drafting.request_drafts(**data, actor=actor(request)), data)

    @operation(_("Ask again"), permission=ASK, form=OperationForm, when=lambda record: record.is_open)
    def again(self, request: HttpRequest, record: Drafting, data: dict[str, Any]) -> Drafting:
        try:
            ask_for_drafts.apply_async([record.pk], retry=False)
        except OperationalError:
            messages.error(request, _("The broker cannot be reached. Ask again when it is back."))
        else:
            messages.success(request, _("The model is being asked. Reload this page in a minute."))
        return record
