from datetime import timedelta

import pytest

from agents import lifecycle
from audit.ledger import audited
from audit.models import LedgerEntry
from cases.models import Suite
from runs.alerts.models import Alert
from runs.models import Run
from runs.operation.schedules import services
from runs.operation.schedules.models import Firing, Schedule
from tests.servers import Raw, ScriptedAgent

HOUR = timedelta(hours=1)
PANEL = "Scheduled runs that did not pass"


@pytest.fixture
def agent():
    with ScriptedAgent("1500W") as scripted:
        yield scripted


@pytest.fixture
def version(agent, make_case, make_version):
    make_case(priority="high")
    return make_version(agent.config)


@pytest.fixture
def schedule(version, api):
    body = {"agent": "helper@1", "suite": "main", "every_hours": 1, "reason": "Watch the hosted model"}
    return Schedule.objects.get(pk=api("engineer").post("/api/schedules", body).json()["id"])


@pytest.fixture
def at(schedule, finish):
    """Tick so many hours after the first due time, let the run finish, and tick again."""

    def tick(hours, work=True):
        services.tick(schedule.starts_at + hours * HOUR)
        for run in Run.objects.filter(status="running") if work else ():
            finish(run)
        services.tick(schedule.starts_at + hours * HOUR)

    return tick


def fired(schedule):
    return [((each.due_at - schedule.starts_at) / HOUR, each.outcome) for each in schedule.firings.reverse()]


def test_each_due_time_fires_once_and_downtime_is_made_up_by_one_run(schedule, at):
    for hours in (-1, 0, 0.9, 1.2, 50.5, 49.5, 51):  # 49.5 is a second scheduler, whose clock is slow.
        at(hours)

    assert fired(schedule) == [(0, "pass"), (1, "pass"), (50, "pass"), (51, "pass")]
    assert Run.objects.count() == LedgerEntry.objects.filter(action="schedule.fired").count() == 4
    assert not Alert.objects.exists()


def test_a_scheduler_that_loses_the_race_for_the_lock_does_nothing(schedule):
    for _ in range(2):
        services._fire(schedule.pk, schedule.starts_at)
    assert (Firing.objects.count(), Run.objects.count()) == (1, 1)


def test_drift_makes_an_alert_and_stays_on_the_dashboard_until_a_run_passes(schedule, at, agent, site, api):
    browser = site("auditor")
    at(0)
    assert PANEL not in browser.get("/admin/").text

    agent.reply = "1400W"
    at(1)
    alert = Alert.objects.get()
    assert "helper@1 did not pass its scheduled run" in str(alert.message)
    assert "1400" not in str(alert.message)
    assert PANEL in browser.get("/admin/").text
    assert "Failed" in browser.get(schedule.get_absolute_url()).text
    listed = api("auditor").get(f"/api/schedules/{schedule.pk}/firings").json()["results"]
    assert [each["outcome"] for each in listed] == ["fail", "pass"]

    agent.reply = "1500W"
    at(2)
    assert PANEL not in browser.get("/admin/").text


def test_a_streak_of_undecided_runs_makes_one_alert(schedule, at, agent):
    agent.reply = "可能是1500W"
    at(0), at(1)
    assert (fired(schedule), Alert.objects.count()) == ([(0, "undecided"), (1, "undecided")], 1)


def test_silence_is_not_health(schedule, at, agent, version, qa):
    agent.reply = Raw(status=401)
    at(0)
    at(1, work=False), at(2, work=False)  # No worker: runs must not pile up.
    assert "Is a worker running?" in str(schedule.firings.first().summary)
    at(2)
    lifecycle.retire(version.pk, actor=qa, reason="Test")
    at(3)

    assert "helper@1 is retired" in str(schedule.firings.first().summary)
    assert fired(schedule) == [(hours, "missed") for hours in range(4)]
    assert (Run.objects.count(), Alert.objects.filter(kind="drift").count()) == (2, 4)


def test_a_paused_schedule_rests_and_the_trail_says_why(schedule, at, api, site):
    api("qa").post(f"/api/schedules/{schedule.pk}/pause", {"reason": "Tool down"})
    at(0)
    site("qa").post(f"/admin/schedules/schedule/{schedule.pk}/resume/", {"reason": "Tool up"})
    at(1)

    assert fired(schedule) == [(1, "pass")]
    assert "Tool down" in site("auditor").get(f"/admin/schedules/schedule/{schedule.pk}/history/").text


def test_a_schedule_can_follow_the_recommendation(version, agent, make_version, qa, site, finish):
    def recommend(chosen):
        with audited(actor=qa, reason="Test") as change:
            lifecycle.recommend(change, chosen.pk)

    recommend(version)
    form = {
        "version": version.pk,
        "follow": "on",
        "suite": Suite.objects.get().pk,
        "every_hours": 24,
        "reason": "Watch",
    }
    site("engineer").post(
        "/admin/schedules/schedule/add/", form | {"concurrency": 3, "repeats": 2, "timeout_s": 5}
    )
    recommend(newer := make_version(agent.config))
    services.tick()

    assert Run.objects.values_list("agent_version", "concurrency", "repeats").get() == (newer.pk, 3, 2)
    assert "helper · main" in site("qa").get("/admin/schedules/schedule/").text


@pytest.mark.parametrize(
    ("fields", "status"),
    [
        ({"every_hours": 1}, 409),  # The same again, as from a retry.
        ({"agent": "helper"}, 409),
        ({"agent": "nobody"}, 400),
        ({"suite": "none"}, 400),
        ({"every_hours": 0}, 400),
        ({"timeout_s": "nan"}, 400),
        ({"starts_at": "9999-12-31T00:00:00Z"}, 400),
        ({"reason": ""}, 400),
    ],
)
def test_a_schedule_that_cannot_work_is_refused(fields, status, schedule, api):
    reply = api("qa").post(
        "/api/schedules", {"agent": "helper@1", "suite": "main", "reason": "Test"} | fields
    )
    assert (reply.status_code, Schedule.objects.count()) == (status, 1)
