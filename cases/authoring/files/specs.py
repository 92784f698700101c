"""A row as a case, and a case as a row."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from pydantic import ValidationError

from audit.messages import BadInput, msg
from cases.authoring.files import dialogs, values
from cases.authoring.files.columns import lay_out
from cases.authoring.files.documents import check_depth
from cases.authoring.files.expectations import expectations_of
from cases.authoring.files.keys import question_key
from cases.authoring.files.problems import BadRow, Remarks, invalid
from cases.authoring.files.questions import question_of
from cases.authoring.files.records import flattened
from cases.authoring.files.row import Row
from cases.fab.faults import Fault, parse_faults
from cases.scoring import CaseSpec, Turn, check_tolerance
from cases.scoring.reading import Vocabulary
from cases.values import Json

FLAT_FIELDS = ("key", "name", "scenario", "priority", "input_text", "expected_output", "tolerance", "tags")

_AMOUNT = re.compile(r"^[1-9]\d{0,8}(\.\d+)?(?=$|\s?[^\d\s.,:/-])")


def _faults(cell: Any) -> list[Fault]:
    if isinstance(cell, str) and not cell.lstrip().startswith(("[", "{")):
        return list(parse_faults(cell))
    return [Fault.model_validate(fault) for fault in values.objects(cell)]


_READERS: dict[str, Callable[[Any], Any]] = {
    "name": values.text,
    "scenario": values.text,
    "parent": values.text,
    "meant": values.text,
    "priority": values.priority,
    "tags": values.tags,
    "facts": values.tags,
    "latency_limit_ms": values.milliseconds,
    "faults": _faults,
    "passages": values.passages,
    "tool_results": values.structure,
    "tool_state": values.structure,
}


def parse_row(row: Mapping[str, Any], *, vocabulary: Vocabulary | None = None) -> CaseSpec:
    """The case in a row from a form or the API. `BadRow.problems` says what is wrong, by column."""
    check_depth(given := dict(row))
    record, remarks = flattened(given), Remarks()
    cells = Row(None, record, lay_out(header for header, _ in record), remarks)
    asked = question_of(cells)
    case = case_of(cells, cells.text("key") or question_key(asked), asked, vocabulary, answered=False)
    if case is None:
        raise BadRow(remarks.problems)
    return case


def as_row(case: CaseSpec) -> Json:
    """The row from which `parse_row` gives this case again."""
    row: Json = dict.fromkeys(FLAT_FIELDS, "") | {"priority": case.priority.value, "tags": []}
    if not case.input_text.strip() or not case.expected_output.strip():
        row["checks"] = []  # Says that the gap is meant.
    return row | case.but(tools_digest="").dump()


def case_of(
    row: Row, key: str, asked: Json, vocabulary: Vocabulary | None, *, answered: bool
) -> CaseSpec | None:
    fields = {"key": key, **asked, **expectations_of(row)}
    for field in filter(_READERS.__contains__, row.cells):
        if (value := row.read(field, _READERS[field])) is not None:
            fields[field] = value
    if row.cells.get("context") and not dialogs.chat(row.cells["context"]):
        fields.setdefault("passages", values.passages(row.cells["context"]))
        row.note_on_column(
            "context", msg("The context is not sent to the agent. It is what its retrieval should find.")
        )
    if "tools" in row.cells:
        fields["tools"] = _tools(row.cells["tools"])
    fields["turns"] = row.attempt("turns", _earlier_turns, fields["turns"], vocabulary) or []
    if "expected_output" not in row.faulty:
        row.attempt("tolerance", _check_tolerance, fields["expected_output"], fields["tolerance"], vocabulary)
    _check_gaps(row, fields, answered)
    case = row.attempt("", _validated, row, fields)
    return None if row.faulty else case


def _earlier_turns(given: list[Json], vocabulary: Vocabulary | None) -> list[Turn]:
    turns = [Turn.model_validate(turn) for turn in given]
    for turn in turns:
        _check_tolerance(turn.expected_output, turn.tolerance, vocabulary)
    return turns


def _check_tolerance(expected: str, tolerance: str, vocabulary: Vocabulary | None) -> None:
    # Whether a tolerance fits depends on the unit, not the amount, and a sheet holds few units.
    if tolerance and (len(expected) > 100 or not _fits(_AMOUNT.sub("1", expected), tolerance, vocabulary)):
        check_tolerance(expected, tolerance, vocabulary)


@lru_cache(maxsize=1024)
def _fits(expected: str, tolerance: str, vocabulary: Vocabulary | None) -> bool:
    try:
        check_tolerance(expected, tolerance, vocabulary)
    except BadInput:
        return False
    return True


def _validated(row: Row, fields: Json) -> CaseSpec | None:
    try:
        return CaseSpec(**fields)
    except BadInput as error:
        row.problem("faults", error.message)
        return None
    except ValidationError as error:
        for detail in error.errors()[:10]:
            row.problem(str(detail["loc"][0]), invalid(detail["loc"][1:], detail["msg"]))
        return None


def _tools(cell: Any) -> bool | str:
    wanted = values.yes_or_no(cell)
    return not values.is_placeholder(cell) and (values.text(cell).strip() if wanted is None else wanted)


def _check_gaps(row: Row, fields: Json, answered: bool) -> None:
    """A blank is a mistake, unless the row states its `checks`, if only as an empty list."""
    meant = "checks" in row.cells
    if not fields["input_text"].strip() and row.faulty.isdisjoint({"input_text", "messages"}):
        if meant:
            row.note("input_text", msg("The case asks an empty question."))
        else:
            row.problem("input_text", msg("The question is missing."))
    if row.faulty or fields["expected_output"].strip() or fields["checks"]:
        return
    if any(turn.expected_output.strip() or turn.checks for turn in fields["turns"]):
        return
    if meant or answered or "latency_limit_ms" in fields:
        row.note(
            "",
            msg("The row has no expected answer and no check, so its answer is not compared with anything."),
        )
    else:
        row.problem(
            "expected_output", msg("The row has nothing to check. Give an expected answer or a check.")
        )
