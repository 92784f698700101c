import pytest

from audit.messages import Refusal
from runs.releases import signoff
from runs.releases.statement import Statement
from tests.servers import Raw

DOWN = Raw("down", status=500)


@pytest.fixture
def case(make_case):
    return make_case()


@pytest.fixture
def book():
    return {"RF功率是多少？": "1500W"}


@pytest.fixture
def sound(case, book, live_agent, evaluate, release):
    return release(evaluate(case, config=live_agent.knowing(book)).agent_version).sign_plan(case.suite)


def test_errors_in_a_second_suite_block_and_leave_the_fatal_rate_undecided(sound, book, make_case, evaluate):
    book["压力是多少？"] = DOWN
    cases = make_case("压力是多少？", "5 mTorr", suite="b", priority="critical"), make_case(suite="b")

    run = evaluate(*cases, version=sound.version)

    assert run.assessment.decision.judgements[0].status == "undecided"
    assert {"no_class_a", "tier1.error_rate"} <= set(sound.obstacles)


def test_a_clean_run_undoes_no_error_until_qa_signs_that_run_aside(sound, case, book, evaluate):
    book["RF功率是多少？"] = DOWN
    outage = evaluate(case, version=sound.version)
    book["RF功率是多少？"] = "1500W"
    evaluate(case, version=sound.version)
    assert (sound.states["baseline_run"], sound.states["tier1.availability"]) == ("met", "missed")

    signoff.set_aside(sound.version.pk, [outage.pk], **sound.signed)

    assert sound.obstacles == []
    assert [each.run for each in Statement.of(sound.standing).set_aside] == [outage.pk]


def test_errors_under_a_light_load_count_too(sound, case, book, evaluate):
    book["RF功率是多少？"] = DOWN

    evaluate(case, version=sound.version, rate=50, duration_s=0.1)

    assert sound.states["tier3.concurrent_error_rate"] == "missed"


def test_a_wrong_answer_stays_when_its_run_is_set_aside(sound, case, book, evaluate):
    book["RF功率是多少？"] = "1400W"

    signoff.set_aside(sound.version.pk, [evaluate(case, version=sound.version).pk], **sound.signed)

    assert sound.obstacles == ["failures"]


def test_recorded_answers_close_no_live_failure_and_go_nowhere(case, evaluate, evaluate_live, release, api):
    live = evaluate_live(case, answer="1400W").agent_version
    pasted = evaluate(case, answer="1500W")
    assert (pasted.gate, live.failures.get().state) == ("pass", "open")

    with pytest.raises(Refusal, match="A live agent"):
        release(pasted.agent_version).sign_plan(case.suite).waive_what_can_be().recommend()
    evaluate_live(case, answer="1500W")
    for stable, candidate in (("helper@2", "helper@3"), ("helper@3", "helper@2")):
        body = {"stable": stable, "candidate": candidate, "reason": "Test"}
        assert api("qa").post("/api/canaries", body).status_code == 409


@pytest.mark.parametrize("suite", ["main", "easy"])
def test_one_easy_case_does_not_replace_a_failed_pipeline_run(suite, sound, case, make_case, evaluate):
    hard, easy = make_case("压力是多少？", "5 mTorr"), make_case(suite=suite)
    evaluate(case, version=sound.version, pipeline="x")
    assert sound.states["pipeline"] == "not_measured"
    evaluate(case, hard, version=sound.version, pipeline="job 1")

    evaluate(easy, version=sound.version, pipeline="x")

    assert sound.states["pipeline"] == "missed"


def test_nothing_is_met_on_no_data(make_version, live_agent, release):
    assert "met" not in release(make_version(live_agent.config)).states.values()
