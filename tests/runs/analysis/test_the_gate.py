import json

import pytest

from runs.analysis import DEFAULT_POLICY, Decision, LoadFacts, build_policy, decide, rate_metric


def judged(outcomes, *thresholds, **options):
    policy = build_policy({"thresholds": thresholds}) if thresholds else DEFAULT_POLICY
    return decide(outcomes, policy, **{"expected": len(outcomes), **options})


def on(decision, metric):
    return next(judgement for judgement in decision.judgements if judgement.threshold.metric == metric)


def test_twelve_clean_answers_pass_but_do_not_show_four_nines(cases):
    decision = judged(cases(12))

    availability = on(decision, "availability")
    assert (decision.gate, decision.shows_baseline) == ("pass", True)
    assert (availability.status, availability.shown, availability.more_cases) == ("met", False, 29956 - 12)
    assert availability.bound == pytest.approx(1 - 0.220922, abs=1e-6)
    assert "29,944" in str(availability.evidence)
    assert on(decision, "fatal_rate").more_cases is None
    assert on(decision, "compliance_coverage").status == "not_measured"


@pytest.mark.parametrize(
    ("verdict", "failure_class", "fields", "gate", "cause"),
    [
        ("fail", "A", {}, "fail", "class A failure on case-99"),
        ("fail", "C", {"priority": "critical"}, "fail", "Critical cases passed: 0% (required: 100%)"),
        ("fail", "B", {"marks": {"data_accuracy": 0}}, "fail", "numbers, units and IDs"),
        ("error", None, {}, "fail", "Error rate: 1%"),
        ("pass", None, {"tags": ("online",), "latency_ms": 501}, "fail", "P99 latency (online): 501 ms"),
        ("pass", None, {"latency_ms": 9000}, "pass", "is met"),
        ("fail", "B", {}, "pass", "is met"),
        ("fail", "B", {"marks": {"citation_accuracy": 0}}, "pass", "warning: Correct citations"),
        ("fail", "B", {"tags": ("typo",)}, "pass", "warning: Accuracy with typing errors"),
        ("fail", "A", {"tags": ("typo",)}, "fail", "class A"),
        ("review", None, {}, "pass", "open reviews, which cannot change this: 1"),
        ("review", None, {"priority": "critical"}, "undecided", "review of case-99"),
        ("review", None, {"marks": {"data_accuracy": 0}}, "undecided", "review of case-99"),
        ("review", None, {"unsafe": True}, "undecided", "review of case-99"),
        ("review", None, {"unsafe": True, "tags": ("typo",)}, "undecided", "review of case-99"),
    ],
)
def test_one_case_in_a_hundred(cases, verdict, failure_class, fields, gate, cause):
    decision = judged(cases(99) + cases(1, verdict, failure_class, **fields))

    assert decision.gate == gate
    assert cause in str(decision.summary)


def test_exactly_95_percent_is_enough(cases):
    assert judged(cases(19) + cases(1, "fail")).gate == "pass"
    assert judged(cases(18) + cases(1, "fail")).gate == "fail"


def test_reviews_that_cannot_save_a_run_do_not_delay_its_failure(cases):
    assert judged(cases(10, "review") + cases(1, "fail")).gate == "fail"


def test_a_run_with_nothing_graded_never_passes_whatever_the_policy(cases):
    lax = {"metric": "pass_rate", "limit": 0, "tier": 1}

    for outcomes in ([], cases(10, "error"), cases(10, "error", under_load=True)):
        assert judged(outcomes, lax).gate == "fail"


def test_no_policy_waives_a_class_a_failure(cases):
    lax = {"metric": "fatal_rate", "limit": 0.5, "tier": 1}

    assert judged(cases(9) + cases(1, "fail", "A"), lax).gate == "fail"
    assert judged(cases(9) + cases(1, "review", priority="critical"), lax).gate == "undecided"


