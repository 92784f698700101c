"""Which version may ship, what blocks the others, and how versions compare."""

from django.urls import reverse

from runs.analysis import build_policy
from runs.policies import revise_policy
from runs.releases.standing import summaries
from tests.servers import Raw


def obstacles(version):
    return " ".join(str(obstacle.why) for obstacle in summaries([version.pk])[0].obstacles)


def test_an_empty_site_shows_each_role_its_first_step(site):
    assert "Three steps" in site("engineer").get("/admin/").text
    page = site("admin").get("/admin/").text
    assert ("Add a user" in page, "Three steps" in page) == (True, False)


def test_each_obstacle_is_named_and_leads_to_its_evidence(site, make_case, make_version, evaluate_live):
    critical, plain = make_case(priority="critical"), make_case()
    sound = evaluate_live(critical, plain, answer="1500W").agent_version
    frozen = evaluate_live(critical, plain, answer="1600W").agent_version
    untested = make_version({"connector": "recorded", "answers": {"a": "b"}})
    assert obstacles(sound) == ""
    assert "Frozen by a class A" in obstacles(frozen)
    for said in (
        "were recorded",
        "29 trials",
        "Run the whole",
        "class B failures of this or an earlier version: 1",
    ):
        assert said in obstacles(untested)
    client = site("auditor")
    headings = ("No version may ship", "Blocked", str(frozen), "not recommended", str(sound))
    page = client.get("/admin/").text
    assert sorted(headings, key=page.index) == list(headings)
    for obstacle in summaries([frozen.pk])[0].obstacles:
        assert "case-" in client.get(obstacle.url).text


def test_a_pass_on_one_suite_does_not_hide_a_failure_on_another(make_case, live_agent, evaluate):
    first, second = make_case("压力？", suite="one"), make_case(suite="two")
    failed = evaluate(
        first, config=live_agent.knowing({"压力？": Raw(status=500), "RF功率是多少？": "1500W"})
    )
    assert evaluate(second, version=failed.agent_version).gate == "pass"
    assert summaries([failed.agent_version_id])[0].obstacles[0].url == failed.get_absolute_url()


def test_the_dashboard_judges_by_todays_policy(make_case, evaluate_live, qa):
    version = evaluate_live(make_case(), answer="1500W").agent_version
    assert obstacles(version) == ""
    strict = {"thresholds": [{"metric": "pass_rate", "limit": 0.99, "tier": 1, "basis": "bound"}]}

    revise_policy(build_policy(strict), actor=qa, reason="Demand evidence")

    assert "too little evidence" in obstacles(version)


def test_an_agents_page_plots_its_versions_in_order(site, make_case, evaluate):
    case = make_case()
    agent = [evaluate(case, answer=answer) for answer in ("1600W", "1500W")][-1].agent_version.agent
    [plot] = site("qa").get(agent.get_absolute_url()).context["plots"]
    assert [label for _, _, label in plot.lines[0].dots] == ["1: 0%", "2: 100%"]


def test_a_run_is_compared_with_the_one_before_it(site, make_case, evaluate):
    cases, client = [make_case(), make_case()], site("auditor")
    before, after = evaluate(*cases, answers=["1500W", "1600W"]), evaluate(*cases, answers=["1700W", "1500W"])
    compare = reverse("admin:runs_run_compare", args=[after.pk])
    failing, _, fixed = client.get(compare).text.partition("Newly fixed: 1")
    assert ("1700W" in failing, "1600W" in fixed) == (True, True)
    ticked = {"action": "compare_ticked", "_selected_action": [before.pk, after.pk]}
    assert "differ: 2" in client.post(reverse("admin:runs_run_changelist"), ticked, follow=True).text
    assert "errorlist" in client.get(compare, {"before": "x"}).text
