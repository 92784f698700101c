import json

import pytest
from django.core.management import call_command
from junitparser import JUnitXml

from agents import lifecycle
from audit.ledger import audited
from cases.services import edit_case
from runs.releases.regression import find_regression

RIGHT, WRONG = "1500W", "900W"


@pytest.fixture
def cases(make_case):
    return [make_case(priority="critical"), make_case("偏压功率是多少？"), make_case("源功率是多少？")]


@pytest.fixture
def recommend(qa):
    def make(run):
        with audited(actor=qa, reason="Test") as change:
            lifecycle.recommend(change, run.agent_version_id)
        return run

    return make


@pytest.mark.parametrize(
    ("answers", "gate", "keys"),
    [
        ([RIGHT, RIGHT, WRONG], "pass", []),
        ([RIGHT, WRONG, RIGHT], "fail", ["case-2"]),  # A fix elsewhere does not make up for it.
        ([RIGHT, "可能是1500W", WRONG], "undecided", ["case-2"]),
    ],
)
def test_any_case_that_passed_and_no_longer_does_counts(answers, gate, keys, cases, evaluate, recommend, api):
    baseline = recommend(evaluate(*cases, answers=[RIGHT, RIGHT, WRONG]))
    run = evaluate(*cases, answers=answers)

    found = api("engineer").get(f"/api/runs/{run.pk}/regression").json()

    assert (found["gate"], found["cases"], found["baseline"]) == (gate, keys, baseline.pk)


def test_a_few_cases_retried_alone_do_not_become_the_baseline(cases, evaluate, recommend):
    baseline = recommend(evaluate(*cases, answer=RIGHT))
    evaluate(cases[0], version=baseline.agent_version)

    assert find_regression(evaluate(*cases, answers=[RIGHT, WRONG, RIGHT])).cases == ["case-2"]


def test_what_cannot_be_compared_is_undecided(cases, evaluate, recommend, engineer):
    recommend(evaluate(*cases[:2], answer=RIGHT))
    assert find_regression(evaluate(cases[2], answer=RIGHT)).gate == "undecided"

    edit_case(cases[1].pk, {"expected_output": "1600W"}, actor=engineer, reason="Test")
    assert find_regression(evaluate(*cases, answer=RIGHT)).gate == "undecided"


def test_the_first_version_has_nothing_to_regress_from(cases, evaluate):
    found = find_regression(evaluate(*cases, answer=RIGHT))
    assert (found.gate, found.summary) == ("pass", "helper has no recommended version to regress from.")


def test_a_regression_fails_the_command_though_the_gate_passes(
    make_case, evaluate, recommend, tmp_path, capsys
):
    cases = [make_case(f"腔室{number}的压力控制由哪个部件负责？", "节流阀") for number in range(30)]
    recommend(evaluate(*cases, answer="节流阀"))
    run = evaluate(*cases, answers=["不知道", *["节流阀"] * 29])
    options = ["--resume", run.pk, "--junit", tmp_path / "a.xml", "--html", tmp_path / "a.html"]

    call_command("evaluate", *options, "--format", "json")
    assert json.loads(capsys.readouterr().out)["gate"] == "pass"
    assert JUnitXml.fromfile(str(tmp_path / "a.xml")).failures == 1
    assert "不知道" in (tmp_path / "a.html").read_text()

    with pytest.raises(SystemExit, match="1"):
        call_command("evaluate", *options, "--fail-on-regression")
    assert "Regression against helper@1 in run" in capsys.readouterr().err
