"""The certificate as a file, and its check, which needs no database."""

import json
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.utils import timezone

from audit import keys
from audit.canonical import canonical
from audit.commands import Exit
from audit.messages import BadInput, Message, msg

FORMAT = "fabeval-certificate/1"
MAX_BYTES = 50 * 2**20


def seal(certificate: dict[str, Any]) -> str:
    signed = {"format": FORMAT, "public_key": keys.public_key(), "certificate": certificate}
    return canonical({**signed, "signature": keys.sign(canonical(signed).encode())})


def check(data: bytes, trusted: Sequence[str]) -> tuple[Exit, Message]:
    try:
        signed = json.loads(data[:MAX_BYTES], object_pairs_hook=_without_repeats)
        signature, text = signed.pop("signature"), canonical(signed).encode()
        known = signed["format"] == FORMAT
        intact = keys.verify(text, signature, signed["public_key"])
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        known = False
    if not known:
        raise BadInput("certificate.unreadable", msg("This is not a certificate that this fabeval can read."))
    if not intact:
        return Exit.FAILED, msg("The certificate was altered after it was signed.")
    if trusted and signed["public_key"] not in trusted:
        return Exit.FAILED, msg(
            "The certificate was signed with another key: %(key)s.", key=signed["public_key"]
        )
    if not trusted:
        return Exit.UNDECIDED, msg("The certificate is intact, but its signer is unchecked. Give --key.")
    certificate = signed["certificate"]
    expires_at = datetime.fromisoformat(certificate["expires_at"])
    if expires_at <= timezone.now():
        return Exit.FAILED, msg("The certificate expired on %(date)s.", date=expires_at.date())
    return Exit.PASSED, msg(
        "The certificate of %(version)s (fingerprint %(fingerprint)s) is genuine, and runs until %(date)s. "
        "Only the installation that issued it can tell whether it was revoked since.",
        version=certificate["version"],
        fingerprint=certificate["fingerprint"],
        date=expires_at.date(),
    )


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A reader would see the first of two equal names, and the signature would cover the second."""
    if len(found := dict(pairs)) < len(pairs):
        raise ValueError("a name is repeated")
    return found
