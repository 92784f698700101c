"""Tables for a terminal. All text goes in as plain text, never as markup."""

from collections.abc import Iterable, Sequence

from django.conf import settings
from django.utils.translation import gettext as _
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from agents.models import Status
from audit.commands import printable
from audit.display import say
from cases.scoring import Verdict
from runs.analysis import METRIC_LABELS, format_value
from runs.models import VERDICTS, Run
from runs.reports.deciders import who_decided
from runs.reports.records import ResultRecord
from runs.reports.side_by_side import SideBySide, headers
from runs.reports.thresholds import threshold_headers, threshold_row
from runs.reports.worst_first import worst_first

MAX_ROWS = 40
STYLES = {Verdict.PASS: "green", Verdict.FAIL: "bold red", Verdict.REVIEW: "yellow", Verdict.ERROR: "magenta"}


def table(headers: Sequence[str], rows: Iterable[Sequence[str | Text]]) -> str:
    grid = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for header in headers:
        grid.add_column(header, overflow="fold")
    for row in rows:
        grid.add_row(*(cell if isinstance(cell, Text) else Text(printable(cell)) for cell in row))
    console = Console()
    if not console.is_terminal:
        console.width = 160
    with console.capture() as capture:
        console.print(grid)
    return "\n".join(line.rstrip() for line in capture.get().splitlines())


def shorten(text: str, width: int) -> str:
    line = " ".join(text[: width * 4].split())
    return line if len(line) <= width else f"{line[: width - 1]}…"


def results_table(records: Iterable[ResultRecord]) -> str:
    rows = (
        (
            # A key that was made from the question tells nobody which row of the sheet is meant.
            f"{record.key} {shorten(record.input_text, 30)}" if record.key.startswith("q-") else record.key,
            Text(f"{VERDICTS[record.verdict]} {record.failure_class or ''}", STYLES[record.verdict]),
            shorten(record.expected_output, 30),
            shorten(record.actual_output, 50),
            shorten(record.why, 160),
        )
        for record in records
    )
    return table([_("Case"), _("Verdict"), _("Expected"), _("Answer"), _("Why")], rows)


def tally(counts: dict[str, int]) -> str:
    return _("%(pass)s passed, %(fail)s failed, %(review)s to review, %(error)s in error.") % counts


def run_report(run: Run) -> str:
    parts = [results_table(worst_first(run, size=MAX_ROWS).records)]
    if (more := sum(run.counts.values()) - MAX_ROWS) > 0:
        parts.append(_("%(count)s more results: see the site, or use --format json.") % {"count": more})
    if run.assessment:
        parts.append(table(threshold_headers(), map(threshold_row, run.assessment.decision.judgements)))
    return "\n\n".join([*parts, "\n".join([*_remarks(run), conclusion(run)])])


def conclusion(run: Run) -> str:
    title = _("Run %(number)s, %(version)s:") % {"number": run.pk, "version": run.agent_version}
    lines = [f"{title} {tally(run.counts)}", printable(say(run.summary))]
    if run.agent_version.status == Status.FROZEN:
        lines.append(
            _("%(version)s is frozen, and cannot go into production.") % {"version": run.agent_version}
        )
    return "\n".join(lines)


def _remarks(run: Run) -> Iterable[str]:
    if not settings.FABEVAL_SECOND_PERSON:
        yield _("The second-person rule is off: whoever registered a version may lower its class A failures.")
    if not run.assessment:
        return
    decision = run.assessment.decision
    yield from (printable(say(line)) for line in who_decided(run))
    for name in ("latency_p50_ms", "latency_p99_ms", "first_token_ms"):
        if name in decision.metrics and decision.metrics[name].value is not None:
            yield f"{say(METRIC_LABELS[name])}: {say(format_value(name, decision.metrics[name]))}"
    if decision.pass_by_k:
        yield ", ".join(
            f"pass^{k} {say(format_value('pass_k', rate))}" for k, rate in decision.pass_by_k.items()
        )
    if decision.flips:
        keys = ", ".join(flip.key for flip in decision.flips)
        yield printable(_("The verdict changes between repeats: %(cases)s") % {"cases": keys})
    if run.assessment.lagged:
        yield _("fabeval itself was held up by %(lag)d ms, so latencies may be too high.") % {
            "lag": run.assessment.loop_lag_ms
        }


def side_by_side_table(beside: SideBySide) -> str:
    """A column for each run, since a terminal is narrow."""
    columns = [[f"{run.agent} #{run.id}", run.decision, *run.cells()] for run in beside.runs]
    first, *rows = zip(headers(), *columns, strict=True)
    return table(first, rows)
