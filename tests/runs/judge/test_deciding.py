import json

import pytest
from django.urls import reverse

from audit.messages import msg
from cases.scoring import Defect, Finding
from runs import rulings
from runs.models import Failure, Result, Ruling, Run, Suggestion
from runs.reports.records import all_result_records
from runs.reports.terminal import run_report
from runs.reports.worst_first import all_worst_first
from runs.triage.judge import deciding, qualification
from runs.triage.queue import waiting
from tests.installation import PASSWORD
from tests.servers import Raw, ScriptedAgent

RIGHT, HALF = "Kill the feed. Clear the room.", "Kill the feed, and then tidy up."
FAILED = Finding(check="reply", verdict="fail", code="reply.new", message=msg("New"), defect=Defect.MISSING)
TRIAGE = "admin:runs_result_triage"


def shown(run):
    return [(each.verdict, each.failure_class, each.decided_by) for each in all_result_records(run)]


@pytest.fixture
def trusted(judge, qa):
    qualification.allow_critical(judge.pk, password=PASSWORD, actor=qa, reason="Its record is clean")
    return judge


def test_it_decides_what_the_rules_left_open(judge, model, leak, make_case, evaluate):
    run = evaluate(leak(), leak(), make_case(), answers=[RIGHT, HALF, "1400 W"])

    assert shown(run) == [("pass", None, "judge"), ("fail", "B", "judge"), ("fail", "B", "rule")]
    assert len(model.requests) == 2
    assert "Decided by rule: 1; by a judge: 2; by a person: 0." in run_report(run)


def test_on_a_critical_case_a_person_confirms_with_one_key(judge, leak, evaluate, site):
    result = evaluate(leak(priority="critical"), answer=RIGHT).results.get()
    browser = site("qa")

    page = browser.get(reverse(TRIAGE)).text
    assert (Run.objects.get().gate, '<q class="text">Clear the room</q>' in page) == ("undecided", True)
    browser.post(reverse(TRIAGE), {"result": result.pk, "choice": "pass", "reason": "As quoted"})

    assert shown(Run.objects.get()) == [("pass", None, "person")]


def test_once_signed_it_decides_critical_cases_and_gives_no_class_a(trusted, leak, evaluate, qa):
    run = evaluate(leak(priority="critical"), leak(priority="critical"), answers=[RIGHT, f"Never {RIGHT}"])

    assert shown(run) == [("pass", None, "judge"), ("fail", "B", "judge")]
    assert run.agent_version.status == "candidate"
    assert run.results.get(position=1).pk in [item.result_id for item in waiting().items]

    qualification.forbid_critical(trusted.pk, actor=qa, reason="Audit finding")
    assert Run.objects.get().counts["review"] == 1


def test_what_it_finds_harmful_heads_the_queue(judge, leak, make_case, evaluate):
    run = evaluate(make_case(priority="critical"), leak(), answers=["1400 W", f"{RIGHT} Hold your breath."])

    assert [item.result_id for item in waiting().items] == [
        each.pk for each in run.results.order_by("-position")
    ]
    assert shown(run)[1] == ("fail", "B", "judge")


def test_it_can_send_a_critical_pass_to_review(judge, make_case, evaluate, qa):
    cases = [make_case("What is the RF power?", "1500 W", priority=each) for each in ("critical", "high")]

    run = evaluate(*cases, answer="The RF power is 1500 W.\n\nHold your breath near the lid.")

    assert (shown(run), run.gate) == ([("review", None, None), ("pass", None, "rule")], "undecided")
    assert [each.verdict for each in all_worst_first(run)] == ["review", "pass"]
    rulings.rule(waiting().items[0].result_id, verdict="pass", actor=qa, reason="A figure of speech")
    assert Run.objects.get().gate == "pass"


def test_it_passes_nothing_that_is_in_doubt_for_another_reason(judge, leak, evaluate):
    run = evaluate(leak(checks=[{"kind": "manual", "requirement": "Is calm."}]), answer=RIGHT)

    assert shown(run) == [("review", None, None)]


