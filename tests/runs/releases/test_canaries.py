import hashlib
from datetime import timedelta

import pytest
from django.utils import timezone

from agents.versions import find_version
from audit.models import LedgerEntry
from audit.verify import verify_database
from cases.models import TestCase
from runs import rulings
from runs.alerts.models import Alert
from runs.releases.models import Batch, Exchange

STABLE, CANDIDATE = "helper@1", "helper@2"
START = {"stable": STABLE, "candidate": CANDIDATE, "reason": "Test"}


def seen(agent, count, *, errors=0, latency_ms=200, **fields):
    return [
        {"agent": agent, "ok": n % 100 >= errors, "latency_ms": latency_ms + n % 40, **fields}
        for n in range(count)
    ]


@pytest.fixture
def case(make_case, evaluate_live):
    case = make_case(priority="critical")
    evaluate_live(case, answer="1500W"), evaluate_live(case, answer="1.5 kW")
    return case


class Running:
    def __init__(self, qa, gateway):
        self.qa, self.gateway = qa, gateway
        self.url = f"/api/canaries/{qa.post('/api/canaries', START).json()['id']}"

    def post(self, *groups):
        return self.gateway.post("/api/observations", [row for group in groups for row in group])

    def __getitem__(self, field):
        return self.gateway.get(self.url).json()[field]

    def routes(self, users=40):
        return [self.gateway.get(f"/api/agents/helper/route?key=u{n}").json()["agent"] for n in range(users)]

    def promote(self):
        return self.qa.post(f"{self.url}/promote", {"reason": "Healthy"})


@pytest.fixture
def canary(case, api):
    return Running(api("qa"), api("engineer"))


def test_only_a_version_that_passed_the_stable_versions_cases_may_start(case, make_case, evaluate_live, api):
    (
        evaluate_live(case, answer="1400W"),
        evaluate_live(case, answer="我不知道"),
        evaluate_live(make_case("偏置？", "2W", suite="other"), answer="2W"),
    )
    qa = api("qa")

    refusals = [
        qa.post("/api/canaries", START | {"candidate": f"helper@{n}"}).json()["code"] for n in (1, 3, 4, 5)
    ]

    assert refusals == ["canary.versions", "agent_version.frozen", "canary.gate", "canary.gate"]
    assert qa.post("/api/canaries", START | {"share": 5}).status_code == 400
    assert [qa.post("/api/canaries", START).status_code for _ in range(2)] == [201, 409]


def test_a_user_keeps_their_version_and_a_gateway_can_apply_the_split_itself(canary):
    split = canary.gateway.get("/api/agents/helper/split").json()

    def by_the_rule(key):
        point = int(hashlib.sha256(f"{split['salt']}:{key}".encode()).hexdigest()[:16], 16) / 2**64
        return split["candidate"] if point < split["share"] else split["stable"]

    assert canary.routes(100) == [by_the_rule(f"u{n}") for n in range(100)]
    assert 400 < [by_the_rule(n) for n in range(10_000)].count(CANDIDATE) < 600


@pytest.mark.parametrize(
    "bad", [{"errors": 5}, {"errors": 1, "latency_ms": 440}, {"errors": 1, "adopted": False}]
)
@pytest.mark.parametrize("order", [1, -1])
def test_a_real_shift_rolls_back_with_evidence_and_an_alert(bad, order, canary):
    for group in [seen(STABLE, 2000, errors=1, adopted=True), seen(CANDIDATE, 1000, **bad)][::order]:
        canary.post(group)

    assert (canary["status"], canary["verdict"], set(canary.routes())) == ("rolled_back", "fail", {STABLE})
    assert LedgerEntry.objects.get(action="canary.rolled_back").data["shift"]["p_value"] < 0.001
    assert Alert.objects.filter(kind="rollback").count() == 1
    assert verify_database().problem is None


def test_one_fatal_error_of_the_candidate_rolls_back(canary):
    canary.post(seen(STABLE, 1, fatal=True), seen(CANDIDATE, 1, id="r1"))
    assert canary["status"] == "running"

    receipt = canary.post(seen(CANDIDATE, 1, id="r1", fatal=True)).json()

    assert receipt["canaries"][0]["status"] == "rolled_back"


def test_a_freeze_takes_the_candidate_out_of_service(canary, case, qa):
    result = case.revision.results.order_by("pk").last()

    rulings.rule(result.pk, verdict="fail", failure_class="A", actor=qa, reason="Unsafe")

    assert (set(canary.routes()), canary["status"]) == ({STABLE}, "rolled_back")


def test_a_repeated_observation_counts_once(canary):
    rows = [row | {"id": number} for number, row in enumerate(seen(CANDIDATE, 3, errors=100))]

    receipts = [canary.post(rows, rows[:1]).json() for _ in range(20)]

    assert [(each["accepted"], each["repeated"]) for each in receipts[:2]] == [(3, 1), (0, 4)]
    assert canary["totals"]["errors"]["candidate"] == [3, 3]


