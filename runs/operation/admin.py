from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from agents.models import AgentVersion
from audit.api import actor
from audit.display import say
from audit.pages import OperationForm, ReasonForm, RecordAdmin, operation
from cases.models import TestCase
from runs.analysis.watching import SIGNALS, Chart
from runs.operation import canaries, observations
from runs.releases.models import Canary, Exchange
from runs.reports.charts import Plot, Series, plot


class CanaryForm(ReasonForm):
    stable = forms.ModelChoiceField(AgentVersion.objects.select_related("agent"), label=_("Stable version"))
    candidate = forms.ModelChoiceField(AgentVersion.objects.select_related("agent"), label=_("Candidate"))
    share = forms.FloatField(
        label=_("Share of users (%)"), initial=100 * canaries.DEFAULT_SHARE, min_value=0.01, max_value=100
    )

    def clean_share(self) -> float:
        return self.cleaned_data["share"] / 100


def _is_running(canary: Canary) -> bool:
    return canary.status == Canary.Status.RUNNING


@admin.register(Canary)
class CanaryAdmin(RecordAdmin):
    detail_template = "releases/canary.html"
    list_display = ["__str__", "status", "percentage", "started_at", "ended_at"]
    list_filter = ["status", "agent"]
    list_select_related = ["stable__agent", "candidate"]

    @admin.display(description=_("share of users"), ordering="share")
    def percentage(self, canary: Canary) -> str:
        return canary.percentage

    def detail_context(self, request: HttpRequest, canary: Canary) -> dict[str, Any]:
        charts = [chart for chart in canary.tally.watch.charts() if chart.overall.of]
        return {
            "canary": canary,
            "facts": canary.describe(),
            "verdict": canaries.verdict(canary),
            "explanation": canaries.explanation(canary),
            "charts": [(SIGNALS[chart.signal], chart) for chart in charts],
            "plots": list(filter(None, map(_control_chart, charts))),
        }

    @operation(_("Start a canary"), permission="releases.add_canary", form=CanaryForm, on_record=False)
    def add(self, request: HttpRequest, record: None, data: dict[str, Any]) -> Canary:
        return canaries.start_canary(**data, actor=actor(request))

    @operation(_("Promote"), permission="releases.change_canary", when=_is_running)
    def promote(self, request: HttpRequest, canary: Canary, data: dict[str, Any]) -> Canary:
        return canaries.promote(canary.pk, **data, actor=actor(request))

    @operation(
        _("Roll back"),
        permission="releases.change_canary",
        when=lambda each: each.status != each.Status.ROLLED_BACK,
    )
    def rollback(self, request: HttpRequest, canary: Canary, data: dict[str, Any]) -> Canary:
        return canaries.stop(canary.pk, **data, actor=actor(request))


def _control_chart(chart: Chart) -> Plot | None:
    seen, points = chart.overall.of - sum(point.of for point in chart.points), []
    for point in chart.points:
        if point.of:
            points.append((seen := seen + point.of, point))
    lines = [
        Series(str(_("Candidate")), "plain", [(x, 100 * point.rate) for x, point in points]),
        Series(str(_("Stable version")), "faint", [(x, 100 * chart.stable.rate) for x, point in points]),
        Series(
            str(_("Upper 3σ limit")), "fail", [(x, 100 * chart.limits(point.of)[1]) for x, point in points]
        ),
    ]
    return plot(
        say(SIGNALS[chart.signal]), lines, x_label=lambda x: f"{x:,.0f}", y_label=lambda y: f"{y:.3g}%"
    )


@admin.register(Exchange)
class ExchangeAdmin(RecordAdmin):
    detail_template = "releases/exchange.html"
    list_display = ["__str__", "agent_version", "question", "at", "case"]
    list_filter = ["agent_version__agent"]
    list_select_related = ["agent_version__agent", "case"]

    @admin.display(description=_("question"))
    def question(self, exchange: Exchange) -> str:
        return Truncator(exchange.input_text[:200]).chars(80)

    def detail_context(self, request: HttpRequest, exchange: Exchange) -> dict[str, Any]:
        return {"facts": exchange.describe(), "may_draft": request.user.has_perm("cases.add_testcase")}

    @operation(_("Make a draft case"), permission="cases.add_testcase", form=OperationForm, button=False)
    def draft(self, request: HttpRequest, exchange: Exchange, data: dict[str, Any]) -> TestCase:
        return observations.draft_case(exchange.pk, actor=actor(request))
