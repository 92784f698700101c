from functools import cached_property
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from agents.models import AgentVersion
from audit.api import actor
from audit.pages import ReasonForm, RecordAdmin, SelectionForm, SigningForm, operation, page
from audit.templatetags.shown import clipped
from cases.scoring import FailureClass, Verdict
from runs import failures, fixes, rulings
from runs.admin.forms import DECIDING, AboutAnswers, VerdictForm
from runs.models import Failure
from runs.reports.dialog import exchanges
from runs.templatetags.verdicts import verdict_badge
from runs.triage import groups

CHANGE = "runs.change_failure"
WAIVER = _("A waived failure still counts in every metric, but no longer blocks a recommendation.")


class OwnerForm(ReasonForm):
    owner = forms.ModelChoiceField(failures.possible_owners(), label=_("Owner"), required=False)

    def prepare(self) -> None:
        self.initial.update(owner=self.record and self.record.owner_id, reason=_("Assigned in triage."))


class TickedOwnerForm(SelectionForm, OwnerForm):
    pass


class WaiverForm(AboutAnswers, SigningForm):
    pass


class AboutTicked(SelectionForm, AboutAnswers):
    @cached_property
    def result_ids(self) -> list[int]:
        ticked = Failure.objects.filter(pk__in=self.selected[: failures.MAX_TOGETHER + 1])
        return list(ticked.values_list("result", flat=True))


class TickedWaiverForm(AboutTicked, SigningForm):
    pass


class TickedRulingForm(AboutTicked, VerdictForm):
    replaces = forms.RegexField(r"^[0-9]{1,18}(,[0-9]{1,18})*$", required=False, widget=forms.HiddenInput)

    def prepare(self) -> None:
        self.initial["replaces"] = ",".join(str(ruling.pk) for ruling in rulings.standing_on(self.result_ids))

    def clean_ids(self) -> list[int]:
        return self.result_ids

    def clean_replaces(self) -> list[int]:
        return [int(pk) for pk in self.cleaned_data["replaces"].split(",") if pk]


class BlockingFilter(admin.SimpleListFilter):
    """Shown only once a link has named a version."""

    title = _("blocked version")
    parameter_name = "blocking"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        try:
            self.version = AgentVersion.objects.get(pk=pk) if (pk := self.value()) else None
        except (ValueError, AgentVersion.DoesNotExist) as error:
            raise IncorrectLookupParameters from error
        return [(str(self.version.pk), str(self.version))] if self.version else []

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        return queryset.filter(pk__in=fixes.blocking(self.version)) if self.version else queryset


class OwnerFilter(admin.RelatedFieldListFilter):
    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> list[tuple[Any, Any]]:
        return list(failures.possible_owners().values_list("pk", "username"))


def _is_open(failure: Failure) -> bool:
    return failure.state == Failure.State.OPEN


@admin.register(Failure)
class FailureAdmin(RecordAdmin):
    detail_template = "runs/failure.html"
    list_display = ["id", "kind", "agent_version", "result", "answer", "state", "owner"]
    list_filter = [BlockingFilter, "state", "failure_class", "agent_version__agent", ("owner", OwnerFilter)]
    list_display_links = ["id", "kind"]
    link_filters = ("agent_version",)
    list_select_related = ["agent_version__agent", "result__revision", "owner"]
    actions = ["assign_ticked", "rule_ticked", "waive_ticked"]

    @admin.display(description=_("class"), ordering="failure_class")
    def kind(self, failure: Failure) -> str:
        return verdict_badge(Verdict.FAIL, failure.failure_class)

    @admin.display(description=_("answer"))
    def answer(self, failure: Failure) -> str:
        return clipped(failure.result.reply.text, 60)

    def detail_context(self, request: HttpRequest, failure: Failure) -> dict[str, Any]:
        facts = {label: value for label, value in failure.describe().items() if value != failure.answer_key}
        ruling = rulings.standing_ruling(failure.result)
        return {
            "facts": facts | {_("ruling"): ruling},
            "exchanges": exchanges(failure.result),
            "flags": failures.open_flags([failure.result_id]),
        }

    def buttons(self, request: HttpRequest, record: Any) -> list[tuple[Any, str]]:
        may_rule = record and request.user.has_perm("runs.add_ruling")
        rule = [(_("Rule"), reverse("admin:runs_result_rule", args=[record.result_id]))] if may_rule else []
        return rule + super().buttons(request, record)

    @page(_("Similar failures"), on_record=False)
    def similar(self, request: HttpRequest, record: None) -> HttpResponse:
        found = groups.similar_groups(Failure.objects.all())
        context = {"groups": found, "capped": sum(map(len, found)) == groups.MAX_FAILURES}
        return self.render(request, "runs/groups.html", None, title=_("Similar failures"), **context)

    @operation(_("Assign"), permission=CHANGE, form=OwnerForm, when=_is_open)
    def assign(self, request: HttpRequest, failure: Failure, data: dict[str, Any]) -> None:
        failures.assign([failure.pk], **data, actor=actor(request))

    @operation(
        _("Sign a waiver"),
        permission=CHANGE,
        form=WaiverForm,
        template=DECIDING,
        when=lambda failure: failure.state in failures.WAIVABLE and failure.failure_class == FailureClass.B,
        explanation=WAIVER,
    )
    def waive(self, request: HttpRequest, failure: Failure, data: dict[str, Any]) -> None:
        failures.waive([failure.pk], **data, actor=actor(request))

    @operation(
        _("Revoke the waiver"), permission=CHANGE, when=lambda failure: failure.state == Failure.State.WAIVED
    )
    def reopen(self, request: HttpRequest, failure: Failure, data: dict[str, Any]) -> None:
        failures.revoke_waiver(failure.pk, **data, actor=actor(request))

    def has_handle_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(CHANGE)

    @admin.action(description=_("Assign the ticked failures"), permissions=["handle"])
    def assign_ticked(self, request: HttpRequest, ticked: QuerySet) -> HttpResponse:
        return self.ask_about(request, "assign_many", ticked)

    @admin.action(description=_("Rule on the ticked failures"), permissions=["handle"])
    def rule_ticked(self, request: HttpRequest, ticked: QuerySet) -> HttpResponse:
        return self.ask_about(request, "rule_many", ticked)

    @admin.action(description=_("Waive the ticked failures"), permissions=["handle"])
    def waive_ticked(self, request: HttpRequest, ticked: QuerySet) -> HttpResponse:
        return self.ask_about(request, "waive_many", ticked)

    @operation(_("Assign"), permission=CHANGE, form=TickedOwnerForm, on_record=False, button=False)
    def assign_many(self, request: HttpRequest, record: None, data: dict[str, Any]) -> None:
        failures.assign(data.pop("ids"), **data, actor=actor(request))

    @operation(
        _("Rule"),
        permission="runs.add_ruling",
        form=TickedRulingForm,
        template=DECIDING,
        on_record=False,
        button=False,
    )
    def rule_many(self, request: HttpRequest, record: None, data: dict[str, Any]) -> None:
        rulings.rule_together(data.pop("ids"), **data, actor=actor(request))

    @operation(
        _("Sign a waiver"),
        permission=CHANGE,
        form=TickedWaiverForm,
        template=DECIDING,
        on_record=False,
        button=False,
        explanation=WAIVER,
    )
    def waive_many(self, request: HttpRequest, record: None, data: dict[str, Any]) -> None:
        failures.waive(data.pop("ids"), **data, actor=actor(request))
