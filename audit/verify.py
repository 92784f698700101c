"""Checks the live database against its ledger, and names the first thing that does not match."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django.apps import apps
from django.db.models import Max

from audit import chain, checkpoints, scope, triggers
from audit.ledger import GENESIS
from audit.marks import Marks
from audit.messages import Message, msg
from audit.models import LedgerEntry
from audit.records import Record, is_append_only

CHUNK = 1000


@dataclass(frozen=True)
class Verification:
    entries: int
    head: str
    problem: Message | None
    checkpoint: int = 0  # The last entry that a checkpoint vouches for.


def verify_database(trusted: Sequence[str] = (), checkpoint_folder: Path | None = None) -> Verification:
    try:
        signed = checkpoints.read(
            trusted, checkpoint_folder
        )  # First, so that none is newer than the snapshot.
        with scope.within(scope.EVERYWHERE), chain.snapshot():
            entries, head = LedgerEntry.objects.values_list("seq", "hash").first() or (0, GENESIS)
            return Verification(entries, head, next(_problems(signed), None), max(signed, default=0))
    except chain.Tampered as tampered:
        return Verification(0, GENESIS, tampered.message)


def _problems(signed: Mapping[int, str]) -> Iterator[Message]:
    sealed: dict[str, Marks] = defaultdict(Marks)
    for entry, rows in chain.with_rows(chain.entries(signed)):
        for row in rows:
            sealed[entry.sealed][row.pk] = entry.seq
    for model in apps.get_models():
        if is_append_only(model) and model is not LedgerEntry:
            yield from _inserted(model, sealed[model._meta.label_lower])
    for model in apps.get_models():
        if issubclass(model, Record):
            yield from _departed_from_history(model)
    for name in triggers.missing():
        yield msg("The database's guard %(name)s is missing. `fabeval migrate` restores it.", name=name)


def _inserted(model: Any, sealed: Marks) -> Iterator[Message]:
    for pk in model.objects.order_by("pk").values_list("pk", flat=True).iterator(CHUNK):
        if not sealed[pk]:
            yield msg(
                "%(ref)s was inserted: no ledger entry holds it.", ref=f"{model._meta.label_lower}:{pk}"
            )


def _departed_from_history(model: type[Record]) -> Iterator[Message]:
    """Every record must stand as its latest history row has it."""
    label, history = model._meta.label_lower, model.history
    fields = [field.attname for field in history.model.tracked_fields]
    latest = history.filter(pk__in=history.order_by().values("id").annotate(last=Max("pk")).values("last"))
    for pk in model.objects.exclude(pk__in=history.values("id")).values_list("pk", flat=True)[:1]:
        yield msg("%(ref)s was inserted: no ledger entry holds it.", ref=f"{label}:{pk}")
    rows = model.objects.order_by("pk").values(*fields).iterator(CHUNK)
    for kept in latest.order_by("id").values(*fields).iterator(CHUNK):
        row = next(rows, None)
        if row is None or row["id"] != kept["id"]:
            yield msg("%(ref)s was removed.", ref=f"{label}:{kept['id']}")
        elif row != kept:
            yield msg("%(ref)s was altered: it differs from its history.", ref=f"{label}:{kept['id']}")
