"""The live view: ask the built-in agent, and watch it work."""

import json
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from kombu.exceptions import OperationalError

from audit.api import actor
from audit.messages import load_messages
from audit.pages import AuditedAdmin, page
from cases.models import GraphRevision
from runs.gateway import live
from runs.gateway import tool_set_admin as tool_set_admin  # Registers its pages.
from runs.gateway.analysis import MAX_QUESTION_CHARS
from runs.gateway.models import Analysis
from runs.gateway.tasks import execute_analysis

FAULTS = {
    "": _("No fault"),
    "get_equipment_log:timeout": _("The equipment log times out"),
    "get_equipment_log:timeout:1": _("The equipment log times out once"),
    "*:timeout:30%": _("Three calls in ten time out"),
    "get_equipment_log:drift": _("A sensor drifts"),
    "get_equipment_log:offline": _("The equipment is offline"),
    "get_equipment_log:malformed": _("The equipment log is garbled"),
    "get_recipe:stale": _("The recipe is stale"),
    "*:db_down": _("The database is down"),
    "*:partition": _("The network is cut"),
}
SAMPLES = [
    (_("The CD of lot W12345 is out of spec. Analyse the cause."), ""),
    (_("The CD of lot W12346 is too small. Analyse the cause."), "get_equipment_log:timeout"),
    (_("The film thickness of lot W12347 is off. Analyse the cause."), ""),
    (_("Is anything wrong with lot W12348?"), ""),
    (_("The CD of lots W12350 and W12351 is high. Analyse the cause."), ""),
]


class QuestionForm(forms.Form):
    question = forms.CharField(label=_("Question"), max_length=MAX_QUESTION_CHARS)
    fault = forms.ChoiceField(label=_("Fault to inject"), choices=FAULTS, required=False)


@admin.register(Analysis)
class LiveAdmin(AuditedAdmin):
    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("runs.add_run")

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        return Analysis.objects.filter(created_by=actor(request))

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        form = QuestionForm(request.POST if request.method == "POST" else None)
        if form.is_valid():
            analysis = live.submit(**form.cleaned_data, actor=actor(request))
            try:
                execute_analysis.apply_async([analysis.pk], retry=False)
            except OperationalError:
                form.add_error(
                    None, _("The broker cannot be reached. Check CELERY_BROKER_URL, and ask again.")
                )
            else:
                return redirect("admin:gateway_analysis_change", analysis.pk)
        return self._show(request, form)

    @page("", button=False)
    def change(self, request: HttpRequest, analysis: Any) -> HttpResponse:
        return self._show(
            request,
            QuestionForm(initial={"question": analysis.question, "fault": analysis.fault}),
            analysis=analysis,
            process=json.loads(analysis.process_json),
            problems=load_messages(analysis.problems),
            lost=live.is_lost(analysis),
        )

    def _show(self, request: HttpRequest, form: QuestionForm, **context: Any) -> HttpResponse:
        return self.render(
            request,
            "gateway/live.html",
            None,
            title=capfirst(self.opts.verbose_name),
            form=form,
            samples=[(question, fault, FAULTS[fault]) for question, fault in SAMPLES],
            own_graph=GraphRevision.objects.exists(),
            **context,
        )
