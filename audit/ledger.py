"""The one write path. A row, its history and its ledger entry commit together or not at all."""

import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.apps import apps
from django.db import connection, models, transaction
from django.utils import timezone

from audit import keys, scope
from audit.canonical import canonical, digest, sha256
from audit.messages import BadInput, Refusal, msg
from audit.models import Adoption, LedgerEntry, Shared, User
from audit.records import Audited, Record, content

GENESIS = "0" * 64
ROWS_PER_ENTRY = 1000
LOCK_ID = 0xFABE7A1

Event = tuple[Audited | None, Mapping[str, Any], Sequence[models.Model]]  # Subject, data, and rows to seal.


def link(prev_hash: str, body_digest: str) -> str:
    """Over the body's digest, so that a partial export can bridge entries without disclosing them."""
    return sha256(prev_hash + body_digest)


def find(ref: str) -> Any:
    """The row that the ledger names so, or None."""
    label, _, pk = ref.partition(":")
    return apps.get_model(label).objects.filter(pk=pk).first() if pk else None


@dataclass(frozen=True)
class Change:
    actor: User
    reason: str

    def save(self, row: Audited, *, action: str, **data: Any) -> None:
        """Store one new or changed row."""
        self.save_all([row], action=action, subject=row, **data)

    def save_all(self, rows: Sequence[Audited], *, action: str, subject: Audited, **data: Any) -> None:
        """Store rows of one model, all new or all changed, under as few entries as will hold them."""
        for batch in _batches(rows):
            self._append(action, [(subject, data, self._store(batch))])

    def update_each(
        self,
        records: Sequence[Record],
        values: Mapping[str, Any],
        *,
        action: str,
        data: Callable[[Any], Mapping[str, Any]] = lambda record: {},
    ) -> None:
        """Give records the same new values, each under an entry of its own, in a few queries."""
        for batch in _batches(records):
            model = type(batch[0])
            models.QuerySet[Any](model).filter(pk__in=[record.pk for record in batch]).update(**values)
            for record in batch:
                for name, value in values.items():
                    setattr(record, name, value)
            states = zip(batch, self._remember(batch, changed=True), strict=True)
            self._append(action, [(record, data(record), [state]) for record, state in states])

    def log(self, action: str, *, subject: Audited | None = None, **data: Any) -> None:
        """Enter an event that changes no row, such as a sign-in or an export."""
        self._append(action, [(subject, data, [])])

    def _store(self, rows: Sequence[Audited]) -> Sequence[models.Model]:
        """Write the rows, and return the append-only ones that now stand for them."""
        model, changed = type(rows[0]), not rows[0]._state.adding
        if changed:
            for row in rows:
                models.Model.save(row, force_update=True)
        else:
            models.QuerySet[Any](model).bulk_create(rows)
        return self._remember(rows, changed=changed) if issubclass(model, Record) else rows

    def _remember(self, records: Sequence[Any], *, changed: bool) -> Sequence[models.Model]:
        return type(records[0]).history.bulk_history_create(
            records, update=changed, default_user=self.actor, default_change_reason=self.reason
        )

    def _append(self, action: str, events: Sequence[Event]) -> None:
        seq, head, mac = LedgerEntry.unscoped.values_list("seq", "hash", "mac").first() or (0, GENESIS, "")
        authenticate = keys.authenticator()
        if mac and mac[: keys.ID_CHARS] != authenticate("")[: keys.ID_CHARS] and adopted_up_to() < seq:
            problem = msg(
                "Nothing was stored: the ledger is kept with another key than the one in FABEVAL_HOME. "
                "Use the installation's home. If its key is lost, run `fabeval rotate_key --lost`."
            )
            raise Refusal("ledger.other_key", problem)
        shared, now, entries = {"actor": self.actor.username, "reason": self.reason}, timezone.now(), []
        for subject, data, sealed in events:
            digests = {str(row.pk): digest(content(row)) for row in sealed}
            rows = {sealed[0]._meta.label_lower: digests} if sealed else {}
            entry = LedgerEntry(
                seq=(seq := seq + 1),
                prev_hash=head,
                at=now,
                actor_id=self.actor.pk,
                action=action,
                subject=subject.ref if subject else "",
                project=scope.INSTALLATION if isinstance(subject, Shared) else scope.current().column,
            )
            # Another project's export holds this body's digest. The salt keeps it from being guessed.
            said = {**header(entry), **shared, "data": data, "rows": rows, "salt": secrets.token_hex(12)}
            entry.body = canonical(said)
            entry.hash = head = link(head, sha256(entry.body))
            entry.mac = authenticate(head)
            entry.sealed, entry.last_row = last_sealed(rows)
            entries.append(entry)
        models.QuerySet[Any](LedgerEntry).bulk_create(entries)


def _batches(rows: Sequence[Any]) -> Iterator[Sequence[Any]]:
    return (rows[start : start + ROWS_PER_ENTRY] for start in range(0, len(rows), ROWS_PER_ENTRY))


def header(entry: LedgerEntry) -> dict[str, Any]:
    """The searchable columns, as the body repeats them."""
    return {
        "seq": entry.seq,
        "at": entry.at.isoformat(),
        "actor_id": entry.actor_id,
        "action": entry.action,
        "subject": entry.subject,
    } | ({"project": entry.project} if entry.project else {})


def adoption_mac(head_hash: str) -> str:
    return keys.authenticator()(f"adopted {head_hash}")


def adopted_up_to() -> int:
    """The entries up to this one need no MAC of their own: the key in use vouches for their hash."""
    for seq, mac in Adoption.objects.order_by("-seq").values_list("seq", "mac"):
        if (entry := LedgerEntry.unscoped.filter(seq=seq).first()) and adoption_mac(entry.hash) == mac:
            return seq
    return 0


def last_sealed(rows: dict[str, dict[str, str]]) -> tuple[str, int]:
    """The table whose rows an entry holds, and the last of them."""
    return next(((label, max(map(int, digests))) for label, digests in rows.items()), ("", 0))


@contextmanager
def audited(*, actor: User, reason: str) -> Iterator[Change]:
    """Writers take turns: read what a change depends on inside the block, and never call an agent in it."""
    require_reason(reason)
    with exclusive():
        yield Change(actor, reason.strip())


def require_reason(reason: str) -> None:
    if not reason.strip():
        raise BadInput(
            "reason.missing", msg("Give a reason: the audit trail records why each change was made.")
        )


@contextmanager
def exclusive() -> Iterator[None]:
    with transaction.atomic():  # On SQLite this alone takes the write lock.
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:  # Always the first lock, or writers would deadlock.
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [LOCK_ID])
        yield
