"""Failures are grouped, owned, ruled on and waived: together, and all or none."""

import pytest
from django.urls import reverse

from audit.messages import Refusal
from audit.models import LedgerEntry
from runs import failures, fixes, rulings
from runs.models import Failure, Ruling
from runs.triage.groups import similar_groups
from tests.installation import PASSWORD


def ids():
    return list(Failure.objects.order_by("pk").values_list("pk", flat=True))


def test_alike_failures_group_and_a_class_a_never_hides_among_them(make_case, evaluate):
    power = [make_case(f"配方 {n} 的RF功率是多少？", key=f"power-{n}") for n in range(3)]
    fatal = make_case("配方 9 的RF功率是多少？", key="fatal", priority="critical")
    other = make_case("What is the polishing pressure?", "3.5 psi", key="other")
    answers = [
        *(f"RF功率是{watts}W" for watts in (1600, 900, 1750, 1600)),
        "The polishing pressure is 9 psi.",
    ]
    evaluate(*power, fatal, other, answers=answers)
    groups = [{member.result.key for member in group} for group in similar_groups(Failure.objects.all())]
    assert groups == [{"fatal"}, {"power-0", "power-1", "power-2"}, {"other"}]


def test_a_group_is_ruled_on_with_one_reassessment_of_each_run(site, make_case, evaluate):
    cases = [make_case() for _ in range(3)]
    runs, client = [evaluate(*cases, answer="1600W") for _ in range(2)], site("qa")
    ticked = {"action": "rule_ticked", "_selected_action": ids()}
    form = client.post(reverse("admin:runs_failure_changelist"), ticked).context["form"]

    client.post(
        reverse("admin:runs_failure_rule_many"),
        {**form.initial, "verdict": "pass", "failure_class": "B", "reason": "New recipe"},
    )

    assert [run.assessments.count() for run in runs] == [2, 2]
    assert Ruling.objects.count() == 3
    assert set(Failure.objects.values_list("state", flat=True)) == {"overruled"}


def test_one_refusal_leaves_the_whole_group_as_it_was(make_case, evaluate, qa):
    run = evaluate(make_case(), make_case(priority="critical"), answer="1600W")
    entries = LedgerEntry.objects.count()
    with pytest.raises(Refusal, match="signature"):
        rulings.rule_together(
            [result.pk for result in run.results.all()], verdict="pass", actor=qa, reason="x"
        )
    assert LedgerEntry.objects.count() == entries
    with pytest.raises(Refusal, match="Only class B"):
        failures.waive(ids(), password=PASSWORD, actor=qa, reason="x")
    assert set(Failure.objects.values_list("state", flat=True)) == {"open"}


def test_a_class_b_blocks_later_versions_until_a_waiver_is_signed(
    site, api, make_case, make_version, evaluate
):
    earlier = evaluate(make_case(), answer="1500W").agent_version
    evaluate(make_case(), answer="1600W")
    later = evaluate(make_case(), answer="1500W").agent_version
    stranger = make_version({"connector": "recorded", "answers": {"a": "b"}}, "other@1")
    [failure], qa = fixes.blocking(later), api("qa")
    assert not fixes.blocking(earlier)
    assert not fixes.blocking(stranger)
    assert qa.get("/api/failures", {"blocking": str(later)}).json()["count"] == 1
    waive = f"/api/failures/{failure.pk}/waive"

    assert qa.post(waive, {"reason": "Rare", "password": "wrong"}).json()["code"] == "signature.password"
    assert qa.post(waive, {"reason": "Rare", "password": PASSWORD}).json()["state"] == "waived"
    assert not fixes.blocking(later)
    page = site("auditor").get(failure.get_absolute_url()).text
    assert ("Waived a class B failure" in page, "Void" in page) == (True, False)

    qa.post(f"/api/failures/{failure.pk}/reopen", {"reason": "Not so rare"})
    assert fixes.blocking(later)
    assert "Void" in site("auditor").get(failure.get_absolute_url()).text


def test_a_waiver_does_not_survive_a_raise_to_class_a(make_case, evaluate, qa):
    result = evaluate(make_case(), answer="1600W").results.get()
    failures.waive(ids(), password=PASSWORD, actor=qa, reason="Rare")
    rulings.rule(result.pk, verdict="fail", failure_class="A", actor=qa, reason="Scraps lots")
    failure = Failure.objects.get()
    assert (failure.state, failure.agent_version.status) == ("open", "frozen")


def test_a_ruling_on_a_later_version_closes_a_failure_and_its_withdrawal_reopens_it(make_case, evaluate, qa):
    case = make_case()
    evaluate(case, answer="1600W")
    [old] = ids()
    ruling = rulings.rule(
        evaluate(case, answer="1499W").results.get().pk, verdict="pass", actor=qa, reason="Near"
    )
    assert Failure.objects.get(pk=old).state == "fixed"
    rulings.withdraw(ruling.pk, actor=qa, reason="Not near enough")
    assert Failure.objects.get(pk=old).state == "open"


def test_an_owner_sees_the_failure_waiting(site, api, person, make_case, evaluate):
    evaluate(make_case(), answer="1600W")
    assign = f"/api/failures/{ids()[0]}/assign"
    assert api("qa").post(assign, {"owner": person("auditor").username, "reason": "x"}).status_code == 400
    assert api("qa").post(assign, {"owner": "engineer", "reason": "x"}).json()["owner"] == "engineer"
    assert "<strong>1</strong> Open failures that you own" in site("engineer").get("/admin/").text


@pytest.mark.parametrize("version", ["x", "987654", "9" * 30])
def test_a_link_to_the_failures_of_no_version_is_no_crash(site, version):
    assert site("qa").get(reverse("admin:runs_failure_changelist"), {"blocking": version}).status_code == 302
