import json

import pytest
from django.core.management import call_command

from runs.models import Run
from tests.servers import ScriptedAgent


@pytest.fixture
def three(make_case, evaluate):
    cases = [make_case(priority="critical"), make_case("温度是多少？", "350℃")]
    given = (["1500 W", "350℃"], ["**1400 W**", "350℃"], ["原来是 1500 W", "350℃"])
    return [evaluate(*cases, answers=answers).pk for answers in given]


def compare(capsys, *arguments):
    try:
        call_command("compare", *arguments)
    except SystemExit as stop:
        return stop.code, capsys.readouterr().out
    return 0, capsys.readouterr().out


def test_any_number_of_runs_have_their_figures_and_a_matrix(three, capsys):
    status, printed = compare(capsys, *three, "--format", "json")

    found = json.loads(printed)
    assert status == 1
    assert [(run["gate"], run["class_a"]) for run in found["runs"]] == [
        ("pass", 0),
        ("fail", 1),
        ("undecided", 0),
    ]
    assert [cell["verdict"] for cell in found["cases"]["case-1"]] == ["pass", "fail", "review"]


def test_the_report_is_one_file_that_shows_where_they_differ(three, capsys):
    html = compare(capsys, *three, "--format", "html")[1]

    assert "<strong>1400 W</strong>" in html
    assert "case-2" not in html
    assert "href=" not in html


def test_an_answer_that_went_from_review_to_wrong_is_newly_failing(three, capsys):
    printed = compare(capsys, three[2], three[1])[1]

    assert "1 newly failing" in printed
    assert "Pass rate" in printed


def test_one_form_starts_a_suite_on_several_versions(site, make_case, make_version, live_agent, finish):
    versions = [make_version(live_agent.knowing(answer)).pk for answer in ("1500 W", "1400 W")]
    form = {
        "version": versions,
        "suite": make_case().suite_id,
        "concurrency": 2,
        "timeout_s": 9,
        "repeats": 1,
    }

    url = site("engineer").post("/admin/runs/run/add/", form).url
    for run in Run.objects.all():
        finish(run)

    assert "Cases on which they differ: 1" in site("qa").get(url).text


def test_one_command_tries_several_models(installation):
    cases = installation.write_rows("c.jsonl", [{"input_text": "RF power?", "expected_output": "1500 W"}])
    with ScriptedAgent(lambda request: {"big": "1500 W", "small": "1400 W"}[request.json["model"]]) as agent:
        both = ["--agent", "a@big", "--model", "big", "--agent", "a@small", "--model", "small"]
        done = installation.run("evaluate", "--cases", cases, "--url", agent.url, *both, expect=1)

    assert "a@big #1" in done.stdout
    assert "a@small #2" in done.stdout
