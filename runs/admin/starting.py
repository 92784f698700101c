"""The ways to start a run in the site: from the list of runs, or from ticked cases."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from agents.connectors import build_connector
from agents.models import AgentVersion, Status
from agents.versions import register_version
from audit.api import actor
from audit.display import say
from audit.pages import AuditedAdmin, OperationForm, SelectionForm, operation
from cases.admin.testcases import TestCaseAdmin
from cases.admin.uploads import Upload
from cases.authoring.files import read_answers
from cases.importing import answers_for
from cases.models import Suite, TestCase
from runs import services, tasks
from runs.admin.comparing import beside_each_other
from runs.models import Run

START = "runs.add_run"
MAX_TYPED = 200


def run_option(name: str, **options: Any) -> Any:
    return Run._meta.get_field(name).formfield(**options)  # type: ignore[union-attr]


def _suite() -> forms.ModelChoiceField:
    return forms.ModelChoiceField(Suite.objects.filter(retired=False), label=_("Suite"))


class RunForm(OperationForm):
    version = forms.ModelChoiceField(
        AgentVersion.objects.exclude(status=Status.RETIRED).select_related("agent"), label=_("Agent version")
    )
    run_name = run_option("run_name", required=False)
    concurrency = run_option("concurrency")
    timeout_s = run_option("timeout_s")


class SuiteRunForm(RunForm):
    version = forms.ModelMultipleChoiceField(
        AgentVersion.objects.exclude(status=Status.RETIRED).select_related("agent").order_by("-pk"),
        label=_("Agent versions"),
        help_text=_("Tick several to see them side by side."),
        widget=forms.CheckboxSelectMultiple({"class": "ticks"}),
    )
    suite = _suite()
    repeats = run_option("repeats")
    field_order = ["version", "suite"]


class TickedRunForm(SelectionForm, RunForm):
    repeats = run_option("repeats")


class LoadForm(RunForm):
    suite = _suite()
    concurrency = run_option("concurrency", initial=100)
    duration_s = run_option("duration_s", required=True, initial=60)
    rate = run_option("rate", help_text=_("Leave it empty to keep that many requests going at once."))
    outage = run_option("outage", help_text=_("Of the simulated fab's tools, such as *:db_down@10-20"))
    memory_source = run_option("memory_source", help_text=_("The URL of the agent's Prometheus metrics."))
    field_order = ["version", "suite"]


class AnswersForm(OperationForm):
    label = forms.CharField(label=_("Agent version"), help_text=_("A new NAME@VERSION, such as helper@1.0"))


class AnswerFileForm(AnswersForm):
    suite = _suite()
    file = forms.FileField(label=_("File"), help_text=_("Rows with key and actual_output."))


class TypedAnswersForm(SelectionForm, AnswersForm):
    def prepare(self) -> None:
        cases = TestCase.objects.filter(pk__in=self.selected[:MAX_TYPED]).select_related("revision")
        self.keys = {f"answer_{case.pk}": case.key for case in cases}
        for case in cases:
            self.fields[f"answer_{case.pk}"] = forms.CharField(
                label=f"{case.key}: {case.revision.case.input_text}",
                required=False,
                widget=forms.Textarea({"rows": 2}),
            )

    def clean(self) -> dict[str, Any]:
        if len(self.selected) > MAX_TYPED:
            raise forms.ValidationError(_("Tick at most 200 cases, or upload the answers as a file."))
        data = self.cleaned_data
        return {**data, "answers": {key: data.get(field, "") for field, key in self.keys.items()}}


def launch(request: HttpRequest, run: Run) -> Run:
    run = services.start_run(run.pk, actor=actor(request))
    tasks.announce(run)
    return run


def _start(request: HttpRequest, cases: QuerySet[TestCase], data: dict[str, Any]) -> Run:
    return launch(request, services.create_run(cases=cases, **data, actor=actor(request)))


def _grade(request: HttpRequest, cases: QuerySet[TestCase], label: str, answers: Any) -> Run:
    connector = build_connector({"connector": "recorded", "answers": answers})
    version = register_version(label, connector, actor=actor(request), reason="Answers entered in the site")
    return _start(request, cases, {"version": version})


class StartsRuns(AuditedAdmin):
    @operation(_("Start a run"), permission=START, form=SuiteRunForm, on_record=False)
    def add(self, request: HttpRequest, record: None, data: dict[str, Any]) -> Run | HttpResponse:
        cases, versions = data.pop("suite").cases.all(), data.pop("version").order_by("pk")
        runs = [services.create_run(each, cases, **data, actor=actor(request)) for each in versions]
        started = [launch(request, run) for run in runs]
        return beside_each_other(started) if len(started) > 1 else started[0]

    @operation(_("Start a load test"), permission=START, form=LoadForm, on_record=False)
    def load(self, request: HttpRequest, record: None, data: dict[str, Any]) -> Run:
        return _start(request, data.pop("suite").cases.all(), data)

    @operation(_("Grade recorded answers"), permission=START, form=AnswerFileForm, on_record=False)
    def answers(self, request: HttpRequest, record: None, data: dict[str, Any]) -> Run:
        upload = Upload.of(data["file"])
        answers, remarks = answers_for(data["suite"].cases.all(), read_answers(upload.data, upload.name))
        for remark in remarks:
            messages.warning(request, say(remark))
        return _grade(request, data["suite"].cases.all(), data["label"], answers)


admin.site.unregister(TestCase)


@admin.register(TestCase)
class RunnableCaseAdmin(TestCaseAdmin):
    actions = ["run_ticked", "answer_ticked", *TestCaseAdmin.actions]

    def has_run_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(START)

    @admin.action(description=_("Start a run with the ticked cases"), permissions=["run"])
    def run_ticked(self, request: HttpRequest, cases: QuerySet) -> HttpResponse:
        return self.ask_about(request, "run", cases)

    @admin.action(description=_("Type in answers to the ticked cases"), permissions=["run"])
    def answer_ticked(self, request: HttpRequest, cases: QuerySet) -> HttpResponse:
        return self.ask_about(request, "answer", cases)

    @operation(_("Start a run"), permission=START, form=TickedRunForm, on_record=False, button=False)
    def run(self, request: HttpRequest, record: None, data: dict[str, Any]) -> Run:
        return _start(request, TestCase.objects.filter(pk__in=data.pop("ids")), data)

    @operation(
        _("Grade recorded answers"), permission=START, form=TypedAnswersForm, on_record=False, button=False
    )
    def answer(self, request: HttpRequest, record: None, data: dict[str, Any]) -> Run:
        return _grade(request, TestCase.objects.filter(pk__in=data["ids"]), data["label"], data["answers"])
