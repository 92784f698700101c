from audit.canonical import sha256
from audit.ledger import Change, audited
from audit.messages import Refusal, msg
from audit.models import User
from runs import events
from runs.analysis import DEFAULT_POLICY, Policy
from runs.models import PolicyRevision


def current_policy(change: Change) -> PolicyRevision:
    """The default is stored on first use, so that every run can name the policy that judged it."""
    return PolicyRevision.objects.first() or _store(change, DEFAULT_POLICY, "fabeval's default policy")


def policy_in_force() -> Policy:
    latest = PolicyRevision.objects.first()
    return latest.policy if latest else DEFAULT_POLICY


def revise_policy(policy: Policy, *, seen: str | None = None, actor: User, reason: str) -> PolicyRevision:
    """Runs that exist keep their policy. `seen` is the `fingerprint` of the one that was edited."""
    with audited(actor=actor, reason=reason) as change:
        current = current_policy(change)
        if seen not in (None, fingerprint(current.policy)):
            raise Refusal(
                "policy.stale", msg("Someone changed the policy meanwhile. Open it again and redo your edit.")
            )
        if current.policy != policy:
            current = _store(change, policy, change.reason)
            events.policy_revised.send(PolicyRevision, change=change)
        return current


def fingerprint(policy: Policy) -> str:
    return sha256(policy.to_json())


def _store(change: Change, policy: Policy, reason: str) -> PolicyRevision:
    revision = PolicyRevision(spec=policy.to_json(), created_by=change.actor, reason=reason)
    change.save(revision, action="policy.revised")
    return revision
