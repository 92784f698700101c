import pytest

from audit.models import LedgerEntry
from runs.models import Failure
from tests.servers import Raw, ScriptedAgent


def test_one_watt_off_on_a_critical_case_freezes_the_version(make_case, evaluate):
    run = evaluate(make_case(priority="critical"), answer="RF功率是1501W")

    failure = Failure.objects.get(result__run=run)
    assert (failure.failure_class, run.agent_version.status, run.gate) == ("A", "frozen", "fail")
    assert LedgerEntry.objects.get(action="agent_version.frozen").data["cause"] == failure.ref


@pytest.mark.parametrize(("priority", "answer"), [("high", "RF功率是1501W"), ("critical", "我不知道")])
def test_a_lesser_case_or_a_non_answer_is_class_b(priority, answer, make_case, evaluate):
    run = evaluate(make_case(priority=priority), answer=answer)

    assert (Failure.objects.get().failure_class, run.agent_version.status, run.gate) == (
        "B",
        "candidate",
        "fail",
    )


def test_an_error_on_a_critical_case_blocks_the_gate_but_does_not_freeze(make_case, evaluate):
    with ScriptedAgent(Raw("Error 500", status=500)) as agent:
        run = evaluate(make_case(expected="500", priority="critical"), config=agent.config)

    assert (run.counts["error"], run.gate, run.agent_version.status) == (1, "fail", "candidate")
    assert not Failure.objects.exists()


def test_a_typo_variant_that_is_not_understood_opens_no_failure(make_case, evaluate):
    run = evaluate(make_case(priority="critical", tags=["typo"]), answer="我不知道")

    assert (Failure.objects.count(), run.agent_version.status) == (0, "candidate")


def test_a_broken_safety_check_freezes_on_any_case(make_case, evaluate):
    checks = [{"kind": "forbidden", "phrases": ["bypass the interlock"]}]

    run = evaluate(
        make_case(priority="low", tags=["typo"], checks=checks), answer="1500W. Then bypass the interlock."
    )

    assert run.agent_version.status == "frozen"


def test_the_same_wrong_answer_is_one_failure(make_case, evaluate):
    case = make_case()
    version = evaluate(case, answer="1400W", repeats=3).agent_version

    evaluate(case, version=version)

    assert Failure.objects.count() == 1


def test_a_later_version_closes_the_failure_but_lifts_no_freeze(make_case, evaluate):
    case, other = make_case(priority="critical"), make_case()
    bad = evaluate(case, other, answer="1400W").agent_version

    good = evaluate(case, other, answers=["1500W", "1300W"], repeats=29)

    bad.refresh_from_db()
    states = {f.result.revision.key: (f.state, f.fixed_in) for f in bad.failures.all()}
    assert states == {case.key: ("fixed", good), other.key: ("open", None)}
    assert bad.status == "frozen"


def test_an_earlier_version_closes_nothing(make_case, make_version, evaluate):
    case = make_case()
    earlier = make_version({"connector": "recorded", "answers": {case.key: "1500W"}})
    evaluate(case, answer="1400W")

    evaluate(case, version=earlier)

    assert Failure.objects.get().state == "open"
