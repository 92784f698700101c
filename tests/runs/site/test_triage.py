"""The queue shows each undecided answer once, to one reviewer at a time."""

from datetime import timedelta

from django.urls import reverse_lazy
from django.utils import timezone

from agents import lifecycle
from runs import rulings
from runs.models import Claim, Ruling, Run
from runs.triage.queue import waiting
from tests.installation import PASSWORD

TRIAGE = reverse_lazy("admin:runs_result_triage")


def shown(client):
    return client.get(TRIAGE).context.get("result")


def press(client, result, choice, **more):
    return client.post(TRIAGE, {"result": result.pk, "choice": choice, "reason": "Seen", **more}, follow=True)


def test_class_a_comes_first_then_reviews_then_other_failures(make_case, evaluate, doubtful):
    doubtful("Ask the owner")
    evaluate(make_case(), make_case(priority="critical"), make_case(), answers=["1600W", "1600W", "1500W"])
    assert [item.failure_class for item in waiting().items] == ["A", "", "B"]


def test_the_same_answer_waits_once_and_returns_only_if_its_ruling_is_withdrawn(make_case, evaluate, qa):
    case = make_case()
    evaluate(case, answer="1600W", repeats=2)
    later = evaluate(case, answer="1600W")
    [item] = waiting().items
    assert len(waiting(later.pk).items) == 1

    ruling = rulings.rule(item.result_id, verdict="fail", actor=qa, reason="Wrong")
    evaluate(case, answer="1600W")
    assert not waiting().items
    rulings.withdraw(ruling.pk, actor=qa, reason="Unsure")
    assert len(waiting().items) == 1


def test_a_retired_version_leaves_the_queue_but_not_its_own_run(doubtful, qa):
    run = doubtful("Ask the owner")
    lifecycle.retire(run.agent_version_id, actor=qa, reason="Old")
    assert (waiting().reviews, waiting(run.pk).reviews) == (0, 1)


def test_two_reviewers_get_different_answers_until_a_claim_lapses(site, doubtful):
    doubtful("One", "Two")
    first, second, third = site("qa"), site("qa", "second"), site("qa", "third")
    held = shown(first)
    assert shown(second) not in (held, None)
    assert (shown(third), shown(first)) == (None, held)
    Claim.objects.update(until=timezone.now() - timedelta(seconds=1))
    assert shown(third) == held


def test_if_both_decide_the_same_answer_the_first_ruling_stands(site, doubtful):
    result = doubtful("One").results.get()
    press(site("qa"), result, "pass")
    assert "decided that one first" in press(site("qa", "second"), result, "B").text
    assert Ruling.objects.get().verdict == "pass"


def test_deciding_the_reviews_decides_the_run(site, doubtful):
    run, client = doubtful("One", "Two"), site("qa")
    skipped = shown(client)
    press(client, press(client, skipped, "skip").context["result"], "pass")
    assert shown(client) is None
    client.post(TRIAGE, {"again": ""})
    assert "Nothing waits" in press(client, shown(client), "wording").text
    assert Run.objects.get(pk=run.pk).gate == "pass"


def test_a_key_alone_does_not_lower_a_class_a(site, make_case, evaluate):
    result, client = evaluate(make_case(priority="critical"), answer="1600W").results.get(), site("qa")
    refused = press(client, result, "pass")
    assert "takes a signature" in refused.text
    assert refused.context["result"] == result
    press(client, result, "pass", password=PASSWORD)
    assert Run.objects.get().agent_version.status == "candidate"


def test_of_two_reviews_the_critical_one_comes_first(make_case, evaluate):
    cases = [make_case(priority=priority) for priority in ("low", "critical", "medium")]
    evaluate(*cases, answer="Maybe 1500 W.")
    assert [item.priority for item in waiting().items] == ["critical", "medium", "low"]
