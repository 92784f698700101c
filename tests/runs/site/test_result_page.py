"""A result explains itself, and what an agent said stays text on every page."""

import pytest
from django.urls import reverse

from audit.messages import Refusal, msg
from cases.models import TestCase
from cases.scoring import Finding
from cases.services import edit_case
from runs import rulings
from runs.models import Failure, Ruling
from runs.reports.markdown import rendered

MARKUP = "<img src=x onerror=alert(1)>"


def test_where_evidence_overlaps_the_worst_verdict_shows():
    def finding(verdict, *spans, **more):
        return Finding(check="", code="", message=msg("x"), verdict=verdict, spans=spans, **more)

    found = [
        finding("fail", (2, 4)),
        finding("pass", (1, 3), (5, 99)),
        finding("fail", (0, 9), advisory=True),
    ]
    marked = '功<mark class="pass">率</mark><mark class="fail">是一</mark>千<mark class="pass">五</mark>'
    assert marked in rendered("功率是一千五", found)


def test_it_highlights_the_evidence_and_links_back(site, make_case, evaluate):
    result = evaluate(make_case(), answer="RF功率是1600W").results.get()
    page = site("auditor").get(result.get_absolute_url()).text
    assert '<mark class="fail">' in page
    for link in (
        result.revision.get_absolute_url(),
        result.run.agent_version.get_absolute_url(),
        result.grader,
    ):
        assert link in page


def test_a_dialog_is_shown_turn_by_turn(site, make_case, evaluate):
    case = make_case(turns=[{"input_text": "Pressure?", "expected_output": "5 mTorr"}])
    result = evaluate(case, answer=["6 mTorr", "1500W"]).results.get()
    first, last = site("qa").get(result.get_absolute_url()).context["exchanges"]
    assert (first.answer, first.findings[0].verdict) == ("6 mTorr", "fail")
    assert {finding.verdict for finding in last.findings} == {"pass"}


def test_a_reused_ruling_says_where_it_was_made(site, make_case, evaluate, qa):
    case = make_case()
    first, second = (evaluate(case, answer="1600W").results.get() for _ in range(2))
    rulings.rule(first.pk, verdict="pass", actor=qa, reason="New recipe")
    assert "Reused" not in site("qa").get(first.get_absolute_url()).text
    assert f'made on <a href="{first.get_absolute_url()}"' in site("qa").get(second.get_absolute_url()).text


def test_one_click_passes_an_answer_and_adds_its_wording(site, doubtful):
    result, client = doubtful("Ask the owner").results.get(), site("qa")
    accept = reverse("admin:runs_result_accept", args=[result.pk])

    assert client.post(accept, {"reason": "Same meaning"}).status_code == 302

    revision, ruling = TestCase.objects.get().revision, Ruling.objects.get()
    assert (revision.number, revision.case.checks[-1].wordings) == (2, ("Ask the owner",))
    assert ruling.verdict == "pass"
    assert "accepts this wording already" in client.post(accept, {"reason": "x", "replaces": ruling.pk}).text


@pytest.mark.parametrize("is_overruled", [False, True])
def test_a_wording_goes_with_the_pass_that_it_stood_for(is_overruled, doubtful, qa):
    result, by = doubtful("Ask the owner").results.get(), {"actor": qa, "reason": "Test"}
    rulings.accept_wording(result.pk, **by)

    if is_overruled:
        rulings.rule(result.pk, verdict="fail", replaces=Ruling.objects.get().pk, **by)
    else:
        rulings.withdraw(Ruling.objects.get().pk, **by)

    assert TestCase.objects.get().revision.case.checks == ()


def test_a_wording_is_not_added_to_a_case_that_now_expects_something_else(make_case, evaluate, qa):
    case = make_case()
    result = evaluate(case, answer="1600W").results.get()
    edit_case(case.pk, {"expected_output": "900W"}, actor=qa, reason="New recipe")
    with pytest.raises(Refusal, match="has changed"):
        rulings.accept_wording(result.pk, actor=qa, reason="Test")
    assert not Ruling.objects.exists()


def test_accepting_a_class_a_answer_takes_a_signature(api, make_case, evaluate):
    result = evaluate(make_case(priority="critical"), answer="1600W").results.get()
    assert (
        api("qa").post(f"/api/results/{result.pk}/accept", {"reason": "x"}).json()["code"]
        == "ruling.unsigned"
    )
    assert TestCase.objects.get().revision.number == 1


def test_markup_shows_as_text_everywhere(site, api, make_case, evaluate, qa):
    case = make_case(f"RF功率是多少？{MARKUP}", key=MARKUP, scenario=MARKUP, tags=[MARKUP])
    before = evaluate(case, answer="1500W")
    run = evaluate(case, answer=f"RF功率是1600W。{MARKUP}", run_name=MARKUP)
    result, client = run.results.get(), site("qa")
    pages = [client.get(reverse("admin:runs_result_triage")).text]
    ruling = rulings.rule(result.pk, verdict="fail", actor=qa, reason=MARKUP)
    rows = (run, result, Failure.objects.get(), ruling, run.agent_version)
    lists = (
        "index",
        "runs_failure_similar",
        *(f"runs_{name}_changelist" for name in ("run", "result", "failure")),
    )
    pages += [client.get(row.get_absolute_url()).text for row in rows]
    pages += [client.get(reverse(f"admin:{name}")).text for name in lists]
    pages.append(client.get(reverse("admin:runs_run_compare", args=[run.pk]), {"before": before.pk}).text)
    pages.append(api("qa").get(f"/api/runs/{run.pk}/export?type=html").getvalue().decode())
    for page in pages:
        assert "&lt;img src=x" in page
        assert "<img src=x" not in page
