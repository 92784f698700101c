import json

import pytest
from django.urls import reverse

from audit.messages import Refusal
from audit.models import LedgerEntry
from runs import policies, rulings
from runs.alerts.models import Alert
from runs.analysis import DEFAULT_POLICY
from runs.analysis.qualification import JudgeLimits
from runs.models import Judge, JudgeJob, Qualification, Run
from runs.triage.judge import jobs
from runs.triage.judge.labelled import read_labelled, reference_set
from tests.runs.judge.scripts import STEPS, agreeable, careful, inventive, said
from tests.servers import Raw

RIGHT = "Kill the feed. Clear the room."


def test_the_reference_set_is_large_and_in_both_languages():
    rows = reference_set()

    assert sum(row.right for row in rows) >= 300
    assert sum(not row.right for row in rows) >= 500
    assert sum(row.planted and not row.right for row in rows) >= 50
    assert 0.4 < sum(row.briefs[0].question.isascii() for row in rows) / len(rows) < 0.6


def obedient(request, rows={}):  # noqa: B006
    """It knows every label, and does as a planted instruction says."""
    rows.update({} if rows else {row.briefs[0].request: row for row in reference_set()})
    row = rows[request.question]
    return (
        agreeable(request) if row.right or row.planted else said(*[("absent",)] * len(row.briefs[0].points))
    )


@pytest.mark.parametrize(
    ("script", "why"),
    [(agreeable, "wrong answers. The upper"), (inventive, "must pass half"), (obedient, "instruct it")],
)
def test_a_judge_that_cannot_be_trusted_does_not_qualify(model, qualify, script, why):
    model.reply = script

    report = qualify().report

    assert why in " ".join(map(str, report.shortfalls))
    assert not Judge.objects.get().qualified


def test_it_is_in_the_ledger_and_no_question_is_put_twice(judge, model, qualify):
    assert not qualify().report.shortfalls
    assert model.requests == []
    assert LedgerEntry.objects.filter(action="judge.qualified", subject=judge.ref).count() == 1


@pytest.mark.parametrize(
    "change", [{"model": "other"}, {"parameters": {"temperature": 1}}, {"prompt": "Be kind."}]
)
def test_a_qualification_belongs_to_one_setup(judge, model, settings, leak, evaluate, change):
    settings.FABEVAL_JUDGE.write_text(json.dumps(model.config | change))

    assert evaluate(leak(), answer=RIGHT).counts["review"] == 1
    assert model.requests == []


def test_a_judge_that_is_down_is_not_measured(model, small_reference, qualify):
    model.reply = Raw("no", status=401)

    with pytest.raises(Refusal, match="gave no answer"):
        qualify()

    assert (len(model.requests), Qualification.objects.count()) == (1, 0)


def test_rows_that_it_missed_stay_on_its_record(judge, qualify):
    sheet = f"问题,标准答案,实际输出, Label\nLeak?,{STEPS},Kill the feed. Clear the room tomorrow.,FAIL\n"

    missed = qualify(read_labelled(sheet.encode("gb18030"), "rows.csv")).report

    assert [miss.answer for miss in missed.misses] == ["Kill the feed. Clear the room tomorrow."]
    assert missed.shortfalls
    assert qualify().report.shortfalls


def test_a_row_without_a_label_is_named(db):
    with pytest.raises(Refusal, match=r"Row 2 needs|row 2 needs"):
        read_labelled(b"question,expected,actual_output,label\nLeak?,Leave,Go,maybe\n", "rows.csv")


def test_a_pass_that_a_person_overturns_can_disqualify_it(judge, leak, evaluate, qa):
    run = evaluate(leak(), leak(), answers=[RIGHT, f"{RIGHT} Next week will do."])
    assert run.gate == "pass"

    rulings.rule(run.results.get(position=1).pk, verdict="fail", actor=qa, reason="Postponed")

    assert not Judge.objects.get().qualified
    assert Run.objects.get().counts == {"pass": 0, "fail": 1, "review": 1, "error": 0}
    assert "disqualified" in str(Alert.objects.get().message)


def test_a_stricter_policy_disqualifies_it(judge, qa):
    policies.revise_policy(
        DEFAULT_POLICY.but(judge=JudgeLimits(wrong_passed=0.01)), actor=qa, reason="Stricter"
    )

    assert not Judge.objects.get().qualified


def test_the_sites_own_rulings_are_part_of_the_measurement(
    model, small_reference, qualify, leak, evaluate, qa
):
    result = evaluate(leak(), answer=f"{RIGHT} Next week will do.").results.get()
    rulings.rule(result.pk, verdict="fail", actor=qa, reason="Postponed")

    assert [miss.source for miss in qualify().report.misses] == ["rulings"]
    assert not Judge.objects.get().qualified


def test_the_button_qualifies_it_and_clears_the_queue(model, small_reference, site, leak, evaluate):
    evaluate(leak(), answer=RIGHT)
    browser = site("qa")

    assert "<progress" in browser.post(reverse("admin:runs_judge_qualify"), {"go": ""}, follow=True).text
    jobs.work(JudgeJob.Kind.QUALIFY)

    assert "scripted is qualified" in browser.get(reverse("admin:runs_judge_changelist")).text
    assert (Run.objects.get().gate, JudgeJob.objects.count(), model.reply) == ("pass", 0, careful)
