"""Compares a table by its key column, and JSON by path."""

from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

from cases.scoring.claims import Fit
from cases.scoring.structures.cells import Cells, folded, text_of, worst_fit
from cases.scoring.structures.finding import Table, as_table

MAX_CELLS = 20_000
_TOTALS = ("total", "sum", "合计", "总计", "小计", "平均", "average")


class Difference(NamedTuple):
    kind: str  # `cell`, `missing`, `extra`, `order` or `column`.
    place: str
    fit: Fit = Fit.WRONG
    wanted: str = ""
    given: str = ""


def key_columns(table: Table) -> list[int]:
    """The first column that tells the rows apart and is no running number, or else the first few."""
    columns = [[folded(row[at]) for row in table.rows] for at in range(len(table.columns))]
    serial = [str(number) for number in range(1, len(table.rows) + 1)]
    named = [at for at, cells in enumerate(columns) if cells != serial] or [0]
    size = next(
        (
            n
            for n in range(1, len(named))
            if len({*zip(*(columns[at] for at in named[:n]), strict=True)}) == len(serial)
        ),
        len(named),
    )
    return named[:size]


def compare_tables(
    wanted: Table, given: Table, cells: Cells, *, ordered: bool, path: str = ""
) -> list[Difference] | None:
    """None if the table is about something else: it has none of the expected keys."""
    keys = key_columns(wanted)
    at_key = [_column_holding(wanted, key, given) for key in keys]
    if None in at_key or len(given.rows) * len(given.columns) > MAX_CELLS:
        return None
    expected = {tuple(folded(row[at]) for at in keys): row for row in wanted.rows}
    rows = [(tuple(folded(row[at or 0]) for at in at_key), row) for row in given.rows]
    rows = [(key, row) for key, row in rows if key in expected or not {*map(folded, row[:2])} & {*_TOTALS}]
    pairs = [(expected[key], row) for key, row in rows if key in expected]

    def name(row: tuple[Any, ...], places: list[Any]) -> str:
        return path + " ".join(text_of(row[at]) for at in places)

    found = list(_cell_differences(wanted, given, pairs, cells, dict(zip(keys, at_key, strict=True)), name))
    listed = [key for key, _ in rows]
    found += (Difference("missing", name(row, keys)) for key, row in expected.items() if key not in listed)
    found += (Difference("extra", name(row, at_key)) for key, row in rows if key not in expected)
    if ordered and not found and list(dict.fromkeys(listed)) != list(expected):
        found.append(
            Difference(
                "order",
                next(name(expected[a], keys) for a, b in zip(expected, listed, strict=False) if a != b),
            )
        )
    return found


def _column_holding(wanted: Table, key: int, given: Table) -> int | None:
    values = {folded(row[key]) for row in wanted.rows}
    shared = [len(values & {folded(row[at]) for row in given.rows}) for at in range(len(given.columns))]
    return shared.index(max(shared)) if any(shared) else None


def _cell_differences(
    wanted: Table, given: Table, pairs: list[Any], cells: Cells, keys: dict[int, Any], name: Any
) -> Iterator[Difference]:
    def fits(mine: int, theirs: int) -> list[Fit]:
        return [cells.fit(a[mine], b[theirs], wanted.columns[mine], given.columns[theirs]) for a, b in pairs]

    serial = [str(number) for number in range(1, len(wanted.rows) + 1)]
    matched, by_name = _matched_columns(wanted, given, cells, keys, fits)
    guessed = [matched[mine] for mine in sorted(matched) if mine not in by_name]
    for mine, column in enumerate(wanted.columns):
        if mine not in matched:
            if mine not in keys and [folded(row[mine]) for row in wanted.rows] != serial:
                yield Difference("column", column, Fit.UNSURE)
            continue
        for (a, b), fit in zip(pairs, fits(mine, matched[mine]), strict=True):
            if fit is not Fit.RIGHT:
                place = f"{name(a, list(keys))} › {column}"
                is_shown = mine in by_name or len(pairs) > 2
                yield Difference(
                    "cell",
                    place,
                    fit if is_shown else Fit.UNSURE,
                    text_of(a[mine]),
                    text_of(b[matched[mine]]),
                )
    numeric = [at for at in guessed if all(text_of(b[at])[:1].isdigit() for _, b in pairs)]
    if numeric != sorted(numeric):  # Only their values told these columns apart, and they may be swapped.
        yield Difference("column", given.columns[numeric[0]], Fit.UNSURE)


