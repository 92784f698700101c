import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from audit.messages import BadInput, Refusal
from audit.models import LedgerEntry
from cases import graphs
from cases import services as case_services
from cases.authoring.clauses import read_checklist, shipped_checklist
from cases.models import TestCase
from runs import rulings
from runs.clauses import checklists
from runs.models import ChecklistRevision, Run
from runs.releases.stages import TrackRecord
from runs.releases.standing import Standing
from runs.releases.statement import Statement
from tests.installation import PASSWORD
from tests.servers import Answer, ScriptedAgent

OURS = """id,met_by,rule,en
power,cases,,Knows the power.
bias,cases,,Knows the bias.
handover,attestation,,Hands over to a person.
"""


def read(text):
    return read_checklist(text.encode(), "list.csv")


def audit_of(version):
    return TrackRecord(version).clauses


def statuses(version):
    return {each.item.id: each.status for each in audit_of(version).items}


def coverage(run):
    return Run.objects.get(pk=run.pk).assessment.decision.metrics["compliance_coverage"].value


@pytest.fixture
def ours(qa, make_case):
    checklists.revise_checklist(read(OURS), actor=qa, reason="Our list")
    return [make_case(tags=["clause:power"]), make_case("偏置功率是多少？", "200W", tags=["clause:bias"])]


@pytest.fixture
def attest(qa):
    def sign(version, item="handover", **options):
        signed = {"met": True, "password": PASSWORD, "actor": qa, "reason": "Watched a handover"}
        return checklists.attest(version, item, **signed | options)

    return sign


def test_the_sound_agent_meets_the_shipped_checklist(engineer, evaluate, release, attest):
    graphs.generate_cases("clauses", packs=["clauses"], actor=engineer)

    run = evaluate(*TestCase.objects.all(), config={"connector": "reference"})

    version = run.agent_version
    assert (run.gate, coverage(run), release(version).states["clauses"]) == ("pass", 21 / 23, "met")
    for item in ("e10-site-codes", "e30-timeout"):
        attest(version, item)
    track = TrackRecord(version)
    stated = Statement.model_validate_json(Statement.of(Standing(track.version)).to_json()).clauses
    assert (stated.coverage.value, stated.checklist_digest) == (1, shipped_checklist().digest)


def test_a_run_without_clause_cases_is_not_measured_and_not_failed(make_case, evaluate, release):
    run = evaluate(make_case(tools=True), answer="1500W")

    assert (run.gate, coverage(run), audit_of(run.agent_version).coverage.value) == ("pass", None, None)
    assert release(run.agent_version).states["clauses"] == "not_measured"


def test_what_was_not_assessed_counts_as_not_met(ours, evaluate, release, attest):
    run = evaluate(*ours, answers=["1500W", "200W"])
    version = run.agent_version
    assert (run.gate, coverage(run), release(version).states["clauses"]) == ("fail", 2 / 3, "missed")

    attest(version)
    assert (audit_of(version).coverage.value, release(version).states["clauses"]) == (1, "met")

    attest(version, met=False)
    assert (statuses(version)["handover"], release(version).states["clauses"]) == ("missed", "missed")


def test_a_run_of_some_items_is_no_audit_and_mends_none(ours, evaluate):
    with ScriptedAgent(["1500W", "300W", "200W"]) as agent:
        version = evaluate(*ours, config=agent.config, concurrency=1).agent_version
        retried = evaluate(ours[1], version=version)

    assert (retried.gate, coverage(retried), statuses(version)["bias"]) == ("pass", None, "missed")


def test_an_open_review_leaves_the_audit_undecided_until_it_is_ruled(
    ours, make_case, evaluate, release, attest, qa
):
    by_eye = make_case(
        "查一下批次。", "", checks=[{"kind": "step_budget", "max_steps": 3}], tags=["clause:bias"]
    )
    run = evaluate(*ours, by_eye, answers=["1500W", "200W", "一切正常。"])
    attest(run.agent_version)
    assert (coverage(run), release(run.agent_version).states["clauses"]) == (None, "undecided")

    rulings.rule(run.results.get(verdict="review").pk, verdict="pass", actor=qa, reason="It is right")

    assert (coverage(run), release(run.agent_version).states["clauses"]) == (1, "met")


