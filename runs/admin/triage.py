"""The triage page: one answer at a time, and one key to decide it."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from audit.api import actor
from audit.display import say
from audit.messages import Refusal
from audit.pages import AuditedAdmin, OperationForm, operation, page
from cases.scoring import Verdict
from cases.scoring.judging import PointRead
from cases.scoring.prose.points import MAX_POINTS
from runs import failures, rulings, wordings
from runs.admin.forms import MaySignForm
from runs.models import CLASSES, Result, Run, Suggestion
from runs.reports.dialog import exchanges
from runs.reports.opinion import point_rows, suggestion_for
from runs.templatetags.verdicts import verdict_badge
from runs.triage import queue
from runs.triage.judge import jobs, setup

RULE = "runs.add_ruling"
SKIPPED = "triage_skipped"  # In the session.


class ScopeForm(forms.Form):
    run = forms.ModelChoiceField(Run.objects.all(), required=False)


class DecisionForm(MaySignForm):
    result = forms.ModelChoiceField(Result.objects.select_related("revision"), widget=forms.HiddenInput)
    choice = forms.ChoiceField(choices=[(name, name) for name in ("pass", "wording", *CLASSES, "skip")])
    suggestion = forms.ModelChoiceField(Suggestion.objects.all(), required=False, widget=forms.HiddenInput)
    wrong_points = forms.TypedMultipleChoiceField(
        choices=[(n, n) for n in range(MAX_POINTS)], coerce=int, required=False
    )

    def clean(self) -> dict[str, Any]:
        """A pass upholds each point in the words that were shown for it. A fail is of the ticked ones."""
        data = self.cleaned_data
        said, wrong = data.pop("suggestion", None), data.pop("wrong_points", ())
        is_shown = said and "result" in data and said.answer_key == data["result"].answer_key
        rows = [
            pair
            for pair in enumerate(point_rows(data["result"], said) if is_shown else ())
            if pair[1].can_be_ruled
        ]
        if data.get("choice") == "pass":
            return data | {"points": {row.read: True for _, row in rows}}
        return data | {"points": {row.read: False for number, row in rows if number in wrong}}


class Triages(AuditedAdmin):
    @page(_("Triage"), permission=RULE, on_record=False)
    def triage(self, request: HttpRequest, record: None) -> HttpResponse:
        if request.method != "POST":
            return self._show(request)
        if "again" in request.POST:
            request.session.pop(SKIPPED, None)
            return redirect(request.get_full_path())
        form = DecisionForm(request.POST, record=None, user=actor(request))
        if form.is_valid():
            try:
                _decide(request, **form.cleaned_data)
                return redirect(request.get_full_path())
            except Refusal as refusal:
                if refusal.code == "ruling.crossed":
                    messages.warning(
                        request, _("Another reviewer decided that one first. Their ruling stands.")
                    )
                    return redirect(request.get_full_path())
                form.add_error(None, say(refusal.message))
        return self._show(request, form)

    @operation(_("Ask the judge"), permission=RULE, form=OperationForm, on_record=False, button=False)
    def ask_judge(self, request: HttpRequest, record: None, data: dict[str, Any]) -> HttpResponse:
        jobs.request(jobs.Kind.READ_QUEUE, actor=actor(request))
        messages.info(request, _("The judge is reading the open reviews. Its suggestions appear as it goes."))
        return redirect(self.url("triage"))

    def _show(self, request: HttpRequest, refused: DecisionForm | None = None) -> HttpResponse:
        scope, skipped = ScopeForm(request.GET), request.session.get(SKIPPED, [])
        run = scope.cleaned_data["run"] if scope.is_valid() else None
        waiting = queue.waiting(run and run.pk)
        result = refused.cleaned_data.get("result") if refused else None
        if result is None and (item := queue.claim_next(waiting, actor(request), set(skipped))):
            result, refused = Result.objects.select_related("revision").get(pk=item.result_id), None
        context = {"queue": waiting, "run": run, "skipped": skipped, "judge": setup.is_configured()}
        if setup.is_configured():
            context["judge_problem"] = setup.last_problem()
        if result:
            said = suggestion_for(result)
            said = None if said and said.sampled else said  # The check of a judge is made blind.
            initial = {"result": result.pk, "suggestion": said and said.pk, "reason": rulings.TRIAGE_REASON}
            context |= {
                "result": result,
                "form": refused or DecisionForm(record=None, user=actor(request), initial=initial),
                "exchanges": exchanges(result),
                "flags": failures.open_flags([result.pk]),
                "reach": list(rulings.reach([result.pk])),
                "suggestion": said,
                "points": point_rows(result, said),
                "ruling": rulings.standing_ruling(result),
                "acceptable": not wordings.wording_problem(result, wordings.current_case(result)),
            }
        return self.render(request, "runs/triage.html", None, title=_("Triage"), **context)


def _decide(
    request: HttpRequest, result: Result, choice: str, points: dict[PointRead, bool], **signed: Any
) -> None:
    if choice == "skip":
        request.session[SKIPPED] = [*request.session.get(SKIPPED, []), result.pk][-queue.WINDOW :]
        return
    verdict, failure_class = (Verdict.FAIL, choice) if choice in CLASSES else (Verdict.PASS, "")
    if choice == "wording":
        rulings.accept_wording(result.pk, **signed, actor=actor(request))
    else:
        rulings.rule(
            result.pk,
            verdict=verdict,
            failure_class=failure_class,
            points=points,
            **signed,
            actor=actor(request),
        )
    link = format_html('<a href="{}">{}</a>', result.get_absolute_url(), result)
    messages.success(request, format_html("{} {}", verdict_badge(verdict, failure_class), link))
