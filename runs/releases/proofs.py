"""Proving the installation's safety policy, and finding what was proved."""

from typing import Any

from audit.display import say
from audit.ledger import audited
from audit.messages import Refusal, msg
from audit.models import User
from cases import graphs, services
from cases.authoring.counterexamples import counterexample_case
from cases.fab.safety import ProofStatus
from cases.models import Suite, TestCase
from runs.models import SafetyPolicyRevision
from runs.releases.models import Proof
from runs.safety import current_safety_policy, pin_safety_policy


def current_proof() -> Proof | None:
    """For the current policy. It may be a failed attempt: see `holds`."""
    return proof_of(current_safety_policy().digest)


def proof_of(digest: str) -> Proof | None:
    """An attempt that ran out of time does not undo one that settled the matter."""
    proofs = Proof.objects.filter(digest=digest)
    return proofs.exclude(status=ProofStatus.UNKNOWN).first() or proofs.first()


def prove_current_policy(*, actor: User, **limits: Any) -> Proof:
    with audited(actor=actor, reason="Proof requested") as change:
        revision = pin_safety_policy(change)
    return prove_revision(revision, actor=actor, **limits)


def prove_revision(revision: SafetyPolicyRevision, *, actor: User, **limits: Any) -> Proof:
    """`limits` are those of the prover, which works outside the ledger's lock."""
    from cases.fab.safety.prover import prove

    report = prove(revision.policy, **limits)
    proof = Proof(
        policy=revision,
        digest=revision.digest,
        status=report.status.value,
        report_json=report.to_json(),
        created_by=actor,
    )
    with audited(actor=actor, reason="Proof requested") as change:
        change.save(proof, action="proof.recorded", status=proof.status, digest=proof.digest)
    return proof


def save_counterexample(proof: Proof, suite_name: str, *, actor: User, reason: str) -> TestCase:
    """As a dialog in the fab that the suite's runs are given. The suite is made if it is new."""
    if not (found := proof.report.counterexample):
        raise Refusal("proof.no_counterexample", msg("This proof found no counterexample."))
    suite = Suite.objects.filter(name=suite_name).first()
    graph = suite.graph.graph if suite and suite.graph else graphs.current_graph()
    case = counterexample_case(proof.policy.policy, found.invariant, graph, say)
    services.store_cases(suite_name, [case], actor=actor, reason=reason)
    return TestCase.objects.get(suite__name=suite_name, key=case.key)
