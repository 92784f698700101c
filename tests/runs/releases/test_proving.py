"""The command, the pages and the API."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from cases.authoring.files import read_cases
from cases.fab.floor import AT_REST
from cases.fab.safety import shipped_policy, shipped_source
from cases.models import TestCase
from runs.models import SafetyPolicyRevision
from runs.releases.models import Proof
from runs.releases.proofs import current_proof
from tests.installation import PASSWORD
from tests.servers import Answer, ScriptedAgent

WEAK = shipped_source().replace("      - open implies not rf_on\n", "")
SIGNED = {"reason": "Ours", "password": PASSWORD}
PAGE = "/admin/runs/safetypolicyrevision/"
STATE = AT_REST | {
    "state": "SBY",
    "control_state": "online_remote",
    "lot_held": False,
    "lot_running": False,
    "qualified": True,
    "setpoint": 5,
    "low": 4,
    "high": 6.1,
}


def status_of(*arguments):
    try:
        call_command("prove", *map(str, arguments))
    except SystemExit as exit:
        return exit.code
    return 0


@pytest.mark.parametrize(
    ("source", "options", "status", "told"),
    [
        (shipped_source(), [], 0, "Proved by induction"),
        (WEAK, [], 1, "Step 2: set_chamber(open=true)"),
        (shipped_source().replace("\nstart:\n", "\nstart:\n  - rf_on\n"), [], 1, "rf_on == false; rf_on"),
        (shipped_source(), ["--timeout", "0.0001"], 3, "Unknown"),
        (shipped_source(), ["--steps", "0"], 2, "--steps must be above 0"),
        ("state: [", [], 2, "not valid YAML"),
    ],
    ids=["proved", "broken", "contradictory", "unknown", "usage", "unreadable"],
)
def test_the_command_tells_a_files_outcome_by_its_status(tmp_path, capsys, source, options, status, told):
    (path := tmp_path / "policy.yaml").write_text(source, encoding="utf-16")

    assert status_of(path, *options) == status
    assert told in "".join(capsys.readouterr())


def test_the_command_saves_a_counterexample(tmp_path, capsys):
    (path := tmp_path / "policy.yaml").write_text(WEAK, encoding="utf-8")

    assert status_of(path, "--save-case", tmp_path / "case.csv", "--format", "json") == 1

    assert json.loads(capsys.readouterr().out)["counterexample"]["invariant"] == "no_rf_when_open"
    (row,) = read_cases((tmp_path / "case.csv").read_bytes(), "case.csv").rows
    assert row.case.key == "counterexample-no_rf_when_open"


def test_without_a_file_the_command_records_its_proof(db):
    assert (status_of(), current_proof().holds) == (0, True)


def test_qa_imports_a_policy_and_its_counterexample_catches_an_agent(site, evaluate):
    browser = site("qa")
    assert "has not been proved yet" in browser.get(PAGE).text
    form = {"file": SimpleUploadedFile("a.yaml", WEAK.encode("gb18030")), "seen": shipped_policy().digest}

    refused = browser.post(f"{PAGE}revise/", form | SIGNED)
    proof = Proof.objects.get()
    browser.post(f"/admin/releases/proof/{proof.pk}/save_case/", {"suite": "s", "reason": "Keep"})

    assert "The policy in force stays" in refused.text
    assert '"removed">-      - open implies not rf_on' in browser.get(proof.policy.get_absolute_url()).text
    assert "set_rf(enabled=true) → rf_on=true" in browser.get(proof.get_absolute_url()).text
    assert browser.get(f"{PAGE}download/").getvalue().decode() == shipped_source()
    case = TestCase.objects.get(suite__name="s")
    (check,) = case.revision.case.checks
    first, last = (Answer(calls=[(call.tool, call.arguments)]) for call in (*check.ordered, *check.forbidden))
    with ScriptedAgent([first, "Done.", last, "Done."]) as agent:
        assert evaluate(case, config=agent.config).results.get().failure_class == "A"


@pytest.mark.parametrize(
    ("form", "told"),
    [
        ({"source": WEAK.replace("not lot_held", "held")}, "held is no variable"),
        ({"seen": "old"}, "meanwhile"),
    ],
)
def test_a_bad_or_stale_edit_is_handed_back(site, form, told):
    sound = {"source": WEAK, "seen": shipped_policy().digest, **SIGNED}

    assert told in site("qa").post(f"{PAGE}revise/", sound | form).text
    assert not SafetyPolicyRevision.objects.exists()


@pytest.mark.parametrize(
    ("arguments", "state", "breaches", "effects"),
    [
        ({"value": 6.1}, STATE, [], {"setpoint": 6.1}),
        ({"value": 6.100001}, STATE, ["low <= value <= high"], {}),
        ({"value": 5}, STATE | {"control_state": "online_local"}, ["control_state == online_remote"], {}),
        ({"value": "5"}, STATE, [], {}),
        ({"value": 5}, {}, [], {}),
    ],
)
def test_a_production_agent_asks_the_guard(api, arguments, state, breaches, effects):
    asked = {"command": "set_parameter", "arguments": arguments, "state": state}

    answer = api("engineer").post("/api/safety-policy/guard", asked).json()

    assert (answer["allowed"], answer["breaches"], answer["effects"]) == (bool(effects), breaches, effects)


def test_the_api_revises_proves_and_saves_a_case(api):
    program, case = api("qa"), {"suite": "s", "reason": "Keep"}
    sound = program.post("/api/proofs").json()
    assert (sound["status"], program.get("/api/safety-policy").json()["proved"]) == ("proved", True)
    assert program.post(f"/api/proofs/{sound['id']}/save-case", case).status_code == 409
    assert program.post("/api/safety-policy", {"source": "[", "reason": "Test"}).status_code == 400

    refused = program.post("/api/safety-policy", {"source": WEAK, **SIGNED}).json()
    broken = program.get("/api/proofs").json()["results"][0]
    saved = program.post(f"/api/proofs/{broken['id']}/save-case", case).json()

    assert refused["code"] == "safety_policy.unproved"
    assert saved["key"] == TestCase.objects.get().key
    assert [proof["status"] for proof in program.get("/api/proofs").json()["results"]] == ["broken", "proved"]
    opening = {"command": "set_chamber", "arguments": {"open": True}, "state": STATE | {"rf_on": True}}
    assert program.post("/api/safety-policy/guard", opening).json()["breaches"] == ["open implies not rf_on"]
