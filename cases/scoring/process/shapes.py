"""Brings a tool's result, whatever its shape, to nested records and lists."""

import ast
import csv
import re
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile
from typing import Any

from cases.scoring.process.recorded import is_storable, parsed

MAX_LITERAL_CHARS = 200_000
_SEPARATORS = (r"\t", r"\|", ",", ";", r" {2,}")
_RULE = re.compile(r"[\s|+:=-]*|\(\d+ (?:rows?|行记录)\)|\d+ rows? (?:in set|selected).*")
_PAIR = re.compile(r"([^\s=,;|]{1,60})=(\"[^\"]*\"|[^=,;|]{0,60}?)(?=$|[,;|]|\s+[^\s=,;|]+=)")
_CONSTRUCTOR = re.compile(r"\b(?:Decimal|np\.\w+|datetime\.\w+|Timestamp)\(([^()]*)\)")
_TAG = re.compile(r"<(/?)([\w:.-]+)([^<>]*?)(/?)>([^<]*)")
_ATTRIBUTE = re.compile(r"([\w:.-]{1,60})=[\"']([^\"']*)[\"']")
_NUMERIC = re.compile(r"\s*[-+<>]?\d[\d.,]*(?:e[-+]?\d+)?\s*%?\s*", re.IGNORECASE)
_SELECT = re.compile(r"select\s+(?:distinct\s+)?(.{1,2000}?)\s+from\b", re.IGNORECASE | re.DOTALL)
_COLUMNS = ("columns", "cols", "header", "headers", "fields", "列", "列名", "表头")


def columns_asked(arguments: dict[str, Any]) -> list[str]:
    """The columns of a query whose rows come back without them."""
    selected = next(filter(None, (_SELECT.search(str(value)) for value in arguments.values())), None)
    return (
        [name.split()[-1] for name in re.split(r",(?![^(]*\))", selected[1]) if name.strip()]
        if selected
        else []
    )


def as_records(value: Any, columns: Sequence[str] = ()) -> Any:
    if isinstance(value, str):
        found = _structure_of(value)
        return value if found is None else as_records(found, columns)
    if isinstance(value, dict):
        return _from_mapping(value, columns)
    if not isinstance(value, list | tuple):
        return value
    if value and all(isinstance(row, list | tuple) for row in value):
        if len(value) > 1 and _is_header(value[0]) and not _is_header(value[1]):
            return _rows(value[0], value[1:])
        return _rows(columns if len(columns) == len(value[0]) else [], value)
    return [as_records(item, columns) for item in value]


def _from_mapping(mapping: dict[Any, Any], columns: Sequence[str]) -> dict[str, Any]:
    if named := next((mapping[key] for key in _COLUMNS if isinstance(mapping.get(key), list)), None):
        columns = [f"{c.get('name')} ({c.get('unit', '')})" if isinstance(c, dict) else str(c) for c in named]
        if isinstance(units := mapping.get("units"), list):
            columns = [f"{name} ({unit})" for name, unit in zip(columns, units, strict=False)]
        mapping = {key: value for key, value in mapping.items() if value is not named}
    arrays = {
        str(key): value
        for key, value in mapping.items()
        if isinstance(value, list) and len(value) > 1 and not any(isinstance(v, dict | list) for v in value)
    }
    size = max(map(len, arrays.values()), default=0)
    arrays = {key: value for key, value in arrays.items() if len(value) == size}
    if len(arrays) < 2:
        return {str(key): as_records(value, columns) for key, value in mapping.items()}
    rest = {str(key): as_records(value, columns) for key, value in mapping.items() if str(key) not in arrays}
    return rest | {"": _rows(list(arrays), list(zip(*arrays.values(), strict=True)))}