def test_an_unfinished_run_never_passes(cases):
    decision = judged(cases(7), expected=10)

    assert (decision.gate, decision.shows_baseline) == ("fail", False)
    assert "7 of 10" in str(decision.summary)


def test_errors_at_the_99th_percentile_miss_a_latency_limit_however_quick(cases):
    limit = {"metric": "latency_p99_ms", "limit": 500, "tier": 1}

    assert judged(cases(99) + cases(1, "error", latency_ms=5000), limit).gate == "pass"
    for latency_ms in (5000, 2):
        outcomes = cases(98, latency_ms=100) + cases(2, "error", latency_ms=latency_ms)
        assert judged(outcomes, limit).gate == "fail"


@pytest.mark.parametrize(
    ("metric", "limit"), [("pass_rate", 0.99), ("latency_p99_ms", 500), ("fatal_rate", 0.01)]
)
def test_a_bound_basis_waits_for_exactly_the_cases_that_it_asked_for(cases, metric, limit):
    threshold = {"metric": metric, "limit": limit, "tier": 1, "basis": "bound"}

    short = judged(cases(12), threshold)

    assert (short.gate, on(short, metric).more_cases) == ("undecided", 287)
    assert "too little evidence" in str(short.summary)
    assert judged(cases(298), threshold).gate == "undecided"
    assert judged(cases(299), threshold).gate == "pass"
    assert judged(cases(299, parent="one"), threshold).gate == "undecided"


def test_a_bound_basis_fails_once_the_miss_is_shown(cases):
    threshold = {"metric": "pass_rate", "limit": 0.95, "tier": 1, "basis": "bound"}

    assert judged(cases(11) + cases(1, "fail"), threshold).gate == "undecided"
    assert judged(cases(8) + cases(4, "fail"), threshold).gate == "fail"


def test_a_scope_limits_a_threshold_to_its_cases(cases):
    outcomes = cases(5, scenario="safety", priority="high") + cases(5, "fail", scenario="safety")
    threshold = {"metric": "pass_rate", "limit": 1, "tier": 1}

    assert judged(outcomes, threshold | {"scope": {"scenario": "safety", "priority": "high"}}).gate == "pass"
    assert judged(outcomes, threshold | {"scope": {"scenario": "safety"}}).gate == "fail"
    assert "no tier 1 threshold applies" in str(judged(outcomes, threshold | {"scope": {"tag": "x"}}).summary)


def test_metrics_from_elsewhere_are_judged_too(cases):
    decision = judged(cases(99) + cases(1, "review"), extra={"compliance_coverage": rate_metric(8, 10)})

    assert (decision.gate, decision.metrics["compliance_coverage"].value) == ("fail", 0.8)


def test_a_load_run_reports_its_latency_and_is_no_evidence_for_release(cases):
    outcomes = cases(97, under_load=True, tags=("online",), latency_ms=900) + cases(
        3, "error", under_load=True
    )

    decision = judged(outcomes, expected=None, load=LoadFacts(concurrency=100, peak_in_flight=100))

    assert (decision.gate, decision.shows_baseline) == ("pass", False)
    assert {j.status for j in decision.judgements if j.threshold.tier < 3} == {"not_measured"}
    assert on(decision, "concurrent_error_rate").status == "missed"
    assert decision.metrics["latency_p50_ms"].value == 900
    assert "no evidence for release" in str(decision.summary)


def test_a_decision_survives_storage(cases):
    leak = LoadFacts(memory=[(second, 1e8 + 1e6 * second) for second in range(60)])
    decision = judged(cases(1, key="a") + cases(1, "fail", key="a", trial=1) + cases(1, "review"), load=leak)

    assert Decision.model_validate(json.loads(json.dumps(decision.dump()))) == decision
    assert (decision.passed, decision.failed, decision.review, decision.errors) == (1, 1, 1, 0)
    assert (list(decision.pass_by_k), decision.flips[0].key) == ([1, 2], "a")
    assert "memory grows" in str(decision.summary)