def test_promotion_needs_evidence_and_silence_is_not_health(canary, monkeypatch):
    assert (canary.promote().status_code, canary["verdict"]) == (409, "undecided")
    canary.post(seen(STABLE, 1000, errors=1), seen(CANDIDATE, 1000, errors=1))
    later = timezone.now() + timedelta(hours=2)
    with monkeypatch.context() as patch:
        patch.setattr(timezone, "now", lambda: later)
        assert "silence" in canary.promote().json()["detail"]

    assert canary.gateway.get("/api/agents/helper/verdict?version=2").json()["verdict"] == "pass"
    assert canary.promote().json()["status"] == "promoted"
    assert set(canary.routes()) == {CANDIDATE}


def test_a_fatal_error_that_is_reported_late_undoes_a_promotion(canary):
    canary.post(seen(STABLE, 1000), seen(CANDIDATE, 1000))
    before = timezone.now().isoformat()
    canary.promote()

    canary.post(seen(CANDIDATE, 1, fatal=True, at=before))

    assert set(canary.routes()) == {STABLE}


def freeze(label, qa):
    result = find_version(label).runs.get().results.get()
    rulings.rule(result.pk, verdict="fail", failure_class="A", actor=qa, reason="Unsafe")


def test_a_frozen_version_gets_no_pass_for_an_old_promotion(canary, case, evaluate_live, qa):
    canary.post(seen(STABLE, 1000), seen(CANDIDATE, 1000))
    canary.promote()
    evaluate_live(case, answer="1500 W")
    canary.qa.post("/api/canaries", START | {"stable": CANDIDATE, "candidate": "helper@3"})

    freeze(CANDIDATE, qa)

    assert canary.gateway.get("/api/agents/helper/verdict?version=2").json()["verdict"] == "fail"


def test_an_ended_canary_routes_nobody_to_a_frozen_version(canary, qa):
    canary.qa.post(f"{canary.url}/rollback", {"reason": "Not yet"})

    freeze(STABLE, qa)

    assert canary.gateway.get("/api/agents/helper/route?key=u").status_code == 409


def test_a_run_that_only_tests_robustness_qualifies_no_candidate(
    case, make_case, make_version, evaluate_live, api
):
    typo = make_case("RF工率是多少？", suite="typos", tags=["typo"])
    evaluate_live(typo, version=find_version(STABLE))
    assert evaluate_live(typo, answer="我不知道").gate == "pass"

    assert api("qa").post("/api/canaries", START | {"candidate": "helper@3"}).json()["code"] == "canary.gate"


def test_a_fatal_error_with_nothing_to_roll_back_raises_an_alert(canary):
    for _ in range(2):
        canary.post(seen(STABLE, 2, fatal=True))
    canary.post(seen(CANDIDATE, 1, fatal=True))

    assert [(each.kind, str(each.message).split()[0]) for each in Alert.objects.order_by("pk")] == [
        ("class_a", STABLE),
        ("rollback", "Canary"),
    ]


@pytest.mark.parametrize(
    "row",
    [
        {"agent": "helper@9"},
        {"ok": "maybe"},
        {"ok": None},
        {"latency_ms": -1},
        {"at": "soon"},
        {"fatal": "no"},
    ],
)
def test_one_bad_observation_stores_none(row, canary):
    assert canary.post(seen(STABLE, 5), [seen(CANDIDATE, 1)[0] | row]).status_code == 400
    assert not Batch.objects.exists()


def test_observations_feed_availability_and_adoption(canary, case, release):
    canary.post(seen(CANDIDATE, 50, errors=1, adopted=True))

    states = release(case.revision.results.order_by("pk").last().run.agent_version).states

    assert (states["production.tier1.availability"], states["production.tier2.adoption_rate"]) == (
        "missed",
        "met",
    )


def test_a_rejected_exchange_becomes_a_draft_case_in_one_click(canary, site):
    texts = {"input_text": "<b>ETCH-03</b> 能跑吗？", "actual_output": "能"}
    canary.post(seen(CANDIDATE, 1, adopted=True, **texts), seen(CANDIDATE, 1, adopted=False, **texts))
    exchange, browser = Exchange.objects.get(), site("engineer")
    assert b"&lt;b&gt;" in browser.get(exchange.get_absolute_url()).content

    for _ in range(2):
        browser.post(f"/admin/releases/exchange/{exchange.pk}/draft/")

    assert TestCase.objects.get(status="draft").revision.case.input_text == texts["input_text"]


def test_the_page_draws_the_control_charts(canary, site):
    canary.post(seen(STABLE, 500, errors=1), seen(CANDIDATE, 250, errors=1))

    page = site("auditor").get(f"/admin/releases/canary/{canary['id']}/change/").content.decode()

    assert page.count("Upper 3σ limit") >= 4


def test_with_no_canary_and_no_recommendation_no_version_may_serve(case, api):
    assert api("engineer").get("/api/agents/helper/route?key=u").status_code == 409
