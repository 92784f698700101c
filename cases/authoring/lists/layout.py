"""Finds the table in a file, and proposes what its columns and state words mean."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Literal, get_args

from audit.messages import BadInput, Message, msg
from cases.authoring.files import read_document, read_sheets, write_table
from cases.authoring.files.limits import check_size
from cases.authoring.files.sheets import row_place
from cases.authoring.graph_files.layout import fold
from cases.fab.entities import Language, State
from cases.values import Value

Kind = Literal["tools", "parameters", "alarms", "rules"]
KINDS: tuple[Kind, ...] = get_args(Kind)
REQUIRED = {
    "tools": ("id",),
    "parameters": ("recipe", "id", "setpoint"),
    "alarms": ("id",),
    "rules": ("id", "points"),
}
NO_STATE = "none"  # Of a word that says nothing of the E10 state.
MAX_BYTES = 20 * 2**20
MAX_COLUMNS = 200
MAX_STATE_WORDS = 50
_HEADER_WITHIN = 30  # Rows.
_EXAMPLES: dict[str, list[object]] = {
    "tools": ["ETCH-01", "PM1", ("Poly etcher", "多晶刻蚀机"), ("Etch", "刻蚀"), "", ("Running", "生产中")],
    "parameters": [
        "POLY-01",
        "A",
        ("Main etch", "主刻蚀"),
        ("Pressure", "压力"),
        "",
        5,
        "mTorr",
        4,
        6,
        "ETCH-01",
        "",
    ],
    "alarms": [
        "A1001",
        ("Helium leak", "氦气泄漏"),
        ("Etch", "刻蚀"),
        ("Stop the job; call maintenance", "停止作业；通知设备工程师"),
    ],
    "rules": [
        "SR-01",
        ("Opening a chamber", "开腔"),
        ("Turn RF off; purge", "关闭射频；吹扫"),
        ("Toxic gas", "有毒气体"),
        "",
    ],
}


class Layout(Value):
    kind: Kind
    columns: dict[str, str] = {}  # The field that each header means. Empty: it is not read.
    states: dict[str, str] = {}  # The state that each word means. Empty: not known yet.

    def header_of(self, field: str) -> str | None:
        return next((header for header, meant in self.columns.items() if meant == field), None)


@dataclass(frozen=True)
class Listing:
    headers: list[str]
    rows: list[tuple[Message, dict[str, str]]]  # Each with its place, and its cells by header.

    def samples(self, header: str, count: int = 3) -> list[str]:
        return list(dict.fromkeys(filter(None, (cells.get(header, "") for _, cells in self.rows))))[:count]


@cache
def headers_for() -> dict[str, dict[str, list[str]]]:
    return read_document(files(__package__).joinpath("columns.yaml").read_bytes(), "columns.yaml")


def template(kind: Kind, language: Language) -> bytes:
    at = int(language == "zh")
    cells = (cell[at] if isinstance(cell, tuple) else cell for cell in _EXAMPLES[kind])
    return write_table(
        [dict(zip((names[at] for names in headers_for()[kind].values()), cells, strict=True))], "xlsx"
    )


def read_listing(data: bytes, filename: str) -> Listing:
    """The fullest sheet, and any other under the same header."""
    check_size(len(data), MAX_BYTES)
    sheets = {name: (rows, _header_row(rows)) for name, rows in read_sheets(data, filename).items() if rows}
    if not sheets:
        raise BadInput("file.empty", msg("The file is empty."))
    rows, start = max(sheets.values(), key=lambda sheet: (_known(sheet[0][sheet[1]]) > 1, len(sheet[0])))
    header, found = rows[start], []
    if len(header) > MAX_COLUMNS:
        raise BadInput("list.columns", msg("A list may have %(limit)s columns at most.", limit=MAX_COLUMNS))
    named = [
        cell if cell and header.index(cell) == at else f"{cell}#{at + 1}" for at, cell in enumerate(header)
    ]
    for name, (rows, start) in sheets.items():
        if rows[start] == header:
            below = (
                (number, row) for number, row in enumerate(rows[start + 1 :], start + 2) if row != header
            )
            found += [
                (row_place(name, n), dict(zip(named, row, strict=True)))
                for n, row in below
                if not _is_caption(row)
            ]
    return Listing([name for name in named if any(cells[name] for _, cells in found)], found)


def _is_caption(row: list[str]) -> bool:
    """An empty row, a section's title, or a footer."""
    said = list(dict.fromkeys(filter(None, row)))
    is_footer = said and re.match(
        r"(?:导出|制表|打印|审核|合计|总计|共 ?\d|备注|注[:：]|total|export|print|note)", said[0], re.I
    )
    return len(said) < min(2, len(row)) or bool(is_footer)


def _header_row(rows: list[list[str]]) -> int:
    scores = [(_known(row), len(set(row)) > 2) for row in rows[:_HEADER_WITHIN]]
    return scores.index(max(scores))


def _known(row: list[str]) -> int:
    return max(len(_meanings(kind, set(row))) for kind in KINDS)


def _meanings(kind: str, headers: Iterable[str]) -> dict[str, str]:
    """Each field goes to the plainest header for it. One in two languages counts by either half."""
    ranked = []
    for header in headers:
        halves = map(fold, re.findall(r"[一-鿿]+|[^一-鿿()（）/\n]+", header[:100]))
        spellings = [fold(header), *halves]
        for field, names in headers_for()[kind].items():
            ranks = (rank for rank, name in enumerate(map(_folded, names)) if name in spellings)
            ranked += [(fold(header) not in map(_folded, names), rank, header, field) for rank in ranks]
    found: dict[str, str] = {}
    for _, _, header, field in sorted(ranked):
        if header not in found and field not in found.values():
            found[header] = field
    return found


_folded = cache(fold)


def propose(listing: Listing, remembered: Iterable[Layout] = (), kind: Kind | None = None) -> Layout:
    """What was chosen for an earlier file, the latest first, comes before any guess."""
    earlier = list(remembered)
    kind = kind or _kind_of(listing, earlier)
    chosen = next((each.columns for each in earlier if each.kind == kind and _fits(each, listing)), {})
    kept = {header: chosen[header] for header in listing.headers if header in chosen}
    guessed = _meanings(kind, (header for header in listing.headers if header not in kept))
    columns = {
        h: kept.get(h, "" if guessed.get(h) in kept.values() else guessed.get(h, "")) for h in listing.headers
    }
    states = {word: state for each in reversed(earlier) for word, state in each.states.items() if state}
    return with_states(Layout(kind=kind, columns=columns, states=states), listing)


def with_states(layout: Layout, listing: Listing) -> Layout:
    """With the words of the state column, and no others."""
    header = layout.header_of("state")
    words = listing.samples(header, MAX_STATE_WORDS) if header else []
    return layout.but(states={word: layout.states.get(word) or State.named(word) or "" for word in words})


def _fits(layout: Layout, listing: Listing) -> bool:
    return all(layout.header_of(field) in listing.headers for field in REQUIRED[layout.kind])


def _kind_of(listing: Listing, earlier: list[Layout]) -> Kind:
    if same := next((each for each in earlier if each.columns.keys() == {*listing.headers}), None):
        return same.kind

    def score(kind: Kind) -> tuple[bool, float]:
        fields = _meanings(kind, listing.headers).values()
        return {*REQUIRED[kind]} <= {*fields}, len(fields) + 2 * len(
            {"actions", "setpoint", "points"} & {*fields}
        )

    return max(KINDS, key=score)
