"""The judge's page: whether it may decide, and the record by which it earned that."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from audit.api import actor
from audit.messages import Refusal
from audit.pages import OperationForm, RecordAdmin, SigningForm, operation
from runs.models import Judge, JudgeJob
from runs.reports.qualification import record_table
from runs.triage.judge import jobs, qualification, setup

CHANGE = "runs.change_judge"
MAX_LISTED = 20


@admin.register(Judge)
class JudgeAdmin(RecordAdmin):
    detail_template = "runs/judge.html"

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """The one that is set up, and those before it."""
        if not self.has_view_permission(request):
            raise PermissionDenied
        context: dict[str, Any] = {
            "job": JudgeJob.objects.first(),
            "judges": Judge.objects.all()[:MAX_LISTED],
        }
        try:
            current = setup.load()
        except Refusal as refusal:
            context["problem"] = refusal.message
        else:
            context |= {
                "model": current.model,
                "problem": setup.last_problem(),
                "buttons": self.buttons(request, None),
            }
            if judge := current.known():
                context |= self.detail_context(request, judge)
                context["buttons"] += self.buttons(request, judge)
        return self.render(request, self.detail_template, None, title=_("The judge"), **context)

    def detail_context(self, request: HttpRequest, judge: Judge) -> dict[str, Any]:
        report = qualification.record_of(judge)
        return {
            "judge": judge,
            "model": judge.model,
            "report": report,
            "table": report and record_table(report),
        }

    @operation(
        _("Qualify the judge"),
        permission=CHANGE,
        form=OperationForm,
        on_record=False,
        explanation=_(
            "It is asked about 840 reference answers, and about those that people here have ruled on. "
            "If it qualifies, it goes on to decide the open reviews."
        ),
    )
    def qualify(self, request: HttpRequest, record: None, data: dict[str, Any]) -> HttpResponse:
        jobs.request(jobs.Kind.QUALIFY, actor=actor(request))
        return redirect(self.url("changelist"))

    @operation(
        _("Let it decide critical cases"),
        permission=CHANGE,
        form=SigningForm,
        when=lambda judge: judge.qualified and not judge.decides_critical,
        explanation=_("Its passes of critical cases will then count without a person's confirmation."),
    )
    def allow_critical(self, request: HttpRequest, judge: Judge, data: dict[str, Any]) -> None:
        qualification.allow_critical(judge.pk, **data, actor=actor(request))
        if setup.is_configured():
            jobs.request(jobs.Kind.READ_QUEUE, actor=actor(request))

    @operation(
        _("Keep it from critical cases"),
        permission=CHANGE,
        when=lambda judge: judge.decides_critical,
        explanation=_("Its passes of critical cases return to review."),
    )
    def forbid_critical(self, request: HttpRequest, judge: Judge, data: dict[str, Any]) -> None:
        qualification.forbid_critical(judge.pk, **data, actor=actor(request))
