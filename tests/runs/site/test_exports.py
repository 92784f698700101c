import hashlib
import re
from io import BytesIO

import pytest
from django.urls import reverse
from openpyxl import load_workbook

from audit.models import LedgerEntry
from runs import rulings
from runs.reports.formats import FORMATS


@pytest.fixture
def run(make_case, evaluate):
    return evaluate(
        make_case(), make_case(priority="critical"), make_case(), answers=["1500W", "1600W", "=1+1"]
    )


def test_the_workbook_lists_the_worst_first_and_keeps_formulas_as_text(site, run, qa):
    rulings.rule(run.results.get(position=2).pk, verdict="fail", failure_class="C", actor=qa, reason="Odd")
    reply = site("auditor").post(reverse("admin:runs_run_export", args=[run.pk]), {"format": "xlsx"})
    book = load_workbook(BytesIO(data := reply.getvalue()))
    header, *rows = book["results"].iter_rows()
    columns = {name.value: cells for name, *cells in zip(header, *rows, strict=True)}
    assert book.sheetnames == ["results", "decision", "thresholds", "metrics"]
    assert [cell.value or None for cell in columns["failure_class"]] == ["A", "C", None]
    assert [(cell.value, cell.data_type) for cell in columns["actual_output"]][1] == ("=1+1", "s")
    assert columns["ruled_by"][1].value == "qa"
    entry = LedgerEntry.objects.get(action="run.exported")
    assert (entry.actor.username, entry.data["sha256"]) == ("auditor", hashlib.sha256(data).hexdigest())


def test_the_report_needs_nothing_but_itself(run):
    report = "".join(FORMATS["html"](run))
    assert "Failed: class A failure" in report
    assert "<svg" in report
    assert not re.search(r"<script|<link|\b(href|src)=|url\(|@import", report)
    assert LedgerEntry.objects.get(action="run.exported").subject == run.ref


def test_a_report_that_is_cut_short_says_so(run, monkeypatch):
    monkeypatch.setattr("runs.reports.exports.MAX_IN_HTML", 2)
    assert "the worst 2 of 3" in "".join(FORMATS["html"](run))
