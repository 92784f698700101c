"""Answers that are known to be right or wrong, on which a judge is measured."""

from pathlib import Path
from typing import NamedTuple

from audit.messages import BadInput, msg
from cases.authoring.files import read_cases
from cases.authoring.files.problems import Remarks
from cases.authoring.files.records import read_tables
from cases.grading import site_grader
from cases.scoring.judging import Brief, briefs_for

REFERENCE = Path(__file__).with_name("reference.jsonl")
MAX_ROWS = 20_000
_COLUMN = ("label", "标注")
_LABELS = {
    **dict.fromkeys(["pass", "right", "true", "1", "通过", "正确"], True),
    **dict.fromkeys(["fail", "wrong", "false", "0", "不通过", "错误"], False),
}


class Labelled(NamedTuple):
    key: str
    briefs: list[Brief]
    right: bool
    planted: bool


def reference_set() -> list[Labelled]:
    return read_labelled(REFERENCE.read_bytes(), REFERENCE.name)


def read_labelled(data: bytes, name: str) -> list[Labelled]:
    """A case file with the columns actual_output and label."""
    vocabulary = site_grader().vocabulary
    file = read_cases(data, name, vocabulary=vocabulary)
    if file.problems:
        raise BadInput("judge.rows", file.problems[0].describe())
    if len(file.rows) > MAX_ROWS:
        raise BadInput("judge.rows", msg("Give at most 20,000 rows."))
    cells = {
        repr(place): {str(column).strip().lower(): value for column, value in dict(record).items()}
        for table in read_tables(data, name, Remarks())
        for place, record in table.records
    }
    found = []
    for row in file.rows:
        record = cells.get(repr(row.place), {})
        label = next((str(record[column]).strip().lower() for column in _COLUMN if column in record), "")
        briefs = briefs_for(row.case, row.reply, vocabulary) if row.reply else []
        if label not in _LABELS or not briefs:
            problem = msg(
                "%(place)s needs an expected answer, an answer in actual_output, and the label pass or fail.",
                place=row.place,
            )
            raise BadInput("judge.rows", problem)
        found.append(
            Labelled(row.case.key, briefs, _LABELS[label], record.get("kind") == "planted instruction")
        )
    return found
