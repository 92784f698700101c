"""The installation's safety policy: the shipped one, until another is proved and signed."""

from django.db.models import QuerySet

from audit.ledger import Change
from cases.fab.safety import SafetyPolicy, read_policy, shipped_source
from runs.models import SafetyPolicyRevision


def revisions_in_force() -> QuerySet[SafetyPolicyRevision]:
    """Now or earlier, the latest first."""
    return SafetyPolicyRevision.objects.filter(proposed=False)


def current_safety_source() -> str:
    return revisions_in_force().values_list("source", flat=True).first() or shipped_source()


def current_safety_policy() -> SafetyPolicy:
    return read_policy(current_safety_source())


def pin_safety_policy(change: Change) -> SafetyPolicyRevision:
    """The shipped policy is stored on first use, so that each run and proof can name the one it used."""
    return revisions_in_force().first() or store_revision(change, shipped_source(), "The shipped policy")


def store_revision(
    change: Change, source: str, reason: str, *, proposed: bool = False
) -> SafetyPolicyRevision:
    digest = read_policy(source).digest
    revision = SafetyPolicyRevision(
        source=source, digest=digest, proposed=proposed, created_by=change.actor, reason=reason
    )
    change.save(
        revision, action="safety_policy.proposed" if proposed else "safety_policy.revised", digest=digest
    )
    return revision
