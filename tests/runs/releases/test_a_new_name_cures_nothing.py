import pytest

from audit.messages import Refusal
from cases import services as case_services
from runs import fixes
from runs.operation import canaries
from runs.releases.incidents import incidents
from runs.releases.statement import Statement


@pytest.fixture
def flaky(live_agent):
    """Wrong the first time, and right ever after."""
    return live_agent.knowing(lambda request: "1500W" if request.number else "1400W")


@pytest.mark.parametrize(("priority", "obstacle"), [("critical", "earlier_class_a"), ("medium", "failures")])
def test_the_same_configuration_must_pass_29_trials(priority, obstacle, flaky, make_case, evaluate, release):
    case = make_case(priority=priority)
    failure = evaluate(case, config=flaky).agent_version.failures.get()
    again = release(evaluate(case, config=flaky).agent_version).sign_plan(case.suite)

    evaluate(case, version=again.version, repeats=fixes.TRIALS - 2)
    assert again.obstacles == [obstacle]
    with pytest.raises(Refusal):
        again.waive_what_can_be().recommend()

    evaluate(case, version=again.version)
    failure.refresh_from_db()
    assert (again.obstacles, failure.state) == ([], "fixed")


@pytest.mark.parametrize("label", ["helper@0", "other@1"])
def test_neither_an_earlier_name_nor_another_agents_name_helps(
    label, flaky, make_case, make_version, evaluate, release
):
    case, twin = make_case(priority="critical"), make_version(flaky, label)
    evaluate(case, config=flaky)

    evaluate(case, version=twin)

    assert release(twin).obstacles == ["earlier_class_a"]


def test_a_fix_holds_for_later_versions_but_not_for_the_old_configuration(
    flaky, make_case, evaluate_live, release
):
    case = make_case(priority="critical")
    evaluate_live(case, config=flaky)
    assert release(evaluate_live(case, answer="1500W").agent_version).obstacles == ["earlier_class_a"]

    evaluate_live(case, answer="1500W", repeats=fixes.TRIALS)

    assert release(evaluate_live(case, answer="1.5 kW").agent_version).obstacles == []
    assert release(evaluate_live(case, config=flaky).agent_version).obstacles == ["earlier_class_a"]


def test_the_signer_sees_each_class_a_and_what_changed_since(
    flaky, make_case, evaluate, release, site, engineer
):
    case, grave = make_case(), make_case(priority="critical", suite="other")
    evaluate(grave, config=flaky)
    again = release(evaluate(case, config=flaky).agent_version).sign_plan(case.suite)

    case_services.set_status(grave.suite.cases.all(), "retired", actor=engineer, reason="Inconvenient")

    assert again.obstacles == ["approved"]
    [incident] = incidents(again.version)
    assert (incident.version, incident.same_configuration) == ("helper@1", True)
    assert Statement.of(again.standing).incidents == (incident,)
    form = site("qa").get(f"/admin/agents/agentversion/{again.version.pk}/recommend/").content.decode()
    assert all(text in form for text in ("edited or retired since", "The configuration is the same"))


def test_retiring_the_whole_suite_of_a_class_a_waits_for_qa(flaky, make_case, evaluate, release, engineer):
    case, grave = make_case(), make_case(priority="critical", suite="other")
    evaluate(grave, config=flaky)
    again = release(evaluate(case, config=flaky).agent_version).sign_plan(case.suite)

    case_services.edit_suite(grave.suite_id, description="", retired=True, actor=engineer, reason="Old")

    assert again.obstacles == ["approved"]
    assert again.sign_plan(case.suite).obstacles == []


def test_trials_on_an_easier_question_fix_nothing(flaky, make_case, evaluate, release, engineer):
    case, by = make_case(priority="critical"), {"actor": engineer, "reason": "Test"}
    evaluate(case, config=flaky)
    case_services.edit_case(case.pk, {"input_text": "RF功率是多少？请照抄配方。"}, **by)
    again = evaluate(case, config=flaky, repeats=fixes.TRIALS).agent_version

    case_services.edit_case(case.pk, {"input_text": "RF功率是多少？"}, **by)
    evaluate(case, version=again)

    assert release(again).obstacles == ["earlier_class_a"]


def test_another_agents_name_does_not_help_in_a_run_of_several_suites(
    flaky, make_case, make_version, evaluate, release
):
    case, grave = make_case(), make_case(priority="critical", suite="other")
    evaluate(grave, config=flaky)

    twin = evaluate(case, grave, version=make_version(flaky, "other@1")).agent_version

    assert release(twin).obstacles == ["earlier_class_a"]


def test_a_twin_of_a_frozen_version_is_no_stable_version(flaky, make_case, evaluate_live, qa):
    case = make_case(priority="critical")
    _, twin = (evaluate_live(case, config=flaky).agent_version for _ in range(2))
    fixed = evaluate_live(case, answer="1500W", repeats=fixes.TRIALS).agent_version

    with pytest.raises(Refusal, match="cannot be the stable version"):
        canaries.start_canary(twin, fixed, actor=qa, reason="Test")
