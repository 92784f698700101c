"""Replacing the installation's key. What the old one signed still verifies, and it can add nothing."""

from collections import deque

from audit import chain, checkpoints, keys, scope
from audit.ledger import adoption_mac, audited, exclusive, require_reason
from audit.models import Adoption, LedgerEntry
from audit.people import local_account


def rotate_key(*, lost: bool = False, reason: str) -> str:
    """The new key vouches for the ledger so far, which the old one must first confirm unless it is `lost`."""
    require_reason(reason)  # Before the key is gone.
    with scope.within(scope.EVERYWHERE), exclusive():
        if not lost:
            deque(chain.entries(checkpoints.read()), maxlen=0)
        former = next(iter(keys.own_public_keys()), "")
        keys.rotate()
        if head := LedgerEntry.objects.first():
            Adoption.objects.create(seq=head.seq, mac=adoption_mac(head.hash))
        with audited(actor=local_account(), reason=reason) as change:
            change.log("key.rotated", public_key=keys.public_key(), former_key=former, lost=lost)
        checkpoints.write_on_commit()
    return keys.public_key()
