"""The command line, through real processes."""

import json

import pytest
from django.core.management import call_command
from junitparser import JUnitXml

from runs.models import Run
from runs.reports.formats import FORMATS
from tests.servers import ScriptedAgent

SHEET = "问题;标准答案;容差;优先级\nRF功率是多少？;1500W;0;P0\n腔室温度是多少？;350 °C;5;高\n"


def test_a_newcomer_goes_from_a_spreadsheet_and_an_agent_to_a_verdict(installation):
    (installation.folder / "用例.csv").write_text(SHEET, encoding="gbk")
    answers = {"RF功率是多少？": "1.5 kW", "腔室温度是多少？": "大约是352度"}

    with ScriptedAgent(lambda request: answers[request.question]) as agent:
        new = ["--cases", "用例.csv", "--url", agent.url, "--model", "m"]
        good = installation.run("evaluate", "--agent", "helper@1", *new, "--format", "json", expect=0)
        answers["RF功率是多少？"] = "11500W"
        bad = installation.run("evaluate", "--agent", "helper@2", *new, expect=1)
        answers["RF功率是多少？"] = "1500W"
        retried = installation.run("evaluate", "--agent", "helper@2", *new, expect=1)

    run = json.loads(good.stdout)
    assert (run["id"], run["gate"], [result["verdict"] for result in run["results"]]) == (
        1,
        "pass",
        ["pass"] * 2,
    )
    assert "Run 1" in good.stderr
    assert "helper@2 is frozen" in bad.stdout
    assert ("2 passed" in retried.stdout, "earlier class A" in retried.stderr) == (True, True)
    assert "11500W" in installation.run("compare", 1, 2, expect=1).stdout
    assert installation.run("audit_verify", expect=0).stdout.startswith("Intact")


@pytest.fixture
def command(capsys):
    def run(*arguments):
        try:
            call_command(*map(str, arguments))
            status = 0
        except SystemExit as exit:
            status = exit.code
        return status, *capsys.readouterr()

    return run


@pytest.mark.parametrize(("answer", "verdict", "status"), [("1.5kW", "pass", 0), ("1.6kW", "fail", 1)])
def test_score_prints_one_result_a_row_and_needs_no_database(answer, verdict, status, command, tmp_path):
    rows = [
        {"input_text": "Power?", "expected_output": "1500W", "actual_output": a}
        for a in ("1500 W\u2028", answer)
    ]
    (path := tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))

    exit, out, _ = command("score", path, "--format", "jsonl")

    assert (exit, [json.loads(line)["verdict"] for line in out.splitlines()]) == (status, ["pass", verdict])


def test_score_shows_an_answer_as_text(command, tmp_path):
    row = {"input_text": "Power?", "expected_output": "1500W", "actual_output": "[bold]\x1b[2J1400W[/x]"}
    (path := tmp_path / "rows.jsonl").write_text(json.dumps(row))

    out = command("score", path)[1]

    assert "[bold]" in out
    assert "\x1b" not in out


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["score", "no-such.csv"], "no-such.csv"),
        (["evaluate", "--suite", "main"], "--agent"),
        (["evaluate", "--suite", "main", "--agent", "helper"], "NAME@VERSION"),
        (["evaluate", "--suite", "main", "--agent", "helper@1"], "not registered"),
        (
            [
                "evaluate",
                "--suite",
                "other",
                "--agent",
                "a@1",
                "--url",
                "http://127.0.0.1/v1",
                "--model",
                "m",
            ],
            "main",
        ),
        (["evaluate", "--suite", "main", "--agent", "a@1", "--url", "http://127.0.0.1/v1"], "--model"),
        (["evaluate", "--resume", "987654"], "no run"),
        (["compare", "987654", "1"], "no run"),
        (["worker"], "CELERY_BROKER_URL"),
    ],
)
def test_a_mistake_gets_one_sentence_and_status_2(arguments, advice, command, make_case, settings):
    settings.FABEVAL_EMBEDDED_WORKER = True
    make_case()

    status, out, err = command(*arguments)

    assert (status, out, len(err.splitlines()), Run.objects.count()) == (2, "", 1, 0)
    assert advice in err


def test_junit_names_every_attempt_and_tells_what_was_expected(make_case, evaluate):
    run = evaluate(make_case(), make_case(), answers=["1500W", "1400W <b>\x1b"], repeats=2)

    [suite] = JUnitXml.fromstring("".join(FORMATS["junit"](run)).encode())

    failures = [test.result[0].text for test in suite if test.result]
    assert len({(test.classname, test.name) for test in suite}) == 4
    assert len(failures) == 2
    assert "Expected: 1500W" in failures[0]
    assert "Answer: 1400W <b>" in failures[0]


def test_score_explains_a_verdict(installation):
    answer = "Let me check.\n\nIt used to be 1500 W."
    rows = [{"key": "rf", "input_text": "RF power?", "expected_output": "1500±5 W", "actual_output": answer}]

    lines = installation.run(
        "score", installation.write_rows("a.jsonl", rows), "--explain"
    ).stdout.splitlines()

    assert "  Understood as: a window, 1495–1505 W" in lines
    assert any(line.startswith("  Rule past: “used to") for line in lines)
