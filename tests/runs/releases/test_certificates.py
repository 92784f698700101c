import json
from datetime import timedelta

import pytest
from django.utils import timezone

from audit import keys
from audit.commands import Exit
from audit.messages import BadInput, Refusal
from audit.models import LedgerEntry
from cases import services as case_services
from runs import rulings
from runs.operation import canaries
from runs.releases.certificate_file import check
from runs.releases.certificates import export_certificate, sign_certificate
from runs.releases.models import Certificate
from tests.installation import PASSWORD
from tests.studies import hold_study


@pytest.fixture
def ready(hundred, release, person):
    hold_study(hundred, person)
    return release(hundred.agent_version).choose(hundred.suite).waive_what_can_be()


@pytest.fixture
def sign(ready, person):
    def as_person(name, **options):
        return sign_certificate(
            ready.version.pk, password=PASSWORD, actor=person("qa", name), reason="Read it", **options
        )

    return as_person


@pytest.fixture
def certificate(sign):
    return sign("qa") or sign("second")


def test_it_takes_two_different_people(sign):
    assert sign("qa") is None
    with pytest.raises(Refusal, match="another person"):
        sign("qa")

    assert sign("second").state == "valid"


def test_no_waiver_stands_in_for_the_red_team_or_the_experts(make_case, evaluate_live, release):
    case = make_case()
    early = release(evaluate_live(case, answer="1500W").agent_version).choose(case.suite).waive_what_can_be()

    for code in ("red_team", "experts"):
        with pytest.raises(Refusal, match="can be waived"):
            early.waive(code)
    with pytest.raises(Refusal, match="stage 5"):
        sign_certificate(early.version.pk, **early.signed)


def test_a_first_signature_does_not_carry_over_to_other_evidence(sign, ready, evaluate_live):
    sign("qa")

    evaluate_live(*case_services.find_suite("main").cases.all(), version=ready.version)

    assert sign("second") is None
    with pytest.raises(Refusal, match="changed meanwhile"):
        sign("qa", seen="0" * 64)
    assert sign("qa")


def test_it_names_what_was_shown_and_every_waiver(certificate, ready, site):
    stated = certificate.content["certificate"]
    page = site("auditor").get(certificate.get_absolute_url()).content.decode()

    assert stated["fingerprint"] == ready.version.configuration.fingerprint
    assert stated["suites"][0]["revisions"]["case-1"][0] == 1
    assert LedgerEntry.objects.get(seq=stated["ledger_seq"]).hash == stated["ledger_head"]
    assert len(stated["waivers"]) == list(ready.states.values()).count("waived") > 10
    assert [signed["name"] for signed in stated["signatures"]] == ["qa", "second"]
    assert all(
        text in page for text in ("95% bounds", "Limits of what was shown", "Red team", stated["ledger_head"])
    )


def test_the_file_verifies_against_the_issuers_key_until_it_expires(certificate, monkeypatch):
    data, key = certificate.file.encode(), [keys.public_key()]
    reformatted = json.dumps(certificate.content, indent=2).encode()

    assert [check(each, key)[0] for each in (data, reformatted)] == [Exit.PASSED] * 2
    assert check(data, [])[0] is Exit.UNDECIDED
    assert check(data, ["ab" * 32])[0] is Exit.FAILED
    assert check(data.replace(b"helper@1", b"helper@2"), key)[0] is Exit.FAILED

    monkeypatch.setattr(timezone, "now", lambda: certificate.expires_at + timedelta(seconds=1))
    assert (check(data, key)[0], certificate.state) == (Exit.FAILED, "expired")


@pytest.mark.parametrize(
    "data", [b"", b"[]", b"{}", b"[" * 100_000, b'{"signature": 1, "format": "x"}', b"\xff"]
)
def test_another_file_is_not_a_certificate(data):
    with pytest.raises(BadInput):
        check(data, [])


def test_a_second_copy_of_a_field_is_refused(certificate):
    with pytest.raises(BadInput):
        check(b'{"certificate": {"version": "other@1"},' + certificate.file.encode()[1:], [keys.public_key()])


def test_a_later_class_a_failure_revokes_it_for_good(certificate, ready, qa):
    result = ready.version.runs.get().results.first()

    ruling = rulings.rule(
        result.pk, verdict="fail", failure_class="A", actor=qa, reason="It is the old recipe"
    )
    assert Certificate.objects.get().state == "revoked"

    rulings.withdraw(ruling.pk, password=PASSWORD, actor=qa, reason="It is not")
    with pytest.raises(Refusal, match="revoked"):
        export_certificate(Certificate.objects.get(), actor=qa)


def test_a_later_rollback_revokes_it(certificate, ready, hundred, evaluate_live, qa):
    stable = evaluate_live(*hundred.suite.cases.all(), answer="1.5 kW").agent_version
    canary = canaries.start_canary(stable, ready.version, actor=qa, reason="Test")

    canaries.stop(canary.pk, actor=qa, reason="Engineers complain")

    assert Certificate.objects.get().state == "revoked"


def test_the_stage_and_the_study_judge_the_experts_alike(hundred, release, person, site):
    study = hold_study(hundred, person, score=lambda place: 5 if place % 25 > 5 else 3)

    [experts] = [
        each for each in release(hundred.agent_version).standing.requirements() if each.code == "experts"
    ]
    page = site("qa").get(study.get_absolute_url(), follow=True).content.decode()

    assert (experts.state, "Mean 4.52 of 5" in str(experts.finding)) == ("undecided", True)
    assert "4.52 / 5" in page
    assert "too few signed scores" in page
