from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import FileResponse, HttpRequest
from django.utils.translation import gettext_lazy as _

from audit.api import actor
from audit.pages import OperationForm, RecordAdmin, operation
from cases.models import PRIORITIES
from runs import services
from runs.admin.comparing import ComparesRuns
from runs.admin.starting import START, StartsRuns, launch
from runs.models import CLASSES, VERDICTS, Run
from runs.reports import exports
from runs.reports.overview import overview
from runs.reports.worst_first import Place, worst_first
from runs.templatetags.verdicts import gate_badge, valued

Status = Run.Status


class ResultFilters(forms.Form):
    show = forms.ChoiceField(
        label=_("Verdict"), required=False, choices={"": _("All"), **VERDICTS, **CLASSES}
    )
    priority = forms.ChoiceField(label=_("Priority"), required=False, choices={"": _("All"), **PRIORITIES})
    scenario = forms.CharField(label=_("Scenario"), required=False, max_length=200)
    key = forms.CharField(label=_("Case"), required=False, max_length=200)
    after = forms.RegexField(r"^[0-5]\.[0-9]{1,9}$", required=False, widget=forms.HiddenInput)

    def options(self) -> dict[str, Any]:
        """For `worst_first`. A field that is wrong shows its error, and filters nothing."""
        self.is_valid()
        given = {name: value for name, value in self.cleaned_data.items() if value}
        lookups = {"priority": "exact", "scenario": "icontains", "key": "icontains"}
        options = {f"{name}__{how}": given[name] for name, how in lookups.items() if name in given}
        if show := given.get("show"):
            options["kinds"] = list(CLASSES) if show == "fail" else [show]
        if after := given.get("after"):
            options["after"] = Place(*map(int, after.split(".")))
        return options


class ExportForm(OperationForm):
    format = forms.ChoiceField(
        label=_("Format"),
        choices={"xlsx": _("Excel workbook"), "html": _("Report, as one HTML file")},
        initial="xlsx",
        widget=forms.RadioSelect,
    )


@admin.register(Run)
class RunAdmin(StartsRuns, ComparesRuns, RecordAdmin):
    detail_template = "runs/run.html"
    list_display = ["name", "agent_version", "decision", "pass_rate", "total_cases", "created_at"]
    list_filter = ["status", "agent_version__agent", "suite"]
    link_filters = ("agent_version",)
    search_fields = ["run_name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        return Run.objects.with_decisions().select_related("agent_version__agent")

    @admin.display(description=_("run"), ordering="pk")
    def name(self, run: Run) -> str:
        return str(run)

    @admin.display(description=_("decision"))
    def decision(self, run: Run) -> str:
        return gate_badge(run)

    @admin.display(description=_("Pass rate"))
    def pass_rate(self, run: Run) -> str | None:
        return valued("pass_rate", run.assessment.decision.metrics["pass_rate"]) if run.assessment else None

    def detail_context(self, request: HttpRequest, run: Run) -> dict[str, Any]:
        filters = ResultFilters(request.GET)
        page = worst_first(run, **filters.options())
        return {**overview(run), "filters": filters, "page": page, "next": str(page.next)}

    @operation(_("Export"), permission="runs.view_run", form=ExportForm, when=lambda run: run.is_over)
    def export(self, request: HttpRequest, run: Run, data: dict[str, Any]) -> FileResponse:
        return exports.download(run, data["format"], actor=actor(request))

    @operation(
        _("Start"),
        permission="runs.change_run",
        form=OperationForm,
        when=lambda run: run.status == Status.PENDING or (run.status == Status.FAILED and not run.is_load),
    )
    def execute(self, request: HttpRequest, run: Run, data: dict[str, Any]) -> Run:
        return launch(request, run)

    @operation(_("Cancel the run"), permission="runs.change_run", when=lambda run: not run.is_over)
    def cancel(self, request: HttpRequest, run: Run, data: dict[str, Any]) -> Run:
        return services.cancel_run(run.pk, **data, actor=actor(request))

    @operation(
        _("Grade again"),
        permission=START,
        when=lambda run: run.status == Status.COMPLETED and not run.is_load,
        explanation=_(
            "Makes a new run from these answers, by today's grader and cases. The agent is not asked."
        ),
    )
    def regrade(self, request: HttpRequest, run: Run, data: dict[str, Any]) -> Run:
        return launch(request, services.regrade_run(run, **data, actor=actor(request)))