def _matched_columns(
    wanted: Table, given: Table, cells: Cells, keys: dict[int, Any], fits: Any
) -> tuple[dict[int, int], set[int]]:
    """Columns pair by their names, and those that are left by their values."""
    mine = [at for at in range(len(wanted.columns)) if at not in keys]
    theirs = [at for at in range(len(given.columns)) if at not in keys.values()]
    scored = [
        (cells.likeness(wanted.columns[a], given.columns[b]), fits(a, b).count(Fit.RIGHT), a, b)
        for a, b in product(mine[:50], theirs[:50])
    ]
    matched: dict[int, int] = {}
    by_name: set[int] = set()
    for likeness, right, a, b in sorted(scored, key=lambda each: (-(each[0] >= 0.3), -each[0], -each[1])):
        if a not in matched and b not in matched.values() and (likeness == 1 or right):
            matched[a] = b
            by_name |= {a} if likeness >= 0.3 else set()
    return matched, by_name


def compare_json(
    wanted: Any,
    given: Any,
    cells: Cells,
    *,
    ordered: bool,
    path: str = "$",
    under: tuple[str, str] = ("", ""),
) -> Iterator[Difference]:
    """Keys that are not expected are let be."""
    if isinstance(wanted, dict) and isinstance(given, dict):
        for key, value in wanted.items():
            own = (
                key
                if key in given
                else next((k for k in given if k not in wanted and cells.likeness(key, k) == 1), None)
            )
            if own is None:
                yield Difference(
                    "missing", f"{path}.{key}", Fit.UNSURE if given.keys() - wanted.keys() else Fit.WRONG
                )
            else:
                yield from compare_json(
                    value, given[own], cells, ordered=ordered, path=f"{path}.{key}", under=(key, own)
                )
    elif isinstance(wanted, list) and isinstance(given, list):
        yield from _compare_lists(wanted, given, cells, ordered, path, under)
    elif isinstance(wanted, dict | list) or isinstance(given, dict):
        yield Difference("cell", path, Fit.UNSURE, text_of(wanted), text_of(given))
    elif (fit := cells.fit(wanted, given, *under)) is not Fit.RIGHT:
        yield Difference("cell", path, fit, text_of(wanted), text_of(given))


def _compare_lists(
    wanted: list[Any], given: list[Any], cells: Cells, ordered: bool, path: str, under: tuple[str, str]
) -> Iterator[Difference]:
    mine, theirs = as_table(wanted), as_table(given)
    if (
        mine
        and theirs
        and (found := compare_tables(mine, theirs, cells, ordered=ordered, path=f"{path} ")) is not None
    ):
        yield from found
        return
    left = list(given[:500])
    for at, item in enumerate(wanted):
        tried = (
            worst_fit([d.fit for d in compare_json(item, each, cells, ordered=ordered, under=under)])
            for each in left
        )
        fits = list(tried)
        if Fit.RIGHT not in fits:
            yield Difference(
                "missing", f"{path}[{at}] {text_of(item)}", Fit.UNSURE if Fit.UNSURE in fits else Fit.WRONG
            )
            continue
        if ordered and fits[0] is not Fit.RIGHT:
            yield Difference("order", f"{path}[{at}] {text_of(item)}")
        del left[fits.index(Fit.RIGHT)]
    if len(given) > len(wanted):
        yield Difference("extra", f"{path} {text_of((left or given)[-1])}")
