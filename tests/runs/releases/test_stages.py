import pytest

from agents.models import AgentVersion
from audit.messages import Refusal
from audit.models import Signature
from cases import services as case_services
from cases.fab.graph import sample_graph
from cases.graphs import store_graph
from runs.analysis import build_policy
from runs.policies import revise_policy
from runs.releases import signoff
from tests.servers import ScriptedAgent


@pytest.fixture
def cases(make_case):
    return [make_case(priority="critical"), make_case("偏置功率是多少？", "200W")]


@pytest.fixture
def sound(cases, evaluate_live, release):
    return release(evaluate_live(*cases, answers=["1500W", "200W"]).agent_version).choose(cases[0].suite)


def status(release):
    return AgentVersion.objects.get(pk=release.version.pk).status


def test_nothing_holds_without_a_release_suite_and_that_cannot_be_waived(cases, evaluate_live, release):
    bare = release(evaluate_live(*cases, answers=["1500W", "200W"]).agent_version).waive_what_can_be()

    assert (bare.passed, bare.states["release_suite"]) == (0, "not_measured")
    with pytest.raises(Refusal):
        bare.waive("release_suite")


def test_what_was_not_measured_holds_a_stage_up_until_qa_waives_it(sound):
    assert (sound.passed, sound.states["coverage"], sound.states["variants"]) == (0, *["not_measured"] * 2)
    with pytest.raises(Refusal, match="stage 1"):
        sound.recommend()
    assert status(sound) == "candidate"

    sound.waive_what_can_be(through=3).recommend()

    assert (sound.passed, status(sound)) == (3, "recommended")
    assert Signature.objects.order_by("pk").last().meaning == "Recommended for production"


def test_a_waiver_lapses_when_the_thing_is_measured_after_all(sound, qa):
    sound.waive_what_can_be()

    store_graph(sample_graph(), actor=qa, reason="Our fab")

    assert (sound.states["coverage"], sound.passed) == ("missed", 0)
    with pytest.raises(Refusal):
        sound.waive("coverage")


def test_a_signature_takes_the_password(sound, qa):
    with pytest.raises(Refusal, match="password"):
        signoff.waive(sound.version.pk, ["coverage"], password="wrong", actor=qa, reason="No graph")


def test_a_freeze_stops_every_stage_and_cannot_be_waived(cases, evaluate_live, release):
    frozen = release(evaluate_live(*cases, answers=["1400W", "200W"]).agent_version).choose(cases[0].suite)

    frozen.waive_what_can_be()

    assert (frozen.passed, frozen.states["no_class_a"]) == (0, "missed")
    for attempt in (lambda: frozen.waive("no_class_a"), frozen.recommend):
        with pytest.raises(Refusal):
            attempt()


def test_an_edited_case_outdates_the_baseline(sound, cases, qa):
    sound.waive_what_can_be()

    case_services.edit_case(cases[1].pk, {"expected_output": "250W"}, actor=qa, reason="New recipe")

    assert (sound.passed, sound.states["baseline_run"]) == (0, "not_measured")


def test_retrying_only_the_failed_case_does_not_mend_the_baseline(cases, evaluate_live, release):
    with ScriptedAgent(["1500W", "300W", "200W"]) as agent:
        version = evaluate_live(*cases, config=agent.config, concurrency=1).agent_version
        assert evaluate_live(cases[1], version=version).gate == "pass"

    assert release(version).choose(cases[0].suite).states["baseline_run"] == "missed"


def test_todays_policy_judges_the_stages(sound, qa):
    sound.waive_what_can_be()
    strict = {"thresholds": [{"metric": "pass_rate", "limit": 0.99, "tier": 1, "basis": "bound"}]}

    revise_policy(build_policy(strict), actor=qa, reason="Demand evidence")

    assert (sound.passed, sound.states["tier1.pass_rate"]) == (1, "undecided")


def test_a_tier_3_miss_passes_its_run_but_blocks_stage_3(
    cases, make_case, make_version, live_agent, evaluate_live, release
):
    typo = make_case("RF工率是多少？", suite="typos", tags=["typo"], parent=cases[0].key)
    version = make_version(live_agent.knowing({"RF功率是多少？": "1500W", "偏置功率是多少？": "200W"}))
    assert [evaluate_live(*chosen, version=version).gate for chosen in (cases, [typo])] == ["pass", "pass"]

    found = release(version).choose(cases[0].suite).waive_what_can_be()

    assert (found.passed, found.states["tier3.noise_tolerance"]) == (2, "missed")


def test_a_case_that_the_recommended_version_passed_must_be_run_and_pass(
    sound, cases, make_case, evaluate_live, release
):
    sound.waive_what_can_be().recommend()

    worse = release(evaluate_live(*cases, answers=["1500W", "300W"]).agent_version)
    untried = release(evaluate_live(make_case(suite="other"), answer="1500W").agent_version)

    assert (worse.states["regression"], untried.states["regression"]) == ("missed", "undecided")


def test_an_open_class_b_of_an_earlier_version_blocks_the_recommendation(
    cases, make_case, evaluate_live, release
):
    evaluate_live(make_case(suite="other"), answer="1400W")
    later = release(evaluate_live(*cases, answers=["1500W", "200W"]).agent_version).choose(cases[0].suite)

    with pytest.raises(Refusal, match="Class B"):
        later.waive_what_can_be().recommend()


def test_recommending_a_version_supersedes_the_last(sound, cases, evaluate_live, release):
    sound.waive_what_can_be().recommend()
    newer = release(evaluate_live(*cases, answers=["1.5 kW", "200W"]).agent_version)

    newer.waive_what_can_be().recommend()

    assert (status(sound), status(newer), newer.states["regression"]) == ("candidate", "recommended", "met")


def test_the_page_and_the_api_show_what_is_missing(sound, site, api):
    page = site("qa").get(f"/admin/agents/agentversion/{sound.version.pk}/stages/").content.decode()
    stages = api("auditor").get(f"/api/agent-versions/{sound.version.pk}/stages").json()["stages"]

    assert "There is no knowledge graph to cover." in page
    assert [(stage["number"], stage["passed"]) for stage in stages] == [(n, False) for n in range(1, 6)]
    assert stages[0]["requirements"][-1]["can_be_waived"]
