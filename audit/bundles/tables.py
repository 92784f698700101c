"""The readable form of evidence, and of a record as its first state and each change to it."""

from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from html import escape
from itertools import chain, pairwise
from typing import Any

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from audit.bundles.archive import Archive, inert
from audit.bundles.readable import LEDGER, Cells, Table, link, publish
from audit.bundles.words import GISTS, markup, plain, titles_of
from audit.marks import PAGE, Marks, batched
from audit.models import Signature
from audit.records import Audited, Record
from audit.signatures import is_void

NAMES_KEPT = 20_000
UNSHOWN = ("id", "history_id", "history_type")


class Column:
    """One field: its cells in the CSV, and its markup."""

    def __init__(self, field: Any, shown: Mapping[str, Marks]) -> None:
        self.shown = shown
        self.name, self.title = field.attname, escape(capfirst(str(field.verbose_name).removesuffix(" json")))
        self.choices = {value: str(label) for value, label in field.flatchoices}
        self.is_flag = field.get_internal_type() == "BooleanField"
        self.target = (
            field.related_model if field.related_model and issubclass(field.related_model, Audited) else None
        )
        self.header = [self.name, field.name] if self.target else [self.name]
        self.names: dict[int, str] = {}

    def learn_names(self, rows: list[dict[str, Any]]) -> None:
        if self.target is None:
            return
        if unknown := {row[self.name] for row in rows if self.name in row} - self.names.keys():
            self.names |= {pk: str(pk) for pk in unknown} | titles_of(self.target, unknown)

    def forget_names(self) -> None:
        if len(self.names) > NAMES_KEPT:
            self.names.clear()

    def cells(self, value: Any) -> Cells:
        if self.target:
            return ("", "") if value is None else (value, inert(self.names[value]))
        if self.is_flag:
            return ("" if value is None else "true" if value else "false",)
        return (inert(value) if isinstance(value, str) else "" if value is None else value,)

    def markup(self, value: Any) -> str:
        if value is None:
            return "–"
        if self.target:
            label, name = self.target._meta.label_lower, escape(self.names[value])
            return link(label, value, name) if label in self.shown and self.shown[label][value] else name
        if self.is_flag:
            return plain(value)
        return escape(self.choices[value]) if value in self.choices else markup(str(value))


class Rows:
    """`entry_of` has the ledger entry of each row of evidence, or of each state of a record."""

    def __init__(self, model: Any, entry_of: Marks, shown: Mapping[str, Marks]) -> None:
        self.model, self.entry_of = model, entry_of
        self.source = model.history.model if issubclass(model, Record) else model
        self.key = self.source._meta.pk.attname
        self.columns = [
            Column(field, shown) for field in self.source._meta.concrete_fields if field.name not in UNSHOWN
        ]
        self.own = [column for column in self.columns if not column.name.startswith("history_")]
        self.who = next((column for column in self.columns if column.name == "history_user_id"), None)
        self.kind, self.entry_word = escape(capfirst(str(model._meta.verbose_name))), _("Ledger entry")
        titles, self.gist = GISTS.get(model, ([], lambda pks: {}))
        self.gist_titles = [str(capfirst(title)) for title in titles]
        self.sides = f"<tr><th><th>{_('Before')}<th>{_('After')}"

    def publish(self, archive: Archive, keys: Marks) -> Table:
        meta = self.model._meta
        header = ["id", "ledger_entry", *(name for column in self.columns for name in column.header)]
        header += ["validity"] if self.model is Signature else []
        header += self.gist_titles
        items = (item for page in keys.pages() for item in self._items(page))
        return publish(archive, meta.label_lower, capfirst(str(meta.verbose_name_plural)), header, items)

    def _rows(self, page: list[int]) -> Iterator[dict[str, Any]]:
        for column in self.columns:
            column.forget_names()
        stored = self.source.objects.filter(id__in=page).order_by("id", "pk").values().iterator(100)
        found = ({name: _shown(v) for name, v in row.items() if v not in (None, "")} for row in stored)
        for rows in batched((row for row in found if self.entry_of[row[self.key]]), PAGE):
            for column in self.columns:
                column.learn_names(rows)
            yield from rows

    def _items(self, page: list[int]) -> Iterator[tuple[int, str, Cells]]:
        gists = self.gist(page)
        for before, row in pairwise(chain([{}], self._rows(page))):
            pk, seq = row["id"], self.entry_of[row[self.key]]
            cells = [
                pk,
                seq,
                *[cell for column in self.columns for cell in column.cells(row.get(column.name))],
            ]
            about = self._about(row, seq)
            if self.model is Signature:
                cells.append(validity := _validity(pk))
                about += f" · <b>{validity}</b>"
            gist = gists.get(pk) or [""] * len(self.gist_titles)
            cells += map(inert, gist)
            if before.get("id") == pk:
                yield pk, f"<p>{about}</p><table>{self.sides}{self._change(before, row)}</table>\n", cells
            else:
                heading = f'<h2 id="{pk}">{self.kind} {pk}</h2>'
                pairs = zip(self.gist_titles, gist, strict=True)
                lead = "".join(f"<tr><th>{title}<td><b>{escape(text)}</b>" for title, text in pairs if text)
                yield pk, f"{heading}<p>{about}</p><table>{lead}{self._facts(row)}</table>\n", cells

    def _about(self, row: dict[str, Any], seq: int) -> str:
        entry = link(LEDGER, seq, f"{self.entry_word} {seq}")
        if self.who is None:
            return entry
        at, reason = row["history_date"], escape(row.get("history_change_reason", ""))
        return f"{entry} · {at[:10]} {at[11:19]} · {self.who.markup(row.get(self.who.name))} · {reason}"

    def _facts(self, row: dict[str, Any]) -> str:
        return "".join([f"<tr><th>{c.title}<td>{c.markup(row[c.name])}" for c in self.own if c.name in row])

    def _change(self, before: dict[str, Any], after: dict[str, Any]) -> str:
        sides = [(column, before.get(column.name), after.get(column.name)) for column in self.own]
        return "".join(
            [
                f"<tr><th>{c.title}<td>{c.markup(old)}<td>{c.markup(new)}"
                for c, old, new in sides
                if old != new
            ]
        )


def _shown(value: Any) -> Any:
    return value.astimezone(UTC).isoformat() if isinstance(value, datetime) else value


def _validity(signature_id: int) -> str:
    void = is_void(Signature.objects.get(pk=signature_id))
    return _("Void: the record has changed since") if void else _("Valid")
