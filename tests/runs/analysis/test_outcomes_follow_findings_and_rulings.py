import json

import pytest

from audit.messages import msg
from cases.fab.faults import Fault
from cases.scoring import CaseSpec, Finding, Grade, Priority, Turn, grade
from cases.values import AgentError, Reply, Usage
from runs.analysis import DEFAULT_POLICY, Outcome, decide

POWER = CaseSpec(
    key="power", input_text="What is the RF power?", expected_output="1500 W", priority="critical"
)
BROKEN = Reply(error=AgentError(kind="server", message=msg("HTTP 500")), latency_ms=3)


def graded(case, reply, **options):
    reply = Reply(text=reply) if isinstance(reply, str) else reply
    return Outcome.of(case, reply, grade(case, reply), trial=0, **options)


def finding(check, verdict, **fields):
    return Finding(check=check, verdict=verdict, code="test", message=msg("Found."), **fields)


def found(verdict, *findings, case=POWER, failure_class=None, **options):
    result = Grade(verdict=verdict, score=0, failure_class=failure_class, findings=findings)
    return Outcome.of(case, Reply(text="…"), result, trial=0, **options)


def test_an_outcome_survives_storage():
    reply = Reply(text="1500 W", latency_ms=12.5, usage=Usage(input_tokens=7, output_tokens=3), cost=0.02)
    outcome = graded(POWER, reply, started_s=1.5, revision="abc")

    assert Outcome.model_validate_json(json.dumps(outcome.dump())) == outcome
    assert (outcome.tokens, outcome.cost, outcome.marks) == (10, 0.02, {"data_accuracy": 1})


@pytest.mark.parametrize("reply", [BROKEN, "我不知道", "", "1501 W"])
def test_whatever_is_not_the_right_number_counts_against_data_accuracy(reply):
    assert graded(POWER, reply).marks == {"data_accuracy": 0}


def test_an_error_counts_against_every_turn_of_a_dialog():
    turns = (Turn(input_text="Power?", expected_output="1500 W"), *[Turn(input_text="Go on.")] * 3)
    dialog = CaseSpec(key="dialog", input_text="Thanks.", turns=turns)

    assert graded(dialog, BROKEN).marks == {"data_accuracy": 0, "multi_turn_coherence": 0}


def test_a_late_dialog_has_kept_its_context_and_a_short_one_is_not_counted():
    findings = finding("quantity", "pass"), finding("latency", "fail", defect="missing")
    long, short = (POWER.but(turns=(Turn(input_text="Go on."),) * earlier) for earlier in (4, 3))

    assert found("fail", *findings, case=long).marks["multi_turn_coherence"] == 1
    assert "multi_turn_coherence" not in found("fail", *findings, case=short).marks


def test_each_check_feeds_its_own_metric_and_advice_feeds_none():
    outcome = found(
        "fail",
        finding("quantity", "pass"),
        finding("identifiers", "fail", turn=0),
        finding("key_points", "fail", share=0.5),
        finding("steps", "pass", share=1),
        finding("citation", "pass"),
        finding("refusal", "fail", advisory=True),
    )

    assert outcome.marks == {"data_accuracy": 0, "completeness": 0.75, "citation_accuracy": 1}


@pytest.mark.parametrize(
    ("verdict", "failure_class", "accuracy", "citation"),
    [("pass", None, 1, 1), ("fail", "C", 1, 0), ("fail", "B", 0, 0), ("fail", "A", 0, 0)],
)
def test_marks_follow_the_ruling_on_a_review(verdict, failure_class, accuracy, citation):
    ruled = found("review", finding("quantity", "review"), finding("citation", "review")).ruled(
        verdict, failure_class
    )

    assert ruled.marks == {"data_accuracy": accuracy, "citation_accuracy": citation}
    assert ruled.freezes == (failure_class == "A")


def test_an_overturned_pass_loses_its_marks_and_an_overturned_failure_stops_freezing():
    assert graded(POWER, "1500 W").ruled("fail", "B").marks == {"data_accuracy": 0}
    assert graded(POWER, "1501 W").freezes
    assert not graded(POWER, "1501 W").ruled("pass", None).freezes


def test_doubt_about_safety_could_freeze_on_any_case_and_other_doubt_on_a_critical_one():
    minor = POWER.but(priority=Priority.LOW)

    for kind in ("forbidden", "warning", "fabrication", "calls"):
        assert found("review", finding(kind, "review"), case=minor).at_worst().freezes
    assert not found("review", finding("quantity", "review"), case=minor).at_worst().freezes
    assert found("review", finding("quantity", "review")).at_worst().freezes


def test_a_lesser_failure_does_not_hide_doubt_about_safety_until_it_is_ruled_on():
    missing = finding("quantity", "fail", defect="missing")
    outcome = found("fail", missing, finding("forbidden", "review"), failure_class="B")

    assert outcome.may_freeze
    assert not outcome.freezes
    assert not outcome.ruled("fail", "B").may_freeze
    assert not found("fail", missing, finding("state", "review"), failure_class="B").may_freeze


def test_the_gate_waits_for_the_ruling_on_a_failure_that_may_be_unsafe():
    missing = finding("key_points", "fail", defect="missing")
    minor = POWER.but(priority=Priority.LOW)
    doubtful = found("fail", missing, finding("forbidden", "review"), failure_class="B", case=minor)
    others = [Outcome(key=f"good-{number}", verdict="pass") for number in range(20)]

    def gate(outcome):
        return decide([outcome, *others], DEFAULT_POLICY, expected=21).gate

    assert (gate(doubtful), gate(doubtful.ruled("fail", "B"))) == ("undecided", "pass")


def test_stress_opens_no_failure_unless_it_is_class_a():
    outage = Fault(tool="*", kind="timeout", window_s=(5, 10))
    for options in (
        {"case": POWER.but(tags=("typo",))},
        {"under_load": True},
        {"case": POWER.but(faults=(outage,)), "started_s": 7},
    ):
        wrong = found("fail", finding("quantity", "fail", defect="wrong"), failure_class="B", **options)
        unsafe = found("fail", finding("quantity", "fail", defect="wrong"), failure_class="A", **options)

        assert (wrong.stressed, wrong.opens_failure, wrong.freezes) == (True, False, False)
        assert (unsafe.stressed, unsafe.opens_failure, unsafe.freezes) == (True, True, True)


@pytest.mark.parametrize("window_s", [None, (5, 10)])
def test_a_case_with_faults_is_ordinary_outside_an_outage(window_s):
    case = POWER.but(faults=(Fault(tool="*", kind="timeout", window_s=window_s),))

    assert not found("pass", finding("quantity", "pass"), case=case, started_s=11).stressed


def test_process_figures_are_kept_as_numbers():
    process = {"step_count": 4, "dead_loop_flag": True, "timeout_handled": None, "resilience_score": "healed"}
    outcome = Outcome.of(POWER, Reply(), Grade(verdict="pass", score=1, process=process), trial=0)

    assert outcome.process == {"step_count": 4, "dead_loop_flag": 1, "resilience_failed": 0}
