"""Tuning, from a version's page."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from agents.connectors.remote import Remote
from agents.models import AgentVersion, Status
from audit.api import actor
from audit.display import say
from audit.messages import Refusal
from audit.pages import AuditedAdmin, ReasonForm, operation, page
from cases.models import Suite
from runs.admin.starting import START, run_option
from runs.tuning import loop
from runs.tuning.proposing import choose_proposer
from runs.tuning.record import Tuning, starts_around
from runs.tuning.report import Report
from runs.tuning.tasks import hand_to_workers


class TuneForm(ReasonForm):
    suite = forms.ModelChoiceField(Suite.objects.filter(retired=False), label=_("Suite"))
    proposer = forms.ModelChoiceField(
        AgentVersion.objects.filter(configuration__kind="openai")
        .exclude(status=Status.RETIRED)
        .select_related("agent"),
        label=_("Proposer"),
        required=False,
        empty_label=_("This version's own model"),
        help_text=_("It is sent the prompt, and failed practice cases with their expected answers."),
    )
    rounds = forms.IntegerField(
        label=_("Rounds"), initial=loop.DEFAULT_ROUNDS, min_value=1, max_value=loop.MAX_ROUNDS
    )
    tokens = forms.IntegerField(
        label=_("Tokens"),
        initial=loop.DEFAULT_TOKENS,
        min_value=1,
        max_value=loop.MAX_TOKENS,
        help_text=_("For the agent and the proposer together."),
    )
    repeats = run_option("repeats")
    concurrency = run_option("concurrency")
    timeout_s = run_option("timeout_s")


class TuningForm(ReasonForm):
    number = forms.TypedChoiceField(coerce=int, widget=forms.HiddenInput)

    def prepare(self) -> None:
        numbers = starts_around(self.record).values_list("seq", "seq")
        self.fields["number"].choices = numbers  # type: ignore[attr-defined]


class TunesPrompts(AuditedAdmin):
    @operation(
        _("Tune the prompt"),
        permission=START,
        form=TuneForm,
        when=lambda version: isinstance(version.configuration.connector, Remote),
        explanation=_(
            "A model proposes prompts, and each is run as a new version. A third of the cases is held out "
            "to test the best of them. Nothing is promoted."
        ),
    )
    def tune(self, request: HttpRequest, version: AgentVersion, data: dict[str, Any]) -> HttpResponse:
        proposer = choose_proposer(version, data.pop("proposer"))
        return self._hand_over(request, loop.start(version, proposer=proposer, **data, actor=actor(request)))

    @page(_("Tuning report"), when=lambda version: starts_around(version).exists())
    def tuning(self, request: HttpRequest, version: AgentVersion) -> HttpResponse:
        starts = list(starts_around(version).defer("body"))
        chosen = [start for start in starts if request.GET.get("number") in (None, str(start.seq))]
        if not chosen:
            raise Http404
        report = Report.of(Tuning.load(chosen[0].seq))
        title = _("Tuning %(number)s") % {"number": report.id}
        facts = {
            _("suite"): report.suite,
            _("proposer"): report.proposer,
            _("tokens"): f"{report.tokens:,} / {report.token_budget:,}",
            _("started by"): report.started_by,
            _("created"): report.started_at,
        }
        context = {"title": title, "report": report, "facts": facts, "starts": starts}
        return self.render(request, "tuning/report.html", version, **context)

    @operation(
        _("Resume the tuning"),
        permission=START,
        form=TuningForm,
        button=False,
        explanation=_("A tuning stands still after its server or command was stopped. No step is repeated."),
    )
    def resume_tuning(
        self, request: HttpRequest, version: AgentVersion, data: dict[str, Any]
    ) -> HttpResponse:
        return self._hand_over(request, loop.resume(**data, actor=actor(request)))

    @operation(_("Stop the tuning"), permission="runs.change_run", form=TuningForm, button=False)
    def stop_tuning(self, request: HttpRequest, version: AgentVersion, data: dict[str, Any]) -> HttpResponse:
        loop.stop(**data, actor=actor(request))
        return self._to_report(Tuning.load(data["number"]))

    def _hand_over(self, request: HttpRequest, tuning: Tuning) -> HttpResponse:
        try:
            hand_to_workers(tuning)
        except Refusal as refusal:
            messages.error(request, say(refusal.message))
        return self._to_report(tuning)

    def _to_report(self, tuning: Tuning) -> HttpResponse:
        return redirect(f"{self.url('tuning', tuning.original)}?number={tuning.number}")
