"""Linked HTML pages and CSV, and the ledger's own.

A row is on the page numbered by its key, so a link to it needs no look-up. The markup is built here rather
than by templates, which take too long for a million rows; every value passes through `escape`.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from html import escape
from itertools import groupby

from django.apps import apps
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from audit.bundles.archive import Archive, inert
from audit.bundles.words import kind_of, names_of, plain
from audit.chain import Entry, Row
from audit.marks import PAGE, batched
from audit.records import record_model
from audit.trail.actions import action_name
from audit.trail.reasons import reason_shown

LEDGER = "ledger"
NAMED_TOGETHER = 50
Cells = Sequence[object]


@dataclass(frozen=True)
class Table:
    """What the front page says of one."""

    title: str
    count: int
    pages: list[tuple[str, int, int]]  # The file, and its first and last key.
    sheets: list[str]


def link(label: str, pk: int, text: object) -> str:
    return f'<a href="{label}-{pk // PAGE}.html#{pk}">{text}</a>'


def publish(
    archive: Archive,
    label: str,
    title: str,
    header: Sequence[str],
    items: Iterable[tuple[int, str, Cells]],
    frame: tuple[str, str] = ("", ""),
) -> Table:
    """Each item is a key, its markup and its cells. They come in the order of their keys."""
    pages: list[tuple[str, int, int]] = []
    count = 0
    top = (
        f'<!doctype html><html lang="{get_language()}"><meta charset="utf-8"><title>{escape(title)}</title>'
        f'<link rel="stylesheet" href="style.css"><nav><a href="../index.html">{_("Audit export")}</a></nav>'
        f"<h1>{escape(title)}</h1>{frame[0]}\n"
    )

    def batches() -> Iterator[list[Cells]]:
        nonlocal count
        for number, group in groupby(items, lambda item: item[0] // PAGE):
            name, first = f"html/{label}-{number}.html", 0
            with archive.growing(name) as page:
                page.write(top.encode())
                for batch in batched(group, PAGE):  # A page of long histories holds far more items than keys.
                    keys, markup, cells = zip(*batch, strict=True)
                    page.write("".join(markup).encode())
                    first, count = first or keys[0], count + len(keys)
                    yield list(cells)
                page.write(frame[1].encode())
            pages.append((name, first, keys[-1]))

    sheets = archive.add_sheets(label, header, batches())
    return Table(title, count, pages, sheets)


def publish_ledger(
    archive: Archive, walk: Iterable[tuple[Entry, list[Row]]], is_shown: Callable[[str], bool]
) -> Table:
    header = [
        _("Entry"),
        _("Time"),
        _("Person"),
        _("Action"),
        _("Record"),
        _("Reason"),
        _("Details"),
        _("Rows"),
    ]
    label_of = cache(lambda sealed: record_model(apps.get_model(sealed))._meta.label_lower)

    @cache
    def who_did_what(actor: str, action: str) -> tuple[str, Cells]:
        name = action_name(action)
        return f"<td>{escape(actor)}<td>{escape(name)}", (inert(actor), name)

    def item(entry: Entry, rows: list[Row], names: dict[str, str]) -> tuple[int, str, Cells]:
        said, seq = entry.said, entry.seq
        at, action, subject, reason = (
            said["at"],
            said["action"],
            said["subject"],
            reason_shown(said["reason"]),
        )
        deed, deed_cells = who_did_what(said["actor"], action)
        data = "; ".join(f"{key.replace('_', ' ')}: {plain(value)}" for key, value in said["data"].items())
        label, _colon, pk = subject.partition(":")
        name = names.get(subject, subject)
        record = link(label, int(pk), escape(name)) if subject in names else subject
        held = links = ""
        if rows:
            table = label_of(entry.sealed)
            held = f"{kind_of(table)}: {' '.join([str(row.record_id) for row in rows])}"
            links = (
                f"{kind_of(table)}: {' '.join([link(table, row.record_id, row.record_id) for row in rows])}"
            )
        markup = (
            f'<tr id="{seq}"><th>{seq}<td>{at[:10]} {at[11:19]}{deed}'
            f"<td>{record}<td>{escape(reason)}<td>{data and escape(data)}<td>{links}\n"
        )
        return (
            seq,
            markup,
            (
                seq,
                at,
                *deed_cells,
                inert(name),
                inert(reason),
                data and inert(data),
                held,
                action,
                entry.hash,
                subject,
                said.get("project", ""),
            ),
        )

    frame = '<table class="ledger"><tr>' + "".join(f"<th>{name}" for name in header), "</table>"

    def items() -> Iterator[tuple[int, str, Cells]]:
        for batch in batched(walk, NAMED_TOGETHER):
            names = names_of(filter(is_shown, {entry.said["subject"] for entry, _rows in batch} - {""}))
            yield from (item(entry, rows, names) for entry, rows in batch)

    return publish(
        archive,
        LEDGER,
        _("Audit trail"),
        [*header, _("Action code"), _("Hash"), _("Reference"), _("Project")],
        items(),
        frame,
    )
