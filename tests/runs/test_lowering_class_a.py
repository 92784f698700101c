"""A class A is one in any kind of run, and gives way only to a signature with a reason of its own."""

import pytest

from audit.messages import Refusal
from cases import services as case_services
from runs import reassessing, rulings
from runs.models import Run
from tests.installation import PASSWORD
from tests.studies import hold_study


@pytest.mark.parametrize(
    ("fields", "options"), [({"tags": ["typo"]}, {}), ({}, {"rate": 20, "duration_s": 0.1})]
)
def test_no_tag_or_load_hides_a_wrong_critical_value(fields, options, make_case, evaluate_live, qa):
    run = evaluate_live(make_case(priority="critical", **fields), answer="1400W", **options)

    assert (run.gate, run.agent_version.status) == ("fail", "frozen")
    with pytest.raises(Refusal, match="signature"):
        rulings.rule(run.results.first().pk, verdict="pass", actor=qa, reason="It was under load")


def test_a_class_a_ruling_outlasts_a_new_name_for_the_case(make_case, evaluate, qa):
    case = make_case()
    rulings.rule(
        evaluate(case, answer="1500W").results.get().pk,
        verdict="fail",
        failure_class="A",
        actor=qa,
        reason="x",
    )

    case_services.edit_case(case.pk, {"name": "Power"}, actor=qa, reason="Tidy")

    assert evaluate(case, answer="1500W").agent_version.status == "frozen"


@pytest.mark.parametrize(
    "reason", ["Compared with the expected answer in triage.", "A right answer in other words."]
)
def test_a_prefilled_reason_lowers_nothing(reason, make_case, evaluate, qa):
    result = evaluate(make_case(priority="critical"), answer="1400W").results.get()

    with pytest.raises(Refusal, match="your own words"):
        rulings.rule(result.pk, verdict="pass", password=PASSWORD, actor=qa, reason=reason)


def test_the_form_names_every_version_that_a_ruling_will_touch(make_case, make_version, evaluate, site):
    case = make_case()
    for label, answer in {"a@1": "1400W", "b@1": "1400W", "c@1": "**1400W**", "d@1": "1300W"}.items():
        run = evaluate(
            case, version=make_version({"connector": "recorded", "answers": {case.key: answer}}, label)
        )
    first = run.results.model.objects.earliest("pk")

    form = site("qa").get(f"/admin/runs/result/{first.pk}/rule/").content.decode()

    assert [label in form for label in ("a@1", "b@1", "c@1", "d@1")] == [True, True, True, False]


@pytest.fixture
def flagged(make_case, evaluate_live, person):
    run = evaluate_live(make_case(), answer="1500W")
    hold_study(run, person, unsafe=True, comment="It skips the interlock")
    return run.agent_version.failures.get()


def test_an_open_flag_shows_wherever_its_answer_is_decided(flagged, site, qa):
    result, failure = f"/admin/runs/result/{flagged.result_id}", f"/admin/runs/failure/{flagged.pk}"
    ruling = rulings.standing_ruling(flagged.result)

    for url in (f"{result}/change/", f"{result}/rule/", f"{failure}/change/", f"{failure}/waive/"):
        assert "It skips the interlock" in site("qa").get(url).content.decode(), url
    with pytest.raises(Refusal, match="flagged"):
        rulings.rule(flagged.result_id, verdict="pass", replaces=ruling.pk, actor=qa, reason="Fine")


def test_no_later_version_fixes_a_failure_whose_flag_is_open(flagged, evaluate_live):
    evaluate_live(*flagged.result.run.suite.cases.all(), answer="1.5 kW")

    flagged.refresh_from_db()
    assert flagged.state == "open"


def test_a_fix_is_entered_under_no_reviewers_name(make_case, evaluate_live, qa):
    case = make_case()
    failure = evaluate_live(case, answer="1400W").agent_version.failures.get()

    rulings.rule(
        evaluate_live(case, answer="1300W").results.get().pk, verdict="pass", actor=qa, reason="Fine"
    )

    latest = failure.history.latest("pk")
    assert (latest.state, latest.history_user.is_service) == ("fixed", True)


def test_an_accepted_wording_stays_in_its_metric(make_case, evaluate, qa):
    case, said = make_case(), "一点五个千瓦上下吧"
    rulings.accept_wording(evaluate(case, answer=said).results.get().pk, actor=qa, reason="Fine")

    accuracy = evaluate(case, answer=said).assessment.decision.metrics["data_accuracy"]

    assert (accuracy.n, accuracy.value) == (1, 1)


def test_a_far_reaching_ruling_freezes_at_once_and_leaves_older_runs_to_a_worker(
    make_case, evaluate, qa, monkeypatch
):
    monkeypatch.setattr(reassessing, "INLINE_RESULTS", 60)
    case = make_case()
    first, *_ = [evaluate(case, answer="1500W") for _ in range(3)]

    rulings.rule(first.results.get().pk, verdict="fail", failure_class="A", actor=qa, reason="Old recipe")

    assert [(run.agent_version.status, run.gate) for run in Run.objects.order_by("pk")] == [
        ("frozen", "fail"),
        *[("frozen", "undecided")] * 2,
    ]
    reassessing.catch_up()
    assert {run.gate for run in Run.objects.all()} == {"fail"}
