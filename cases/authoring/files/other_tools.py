"""Brings a row of Langfuse, LangSmith, Ragas or a multiple-choice sheet to our plain fields."""

import string
from typing import Any

from audit.messages import BadInput, Message, msg
from cases.authoring.files import dialogs, values
from cases.authoring.files.columns import recognise
from cases.authoring.files.problems import Remarks

Record = list[tuple[str, Any]]

_WRAPPERS = {"inputs": "input_text", "outputs": "expected_output"}
_RAW = ("input", "expectedOutput", "expected_output_json", "output")
_TRACE_FIELDS = {"observations", "scores", "latency", "traceId", "sessionId", "htmlPath", "totalCost"}
# A table with none of these headers is plain already.
TELLING = {*_WRAPPERS, *_RAW, "user_input", "status", "A", "a", "选项A", "option_a", "Option A"}


def plainly(place: Message | None, record: Record, remarks: Remarks) -> Record | None:
    """None for a row that its tool has put away."""
    cells = dict(record)
    if str(cells.get("status")).upper() == "ARCHIVED":
        remarks.note(place, "status", msg("The item is archived, so it was not read."))
        return None
    if "output" in cells and "input" in cells and cells.keys() & _TRACE_FIELDS:
        record = [("actual_output" if name == "output" else name, value) for name, value in record]
    record = [pair for name, value in record for pair in _unwrapped(name, value)]
    options = list(_options(cells))
    if len(options) > 1 and "choices" not in cells:
        record = [pair for pair in record if pair[0] not in options]
        record.append(("choices", [cells[name] for name in options if not values.is_blank(cells[name])]))
    return record


def _options(cells: dict[str, Any]) -> list[str]:
    """The columns A, B, C and so on."""
    names = {
        name.strip().upper().removeprefix("选项").removeprefix("OPTION").strip(" _"): name for name in cells
    }
    count = next(at for at, letter in enumerate([*string.ascii_uppercase, None]) if letter not in names)
    return [names[letter] for letter in string.ascii_uppercase[:count]]


def _unwrapped(name: str, value: Any) -> Record:
    if name == "user_input" and (messages := dialogs.chat(_parsed(value))):
        return [("messages", messages)]
    if name not in (*_WRAPPERS, *_RAW, "actual_output", "expected_output"):
        return [(name, value)]
    inner = value if name in ("actual_output", "expected_output") else _parsed(value)
    if not isinstance(inner, dict):
        return [(name, value)]
    field = _WRAPPERS.get(name, name)
    if inner.get("role") == "assistant" and "content" in inner:
        return [(field, inner["content"])]
    if name == "inputs":
        return [("input", inner)]
    is_named = (
        len(inner) == 1
        and (column := recognise(next(iter(inner))))
        and column.field in ("input_text", "expected_output", "answer", "response")
    )
    if is_named and name != "expected_output":
        return [(field, next(iter(inner.values())))]
    return [(field, inner if name == "outputs" else value)]


def _parsed(value: Any) -> Any:
    if not (isinstance(value, str) and value.startswith(("{", "["))):
        return value
    try:
        return values.structure(value)
    except BadInput:
        return values.python_list(value) or value