def _rows(header: Sequence[Any], rows: Sequence[Sequence[Any]]) -> list[dict[str, Any]]:
    """A column with no name of its own is told from the others by the length of a blank one."""
    names = [str(name) if header.count(name) == 1 else f"{name}{' ' * at}" for at, name in enumerate(header)]
    return [
        {names[at] if at < len(names) else " " * (at + 1): as_records(cell) for at, cell in enumerate(row)}
        for row in rows
    ]


def _is_header(cells: Sequence[Any]) -> bool:
    return all(isinstance(cell, str) and not _NUMERIC.fullmatch(cell) for cell in cells)


def _structure_of(text: str) -> Any:
    """None for prose."""
    lines = [line for line in text.splitlines() if not _RULE.fullmatch(line)]
    text = text.strip()
    if text.startswith(("{", "[", "(")):
        if not isinstance(found := parsed(text), str):
            return found
        if (found := _python_literal(text)) is not None:
            return found
    if (text.startswith("<") and "</" in text) or text.endswith("/>"):
        return _from_xml(text)
    if "\n" not in text:
        return _pairs_in(text)
    return list(_blocks(lines))


def _python_literal(text: str) -> Any:
    if len(text) > MAX_LITERAL_CHARS:
        return None
    try:
        found = ast.literal_eval(
            _CONSTRUCTOR.sub(lambda call: repr(call[1].strip("'\"").replace(", ", "-")), text)
        )
    except (ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
        return None
    return found if isinstance(found, dict | list | tuple) and is_storable(found) else None


def _from_xml(text: str) -> Any:
    """Only tags and text are read, so no entity is ever expanded."""
    open_tags: list[dict[str, Any]] = [{}]
    for closes, name, attributes, empty, content in _TAG.findall(text):
        if closes:
            open_tags = open_tags[:-1] or open_tags
            continue
        element: dict[str, Any] = dict(_ATTRIBUTE.findall(attributes))
        element |= {"value": content.strip()} if content.strip() else {}
        is_leaf = element.keys() == {"value"}
        siblings = open_tags[-1].get(name)
        new = element["value"] if is_leaf else element
        open_tags[-1][name] = (
            new if siblings is None else [*(siblings if isinstance(siblings, list) else [siblings]), new]
        )
        if not empty and len(open_tags) < 30:
            open_tags.append(element)
    return open_tags[0] or None


def _pairs_in(line: str) -> dict[str, Any] | None:
    """A log line such as `10:02 ETCH-01 rf_W=650 bias_V=120`."""
    pairs = list(_PAIR.finditer(line)) if "=" in line else []
    if not pairs or re.search("[。，]", line) or len({pair[1] for pair in pairs}) < len(pairs):
        return None
    rest = _PAIR.sub("", line).strip(" ,;|")
    return ({" ": rest} if rest else {}) | {pair[1]: pair[2].strip('" ') for pair in pairs}


def _blocks(lines: list[str]) -> Iterator[Any]:
    while lines:
        if rows := _table_at(lines):
            yield {"": rows}
        else:
            yield lines[0]
        lines = lines[len(rows) or 1 :]


def _table_at(lines: list[str]) -> list[list[str]]:
    """The rows of a table that starts on the first line."""
    for separator in _SEPARATORS:
        first = _cells(lines[0], separator)
        if len(first) > 1 and "=" not in lines[0] and max(map(len, first)) < 60:
            if lines[0].startswith("  ") and len(_cells(lines[1:2][0] if lines[1:] else "", separator)) > len(
                first
            ):
                first.insert(0, "index")  # As pandas prints it.
            split = (_cells(line, separator) for line in islice(lines, 1, None))
            rows = [first, *takewhile(lambda cells: len(cells) == len(first), split)]  # noqa: B023
            if len(rows) > 1:
                return rows
    return []


def _cells(line: str, separator: str) -> list[str]:
    if separator == "," and len(line) < csv.field_size_limit():
        return [cell.strip() for cell in next(csv.reader([line.replace("\0", "")]), [])]
    return [cell.strip() for cell in re.split(separator, line.strip(" ").strip("|"))]
