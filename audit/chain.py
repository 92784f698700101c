"""Reading the whole ledger in order, in little memory, and checking each link and row on the way."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from typing import Any, NamedTuple

from django.apps import apps
from django.db import connection
from pydantic_core import from_json

from audit import keys
from audit.canonical import canonical, sha256
from audit.ledger import GENESIS, adopted_up_to, last_sealed, link
from audit.messages import Message, Refusal, msg
from audit.models import LedgerEntry
from audit.records import contents

BATCH = 500
COLUMNS = (
    "seq",
    "at",
    "actor_id",
    "action",
    "subject",
    "sealed",
    "last_row",
    "project",
    "mac",
    "prev_hash",
    "hash",
    "body",
)


class Tampered(Refusal):
    def __init__(self, message: Message) -> None:
        super().__init__("ledger.tampered", message)


class Entry(NamedTuple):
    seq: int
    at: datetime
    prev_hash: str
    hash: str
    body: str
    body_digest: str
    said: dict[str, Any]  # The body, parsed.
    sealed: str  # The table of its rows.
    digests: dict[str, str]


class Row(NamedTuple):
    pk: int
    record_id: int  # For a history row, the record whose state it is.
    text: str  # What its digest is of.


@contextmanager
def snapshot() -> Iterator[None]:
    """A consistent view of the database that holds up no writer."""
    if connection.in_atomic_block:
        yield
        return
    begin = "BEGIN DEFERRED" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ"
    with connection.cursor() as cursor:
        cursor.execute(begin)
        try:
            yield
        finally:
            cursor.execute("COMMIT")  # A rollback would destroy cursors that Django has yet to close.


def entries(checkpoints: Mapping[int, str]) -> Iterator[Entry]:
    expected, last_hash = 0, GENESIS
    authenticate, adopted = keys.authenticator(), adopted_up_to()
    stored = LedgerEntry.unscoped.order_by("seq").values_list(*COLUMNS).iterator(200)
    for expected, (seq, at, *columns, mac, prev_hash, own_hash, body) in enumerate(stored, start=1):
        if seq != expected:
            raise removed_entry(expected)
        body_digest, said = sha256(body), _parsed(body, seq, at, columns)
        if said is None or prev_hash != last_hash or own_hash != link(prev_hash, body_digest):
            raise altered_entry(seq)
        if checkpoints.get(seq, own_hash) != own_hash:
            raise rewritten(seq)
        if seq > adopted and mac != authenticate(own_hash):
            raise Tampered(msg("Ledger entry %(seq)s was not made with this installation's key.", seq=seq))
        sealed, last_hash = columns[3], own_hash
        yield Entry(
            seq, at, prev_hash, own_hash, body, body_digest, said, sealed, said["rows"].get(sealed, {})
        )
    if (signed := max(checkpoints, default=0)) > expected:
        raise Tampered(
            msg(
                "The ledger was cut short: it ends at entry %(last)s, "
                "but a checkpoint signed entry %(signed)s.",
                last=expected,
                signed=signed,
            )
        )


def _parsed(body: str, seq: int, at: datetime, columns: list[Any]) -> dict[str, Any] | None:
    """None unless the searchable columns say what the body says."""
    try:
        said = from_json(body, cache_strings="keys")
        repeated = [said["actor_id"], said["action"], said["subject"], *last_sealed(said["rows"])]
        repeated.append(said.get("project", ""))
        return said if (said["seq"], said["at"], repeated) == (seq, at.isoformat(), columns) else None
    except (ValueError, LookupError, TypeError, AttributeError):
        return None


def with_rows(
    walk: Iterable[Entry], wanted: Callable[[Entry], Iterable[int]] = lambda entry: map(int, entry.digests)
) -> Iterator[tuple[Entry, list[Row]]]:
    """Each entry with the rows that it seals, which are fetched for many entries at a time."""
    batch, size = [], 0
    for entry in walk:
        pks = sorted(wanted(entry))
        batch.append((entry, pks))
        size += max(len(entry.digests), 1)
        if size >= BATCH:
            yield from _fetch(batch)
            batch, size = [], 0
    yield from _fetch(batch)


def _fetch(batch: list[tuple[Entry, list[int]]]) -> Iterator[tuple[Entry, list[Row]]]:
    by_table: dict[str, list[int]] = defaultdict(list)
    for entry, pks in batch:
        if pks:
            by_table[entry.sealed] += pks
    found = {label: _rows(apps.get_model(label), pks) for label, pks in by_table.items()}
    for entry, pks in batch:
        rows = []
        for pk in pks:
            row = found[entry.sealed].get(pk)
            if row is None:
                raise removed_row(f"{entry.sealed}:{pk}", entry.seq)
            if sha256(row.text) != entry.digests[str(pk)]:
                raise altered_row(f"{entry.sealed}:{pk}", entry.seq)
            rows.append(row)
        yield entry, rows


def _rows(model: Any, pks: list[int]) -> dict[int, Row]:
    name, low, high = model._meta.pk.attname, min(pks), max(pks)
    chosen = {"pk__range": (low, high)} if high - low < 2 * len(pks) else {"pk__in": pks}
    rows = contents(model._base_manager.filter(**chosen).order_by())
    return {row[name]: Row(row[name], row["id"], canonical(row)) for row in rows}


def removed_entry(seq: int) -> Tampered:
    return Tampered(msg("Ledger entry %(seq)s was removed.", seq=seq))


def altered_entry(seq: int) -> Tampered:
    return Tampered(msg("Ledger entry %(seq)s was altered or inserted.", seq=seq))


def rewritten(seq: int) -> Tampered:
    return Tampered(
        msg("The ledger was rewritten: up to entry %(seq)s, it is not what a checkpoint signed.", seq=seq)
    )


def removed_row(ref: str, seq: int) -> Tampered:
    return Tampered(msg("%(ref)s, of ledger entry %(seq)s, was removed.", ref=ref, seq=seq))


def altered_row(ref: str, seq: int) -> Tampered:
    return Tampered(msg("%(ref)s, of ledger entry %(seq)s, was altered.", ref=ref, seq=seq))
