from typing import Any

from django import forms
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from audit.api import actor
from audit.messages import load_messages
from audit.pages import ReasonForm, RecordAdmin, operation
from cases.admin.entities import lay_out
from cases.drafting import approve_drafts
from cases.models import Drafting, TestCase


class ApprovalForm(ReasonForm):
    chosen = forms.MultipleChoiceField(
        label=_("Drafts that are right"), required=False, widget=forms.CheckboxSelectMultiple
    )

    def prepare(self) -> None:
        waiting = [case.revision.case for case in self.record.cases.filter(status=TestCase.Status.DRAFT)]
        choices: dict[str, Any] = {
            case.key: render_to_string("cases/draft_choice.html", {"case": case}) for case in waiting
        }
        choices |= {lot.id: f"{lot.id} · {lot.recipe} · {lot.chamber}" for lot in self.record.lots}
        self.fields["chosen"].choices = choices  # type: ignore[attr-defined]


class DraftingAdmin(RecordAdmin):
    """Registered by `fabeval.admin`, which adds the way to ask an agent version."""

    detail_template = "cases/drafting.html"
    list_display = ["__str__", "what", "author", "suite", "requested_by", "status"]
    list_filter = ["status"]
    list_select_related = ["suite", "requested_by"]

    def detail_context(self, request: HttpRequest, drafting: Drafting) -> dict[str, Any]:
        return {
            "facts": drafting.describe(),
            "problems": load_messages(drafting.problems),
            "lots": [(lot.id, *lay_out(lot.dump())) for lot in drafting.lots],
        }

    @operation(
        _("Approve"),
        permission="cases.change_drafting",
        form=ApprovalForm,
        template="cases/approval.html",
        when=lambda drafting: drafting.status == Drafting.Status.DRAFTED,
        explanation=_("Only their form was checked, not their truth. Drafts left unticked are turned down."),
    )
    def approve(self, request: HttpRequest, drafting: Drafting, data: dict[str, Any]) -> None:
        approve_drafts(drafting.pk, **data, actor=actor(request))
