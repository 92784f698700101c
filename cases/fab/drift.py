"""Raises one field of a tool's result, whatever the result's shape."""

import re
from typing import Any

_NUMBER = re.compile(r"(?<![\w.])-?\d+(?:\.(\d+))?")
_SEPARATOR = re.compile(r"([,;\t|])")


def raise_field(data: Any, field: str, gain: float) -> Any:
    """The field is a key, a column, or the name beside a `value`."""
    if isinstance(data, str):
        return _in_text(data, field, gain)
    if isinstance(data, list):
        if data and all(isinstance(row, list) for row in data) and field in data[0]:
            return [data[0], *_in_rows(data[1:], data[0].index(field), gain)]
        return [raise_field(item, field, gain) for item in data]
    if not isinstance(data, dict):
        return data
    if isinstance(columns := data.get("columns"), list) and field in columns:
        place = columns.index(field)
        return {key: v if key == "columns" else _in_rows(v, place, gain) for key, v in data.items()}
    keys = (field, "value", "values") if field in data.values() else (field,)
    return {k: _raised(v, gain) if k in keys else raise_field(v, field, gain) for k, v in data.items()}


def _in_rows(rows: Any, place: int, gain: float) -> Any:
    if not (isinstance(rows, list) and all(isinstance(row, list) for row in rows)):
        return rows
    return [[_raised(cell, gain) if at == place else cell for at, cell in enumerate(row)] for row in rows]


def _in_text(text: str, field: str, gain: float) -> str:
    lines = [_SEPARATOR.split(line) for line in text.split("\n")]
    for number, cells in enumerate(lines):
        if field in (names := [cell.strip(' "\r') for cell in cells]) and len(cells) > 1:
            rows = _in_rows(lines[number + 1 :], names.index(field), gain)
            return "\n".join(map("".join, [*lines[: number + 1], *rows]))
    labelled = rf"((?<!\w){re.escape(field)}[\"']?\s*[:=：]\s*[\"']?)(-?[\d.]+)"
    return re.sub(labelled, lambda found: found[1] + _raised(found[2], gain), text)


def _raised(value: Any, gain: float) -> Any:
    if isinstance(value, str):
        return _NUMBER.sub(lambda found: f"{float(found[0]) * gain:.{len(found[1] or '')}f}", value, 1)
    if isinstance(value, list):
        return [_raised(item, gain) for item in value]
    if isinstance(value, dict):
        return {k: _raised(v, gain) if k in ("value", "values") else v for k, v in value.items()}
    if type(value) in (int, float):
        return round(value * gain) if type(value) is int and abs(value) > 9 else float(f"{value * gain:.4g}")
    return value
