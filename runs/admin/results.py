from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from audit.api import actor
from audit.bundles.words import gist_of
from audit.pages import AuditedAdmin, RecordAdmin, operation
from audit.templatetags.shown import clipped
from cases.scoring import FailureClass, Verdict
from runs import failures, rulings, wordings
from runs.admin.forms import DECIDING, MaySignForm, ReplacingForm, RulingForm
from runs.admin.triage import Triages
from runs.models import Result, Ruling, Run
from runs.reports.dialog import exchanges
from runs.reports.opinion import point_rows, suggestion_for
from runs.reports.records import ResultRecord, result_records
from runs.templatetags.verdicts import verdict_badge
from runs.triage.judge import setup


@admin.register(Result)
class ResultAdmin(Triages, AuditedAdmin):
    detail_template = "runs/result.html"
    in_menu = False
    list_display = ["__str__", "current_verdict", "answer"]
    link_filters = ("run", "revision")
    ordering = ["-run_id", "-position"]
    sortable_by = ()  # Any other order would sort the whole table. A run's page sorts and filters its own.

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        ours = Result.objects.with_rulings().filter(
            run__in=Run.objects.all()
        )  # So that the runs' index leads.
        return ours.select_related("revision").order_by(*self.ordering)

    @admin.display(description=_("verdict"))
    def current_verdict(self, result: Any) -> str:
        return verdict_badge(result.current_verdict, result.current_class)

    @admin.display(description=_("answer"))
    def answer(self, result: Result) -> str:
        return clipped(result.reply.text, 100)

    def detail_context(self, request: HttpRequest, result: Result) -> dict[str, Any]:
        shown, case = result_records([result])[0], wordings.current_case(result)
        return {
            "shown": shown,
            "ruling": rulings.standing_ruling(result),
            "flags": failures.open_flags([result.pk]),
            "wording_reason": "" if result.failure_class == FailureClass.A else rulings.WORDING_REASON,
            "exchanges": exchanges(result),
            "suggestion": (suggestion := suggestion_for(result)),
            "points": point_rows(result, suggestion),
            "judge_problem": shown.verdict is Verdict.REVIEW and not suggestion and setup.last_problem(),
            "acceptable": result.verdict != Verdict.PASS and not wordings.wording_problem(result, case),
            "facts": {label: value for label, value in _facts(result, case).items() if value},
        }

    @operation(
        _("Rule"),
        permission="runs.add_ruling",
        form=RulingForm,
        template=DECIDING,
        when=lambda r: r.verdict != Verdict.ERROR,
    )
    def rule(self, request: HttpRequest, result: Result, data: dict[str, Any]) -> None:
        rulings.rule(result.pk, **data, actor=actor(request))

    @operation(
        _("Accept this wording"),
        permission="runs.add_ruling",
        form=ReplacingForm,
        template=DECIDING,
        button=False,
    )
    def accept(self, request: HttpRequest, result: Result, data: dict[str, Any]) -> Result:
        case = rulings.accept_wording(result.pk, **data, actor=actor(request))
        messages.success(
            request, _("Passed. %(revision)s accepts this wording.") % {"revision": case.revision}
        )
        return result


def _facts(result: Result, case: Any) -> dict[Any, object]:
    reply, run = result.reply, result.run
    failed = run.agent_version.failures.filter(answer_key=result.answer_key)
    return {
        _("run"): run,
        _("case revision"): result.revision,
        _("the case today"): case,
        _("priority"): result.revision.get_priority_display(),
        _("agent version"): run.agent_version,
        _("model"): reply.model,
        _("grader version"): result.grader,
        _("failure"): failed.first(),
        _("trial"): run.repeats > 1 and f"{result.trial + 1} / {run.repeats}",
        _("Latency (ms)"): reply.latency_ms and f"{reply.latency_ms:,.0f}",
        _("Time to first token (ms)"): reply.first_token_ms and f"{reply.first_token_ms:,.0f}",
        _("Waits after HTTP 429 (s)"): ", ".join(f"{wait:g}" for wait in reply.throttled_s),
        _("time"): result.created_at,
    }


@admin.register(Ruling)
class RulingAdmin(RecordAdmin):
    list_display = ["__str__", "result", "verdict", "failure_class", "author", "created_at", "stands"]
    list_filter = ["verdict", "withdrawn"]
    list_select_related = ["result__revision", "author"]

    @admin.display(description=_("state"))
    def stands(self, ruling: Ruling) -> Any:
        return _("Withdrawn") if ruling.withdrawn else _("Stands")

    def detail_context(self, request: HttpRequest, ruling: Ruling) -> dict[str, Any]:
        return {
            "facts": {
                label: value
                for label, value in ruling.describe().items()
                if value not in (ruling.answer_key, None, "")
            }
        }

    @operation(
        _("Withdraw"),
        permission="runs.change_ruling",
        form=MaySignForm,
        template=DECIDING,
        when=lambda r: not r.withdrawn,
    )
    def withdraw(self, request: HttpRequest, ruling: Ruling, data: dict[str, Any]) -> Result:
        rulings.withdraw(ruling.pk, **data, actor=actor(request))
        messages.success(request, _("The ruling is withdrawn."))
        return ruling.result


@gist_of(Result, _("question"), _("expected answer"), _("answer"), _("Why"))
def _gist(pks: list[int]) -> dict[int, list[str]]:
    """As it was graded. A ruling is a row of its own."""
    rows = Result.objects.filter(pk__in=pks).prefetch_related("revision")
    shown = {row.pk: ResultRecord.stored(row, None) for row in rows}
    return {
        pk: [each.input_text, each.expected_output, each.actual_output, each.why]
        for pk, each in shown.items()
    }
