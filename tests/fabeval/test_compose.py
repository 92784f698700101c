"""No Docker engine is needed: the services' own commands and settings run as plain processes."""

import json
import re
import subprocess
import sys
import tomllib
from contextlib import suppress

import pytest
import yaml

from tests.benchmarks.services import free_port
from tests.installation import BROKER_URL, DATABASE_URL, ROOT, wait_until
from tests.servers import ScriptedAgent

TEXT = (ROOT / "compose.yaml").read_text()
SERVICES = yaml.safe_load(TEXT)["services"]


def test_no_password_has_a_default_and_nothing_runs_as_root():
    assert set(re.findall(r"\$\{\w*PASSWORD(..)", TEXT)) == {":?"}
    assert re.findall(r"PASSWORD=(.*)", (ROOT / ".env.example").read_text()) == ["", ""]
    assert re.findall(r"^USER (\d+)", (ROOT / "Dockerfile").read_text(), re.MULTILINE) == ["10001"]
    for name, service in SERVICES.items():
        assert service["image"] == "fabeval:local" or service["user"] == name
        assert all(port.startswith("127.0.0.1:") for port in service.get("ports", ()))


def test_the_image_is_given_all_that_the_wheel_is_built_from():
    wheel = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hatch"]["build"]["targets"]["wheel"]
    admitted = set(re.findall(r"^!(.*)", (ROOT / ".dockerignore").read_text(), re.MULTILINE))
    assert admitted >= {*wheel["packages"], *wheel["force-include"], "README.md", "requirements-dev.txt"}


@pytest.mark.skipif(not (DATABASE_URL and BROKER_URL), reason="Needs PostgreSQL and Redis")
def test_the_services_carry_out_a_scheduled_run_and_a_lost_worker_is_noticed(installation):
    port = str(free_port())
    installation.url = f"http://127.0.0.1:{port}"
    defaults = {
        name: re.sub(r"\$\{\w+:-(.*)\}", r"\1", value)
        for name, value in SERVICES["web"]["environment"].items()
    }
    ours = {"DATABASE_URL": installation.env["DATABASE_URL"], "FABEVAL_URL": installation.url}
    installation.env |= defaults | ours | {"FABEVAL_LEASE_SECONDS": "2"}
    installation.use_broker()

    def here(words):
        return [word.replace("8000", port).replace("0.0.0.0", "127.0.0.1") for word in words]

    def start(service):
        program, *arguments = here(SERVICES[service]["command"])
        assert program == "fabeval"
        return installation.start(*arguments)

    def missing():
        with suppress(OSError):
            return installation.call("", "/readyz")[1]["missing"]

    def call(path, body=None):
        return installation.call(token, f"/api/{path}", body)[1]

    token, web = installation.token("engineer"), start("web")
    wait_until(lambda: missing() == ["worker"])
    subprocess.run([sys.executable, *here(SERVICES["web"]["healthcheck"]["test"][2:])], check=True)
    with ScriptedAgent("1500W") as agent:
        call("testcases", {"suite": "main", "input_text": "RF功率是多少？", "expected_output": "1500W"})
        call("agent-versions", {"agent": "helper", "version": "1", "config": agent.config})
        call("schedules", {"agent": "helper@1", "suite": "main", "reason": "Test"})
        assert missing() == ["worker", "scheduler"]
        others = [start(service) for service in ("worker", "worker", "scheduler", "scheduler")]
        wait_until(lambda: missing() == [])
        wait_until(lambda: [run["gate"] for run in call("runs")["results"]] == ["pass"])

    others[0].kill()
    wait_until(lambda: missing() == ["worker"])
    for process in (web, *others[1:]):
        process.terminate()
    assert [process.wait() for process in (web, *others[1:])] == [0] * 4
    assert len(agent.requests) == 1
    for process in (web, *others):
        log = process.log.read_text().replace("\nworker: Warm shutdown (MainProcess)\n", "")  # On stdout.
        assert [json.loads(line)["message"] for line in log.splitlines()]