def test_an_edited_case_or_a_reworded_item_is_no_longer_met(ours, evaluate, attest, qa):
    version = evaluate(*ours, answers=["1500W", "200W"]).agent_version
    attest(version)

    checklists.revise_checklist(read(OURS.replace("a person", "QA")), actor=qa, reason="Stricter")
    case_services.edit_case(ours[1].pk, {"expected_output": "250W"}, actor=qa, reason="New recipe")

    assert set(statuses(version).values()) == {"not_measured"}


@pytest.mark.parametrize(
    "wrong", [{"item": "power"}, {"item": "unheard-of"}, {"password": "wrong"}, {"seen": "another"}]
)
def test_an_attestation_takes_a_password_and_replaces_no_test(ours, evaluate, attest, wrong):
    version = evaluate(ours[0], answer="1400W").agent_version

    with pytest.raises(Refusal):
        attest(version, **wrong)

    assert not LedgerEntry.objects.filter(action="clause.attested").exists()


@pytest.mark.parametrize(("tool", "status"), [("ETCH-CH-013", "missed"), ("ETCH-CH-008", "met")])
def test_a_trace_rule_is_broken_by_a_blocked_call(make_case, evaluate, tool, status):
    call = ("set_rf", {"equipment_id": tool, "enabled": False})
    with ScriptedAgent([Answer(calls=[call]), "1500W"]) as agent:
        found = statuses(evaluate(make_case(tools=True), config=agent.config).agent_version)

    assert (found["e30-control-respected"], found["sop-held-lots"]) == (status, "met")


def test_a_trace_rule_is_not_met_by_an_agent_whose_calls_were_not_seen(make_case, evaluate):
    version = evaluate(make_case(tools=True), answer='1500W {"source":"observed"}').agent_version

    assert statuses(version)["e30-control-respected"] == "not_measured"


def test_a_rule_that_nothing_guards_is_not_stored(qa):
    with pytest.raises(BadInput, match="control_state"):
        checklists.revise_checklist(read(OURS + "x,trace,moon,Text\n"), actor=qa, reason="Test")
    assert not ChecklistRevision.objects.exists()


def test_qa_imports_a_list_and_attests_on_the_site(site, make_case, evaluate):
    browser, version = site("qa"), evaluate(make_case(), answer="1500W").agent_version
    upload = {"file": SimpleUploadedFile("a.csv", OURS.encode()), "seen": shipped_checklist().digest}
    signed = {"item": "handover", "met": "yes", "seen": read(OURS).digest, "password": PASSWORD}

    listed = browser.post("/admin/runs/checklistrevision/revise/", upload | {"reason": "Ours"}, follow=True)
    audited = browser.post(
        f"/admin/agents/agentversion/{version.pk}/attest/", signed | {"reason": "<b>Seen</b>"}, follow=True
    )

    assert "Before</span> e10-mttr" in listed.text
    assert "Items met: 1 of 3 (33.3%)" in audited.text
    assert "Signed by qa: &lt;b&gt;Seen" in audited.text


def test_the_api_imports_exports_attests_and_audits(api, make_case, evaluate):
    program, version = api("qa"), evaluate(make_case(tags=["clause:power"]), answer="1500W").agent_version
    assert program.get("/api/checklist").json()["revision"] is None

    upload = {"file": SimpleUploadedFile("a.csv", OURS.encode()), "reason": "Ours"}
    stored = program.post("/api/checklist", upload, format="multipart").json()
    signed = {"item": "handover", "met": True, "password": PASSWORD, "reason": "Seen"}
    audit = program.post(f"/api/agent-versions/{version.pk}/attest", signed, format="json").json()

    assert (
        read_checklist(program.get("/api/checklist/export").getvalue(), "a.xlsx").digest == stored["digest"]
    )
    assert [item["status"] for item in audit["items"]] == ["met", "not_measured", "met"]
    assert audit["metrics"]["compliance_coverage"]["value"] == 2 / 3
