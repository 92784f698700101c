"""Ordinary steps that must not take bad evidence off a version's record."""

import pytest

from audit.messages import Refusal
from cases import services as case_services
from runs import failures, fixes, rulings, services
from runs.releases.statement import Statement
from tests.servers import Raw, ScriptedAgent

OUTAGE = Raw("down", status=503)


@pytest.fixture
def case(make_case):
    return make_case()


@pytest.fixture
def agent():
    with ScriptedAgent("1500W") as agent:
        yield agent


def limits(release):
    return list(map(str, Statement.of(release.standing).limits))


def test_grading_old_answers_again_does_not_hide_newer_ones(case, agent, evaluate_live, finish, release, qa):
    good = evaluate_live(case, config=agent.config)
    agent.reply = OUTAGE
    bad = evaluate_live(case, version=good.agent_version)

    for _ in range(2):
        good = finish(services.regrade_run(good, actor=qa, reason="A new grader"))

    assert release(good.agent_version).choose(case.suite).states["baseline_run"] == "missed"
    assert release(good.agent_version).standing.track.baseline[0].run == bad


def test_a_run_of_several_suites_counts_for_each(case, agent, make_case, evaluate_live, release):
    typo = make_case("RF工率是多少？", suite="typos", tags=["typo"], parent=case.key)
    agent.reply = lambda request: "我不知道" if "工率" in request.question else "1500W"

    found = release(evaluate_live(case, typo, config=agent.config).agent_version).choose(case.suite)

    assert (found.states["baseline_run"], found.states["tier3.noise_tolerance"]) == ("met", "missed")
    assert not any("Other runs" in limit for limit in limits(found))


def test_a_luckier_run_does_not_settle_an_answer_that_may_be_class_a(
    agent, make_case, evaluate_live, release, qa
):
    case = make_case(
        "Why season the chamber?", "It coats the walls so that drift is small", priority="critical"
    )
    agent.reply = [
        "Seasoning lays a film on the walls, which steadies the process.",
        case.revision.case.expected_output,
    ]
    doubtful = evaluate_live(case, config=agent.config)
    assert evaluate_live(case, version=doubtful.agent_version).gate == "pass"
    found = release(doubtful.agent_version).choose(case.suite).waive_what_can_be()

    assert (found.passed, found.states["no_class_a"]) == (1, "undecided")

    rulings.rule(doubtful.results.get().pk, verdict="pass", actor=qa, reason="Same meaning")
    assert found.passed == 4


def test_an_outage_of_the_recommended_version_lowers_no_bar(case, agent, make_case, evaluate_live, release):
    extra = make_case(suite="extra")
    old = evaluate_live(case, config=agent.config).agent_version
    evaluate_live(extra, version=old)
    release(old).choose(case.suite).waive_what_can_be().recommend()
    agent.reply = OUTAGE
    evaluate_live(extra, version=old)

    assert release(evaluate_live(case, answer="1500W").agent_version).states["regression"] == "undecided"


@pytest.fixture
def flawed(case, make_case, make_version, live_agent, evaluate_live, release):
    """A version that holds the baseline, and has a class B failure in another suite."""
    extra = make_case("上电极功率是多少？", suite="extra")
    version = make_version(live_agent.knowing({"RF功率是多少？": "1500W"}))
    evaluate_live(case, version=version), evaluate_live(extra, version=version)
    found = release(version).choose(case.suite).waive_what_can_be()
    found.extra = extra
    return found


def test_a_fix_in_a_later_version_does_not_clear_the_flawed_one(flawed, evaluate_live):
    later = evaluate_live(flawed.extra, answer="1500W").agent_version
    failure = flawed.version.failures.get()
    assert (failure.state, list(fixes.blocking(later))) == ("fixed", [])

    assert "class B" in str(flawed.standing.obstacles[-1].why)
    with pytest.raises(Refusal, match="Class B"):
        flawed.recommend()

    failures.waive([failure.pk], **flawed.signed)
    assert flawed.recommend()


def test_a_fix_counts_from_the_earliest_version_that_shows_it(
    flawed, make_version, live_agent, evaluate_live
):
    middle = make_version(live_agent.knowing("1.5 kW"))
    evaluate_live(flawed.extra, answer="1500W")
    assert fixes.blocking(middle)

    evaluate_live(flawed.extra, version=middle)

    assert not fixes.blocking(middle)


def test_the_certificate_names_retired_cases(case, make_case, evaluate_live, release, qa):
    dropped = make_case("偏置功率是多少？", "200W")
    found = release(evaluate_live(case, dropped, answers=["1500W", "我不知道"]).agent_version).choose(
        case.suite
    )

    case_services.set_status(case.suite.cases.filter(pk=dropped.pk), "retired", actor=qa, reason="Too hard")

    assert f"Cases that were asked and then taken out of use: {dropped.key}." in limits(found)
