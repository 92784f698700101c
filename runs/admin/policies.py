"""The gate policy: its revisions, and an editor with one row for each threshold."""

from decimal import Decimal
from itertools import zip_longest
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from audit.api import actor
from audit.display import say
from audit.messages import BadInput
from audit.pages import AuditedAdmin, ReasonForm, operation
from cases.models import PRIORITIES
from runs import policies
from runs.analysis import Basis, Threshold, build_policy
from runs.analysis.definitions import Unit
from runs.analysis.metrics import DEFINITIONS
from runs.analysis.policy import MAX_THRESHOLDS
from runs.models import PolicyRevision
from runs.reports.overview import by_tier

UNITS = {Unit.RATE: "%", Unit.MILLISECONDS: "ms", Unit.SECONDS: "s"}
SCOPE = ("scenario", "priority", "tag")
MAX_REVISIONS = 50


def _metric_choices() -> list[tuple[str, str]]:
    labels = (
        (name, f"{say(each.label)} ({'≤' if each.at_most else '≥'} {UNITS[each.unit]})")
        for name, each in DEFINITIONS.items()
    )
    return [("", ""), *labels]


def _scale(metric: str) -> int:
    """People type a rate in percent."""
    return 100 if DEFINITIONS[metric].unit is Unit.RATE else 1


class ThresholdForm(forms.Form):
    metric = forms.ChoiceField(label=_("Metric"), choices=_metric_choices)
    limit = forms.DecimalField(label=_("Limit"), min_value=0, max_value=10**9)
    tier = forms.TypedChoiceField(label=_("Tier"), choices={1: "1", 2: "2", 3: "3"}, coerce=int, initial=1)
    basis = forms.ChoiceField(
        label=_("Basis"),
        choices={Basis.OBSERVED.value: _("Measured value"), Basis.BOUND.value: _("Confidence bound")},
        initial=Basis.OBSERVED.value,
    )
    scenario = forms.CharField(label=_("Scenario"), required=False, max_length=200)
    priority = forms.ChoiceField(label=_("Priority"), required=False, choices={"": "", **PRIORITIES})
    tag = forms.CharField(label=_("Tag"), required=False, max_length=200)

    @staticmethod
    def row(threshold: Threshold) -> dict[str, Any]:
        limit = (Decimal(repr(threshold.limit)) * _scale(threshold.metric)).normalize()
        return {
            **threshold.dump(),
            **threshold.scope.dump(),
            "basis": threshold.basis.value,
            "limit": f"{limit:f}",
        }

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if {"metric", "limit"} <= data.keys() and _scale(data["metric"]) == 100 and data["limit"] > 100:
            self.add_error("limit", _("A rate is from 0 to 100."))
        return data

    def threshold(self) -> dict[str, Any]:
        data = self.cleaned_data
        return {
            **{name: data[name] for name in ("metric", "tier", "basis")},
            "limit": float(data["limit"] / _scale(data["metric"])),
            "scope": {name: data[name] for name in SCOPE if data[name]},
        }


Thresholds = forms.formset_factory(
    ThresholdForm, extra=3, can_delete=True, max_num=MAX_THRESHOLDS, absolute_max=MAX_THRESHOLDS
)


class PolicyForm(ReasonForm):
    seen = forms.CharField(widget=forms.HiddenInput)
    wrong_passed = forms.DecimalField(
        label=_("Wrong answers that a judge may pass (upper bound, %)"), required=False
    )
    right_failed = forms.DecimalField(label=_("Right answers that a judge may fail (%)"), required=False)

    def prepare(self) -> None:
        policy = policies.policy_in_force()
        self.initial["seen"] = policies.fingerprint(policy)
        self.limits = dict(policy.judge)
        self.initial.update({name: f"{limit * 100:g}" for name, limit in self.limits.items()})
        rows = [ThresholdForm.row(threshold) for threshold in policy.thresholds]
        # Bound, it gets no initial rows: a row that is left as it was must still be read.
        self.rows = Thresholds(self.data) if self.is_bound else Thresholds(initial=rows)

    def clean(self) -> dict[str, Any]:
        if not self.rows.is_valid():
            raise forms.ValidationError(_("Nothing was saved. Correct the marked rows."))
        kept = [row for row in self.rows if row.cleaned_data and row not in self.rows.deleted_forms]
        typed = {name: self.cleaned_data.pop(name, None) for name in self.limits}
        judge = self.limits | {name: float(limit / 100) for name, limit in typed.items() if limit is not None}
        try:
            policy = build_policy({"thresholds": [row.threshold() for row in kept], "judge": judge})
            return {**self.cleaned_data, "policy": policy}
        except BadInput as problem:
            raise forms.ValidationError(say(problem.message)) from problem


@admin.register(PolicyRevision)
class PolicyAdmin(AuditedAdmin):
    detail_template = "runs/policy.html"

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """The policy in force, and what each revision changed."""
        if not self.has_view_permission(request):
            raise PermissionDenied
        found = list(PolicyRevision.objects.select_related("created_by")[: MAX_REVISIONS + 1])
        revisions = [
            (revision, _only_in(earlier, revision), _only_in(revision, earlier))
            for revision, earlier in zip_longest(found[:MAX_REVISIONS], found[1:])
        ]
        policy = policies.policy_in_force()
        context = {"tiers": by_tier(policy.thresholds), "judge_limits": policy.judge, "revisions": revisions}
        return self.render(
            request,
            self.detail_template,
            None,
            title=_("Gate policy"),
            buttons=self.buttons(request, None),
            **context,
        )

    def detail_context(self, request: HttpRequest, revision: PolicyRevision) -> dict[str, Any]:
        facts = {
            _("person"): revision.created_by.username,
            _("time"): revision.created_at,
            _("reason"): revision.reason,
        }
        return {
            "facts": facts,
            "tiers": by_tier(revision.policy.thresholds),
            "judge_limits": revision.policy.judge,
        }

    @operation(
        _("Revise the policy"),
        permission="runs.add_policyrevision",
        form=PolicyForm,
        on_record=False,
        template="runs/policy_editor.html",
    )
    def revise(self, request: HttpRequest, record: None, data: dict[str, Any]) -> None:
        policies.revise_policy(**data, actor=actor(request))


def _only_in(one: PolicyRevision | None, other: PolicyRevision | None) -> list[Threshold]:
    if one is None or other is None:
        return []
    return [threshold for threshold in one.policy.thresholds if threshold not in other.policy.thresholds]
