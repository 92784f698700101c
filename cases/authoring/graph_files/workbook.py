"""Turns a graph into flat sheets, and sheets back into the nested data of a graph."""

import json
import re
from collections.abc import Iterator
from typing import Any

from audit.messages import BadInput, Message, msg, together
from cases.authoring.files.documents import parse_json
from cases.authoring.files.sheets import row_place
from cases.authoring.graph_files.layout import (
    ABOUT,
    NOTES,
    ORDER,
    READINGS,
    SHEETS,
    Column,
    Reading,
    Sheet,
    fold,
)
from cases.authoring.graph_files.validation import Row, validated
from cases.fab.entities import Text, require_unique
from cases.fab.graph import Graph
from cases.values import Json

Cells = list[list[str]]
Address = tuple[str, ...]  # The keys of a row's owners, outermost first.

_HEADER_WITHIN = 30  # Rows.
_YES_NO = {"是": "yes", "否": "no", "真": "yes", "假": "no"}
_ALL_HEADERS = {header for sheet in SHEETS for header in sheet.headers}


def to_sheets(graph: Graph) -> dict[str, list[Json]]:
    """An empty sheet still has its header, so that any export serves as a template."""
    data = graph.dump()
    return {
        sheet.name: [_flat(sheet, *row) for row in _rows(sheet, data)]
        or [dict.fromkeys(_flat(sheet, (), 0, {}))]
        for sheet in SHEETS
    }


def _rows(sheet: Sheet, graph: Json) -> Iterator[tuple[Address, int, Json]]:
    if sheet.owner is None:
        yield from (((), 0, row) for row in ([graph] if sheet is ABOUT else graph.get(sheet.name, ())))
        return
    for address, _, owner in _rows(sheet.owner, graph):
        rows = owner.get(sheet.field, {})
        if sheet is READINGS:
            rows = [{"parameter": parameter, "value": value} for parameter, value in rows.items()]
        yield from (((*address, owner[sheet.owner.key]), number, row) for number, row in enumerate(rows, 1))


def _flat(sheet: Sheet, address: Address, number: int, row: Json) -> Json:
    cells: Json = dict.fromkeys(sheet.owner_columns) | dict(zip(sheet.owner_columns, address, strict=False))
    if sheet.ordered:
        cells[ORDER] = number
    return cells | {
        name: _cell(column, row) for name, column in sheet.columns.items() if column.type is not Text
    }


def _cell(column: Column, value: Any) -> Any:
    for part in column.path:
        value = value.get(part) if value else None
    if value and column.is_list:
        plain = not any(set(item) & set(column.separators) for item in value) and value[0][0] != "["
        return "; ".join(value) if plain else json.dumps(value, ensure_ascii=False)
    if isinstance(value, float) and float(f"{value:.15g}") != value:
        return repr(value)  # As text, because Excel keeps 15 digits.
    return "yes" if value is True else value


def from_sheets(workbook: dict[str, Cells]) -> Json:
    found = _recognise(workbook)
    graph: Json = {}
    placed: dict[tuple[str, Address], Row] = {}
    faults: list[BadInput] = []
    for sheet in SHEETS:
        for cells, place in _in_order(sheet, found.get(sheet.name, [])):
            row = _nested(sheet, cells, place)
            address = tuple(cells.get(name, "") for name in sheet.owner_columns)
            if sheet is ABOUT:
                graph |= row
            elif sheet.owner is None:
                graph.setdefault(sheet.name, []).append(row)
            elif (sheet.owner.name, address) in placed:
                placed[sheet.owner.name, address].setdefault(sheet.field, []).append(row)
            else:
                faults.append(_fault(place, _orphan(sheet.owner, address)))
            key, step = row.get(sheet.key, ""), [row["step"]] if "step" in row else []
            if placed.setdefault((sheet.name, (*address, *step, key)), row) is not row and key:
                faults.append(
                    _fault(place, msg("%(id)s is already in an earlier row. Remove or rename one.", id=key))
                )
    if faults:
        raise BadInput("graph.invalid", together([each.message for each in faults]))
    for lot in graph.get("lots", ()):
        readings = [validated(Reading, row) for row in lot.get("readings", ())]
        require_unique((each.parameter for each in readings), f"lot:{lot.get('id')}")
        lot["readings"] = {each.parameter: each.value for each in readings}
    return graph


