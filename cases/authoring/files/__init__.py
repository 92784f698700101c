"""Reads and writes the files in which people keep cases, answers and facts."""

from cases.authoring.files.case_files import (
    CaseFile,
    CaseRow,
    match_answers,
    read_answers,
    read_cases,
    write_cases,
)
from cases.authoring.files.documents import read_document
from cases.authoring.files.limits import MAX_BYTES
from cases.authoring.files.problems import BadRow, Problem
from cases.authoring.files.sheets import read_sheets
from cases.authoring.files.specs import as_row, parse_row
from cases.authoring.files.tables import Format, write_table

__all__ = [
    "MAX_BYTES",
    "BadRow",
    "CaseFile",
    "CaseRow",
    "Format",
    "Problem",
    "as_row",
    "match_answers",
    "parse_row",
    "read_answers",
    "read_cases",
    "read_document",
    "read_sheets",
    "write_cases",
    "write_table",
]
