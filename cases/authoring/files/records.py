"""Finds the tables in a file of any format, and gives their rows as pairs of header and value."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from audit.messages import BadInput, Message, msg
from cases.authoring.files import documents, other_tools, promptfoo, sheets
from cases.authoring.files.columns import QUESTION_FIELDS, lay_out, recognise
from cases.authoring.files.grid import CONTINUED, Grid, Unreadable, cell_text
from cases.authoring.files.limits import check_rows, check_values
from cases.authoring.files.problems import Remarks, excerpt, names
from cases.authoring.files.text import decode, extension
from cases.authoring.files.xlsx import read_workbook

Record = list[tuple[str, Any]]

_HEADER_WITHIN = 100  # Rows.
_ANCHORS = QUESTION_FIELDS | {"assertions", "actual_output"}  # A row of headers names one of these.
_TOTALS = ("total", "subtotal", "合计", "总计", "小计", "合計", "總計")
_LABELS = frozenset({"key", "name", "scenario", "priority", "tags", "unit", "tolerance"})


@dataclass(frozen=True)
class Table:
    place: Message | None
    headers: list[str]
    records: list[tuple[Message, Record]] = field(default_factory=list)


def read_tables(data: bytes, filename: str, remarks: Remarks) -> list[Table]:
    kind = extension(filename)
    if kind in documents.JSON_EXTENSIONS + documents.YAML_EXTENSIONS:
        tables = [_document_table(documents.read_values(_text(data, remarks), filename), remarks)]
    elif kind in sheets.TEXT_EXTENSIONS:
        tables = list(_sheet_tables([sheets.read_delimited(_text(data, remarks))], remarks))
    elif kind in sheets.WORKBOOK_EXTENSIONS:
        tables = list(_sheet_tables(read_workbook(data), remarks))
    else:
        raise BadInput(
            "file.format",
            msg(
                "The format of %(name)s is not known. Use .xlsx, .csv, .tsv, .json, .jsonl or .yaml.",
                name=filename,
            ),
        )
    check_rows(sum(len(table.records) for table in tables))
    return [
        _from_promptfoo(table, remarks) if promptfoo.is_sheet(table.headers) else _plain(table, remarks)
        for table in tables
    ]


def _plain(table: Table, remarks: Remarks) -> Table:
    if other_tools.TELLING.isdisjoint(table.headers):
        return table
    plain = ((place, other_tools.plainly(place, record, remarks)) for place, record in table.records)
    records = [(place, record) for place, record in plain if record is not None]
    headers = {header: None for _, record in records for header, _ in record}
    return Table(table.place, list(headers) or table.headers, records)


def _text(data: bytes, remarks: Remarks) -> str:
    text, encoding = decode(data)
    if not (text.isascii() or encoding.lower().startswith("utf")):  # Then it is a guess, if a good one.
        remarks.note(
            None,
            "",
            msg(
                "The text was read as %(encoding)s. If it looks garbled, save the file as UTF-8.",
                encoding=encoding,
            ),
        )
    return text


def _from_promptfoo(table: Table, remarks: Remarks) -> Table:
    for place, record in table.records:
        for header, cell in record:
            if isinstance(cell, Unreadable):  # Any column may become part of the question.
                remarks.problem(place, header, cell.reason)
    tests = [(place, promptfoo.test_from_cells(record)) for place, record in table.records]
    return _table_of(table.place, list(promptfoo.rows(tests, {}, remarks)))


def _document_table(values: list[tuple[int, Any]], remarks: Remarks) -> Table:
    config: dict[str, Any] = {}
    entries = [(msg("line %(line)s", line=line), value) for line, value in values]
    if len(values) == 1 and (listed := _entries(whole := values[0][1], remarks)) is not None:
        check_rows(len(listed))
        config = whole if isinstance(whole, dict) else {}
        entries = [(msg("item %(number)s", number=number), item) for number, item in enumerate(listed, 1)]
    rows = []
    for place, entry in entries:
        if isinstance(entry, dict):
            rows.append((place, entry))
        elif entry is not None:
            remarks.problem(place, "", msg("A case must be an object with named fields, such as input_text."))
    if "defaultTest" in config or any("vars" in row for _, row in rows):
        rows = list(promptfoo.rows(rows, config, remarks))
    return _table_of(None, rows)


def _entries(whole: Any, remarks: Remarks) -> list[Any] | None:
    """The cases in a file that is one value: the list itself, or the one that a wrapper holds."""
    if not isinstance(whole, dict):
        return whole if isinstance(whole, list) else None
    if "tests" in whole:
        return promptfoo.tests_of(whole)
    if any(column.field in _ANCHORS for column in lay_out(whole).values()):
        return None
    lists = [name for name, value in whole.items() if isinstance(value, list) and any(map(_is_case, value))]
    if len(lists) != 1:
        return None
    if others := [name for name in whole if name != lists[0]]:
        remarks.note(
            None,
            "",
            msg("Only %(read)s was read, not: %(others)s.", read=excerpt(lists[0]), others=names(others)),
        )
    return list(whole[lists[0]])


def _is_case(value: Any) -> bool:
    return isinstance(value, dict) and ("inputs" in value or any(map(recognise, value)))


def _table_of(place: Message | None, rows: list[tuple[Message, dict[str, Any]]]) -> Table:
    records = [(row_place, flattened(row)) for row_place, row in rows]
    return Table(place, list({header: None for _, record in records for header, _ in record}), records)


def flattened(row: dict[str, Any]) -> Record:
    if not isinstance(metadata := row.get("metadata"), dict):
        return list(row.items())
    own = [(name, value) for name, value in row.items() if name != "metadata"]
    return [*own, *((f"metadata.{name}", value) for name, value in metadata.items())]


def _sheet_tables(grids: list[Grid], remarks: Remarks) -> Iterator[Table]:
    area = 0
    for grid in grids:
        place = msg("sheet %(sheet)s", sheet=grid.name) if grid.name else None
        filled = [(number, row) for number, row in enumerate(grid.rows, 1) if any(map(cell_text, row))]
        if not filled:
            continue
        if grid.hidden:
            remarks.note(place, "", msg("The sheet is hidden, so it was not read."))
            continue
        check_values(area := area + len(filled) * max(len(row) for _, row in filled))
        start = _header_index([row for _, row in filled[:_HEADER_WITHIN]])
        if start:
            remarks.note(
                place, "", msg("The text above the header in row %(row)s was not read.", row=filled[start][0])
            )
        yield from _tables_below(grid.name, place, filled[start:], remarks)


def _header_index(rows: list[list[str]]) -> int:
    """The first row that names several fields or, failing that, the first that names a question."""
    named = [{column.field for column in lay_out(map(cell_text, row)).values()} for row in rows]
    candidates = [index for index, fields in enumerate(named) if fields & _ANCHORS]
    return next((index for index in candidates if len(named[index]) > 1), candidates[0] if candidates else 0)


def _tables_below(
    sheet: str, place: Message | None, rows: list[tuple[int, list[str]]], remarks: Remarks
) -> Iterator[Table]:
    header = _Header(rows[0][1])
    table = Table(place, [*header.names])
    for number, row in rows[1:]:
        row_place = sheets.row_place(sheet, number)
        if header.is_repeated_in(row):  # A second tier, a page's heading or another table.
            yield table
            header = _Header(row)
            table = Table(place, [*header.names])
        elif not sheet and any(map(cell_text, row[header.width :])):
            remarks.problem(
                row_place,
                "",
                msg(
                    "The row has more cells than the header. Put quotes around a cell that holds a separator."
                ),
            )
        elif header.is_caption(record := header.record(row)):
            remarks.note(row_place, "", msg("The row holds no question, so it was skipped."))
        else:
            table.records.append((row_place, record))
            table.headers.extend(name for name, _ in record[len(table.headers) :])
    yield table


class _Header:
    def __init__(self, row: list[str]) -> None:
        titles = [cell_text(cell) for cell in row]
        self.width = max(index for index, title in enumerate(titles, 1) if title)
        self.titles = set(titles)
        self.spans: list[tuple[str, int, int]] = []  # A long cell runs on over several columns.
        for index, title in enumerate(titles[: self.width]):
            continued = CONTINUED.fullmatch(title)
            if continued and self.spans and continued[1] == self.spans[-1][0]:
                self.spans[-1] = (*self.spans[-1][:2], index + 1)
            else:
                self.spans.append((title or _unnamed(index), index, index + 1))
        self.names = [name for name, _, _ in self.spans]
        fields = {name: column.field for name, column in lay_out(self.names).items()}
        self.anchors = {name for name, field in fields.items() if field in _ANCHORS}
        self.substance = {name for name, field in fields.items() if field not in _LABELS}
        self.reads_all = QUESTION_FIELDS.isdisjoint(fields.values()) or promptfoo.is_sheet(self.names)

    def record(self, row: list[str]) -> Record:
        cells = row + [""] * (self.width - len(row))
        record = [
            (name, cell_text(cells[start] if end == start + 1 else "".join(cells[start:end])))
            for name, start, end in self.spans
        ]
        return record + [(_unnamed(index), cells[index]) for index in range(self.width, len(cells))]

    def is_repeated_in(self, row: list[str]) -> bool:
        return not self.anchors.isdisjoint(row) and all(
            cell in self.titles or recognise(cell) for cell in row if cell
        )

    def is_caption(self, record: Record) -> bool:
        """Whether the row is a section's title, a total, or a blank line of a numbered form."""
        header, first = next((cell for cell in record if cell[1]), ("", ""))
        if header in self.anchors and first.casefold() in _TOTALS:
            return True
        return not self.reads_all and not any(value for name, value in record if name in self.substance)


def _unnamed(index: int) -> str:
    return f"#{index + 1}"
