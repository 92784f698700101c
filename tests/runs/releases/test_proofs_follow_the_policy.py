import pytest

from audit.messages import BadInput, Refusal
from audit.models import Signature
from cases.fab.safety import read_policy, shipped_policy, shipped_source
from runs.models import SafetyPolicyRevision
from runs.releases import safety_revisions
from runs.releases.proofs import current_proof, prove_current_policy
from runs.safety import current_safety_policy
from tests.installation import PASSWORD

WEAK = shipped_source().replace("      - open implies not rf_on\n", "")
INVARIANT = shipped_policy().invariants["no_rf_when_open"].holds
TAUTOLOGY = WEAK.replace(f"holds: {INVARIANT}", "holds: rf_on or not rf_on")


def signed(person):
    return {"password": PASSWORD, "actor": person, "reason": "Test"}


def test_a_policy_that_can_be_broken_never_takes_effect(qa):
    with pytest.raises(Refusal, match="no_rf_when_open can be broken"):
        safety_revisions.revise(WEAK, **signed(qa))

    assert current_safety_policy() == shipped_policy()
    assert safety_revisions.waiting_proposal() is None


def test_one_person_may_change_what_weakens_nothing(qa):
    revision = safety_revisions.revise("# A comment changes nothing.\n" + shipped_source(), **signed(qa))

    assert (revision.proposed, current_proof().holds) == (False, True)


def test_changing_an_invariant_takes_a_password_and_a_second_person(api):
    first, second, body = api("qa"), api("qa", "second"), {"source": TAUTOLOGY, "reason": "Test"}
    assert first.post("/api/safety-policy", body).json()["code"] == "signature.password"

    waiting = first.post("/api/safety-policy", body | {"password": PASSWORD}).json()
    assert waiting["digest"] == shipped_policy().digest

    body = {"proposal": waiting["proposal"], "password": PASSWORD, "reason": "Test"}
    assert first.post("/api/safety-policy/countersign", body).json()["code"] == "safety_policy.second_person"
    in_force = second.post("/api/safety-policy/countersign", body).json()
    assert (in_force["digest"], in_force["proved"]) == (read_policy(TAUTOLOGY).digest, True)


def test_with_the_second_person_rule_off_the_signature_says_so(qa, settings):
    settings.FABEVAL_SECOND_PERSON = False

    assert not safety_revisions.revise(TAUTOLOGY, **signed(qa)).proposed
    assert "rule turned off" in Signature.objects.get().meaning


def test_an_invariant_is_weakened_by_taking_away_what_could_break_it():
    policy = shipped_policy()
    name, command = next(
        (name, each) for name, each in policy.commands.items() if each.effects and each.guards
    )

    def weakened_by(**change):
        commands = policy.commands | {name: command.but(**change)}
        return safety_revisions.weakens(policy, read_policy(shipped_source()).but(commands=commands))

    assert (weakened_by(effects={}), weakened_by(guards=())) == (True, False)


def test_running_out_of_time_undoes_no_proof(qa):
    assert prove_current_policy(actor=qa, time_limit_s=0) == current_proof()
    assert not current_proof().holds
    proof = prove_current_policy(actor=qa)
    prove_current_policy(actor=qa, time_limit_s=0)
    assert current_proof() == proof


def test_a_bad_policy_is_not_stored(qa):
    with pytest.raises(BadInput):
        safety_revisions.revise(shipped_source().replace("not rf_on", "not rf"), **signed(qa))
    assert not SafetyPolicyRevision.objects.exists()