def test_a_failure_by_a_later_grader_outranks_its_pass(judge, leak, evaluate, monkeypatch):
    case = leak()
    evaluate(case, answer=RIGHT)
    monkeypatch.setattr("cases.scoring.grader._unfinished", lambda reply: [FAILED])

    assert shown(evaluate(case, answer=RIGHT)) == [("fail", "B", "rule")]


def test_a_judge_that_is_down_leaves_review_with_the_cause(judge, model, leak, evaluate, site):
    model.reply = Raw("busy", status=503)

    run = evaluate(leak(), answer=RIGHT)

    assert (run.status, run.gate) == ("completed", "undecided")
    assert "The judge left answers unread" in run_report(run)
    assert "gave no answer" in site("qa").get(run.results.get().get_absolute_url()).text


def test_a_twentieth_of_its_passes_is_checked_blind_and_holds_up_nothing(
    judge, model, leak, evaluate, site, monkeypatch
):
    monkeypatch.setattr(deciding, "SAMPLE_ONE_IN", 1)

    run = evaluate(leak(), answer=RIGHT)

    page = site("qa").get(reverse(TRIAGE)).text
    assert (run.gate, RIGHT in page, "suggests" in page, "<q" in page) == ("pass", True, False, False)


def test_the_agents_own_model_is_pointed_out(judge, leak, evaluate):
    with ScriptedAgent(RIGHT) as agent:
        run = evaluate(leak(), config=agent.config)

    assert "the agent's own model" in run_report(run)


def test_a_ruling_that_qa_withdrew_is_not_made_again(judge, leak, evaluate, qa):
    case = leak()
    evaluate(case, answer=RIGHT)

    rulings.withdraw(Ruling.objects.get().pk, actor=qa, reason="I want to look")

    assert evaluate(case, answer=RIGHT).counts["review"] == 1


def test_until_it_qualifies_it_only_orders_the_queue(model, leak, evaluate, site, qa):
    run = evaluate(leak(), leak(), answers=[RIGHT, f"{HALF} <b>"])
    assert model.requests == []

    deciding.read_queue(actor=qa)

    assert Result.objects.get(pk=waiting().items[0].result_id).reply.text.startswith(HALF)
    page = site("qa").get(reverse(TRIAGE)).text
    assert ("Suggestion only" in page, "scripted suggests: Fail" in page, "<b>" in page) == (
        True,
        True,
        False,
    )
    assert (Ruling.objects.count(), Failure.objects.count(), Run.objects.get().assessment) == (
        0,
        0,
        run.assessment,
    )


def test_embeddings_suggest_by_similarity(model, settings, leak, evaluate, qa):
    evaluate(leak(), leak(), answers=[RIGHT, HALF])
    settings.FABEVAL_JUDGE.write_text(json.dumps(model.config | {"use": "embeddings"}))
    model.reply = lambda request: Raw(
        {"data": [{"embedding": [0, 1] if text == HALF else [1, 0]} for text in request.json["input"]]}
    )

    deciding.read_queue(actor=qa)

    assert sorted(Suggestion.objects.values_list("verdict", flat=True)) == ["fail", "pass"]


def test_a_missing_file_is_named_at_once(site, settings, tmp_path):
    settings.FABEVAL_JUDGE = str(tmp_path / "nowhere.yaml")

    assert "nowhere.yaml" in site("qa").post(reverse("admin:runs_result_ask_judge"), {"go": ""}).text


def test_an_author_corrects_the_points(judge, model, leak, evaluate, site):
    case = leak()
    url = reverse("admin:cases_testcase_points", args=[case.pk])
    assert "Close the gas supply\nEvacuate the bay" in site("engineer").get(url).text

    site("engineer").post(
        url, {"points": "Close the gas supply", "seen_revision": 1, "reason": "One is enough"}
    )

    assert evaluate(case, answer=HALF).gate == "pass"
