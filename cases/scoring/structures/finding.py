"""Finds the tables and the JSON in a text, whether they are written as Markdown, CSV or JSON."""

import csv
import json
import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from cases.scoring.process.recorded import is_storable

MAX_STARTS = 200  # Brackets at which JSON may begin.
_RULE = re.compile(r"[\s|:-]*-[\s|:-]*")
_MARKUP = re.compile(r"\*\*|__|`|<br ?/?>")
_NUMBER = re.compile(r"[-+]?\d[\d.,]*")
_BARE = re.compile(r"[-+≤≥<>±]? ?\d[\d.,Ee ±~～–+-]*")  # A number, window or limit, with no unit.


class Table(NamedTuple):
    columns: tuple[str, ...]
    rows: tuple[tuple[Any, ...], ...]


def json_in(text: str) -> Iterator[Any]:
    """Each object, and each list of objects. A key that is given twice holds both its values."""
    decoder, at = json.JSONDecoder(object_pairs_hook=_with_repeats, strict=False), 0
    for _ in range(MAX_STARTS):
        if not (start := re.compile(r"\{\s*\"|\[\s*[{\[]").search(text, at)):
            return
        try:
            value, at = decoder.raw_decode(text, start.start())
        except (ValueError, RecursionError):
            at = start.start() + 1
            continue
        if is_storable(value):
            yield value


def _with_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        found[key] = value if found.get(key, value) == value else [found[key], value]
    return found


def as_table(value: Any) -> Table | None:
    """A list of flat records, or of rows under a header."""
    if isinstance(value, dict) and isinstance(value.get("columns"), list):
        value = [value["columns"], *(value.get("rows") or value.get("data") or ())]
    if not isinstance(value, list) or not value:
        return None
    if all(isinstance(row, list) and len(row) == len(value[0]) for row in value):
        return _table(value) if all(isinstance(name, str) for name in value[0]) else None
    if not all(isinstance(row, dict) and not any(isinstance(v, dict) for v in row.values()) for row in value):
        return None
    columns = tuple(dict.fromkeys(name for row in value for name in row))
    return _table([list(columns), *([row.get(name, "") for name in columns] for row in value)])


def tables_in(text: str) -> list[Table]:
    found = [table for value in json_in(text) for table in _tables_within(value)]
    if found:
        return [*found, *_written_tables(text, separators="|")]
    return list(_written_tables(text, separators="|\t,;，"))


def _tables_within(value: Any) -> Iterator[Table]:
    if table := as_table(value):
        yield table
    elif isinstance(value, dict):
        if value and all(isinstance(row, dict) for row in value.values()):
            yield from filter(None, [as_table([{"": key, **row} for key, row in value.items()])])
        for item in value.values():
            yield from _tables_within(item)


def _written_tables(text: str, separators: str) -> Iterator[Table]:
    lines = [line.strip(" \r") for line in text.split("\n") if not ("|" in line and _RULE.fullmatch(line))]
    split = (_cells(line, separators) for line in lines)
    for (separator, _), group in groupby(split, key=lambda each: (each[0], each[0] == "|" or len(each[1]))):
        rows = [cells for _, cells in group]
        is_prose = separator in ",;，" and any(
            len(cell) > 40 or cell.endswith(("。", "：", ":")) for cell in rows[0]
        )
        if separator and len(rows) > 1 and not is_prose and not any(map(_NUMBER.fullmatch, rows[0])):
            yield _table(rows)


def _cells(line: str, separators: str) -> tuple[str, list[str]]:
    separator = next((each for each in separators if each in line), "")
    if not separator or len(line) > 10_000:
        return "", []
    line = _MARKUP.sub("", line).replace("\0", "").replace("\r", "")
    cells = (
        re.split(r"(?<!\\)\|", line.strip("|"))
        if separator == "|"
        else next(csv.reader([line], delimiter=separator))
    )
    return separator, [cell.strip() for cell in cells]


def _table(rows: list[list[Any]]) -> Table:
    """A column of units joins the numbers of its row."""
    header, *body = ([*row, *[""] * len(rows[0])][: len(rows[0])] for row in rows)
    at = next(
        (at for at, name in enumerate(header) if str(name).casefold() in ("unit", "units", "单位")), None
    )
    if at is not None:
        del header[at]
        for row in body:
            unit = str(row.pop(at) or "").strip("-—/ ")
            row[1:] = [f"{cell} {unit}".strip() if _BARE.fullmatch(str(cell)) else cell for cell in row[1:]]
    return Table(tuple(header), tuple(map(tuple, body)))


def structure_of(expected: str) -> Any:
    """The table or JSON that an expected answer is, as a whole. None for any other."""
    text = re.sub(r"\A```\w*|```\Z", "", expected.strip()).strip()
    if text.startswith(("{", "[")):
        try:
            json.loads(text)
        except (ValueError, RecursionError):
            return None
        value = next(json_in(text), None)
        return as_table(value) or value
    if "\n" not in text or re.match(r"\s*(?:[-*•]|\d+[.、)])", text):
        return None
    lines = [line for line in text.split("\n") if line.strip() and not _RULE.fullmatch(line)]
    table = next(_written_tables("\n".join(lines), separators="|\t,"), None)
    is_whole = table and len(table.rows) == len(lines) - 1 and len(table.columns) > 1
    return (
        table
        if table and is_whole and ("|" in text or "\t" in text or not re.search(r", [a-z]|[.。]$", text))
        else None
    )
