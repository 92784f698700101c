"""The client runs in this process, where the test may open no database. The server is a real one."""

import json
import os
import shlex
import subprocess
import threading
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count

import pytest
import yaml
from django.core.management import call_command
from junitparser import JUnitXml

from runs.operation.pipelines import client
from tests.installation import ROOT, Installation
from tests.servers import Raw, ScriptedAgent

CASES = "key,input_text,expected_output,priority\nrf,RF功率是多少？,1500W,critical\n"
numbers = count()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Installation(tmp_path_factory.mktemp("server")) as installed:
        installed.secret = installed.token("engineer")
        installed.serve()
        case = {"suite": "release", "input_text": "RF功率是多少？", "expected_output": "1500W"}
        assert installed.call(installed.secret, "/api/testcases", case | {"priority": "critical"})[0] == 201
        yield installed


@pytest.fixture
def agent():
    with ScriptedAgent("1500 W") as scripted:
        yield scripted


@pytest.fixture
def run(server, agent, tmp_path, monkeypatch, capsys):
    """Later options replace earlier ones."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FABEVAL_TOKEN", server.secret)
    monkeypatch.setattr(client, "FIRST_WAIT_S", 0.01)
    label = f"helper@{next(numbers)}"

    def evaluate(*options, what=("--suite", "release")):
        version = ["--agent", label, "--url", agent.url, "--model", "m"]
        try:
            call_command("evaluate", "--server", server.url, *version, *what, *options)
        except SystemExit as exit:
            return exit.code, *capsys.readouterr()
        return 0, *capsys.readouterr()

    return evaluate


@pytest.fixture
def lossy_proxy(server):
    """Each request reaches the server three times: its answer is cut, then replaced by a 502, then passed."""
    turns = count()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            upstream = HTTPConnection(server.url.removeprefix("http://"))
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            upstream.request(self.command, self.path, body, dict(self.headers))
            reply = upstream.getresponse()
            data, turn = reply.read(), next(turns) % 3
            upstream.close()
            self.send_response_only(502 if turn == 1 else reply.status)
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            self.wfile.write(data if turn else data[:5])

        do_GET = do_POST

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as proxy:
        threading.Thread(target=proxy.serve_forever, args=(0.005,), daemon=True).start()
        yield f"http://127.0.0.1:{proxy.server_port}"
        proxy.shutdown()


@pytest.mark.parametrize(("answer", "status", "failures"), [("1500 W", 0, 0), ("1501 W", 1, 1)])
def test_the_gate_is_the_exit_status_and_the_reports_are_written(
    answer, status, failures, run, agent, tmp_path
):
    agent.reply = answer

    code, out, err = run("--junit", "a.xml", "--html", "a.html", "--pipeline", "job 7", "--format", "json")

    printed = json.loads(out)
    assert (code, printed["pipeline"], printed["results"][0]["actual_output"]) == (status, "job 7", answer)
    assert f"Run {printed['id']}: " in err
    assert JUnitXml.fromfile("a.xml").failures == failures
    assert answer in (tmp_path / "a.html").read_text()


def test_lost_answers_create_nothing_twice(run, server, agent, lossy_proxy, tmp_path):
    def totals():
        routes = ("runs", "agent-versions", "testcases")
        return [server.call(server.secret, f"/api/{route}")[1]["count"] for route in routes]

    (tmp_path / "用例.csv").write_text(CASES)
    before = totals()

    code, out, _ = run("--server", lossy_proxy, what=("--cases", "用例.csv"))

    assert (code, len(agent.requests)) == (0, 1)
    assert "1 passed" in out
    assert totals() == [total + 1 for total in before]


def test_a_file_runs_its_own_rows_and_not_those_of_an_earlier_commit(run, tmp_path):
    path = tmp_path / "shrinking.csv"
    for rows, keys in ((CASES + "p,Pressure?,5 mTorr,low\n", ["rf", "p"]), (CASES, ["rf"])):
        path.write_text(rows)
        _, out, _ = run("--format", "json", what=("--cases", path.name))
        assert [result["key"] for result in json.loads(out)["results"]] == keys


def test_a_bad_file_is_explained_row_by_row(run, tmp_path):
    (tmp_path / "bad.csv").write_text(CASES + "p,Pressure?,5 mTorr,whenever\n")

    code, out, err = run(what=("--cases", "bad.csv"))

    assert (code, out) == (2, "")
    assert "whenever" in err
    assert "Nothing was stored" in err


def test_a_stopped_run_is_resumed_on_the_server(run, agent):
    agent.reply = Raw({"error": "bad key"}, status=401)
    code, _, err = run()
    assert code == 2
    assert "The run was stopped" in err

    agent.reply = "1500 W"
    assert run(what=("--resume", err.split()[1].rstrip(":")))[0] == 0


@pytest.mark.parametrize(
    ("token", "options", "said"),
    [
        ("", [], "FABEVAL_TOKEN holds no API token"),
        ("fab_a\nb", [], "FABEVAL_TOKEN holds no API token"),
        ("fab_unknown", [], "does not know the token"),
        (None, ["--server", "127.0.0.1:1"], "must be a plain address"),
        (None, ["--server", ""], "must be a plain address"),
        (None, ["--server", "{url}/admin/"], "--server"),
        (None, ["--server", "{url}/elsewhere"], "does not answer as fabeval does"),
        (None, ["--suite", "nightly"], "There is no suite nightly"),
        (None, ["--concurrency", "0"], "concurrency: "),
        (None, ["--timeout", "nan"], "cannot be sent"),
        (None, ["--junit", "missing/a.xml"], "cannot be written"),
    ],
)
def test_each_mistake_gets_one_sentence(token, options, said, run, server, agent, monkeypatch):
    if token is not None:
        monkeypatch.setenv("FABEVAL_TOKEN", token)

    code, out, err = run(*(option.format(url=server.url) for option in options))

    assert (code, out, len(err.splitlines()), agent.requests) == (2, "", 1, [])
    assert said in err


def test_a_version_keeps_its_settings(run):
    assert run()[0] == run()[0] == 0
    code, _, err = run("--model", "another")
    assert code == 2
    assert "Name a new version" in err


def test_the_token_follows_no_redirect(run, agent):
    with ScriptedAgent(Raw(status=307, headers={"Location": agent.url})) as moved:
        code, _, err = run("--server", moved.url)

    assert (code, agent.requests) == (2, [])
    assert "follows no redirect" in err


def test_a_server_that_stays_down_is_given_up(run, monkeypatch):
    monkeypatch.setattr(client, "PATIENCE_S", 0.1)
    with ScriptedAgent(Raw(status=503)) as down:
        code, _, err = run("--server", down.url)

    assert code == 2
    assert f"Gave up on {down.url}: it answered HTTP 503." in err


def gitlab_job(variables):
    job = yaml.safe_load((ROOT / "examples/gitlab-ci.yml").read_text())["fabeval"]
    given = variables | {"CI_JOB_URL": "https://git.example.com/jobs/7", "CI_COMMIT_SHORT_SHA": "0a1b2c3d"}
    return job["script"], given, [*job["artifacts"]["paths"], job["artifacts"]["reports"]["junit"]]


def github_job(variables):
    _, step, upload = yaml.safe_load((ROOT / "examples/github-actions.yml").read_text())["jobs"]["gate"][
        "steps"
    ]
    given = {name: variables[value.strip("${} ").split(".")[1]] for name, value in step["env"].items()}
    given |= {"GITHUB_SERVER_URL": "https://git.example.com", "GITHUB_REPOSITORY": "fab/helper"}
    return (
        [step["run"]],
        given | {"GITHUB_RUN_ID": "7", "GITHUB_SHA": "e" * 40},
        upload["with"]["path"].split(),
    )


@pytest.mark.parametrize("job", [gitlab_job, github_job])
def test_the_examples_run_as_they_are_written(job, server, agent, tmp_path):
    variables = {"FABEVAL_SERVER": server.url, "FABEVAL_TOKEN": server.secret}
    script, given, artifacts = job(variables | {"AGENT_URL": agent.url, "AGENT_MODEL": "m"})
    (tmp_path / "helper-cases.csv").write_text(CASES)
    command = f'fabeval() {{ {shlex.join(server.command())} "$@"; }}'

    subprocess.run(
        ["bash", "-euc", "\n".join([command, *script])],
        env=given | {"PATH": os.environ["PATH"]},
        cwd=tmp_path,
        check=True,
    )

    assert {path.name for path in tmp_path.iterdir()} == {"helper-cases.csv", *artifacts}  # And no home.
    latest = server.call(server.secret, "/api/runs")[1]["results"][0]
    assert latest["pipeline"].startswith("https://git.example.com/")
    assert latest["gate"] == "pass"
