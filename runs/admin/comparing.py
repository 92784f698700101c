"""Runs side by side, and what changed from one to another."""

import re
from collections.abc import Iterable, Sequence
from io import BytesIO
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from audit.api import actor
from audit.display import say
from audit.messages import Refusal
from audit.pages import AuditedAdmin, SelectionForm, operation, page
from runs.analysis import DIFFERENCE_LABELS, METRIC_LABELS
from runs.models import Run
from runs.reports import exports
from runs.reports.comparison import ComparisonRecord
from runs.reports.side_by_side import MAX_RUNS, SideBySide

MAX_OFFERED = 100
MAX_PAIRS = 200


def beside_each_other(runs: Iterable[Run]) -> HttpResponse:
    ids = ",".join(str(run.pk) for run in runs)
    return redirect(reverse("admin:runs_run_side_by_side", query={"runs": ids}))


class OtherRunForm(forms.Form):
    before = forms.ModelChoiceField(Run.objects.all(), label=_("Compare with"))


class ComparesRuns(AuditedAdmin):
    actions = ["compare_ticked"]

    @admin.action(description=_("Compare the ticked runs"), permissions=["view"])
    def compare_ticked(self, request: HttpRequest, runs: QuerySet) -> HttpResponse:
        return beside_each_other(runs.order_by("pk")[: MAX_RUNS + 1])

    @page(_("Versions side by side"), on_record=False, button=False)
    def side_by_side(self, request: HttpRequest, record: None) -> HttpResponse:
        runs = self._named(request, re.findall(r"[0-9]{1,18}", request.GET.get("runs", "")))
        try:
            context = SideBySide.of(runs).context(every_case="all" in request.GET)
        except Refusal as refusal:
            context = {
                "runs": runs,
                "problem": refusal.message,
                "is_running": any(not r.is_over for r in runs),
            }
        return self.render(
            request, "runs/side_by_side.html", None, title=_("Versions side by side"), **context
        )

    @operation(_("Export"), permission="runs.view_run", form=SelectionForm, on_record=False, button=False)
    def export_comparison(self, request: HttpRequest, record: None, data: dict[str, Any]) -> FileResponse:
        report = exports.export_comparison(self._named(request, data["ids"]), actor=actor(request))
        return FileResponse(BytesIO(report), as_attachment=True, filename="comparison.html")

    def _named(self, request: HttpRequest, ids: Sequence[object]) -> list[Run]:
        return list(self.get_queryset(request).filter(pk__in=ids[: MAX_RUNS + 1]).order_by("pk"))

    @page(_("Compare"), when=lambda run: run.status == Run.Status.COMPLETED)
    def compare(self, request: HttpRequest, run: Run) -> HttpResponse:
        others = Run.objects.filter(status=Run.Status.COMPLETED).exclude(pk=run.pk)
        alike = others.filter(
            pk__lt=run.pk, suite=run.suite_id, agent_version__agent=run.agent_version.agent_id
        )
        chosen = request.GET.get("before") or alike.values_list("pk", flat=True).first()
        form = OtherRunForm({"before": chosen} if chosen else None, label_suffix="")
        context: dict[str, Any] = {"form": form, "title": _("Compare")}
        offered = list(others[:MAX_OFFERED])
        if form.is_valid():
            before = form.cleaned_data["before"]
            offered = offered if before in offered else [before, *offered]
            try:
                context |= _sides(before, run)
            except Refusal as refusal:
                form.add_error(None, say(refusal.message))
        form.fields["before"].widget.choices = [(other.pk, str(other)) for other in offered]
        return self.render(request, "runs/comparison.html", run, **context)


def _sides(before: Run, after: Run) -> dict[str, Any]:
    found = ComparisonRecord.of(before, after)
    metrics = [
        (name, label, found.metrics_before[name], found.metrics_after[name])
        for name, label in METRIC_LABELS.items()
    ]
    return {
        "before": before,
        "found": found,
        "tone": "fail" if found.is_worse else "pass" if found.significant else "",
        "changes": [
            (title, len(pairs), sorted(pairs, key=lambda pair: pair.after.failure_class or "Z")[:MAX_PAIRS])
            for title, pairs in (
                (_("Newly failing"), found.newly_failing),
                (_("Newly fixed"), found.newly_fixed),
            )
            if pairs
        ],
        "metrics": [(name, label, old, new) for name, label, old, new in metrics if old.n or new.n],
        "differences": [(DIFFERENCE_LABELS[name], each) for name, each in found.differences.items()],
    }
