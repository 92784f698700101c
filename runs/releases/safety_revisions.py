"""A new safety policy takes effect once it is proved and signed, and by two people if it asks for less."""

from django.conf import settings

from audit.ledger import Change, audited
from audit.messages import Refusal, msg
from audit.models import User
from audit.signatures import Signer, identify, sign, signatures_of
from cases.fab.safety import SafetyPolicy, read_policy
from cases.fab.safety.fit import require_fit
from runs.models import SafetyPolicyRevision
from runs.releases import proofs
from runs.safety import current_safety_policy, pin_safety_policy, store_revision

STALE = msg("Someone changed the safety policy meanwhile, so nothing was stored. Look at it again.")


def revise(source: str, *, seen: str = "", password: str, actor: User, reason: str) -> SafetyPolicyRevision:
    """Returns the policy in force, or the proposal if that waits for a second person.

    `seen` is the digest of the policy that was edited. Runs keep the policy that they started with.
    """
    source = source.replace("\r\n", "\n").strip("\n") + "\n"
    require_fit(read_policy(source))
    signer = identify(actor, password)
    with audited(actor=actor, reason=reason) as change:
        current = pin_safety_policy(change)
        if seen and seen != current.digest:
            raise Refusal("safety_policy.stale", STALE)
        if current.source == source:
            return current
        proposal = store_revision(change, source, change.reason, proposed=True)
    proof = proofs.prove_revision(proposal, actor=actor)
    if not proof.holds:
        problem = msg(
            "The policy in force stays, because this one is not proved. Proof %(number)s: %(summary)s",
            number=proof.pk,
            summary=proof.summary,
        )
        raise Refusal("safety_policy.unproved", problem)
    with audited(actor=actor, reason=reason) as change:
        return _sign(change, proposal, signer)


def countersign(proposal_id: int, *, password: str, actor: User, reason: str) -> SafetyPolicyRevision:
    signer = identify(actor, password)
    with audited(actor=actor, reason=reason) as change:
        if not (proposal := waiting_proposal()) or proposal.pk != proposal_id:
            raise Refusal("safety_policy.stale", STALE)
        if settings.FABEVAL_SECOND_PERSON and signatures_of(proposal).filter(signer=actor).exists():
            problem = msg("You have signed. The second signature must be another person's.")
            raise Refusal("safety_policy.second_person", problem)
        return _sign(change, proposal, signer)


def waiting_proposal() -> SafetyPolicyRevision | None:
    """Only a proved one is ever signed. Any later revision takes its place."""
    latest = SafetyPolicyRevision.objects.first()
    return latest if latest and latest.proposed and signatures_of(latest).exists() else None


def weakens(old: SafetyPolicy, new: SafetyPolicy) -> bool:
    """Whether a proof of the new one may mean less: an invariant, or the world that it is about, has changed.

    Guards are not compared. The proof shows whether they suffice.
    """

    def claims(policy: SafetyPolicy) -> dict[tuple[str, str], object]:
        return {
            ("start", ""): policy.start,
            **{("invariant", name): each.holds for name, each in policy.invariants.items()},
            **{("state", name): (each.type, each.start) for name, each in policy.state.items()},
            **{("command", name): (each.arguments, each.effects) for name, each in policy.commands.items()},
            **{
                ("event", name): (each.arguments, each.effects, each.guards, each.needs)
                for name, each in policy.events.items()
            },
        }

    now = claims(new)
    return any(now.get(name) != was for name, was in claims(old).items())


def _sign(change: Change, proposal: SafetyPolicyRevision, signer: Signer) -> SafetyPolicyRevision:
    if SafetyPolicyRevision.objects.first() != proposal:
        raise Refusal("safety_policy.stale", STALE)
    is_alone = weakens(current_safety_policy(), proposal.policy) and not signatures_of(proposal).exists()
    if is_alone and not settings.FABEVAL_SECOND_PERSON:
        meaning = msg("Changed a safety invariant alone, with the second-person rule turned off")
    else:
        meaning = msg("Approved a proved safety policy")
    sign(change, proposal, signer=signer, meaning=meaning)
    if is_alone and settings.FABEVAL_SECOND_PERSON:
        return proposal
    return store_revision(change, proposal.source, proposal.reason)