def _recognise(workbook: dict[str, Cells]) -> dict[str, list[tuple[dict[str, str], Message]]]:
    """The rows of each known sheet, by column name. A sheet of prose, such as a cover, is passed over."""
    by_title = {fold(title): sheet for sheet in SHEETS for title in (sheet.name, sheet.chinese)}
    found: dict[str, list[tuple[dict[str, str], Message]]] = {}
    for title, rows in workbook.items():
        if sheet := by_title.get(fold(title)):
            found.setdefault(sheet.name, []).extend(_records(sheet, title, rows))
        elif any(len(_ALL_HEADERS & set(map(fold, row))) > 1 for row in rows[:_HEADER_WITHIN]):
            raise BadInput(
                "graph.unknown_sheet",
                msg(
                    "The sheet %(sheet)s holds a table that a graph does not have. "
                    "Hide it, or name it one of: %(known)s.",
                    sheet=title,
                    known=", ".join(each.name for each in SHEETS),
                ),
            )
    return found


def _records(sheet: Sheet, title: str, rows: Cells) -> Iterator[tuple[dict[str, str], Message]]:
    if not rows:
        return
    matches = [sum(fold(cell) in sheet.headers for cell in row) for row in rows[:_HEADER_WITHIN]]
    start = matches.index(max(matches))
    header = rows[start]
    names = [sheet.headers.get(fold(cell)) for cell in header]
    require_unique(filter(None, names), title)
    if not max(matches) and any(map(any, rows)):
        raise _fault(row_place(title, 1), _unknown_column(sheet, next(filter(None, header), "")))
    for number, row in enumerate(rows[start + 1 :], start + 2):
        place = row_place(title, number)
        for heading, name, cell in zip(header, names, row, strict=True):
            # A misspelt `confidential` must not pass unseen.
            if cell and not name and fold(heading) not in NOTES:
                raise _fault(place, _unknown_column(sheet, heading))
        if row != header and (
            cells := {name: cell for name, cell in zip(names, row, strict=True) if name and cell}
        ):
            yield cells, place


def _in_order(
    sheet: Sheet, records: list[tuple[dict[str, str], Message]]
) -> list[tuple[dict[str, str], Message]]:
    if not any(ORDER in cells for cells, _ in records):
        return records
    seen = set()
    for cells, place in records:
        order = cells.get(ORDER, "")
        slot = re.fullmatch(r"\d+(\.\d+)?", order) and (float(order), *map(cells.get, sheet.owner_columns))
        if not slot or slot in seen:
            raise _fault(place, msg("Give this step a number of its own in the column order."))
        seen.add(slot)
    return sorted(records, key=lambda record: float(record[0][ORDER]))


def _nested(sheet: Sheet, cells: dict[str, str], place: Message) -> Row:
    row = Row()
    row.place = place
    for name, column in sheet.columns.items():
        if name not in cells:
            continue
        # A plain `name` comes first and stands for both languages, until `name_zh` or `name_en` replaces it.
        *outer, last = column.path
        target: Json = row
        for part in outer:
            target = target.setdefault(part, {})
        try:
            target[last] = _value(column, cells[name])
        except BadInput as error:
            raise _fault(place, error.message) from error
    return row


def _value(column: Column, cell: str) -> Any:
    if column.type is Text:
        return {"zh": cell, "en": cell}
    if column.is_list and cell.startswith("["):
        return parse_json(cell)
    if column.is_list:
        return [item for item in re.split(f"[{column.separators}]", cell) if item.strip()]
    return _YES_NO.get(cell, cell) if column.type is bool else cell


def _orphan(owner: Sheet, address: Address) -> Message:
    if not all(address):
        return msg(
            "Fill in %(columns)s, to say where this row belongs.",
            columns=", ".join((*owner.owner_columns, owner.label)),
        )
    return msg(
        "“%(id)s” is not in the sheet %(sheet)s. Add it there, or correct this row.",
        id=" ".join(address),
        sheet=owner.name,
    )


def _unknown_column(sheet: Sheet, heading: str) -> Message:
    return msg(
        "The column “%(column)s” is not known. Name it notes, or one of: %(known)s.",
        column=heading[:60],
        known=", ".join(dict.fromkeys(sheet.headers.values())),
    )


def _fault(place: Message, message: Message) -> BadInput:
    return BadInput("graph.invalid", msg("%(place)s: %(message)s", place=place, message=message))
