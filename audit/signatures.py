"""Electronic signatures. Being signed in is not signing: each signature asks for the password again."""

from dataclasses import dataclass

from django.db.models import QuerySet

from audit.canonical import digest
from audit.ledger import Change, find
from audit.messages import Message, Refusal, msg
from audit.models import Signature, User
from audit.records import Audited, Record, content
from audit.signin import CONFIRMED, try_password


@dataclass(frozen=True)
class Signer:
    """A person who has just given their password."""

    user: User


def identify(user: User, password: str) -> Signer:
    """Call this before the audited block, so that a wrong password stays in the ledger."""
    role = user.role_here
    if user.is_service or not try_password(user, password, success=CONFIRMED):
        raise Refusal(
            "signature.password", msg("Nothing was signed: the password is wrong, or the account is locked.")
        )
    if user.source and User.unscoped.get(pk=user.pk).role_here != role:
        raise Refusal("signature.role", msg("Nothing was signed: your role has changed in the directory."))
    return Signer(user)


def sign(change: Change, row: Audited, *, signer: Signer, meaning: Message) -> Signature:
    signature = Signature(
        signer=signer.user,
        printed_name=signer.user.full_name or signer.user.username,
        meaning=meaning.template,
        reason=change.reason,
        subject=row.ref,
        digest=_digest(row),
    )
    change.save_all([signature], action="record.signed", subject=row, meaning=signature.meaning)
    return signature


def signatures_of(row: Audited) -> QuerySet[Signature]:
    return Signature.objects.filter(subject=row.ref).order_by("pk")


def is_void(signature: Signature) -> bool:
    """Whether the record has changed since it was signed."""
    row = find(signature.subject)
    return _digest(row) != signature.digest or not row.is_intact


def _digest(row: Audited) -> str:
    """With the count of its states, so that undoing a change does not revive a signature."""
    return digest([row.ref, content(row), row.history.count() if isinstance(row, Record) else 1])
