"""No route, split, hook or verdict names a version that is frozen or retired."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone

from agents import lifecycle
from audit.messages import Refusal
from runs import rulings
from runs.alerts.models import Alert
from runs.operation import canaries, observations
from runs.releases.models import Canary
from tests.installation import PASSWORD


class Fleet:
    """Sound versions 1 to 3 of one agent, each with an answer of its own."""

    def __init__(self, releases, qa, gateway):
        self.releases, self.by, self.gateway = (
            dict(enumerate(releases, 1)),
            {"actor": qa, "reason": "Why"},
            gateway,
        )

    def recommend(self, *numbers):
        for number in numbers:
            self.releases[number].waive_what_can_be(through=3).recommend()

    def freeze(self, number):
        result = self.releases[number].version.runs.first().results.get()
        return rulings.rule(result.pk, verdict="fail", failure_class="A", **self.by)

    def lift(self, ruling):
        rulings.withdraw(ruling.pk, password=PASSWORD, **self.by)

    def start(self, stable, candidate):
        return canaries.start_canary(
            self.releases[stable].version, self.releases[candidate].version, **self.by
        )

    def observe(self, number, count=1, **fields):
        seen = observations.Observation(**{"agent": f"helper@{number}", "ok": True} | fields)
        observations.record([seen] * count, actor=self.by["actor"])

    def promote(self, stable, candidate):
        canary = self.start(stable, candidate)
        self.observe(stable, 1000), self.observe(candidate, 1000)
        return canaries.promote(canary.pk, **self.by)

    @property
    def split(self):
        found = self.gateway.get("/api/agents/helper/split").json()
        return found.get("code") or [found[name][-1] for name in ("stable", "candidate") if found[name]]

    @property
    def hooks(self):
        facts = (json.loads(each.facts_json) for each in Alert.objects.filter(kind="rollback").order_by("pk"))
        return [(each["candidate"][-1], each["stable"] and each["stable"][-1]) for each in facts]

    def status(self, number):
        return self.releases[number].standing.version.status


@pytest.fixture
def fleet(make_case, evaluate_live, release, qa, api):
    case = make_case()
    found = [
        release(evaluate_live(case, answer=said).agent_version) for said in ("1500W", "1.5 kW", "1500 W。")
    ]
    found[0].sign_plan(case.suite)
    return Fleet(found, qa, api("engineer"))


def test_traffic_falls_back_to_the_last_sound_recommendation_and_then_is_refused(fleet):
    fleet.recommend(1, 2)

    fleet.freeze(2)
    assert fleet.split == ["1"]

    lifecycle.retire(fleet.releases[1].version.pk, **fleet.by)
    assert (fleet.split, fleet.hooks) == ("route.none", [("2", "1"), ("1", None)])
    assert fleet.gateway.get("/api/agents/helper/verdict?version=1").json()["verdict"] == "fail"


def test_a_stable_version_that_freezes_stops_serving_and_is_no_rollback_target(fleet):
    fleet.recommend(1, 2)
    canary = fleet.start(2, 3)

    fleet.freeze(2)
    assert fleet.split == ["1", "3"]

    canaries.stop(canary.pk, **fleet.by)
    assert (fleet.split, fleet.hooks) == (["1"], [("2", "1"), ("3", "1")])
    with pytest.raises(Refusal, match="frozen"):
        fleet.start(2, 3)


def test_lifting_a_freeze_restores_what_was_there_and_says_so(fleet):
    fleet.recommend(1)
    fleet.start(1, 2)
    lifecycle.retire(fleet.releases[3].version.pk, **fleet.by)
    freezes = [fleet.freeze(number) for number in (2, 1, 3)]
    assert Canary.objects.get().status == "rolled_back"  # Before anyone asks for a route.

    for ruling in reversed(freezes):
        fleet.lift(ruling)

    assert [fleet.status(number) for number in (1, 2, 3)] == ["recommended", "candidate", "retired"]
    assert (fleet.split, Alert.objects.filter(kind="restored").count()) == (["1", "2"], 2)


def test_a_lifted_freeze_does_not_undo_a_later_recommendation(fleet):
    fleet.recommend(2)
    ruling = fleet.freeze(2)
    fleet.recommend(1)

    fleet.lift(ruling)

    assert (fleet.status(2), fleet.split) == ("candidate", ["1"])


def test_a_version_that_was_rolled_back_is_recommended_only_after_a_promotion(fleet):
    canaries.stop(fleet.start(1, 2).pk, **fleet.by)
    with pytest.raises(Refusal, match="Still needed: No rollback"):
        fleet.recommend(2)

    fleet.promote(1, 2)

    fleet.recommend(2)


@pytest.mark.parametrize("seen", [{"fatal": True}, {"ok": False, "count": 200}, None], ids=str)
def test_a_promoted_version_is_still_watched_and_can_be_rolled_back(seen, fleet, site):
    canary = fleet.promote(1, 2)
    pages = [site("qa").get(url).content.decode() for url in ("/admin/", canary.get_absolute_url())]
    assert "helper@2" in pages[0].partition("Serving")[2].partition("</section>")[0]
    assert "Roll back" in pages[1]

    fleet.observe(2, **seen) if seen else canaries.stop(canary.pk, **fleet.by)

    assert (fleet.split, fleet.hooks) == (["1"], [("2", "1")])


def test_what_happened_before_a_canary_began_is_not_held_against_it(fleet):
    fleet.start(1, 2)

    fleet.observe(2, fatal=True, at=timezone.now() - timedelta(days=1))

    assert fleet.split == ["1", "2"]


def test_one_easy_case_lets_no_candidate_in(make_case, live_agent, evaluate, qa):
    easy, *hard = make_case(), make_case("压力是多少？", "5 mTorr")
    stable = evaluate(
        easy, *hard, config=live_agent.knowing({"RF功率是多少？": "1500W", "压力是多少？": "5 mTorr"})
    )
    candidate = evaluate(easy, config=live_agent.knowing("1500W")).agent_version
    evaluate(easy, version=stable.agent_version)

    with pytest.raises(Refusal, match="whole"):
        canaries.start_canary(stable.agent_version, candidate, actor=qa, reason="Test")


def test_a_fatal_error_that_is_reported_during_a_freeze_outlasts_it(fleet):
    fleet.start(1, 2)
    ruling = fleet.freeze(2)

    fleet.observe(2, fatal=True)
    fleet.lift(ruling)

    assert (fleet.split, fleet.releases[2].obstacles) == (["1"], ["rollback"])


def test_a_candidate_can_be_promoted_once_the_stable_version_is_gone(fleet):
    fleet.recommend(3)
    canary = fleet.start(1, 2)
    lifecycle.retire(fleet.releases[1].version.pk, **fleet.by)

    fleet.observe(2, 1000)

    assert canaries.promote(canary.pk, **fleet.by).status == "promoted"


def test_a_rollback_goes_to_a_version_that_was_recommended_during_the_canary(fleet):
    canary = fleet.start(1, 2)
    fleet.recommend(3)

    canaries.stop(canary.pk, **fleet.by)

    assert fleet.split == ["3"]
