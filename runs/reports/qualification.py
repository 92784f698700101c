"""A judge's record, for the site, the terminal and programs."""

from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from audit.commands import printable
from audit.display import say
from runs.analysis.qualification import Report, Tally, percent
from runs.reports.terminal import shorten, table


class RecordTable(NamedTuple):
    headers: list[str]
    rows: list[list[str]]
    cost: str


def record_table(report: Report) -> RecordTable:
    def row(label: str, tally: Tally) -> list[str]:
        wrong = f"{tally.wrong_passed} / {tally.wrong}", percent(tally.wrong_passed_bound)
        right = f"{tally.right_failed} / {tally.right}", percent(tally.right_failed_bound)
        return [label, *wrong, *right, percent(tally.decided)]

    bound = _("Upper 95% bound")
    headers = ["", _("Wrong answers passed"), bound, _("Right answers failed"), bound, _("Decided")]
    rows = [row(say(source.label), tally) for source, tally in report.tallies.items() if tally != Tally()]
    unknown = _("not measured")
    cost = _("Tokens: %(tokens)s. Cost: %(cost)s.") % {
        "tokens": f"{report.tokens:,}" if report.tokens else unknown,
        "cost": f"{report.cost:.4g}" if report.cost else unknown,
    }
    return RecordTable(headers, [*rows, row(_("All"), report.total)] if len(rows) > 1 else rows, cost)


def as_text(report: Report) -> str:
    headers, rows, cost = record_table(report)
    misses = [
        (
            miss.key,
            _("Fail") if miss.right else _("Pass"),
            shorten(miss.expected, 40),
            shorten(miss.answer, 70),
        )
        for miss in report.misses
    ]
    parts = [table([_("Its misses"), _("Verdict"), _("Expected"), _("Answer")], misses)] if misses else []
    return "\n\n".join([*parts, table(headers, rows), f"{cost}\n{printable(say(report.summary))}"])


def as_json(report: Report) -> dict[str, Any]:
    def figures(tally: Tally) -> dict[str, float]:
        derived = ("wrong_passed_bound", "right_failed_bound", "decided")
        return dict(tally) | {name: getattr(tally, name) for name in derived}

    return {
        "qualified": not report.shortfalls,
        "summary": say(report.summary),
        "limits": dict(report.limits),
        **figures(report.total),
        "sources": {source.value: figures(tally) for source, tally in report.tallies.items()},
        "misses": [dict(miss) | {"why": say(miss.why)} for miss in report.misses],
        "tokens": report.tokens,
        "cost": report.cost,
    }
