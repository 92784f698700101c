"""The rows are model-labelled. The grader was fitted to them, so they only show regressions."""

import pytest

from cases.scoring import Grader
from tests.benchmarks.verdicts import ROWS, Tally, read_labelled

MIN_DECIDED = {"answers": 0.6, "field": 0.5, "ordinary": 0.55, "packs": 0.8}


@pytest.mark.parametrize("path", ROWS, ids=lambda path: path.stem)
def test_only_the_rows_marked_as_misjudged_are(path):
    grader, tally, against, marked = Grader(), Tally(), [], []

    for row in read_labelled(path, grader):
        grade = grader.grade(row.case, row.reply)
        tally.add(row, grade)
        against += [row.case.key] if grade.verdict == ("fail" if row.right else "pass") else []
        marked += [row.case.key] if row.cells.get("misjudged") else []
        assert not any(finding.code.endswith("crashed") for finding in grade.findings)

    assert against == marked
    assert tally.decided >= MIN_DECIDED.get(path.stem, 0) * (tally.right + tally.wrong)
