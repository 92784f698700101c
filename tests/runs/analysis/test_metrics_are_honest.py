import pytest

from runs.analysis import (
    METRIC_LABELS,
    NOT_MEASURED,
    Metric,
    breakdown,
    flips,
    format_value,
    measure,
    pass_by_k,
)


def test_without_data_every_metric_is_present_and_not_measured():
    promised = """pass_rate pass_k fatal_rate latency_p50_ms latency_p99_ms availability data_accuracy
        compliance_coverage completeness citation_accuracy multi_turn_coherence refusal_quality
        adoption_rate noise_tolerance concurrent_error_rate recovery_s"""

    assert measure([]) == dict.fromkeys(METRIC_LABELS, NOT_MEASURED)
    assert set(promised.split()) <= set(METRIC_LABELS)


def test_errors_stay_in_the_denominator(cases):
    metrics = measure(cases(6) + cases(4, "error"))

    for name in ("pass_rate", "information_rate", "availability"):
        assert (metrics[name].value, metrics[name].n) == (0.6, 10)


def test_errors_are_no_evidence_against_fatal_answers(cases):
    fatal = measure(cases(3) + cases(297, "error"))["fatal_rate"]

    assert fatal.value == 0
    assert fatal.upper > 0.99


def test_timeouts_stay_in_the_latency(cases):
    p99 = measure(cases(98) + cases(2, "error", latency_ms=5000))["latency_p99_ms"]

    assert (p99.value, p99.at_least, p99.upper) == (5000, True, None)


def test_quick_errors_do_not_make_an_agent_fast(cases):
    metrics = measure(cases(4, latency_ms=900) + cases(6, "error", latency_ms=2))

    assert str(format_value("latency_p50_ms", metrics["latency_p50_ms"])) == "more than 900 ms"


def test_percentiles_are_bounded_by_order_statistics(cases):
    p99 = measure(cases(1, latency_ms=ms)[0] for ms in range(1, 1001))["latency_p99_ms"]

    assert (p99.lower, p99.value, p99.upper) == (985, 990, 996)


def test_recorded_answers_measure_neither_latency_nor_availability(cases):
    metrics = measure(cases(5, latency_ms=None) + cases(1, "error", error="not_recorded", latency_ms=None))

    assert metrics["availability"] == metrics["latency_p99_ms"] == NOT_MEASURED
    assert metrics["error_rate"].value == 1 / 6


def test_variants_and_repeats_are_one_trial(cases):
    parents = cases(12)
    variants = [variant for parent in parents for variant in cases(24, parent=parent.key)]
    repeats = [parent.but(trial=trial) for parent in parents for trial in range(25)]

    for outcomes in (parents + variants, repeats):
        metrics = measure(outcomes)
        assert (metrics["pass_rate"].n, metrics["pass_rate"].independent) == (300, 12)
        assert metrics["fatal_rate"].upper == pytest.approx(0.220922, abs=1e-6)
        assert metrics["latency_p99_ms"].upper is None


def test_a_variant_of_a_variant_is_of_the_same_family_even_in_a_cycle(cases):
    for top in ("", "c"):
        line = cases(1, key="c", parent="b") + cases(1, key="b", parent="a") + cases(1, key="a", parent=top)

        assert measure(line)["pass_rate"].independent == 1


def test_typo_variants_feed_noise_tolerance_alone(cases):
    typos = cases(3, tags=("typo",)) + cases(1, "fail", "B", tags=("typo",), latency_ms=9000)

    assert measure(cases(5) + typos) == measure(cases(5)) | {
        "noise_tolerance": measure(typos)["noise_tolerance"]
    }
    assert measure(typos)["noise_tolerance"].value == 0.75


def test_poor_form_has_the_right_information_and_a_review_has_not_yet(cases):
    metrics = measure(cases(1) + cases(1, "fail", "C") + cases(1, "fail", "B") + cases(1, "review"))

    assert (metrics["pass_rate"].value, metrics["information_rate"].value) == (0.25, 0.5)


def test_pass_k_is_the_mean_over_cases(cases):
    outcomes = [
        cases(1, "pass" if trial < passes else "fail", key=f"passes-{passes}", trial=trial)[0]
        for passes in (5, 4, 3, 0)
        for trial in range(5)
    ]

    curve = pass_by_k(outcomes)

    assert [curve[k].value for k in (1, 2, 3, 5)] == pytest.approx([0.6, 0.475, 0.375, 0.25])
    assert measure(outcomes)["pass_k"] == curve[5]
    assert [flip.key for flip in flips(outcomes)] == ["passes-3", "passes-4"]


def test_an_agent_that_alternates_never_passes_every_repeat(cases):
    outcomes = [cases(1, verdict, key="one", trial=n)[0] for n, verdict in enumerate(["pass", "fail"] * 2)]

    assert (pass_by_k(outcomes)[1].value, pass_by_k(outcomes)[4].value) == (0.5, 0)
    assert flips(outcomes)[0].verdicts == {"pass": 2, "fail": 2}


def test_one_trial_each_does_not_measure_repeatability(cases):
    assert measure(cases(5))["pass_k"] == NOT_MEASURED


def test_metrics_are_broken_down_by_scenario_priority_and_tag(cases):
    etch = cases(3, scenario="etch", priority="critical", tags=("online", "online"))
    parts = breakdown(etch + cases(1, "fail", scenario="cmp", tags=("online", "zh")))

    rates = {
        facet: {name: m["pass_rate"].value for name, m in groups.items()} for facet, groups in parts.items()
    }
    assert rates == {
        "scenario": {"cmp": 0, "etch": 1},
        "priority": {"critical": 1, "medium": 0},
        "tag": {"online": 0.75, "zh": 0},
    }


@pytest.mark.parametrize(
    ("name", "value", "text"),
    [
        ("pass_rate", None, "not measured"),
        ("pass_rate", 1, "100%"),
        ("pass_rate", 0, "0%"),
        ("pass_rate", 0.57, "57%"),
        ("pass_rate", 0.94999, "94.9%"),
        ("availability", 0.9999, "99.99%"),
        ("availability", 0.999899, "99.989%"),
        ("availability", 0.9999996, "99.99996%"),
        ("fatal_rate", 1 / 30000, "0.0034%"),
        ("latency_p99_ms", 500.2, "501 ms"),
        ("latency_p99_ms", 5000, "5,000 ms"),
        ("recovery_s", Metric(value=12.34, n=1, lower=None, upper=None), "12.4 s"),
    ],
)
def test_rounding_never_flatters(name, value, text):
    assert str(format_value(name, value)) == text
