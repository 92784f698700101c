"""Validates plain data as part of a graph, and says where a fault is in terms that its author knows."""

from collections.abc import Iterator
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from audit.messages import BadInput, Message, msg, together
from cases.fab.graph import KINDS, Inconsistent
from cases.values import Json, Value

V = TypeVar("V", bound=Value)


class Row(dict[str, Any]):
    """Data that came from one row of a workbook."""

    place: Message


def validated(model: type[V], data: Json) -> V:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        told = (
            msg("%(place)s: %(message)s", place=_place(data, each["loc"]), message=_cause(each))
            for each in _errors(error)
        )
        raise BadInput("graph.invalid", together(list(told))) from error
    except Inconsistent as error:
        rows = dict(_rows_by_ref(data))
        told = (
            msg("%(place)s: %(message)s", place=rows[ref].place, message=each.message)
            if ref in rows
            else each.message
            for ref, each in error.problems
        )
        raise BadInput(error.code, together(list(told))) from error


def problems_of(model: type[Value], data: Json) -> list[tuple[str, Message]]:
    """Each with the field that it is about."""
    try:
        model.model_validate(data)
    except ValidationError as error:
        return [(str(each["loc"][0]) if each["loc"] else "", _cause(each)) for each in _errors(error)]
    return []


def _errors(error: ValidationError) -> list[ErrorDetails]:
    """A misspelt field also leaves the right one missing, and the misspelling is the cause."""
    found = error.errors(include_url=False)
    misspelt = {each["loc"][:-1] for each in found if each["type"] == "extra_forbidden"}
    return [each for each in found if each["type"] != "missing" or each["loc"][:-1] not in misspelt]


def _rows_by_ref(graph: Json) -> Iterator[tuple[str, Row]]:
    for kind, field in KINDS.items():
        for row in (each for each in graph.get(field) or () if isinstance(each, Row)):
            yield f"{kind}:{row['id']}", row
            for revision in row.get("revisions", ()):
                where = f"{kind}:{row['id']}@{revision['revision']}"
                yield where, revision
                for each in revision.get("parameters", ()):
                    yield "/".join(filter(None, (where, each.get("step"), each["id"]))), each


def _place(node: Any, location: tuple[int | str, ...]) -> Message | str:
    row = node if isinstance(node, Row) else None
    path: list[str] = []
    for part in location:
        if isinstance(node, list) and isinstance(part, int):
            node = node[part]
            name = node.get("id") or node.get("revision") if isinstance(node, dict) else None
            path.append(str(name or f"#{part + 1}")[:50])
        else:
            node = node.get(part) if isinstance(node, dict) else None
            path.append(str(part)[:50])
        if isinstance(node, Row):
            row, path = node, []
    if row is None:
        return " › ".join(path)
    return msg("%(place)s, %(column)s", place=row.place, column="_".join(path)) if path else row.place


def _cause(error: ErrorDetails) -> Message:
    value = str(error["input"])[:60]
    match error["type"]:
        case "missing":
            return msg("This is required. Fill it in.")
        case "extra_forbidden":
            return msg("A graph has no such field. Check its spelling and its indentation.")
        case "float_parsing" | "float_type" | "finite_number":
            return msg(
                "“%(value)s” is not a plain number. Write it like 1500, 2.5 or 5.0e14, with no unit.",
                value=value,
            )
        case "bool_parsing":
            return msg("“%(value)s” is not understood. Write yes or no.", value=value)
        case "enum":
            return msg(
                "“%(value)s” is not known. Write one of %(known)s.",
                value=value,
                known=error["ctx"]["expected"],
            )
        case "tuple_type":
            return msg("“%(value)s” must be a list. Put it in [square brackets].", value=value)
        case "string_pattern_mismatch":
            return msg(
                "“%(value)s” cannot be an ID. Leave out colons, semicolons and line breaks.", value=value
            )
        case kind if kind.startswith("datetime"):
            return msg("“%(value)s” is not a clear date. Write it like 2026-03-01 08:15.", value=value)
    return msg("“%(value)s” cannot be used (%(cause)s). Correct it.", value=value, cause=error["msg"])
