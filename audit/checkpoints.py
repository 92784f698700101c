"""Signed copies of the ledger's latest hash, kept outside the database.

A chain alone cannot show that its end was cut off, or that all of it was written anew. Each checkpoint is a
file of its own and is never touched again, so the folder may be on storage that allows no change.
"""

import json
import logging
import time
from collections.abc import Sequence
from pathlib import Path

from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone

from audit import keys
from audit.canonical import canonical
from audit.chain import Tampered, rewritten
from audit.files import read_file, replacing, unusable
from audit.messages import BadInput, Refusal, msg
from audit.models import LedgerEntry

logger = logging.getLogger(__name__)

FORMAT = "fabeval checkpoint 1"
EVERY_S = 600
FILES = "[0-9]*.json"


def folder() -> Path:
    """A home that moves from SQLite to PostgreSQL begins another ledger, which is no rewriting."""
    return Path(settings.FABEVAL_CHECKPOINTS or settings.FABEVAL_HOME / f"checkpoints-{connection.vendor}")


def write() -> Path | None:
    """None while the ledger is empty."""
    head = LedgerEntry.unscoped.values("seq", "hash").first()
    if head is None:
        return None
    path = folder() / f"{head['seq']:012}-{head['hash'][:16]}.json"
    try:
        if path.exists():
            return path
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise unusable(path.parent, error) from error
    stated = {"format": FORMAT, "at": timezone.now().isoformat(), **head}
    with replacing(path) as file:
        file.write(canonical({**stated, "signature": keys.sign(canonical(stated).encode())}).encode())
    return path


def write_on_commit() -> None:
    """For moments at which a checkpoint is useful, but its failure must undo nothing."""
    transaction.on_commit(_try_to_write)


def _try_to_write() -> None:
    try:
        write()
    except Refusal as refusal:
        logger.warning("No checkpoint was written. %s", refusal)


class Periodic:
    """Call it as often as you like."""

    def __init__(self) -> None:
        self.due = time.monotonic()

    def __call__(self) -> None:
        if time.monotonic() >= self.due:
            _try_to_write()
            self.due = time.monotonic() + EVERY_S


def read(trusted: Sequence[str] = (), source: Path | None = None) -> dict[int, str]:
    """The hash that was signed for each entry. The keys and the folder default to this installation's."""
    signed: dict[int, str] = {}
    for path in _files(source):
        trusted = trusted or keys.own_public_keys()
        seq, signed_hash = _read_one(path, trusted)
        if signed.setdefault(seq, signed_hash) != signed_hash:
            raise rewritten(seq)
    if source and not signed:
        raise BadInput("checkpoints.none", msg("%(path)s holds no checkpoint.", path=source))
    return signed


def _files(source: Path | None) -> list[Path]:
    place = source or folder()
    try:
        return sorted(path for path in place.iterdir() if path.match(FILES))
    except OSError as error:
        if isinstance(error, FileNotFoundError) and source is None:
            return []  # None was written yet, and the verifier says so.
        raise unusable(place, error) from error


def _read_one(path: Path, trusted: Sequence[str]) -> tuple[int, str]:
    try:
        stated = json.loads(read_file(path))
        signature = stated.pop("signature")
        text = canonical(stated).encode()
        if stated["format"] == FORMAT and any(keys.verify(text, signature, key) for key in trusted):
            return stated["seq"], stated["hash"]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        pass
    raise Tampered(msg("The checkpoint %(path)s was altered, or signed with another key.", path=path))
