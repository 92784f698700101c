"""A run as a file to take away: a workbook, or one HTML page that needs nothing else."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from io import BytesIO
from itertools import islice
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import FileResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from audit.display import say
from audit.ledger import audited
from audit.messages import Refusal, msg
from audit.models import User
from cases.authoring.files import write_table
from runs.analysis import METRIC_LABELS
from runs.models import Run
from runs.reassessing import fresh
from runs.reports.overview import facts, original_assessment, overview
from runs.reports.records import Figure, ResultRecord
from runs.reports.side_by_side import SideBySide
from runs.reports.thresholds import threshold_headers, threshold_row
from runs.reports.worst_first import all_worst_first

MAX_IN_HTML = 5_000
MAX_IN_XLSX = 100_000
Row = dict[str, Any]


def export_run(run: Run, format: str, *, actor: User) -> bytes:
    """The ledger takes the file's digest, so a copy can be told from a forgery."""
    data = WRITERS[format](fresh(run.pk))
    with audited(actor=actor, reason="Export requested") as change:
        change.log("run.exported", subject=run, format=format, sha256=hashlib.sha256(data).hexdigest())
    return data


def download(run: Run, format: str, *, actor: User) -> FileResponse:
    data = export_run(run, format, actor=actor)
    return FileResponse(BytesIO(data), as_attachment=True, filename=f"run-{run.pk}.{format}")


def export_comparison(runs: Sequence[Run], *, actor: User) -> bytes:
    data = _standalone(
        "runs/comparison_report.html", _("Versions side by side"), SideBySide.of(runs).context()
    )
    with audited(actor=actor, reason="Export requested") as change:
        for run in runs:
            change.log("run.exported", subject=run, format="html", sha256=hashlib.sha256(data).hexdigest())
    return data


def _html(run: Run) -> bytes:
    results = list(islice(all_worst_first(run), MAX_IN_HTML))
    return _standalone("runs/report.html", str(run), overview(run) | {"results": results})


def _standalone(template: str, title: str, context: dict[str, Any]) -> bytes:
    sheets = (Path(str(finders.find(f"fabeval/{name}.css"))) for name in ("report", "parts"))
    styles = "".join(sheet.read_text(encoding="utf-8") for sheet in sheets)
    return render_to_string(template, context | {"title": title, "styles": styles}).encode()


def _xlsx(run: Run) -> bytes:
    if sum(run.counts.values()) > MAX_IN_XLSX:
        raise Refusal(
            "export.too_large",
            msg(
                "A workbook holds at most 100,000 results. "
                "`fabeval evaluate --resume %(number)s --format json` prints them all.",
                number=run.pk,
            ),
        )
    judgements = run.assessment.decision.judgements if run.assessment else ()
    sheets: dict[str, Any] = {
        "results": map(_result_row, all_worst_first(run)),
        "decision": ({_("Item"): str(label), _("Value"): str(value)} for label, value in _decision(run)),
        "thresholds": (dict(zip(threshold_headers(), threshold_row(j), strict=True)) for j in judgements),
        "metrics": _metric_rows(run),
    }
    return write_table(sheets, "xlsx")


def _result_row(result: ResultRecord) -> Row:
    """Under the names that `score` reads, so that the sheet can be graded again."""
    first = ("key", "verdict", "failure_class", "input_text", "expected_output", "actual_output")
    then = ("scenario", "priority", "revision", "trial", "latency_ms", "grader")
    row = result.model_dump(mode="json", include={*first, *then})
    return {
        **{name: row[name] for name in first},
        "why": result.why,
        **{name: row[name] for name in then},
        "decided_by": result.decided_by and result.decided_by.value,
        "ruled_by": result.ruling and result.ruling.author,
        "machine_verdict": str(result.ruling.machine_verdict if result.ruling else result.verdict),
    }


def _decision(run: Run) -> Iterator[tuple[Any, Any]]:
    yield _("run"), run
    yield _("decision"), say(run.summary)
    if original := original_assessment(run):
        yield _("original decision"), say(original.decision.summary)
    yield from facts(run).items()
    yield _("second-person rule"), _("on") if settings.FABEVAL_SECOND_PERSON else _("off")
    if run.assessment:
        yield _("digest of the results"), run.assessment.results_digest


def _metric_rows(run: Run) -> Iterator[Row]:
    if run.assessment is None:
        return
    parts = {"run": {"": run.assessment.decision.metrics}, **run.assessment.figures.breakdown}
    for facet, groups in parts.items():
        for group, metrics in groups.items():
            for name, label in METRIC_LABELS.items():
                if name in metrics and metrics[name].value is not None:
                    figure = dict(Figure.of(metrics[name]))
                    yield {"by": facet, "group": group, "metric": name, "label": say(label), **figure}


WRITERS: dict[str, Callable[[Run], bytes]] = {"xlsx": _xlsx, "html": _html}
