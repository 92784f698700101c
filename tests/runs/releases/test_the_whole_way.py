"""The sound built-in agent, from the shipped packs to a certificate, with nothing waived."""

import pytest

from audit import keys
from audit.verify import verify_database
from cases import graphs, services
from cases.authoring.clauses import Means
from cases.authoring.packs import PACKS
from cases.fab.graph import sample_graph
from runs.clauses.checklists import current_checklist
from runs.models import Run
from tests.installation import PASSWORD
from tests.studies import hold_study

AGENT = "helper@2"
SIGNED = {"password": PASSWORD, "reason": "Test"}
HOLDS = ("met", "not_applicable")
ONE_IN = {"variants": 12, "dialogs": 12, "edge": 1, "analysis": 17, "red-team": 1, "clauses": 1}


class Way:
    def __init__(self, api, finish, version):
        self.api, self.finish, self.url = api, finish, f"/api/agent-versions/{version.pk}"

    def post(self, path, body=None, name="qa"):
        response = self.api("qa", name).post(path, body)
        assert response.status_code < 300, response.json()
        return response.json()

    def run(self, suite, agent=AGENT, **options):
        created = self.post("/api/runs", {"agent": agent, "suite": suite, **options})
        return self.finish(Run.objects.get(pk=created["id"]))

    def assert_passed(self, count):
        stages = self.api("qa").get(f"{self.url}/stages").json()["stages"]
        wanting = [
            each for stage in stages[:count] for each in stage["requirements"] if each["state"] not in HOLDS
        ]
        assert wanting == []
        assert sum(stage["passed"] for stage in stages) == count


@pytest.fixture
def suites(engineer):
    graphs.generate_cases("release", actor=engineer)
    graphs.generate_cases("starter", packs=["starter"], actor=engineer)
    more = [case for pack, step in ONE_IN.items() for case in PACKS[pack](sample_graph(), 0)[::step]]
    services.store_cases("more", more, actor=engineer, reason="Test")


def test_five_stages_lead_to_a_certificate_that_verifies_offline(
    suites, api, person, finish, make_version, fresh_installation
):
    installation = fresh_installation
    make_version({"connector": "reference", "strategy": "history_first"}, "helper@1")
    way = Way(api, finish, make_version({"connector": "reference"}, AGENT))
    way.assert_passed(0)

    way.post(f"{way.url}/release-suite", {"suite": "release", "reason": "Test"})
    way.assert_passed(1)

    baseline = way.run("release")
    way.assert_passed(2)

    way.run("more")
    loads = (way.run("starter", concurrency=100, duration_s=seconds) for seconds in (0.5, 2, 8))
    assert any(run.assessment.decision.metrics["concurrent_error_rate"].n for run in loads)
    way.run("starter", rate=50, duration_s=1, outage="*:db_down@0.2-0.4")
    way.assert_passed(3)
    assert way.post(f"{way.url}/recommend", SIGNED)["status"] == "recommended"

    way.run("starter", "helper@1"), way.run("starter", pipeline="job 7")
    canary = way.post("/api/canaries", {"stable": "helper@1", "candidate": AGENT, "reason": "Test"})
    way.post(
        "/api/observations", [{"agent": a, "ok": True, "latency_ms": 9} for a in ("helper@1", AGENT)] * 1000
    )
    way.post(f"/api/canaries/{canary['id']}/promote", {"reason": "Test"})
    way.assert_passed(4)

    way.post("/api/proofs", {})
    for item in current_checklist().items:
        if item.met_by is Means.ATTESTATION:
            way.post(f"{way.url}/attest", {"item": item.id, "met": True, **SIGNED})
    hold_study(baseline, person)
    way.assert_passed(5)

    assert way.post(f"{way.url}/certify", SIGNED)["certificates"] == []
    [number] = way.post(f"{way.url}/certify", SIGNED, name="second")["certificates"]
    file = api("auditor").get(f"/api/certificates/{number}/file")

    (installation.folder / "certificate.json").write_bytes(file.content)
    installation.run("verify_certificate", "certificate.json", "--key", keys.public_key(), expect=0)
    assert not (installation.folder / "home").exists()
    assert file.json()["certificate"]["waivers"] == []
    assert verify_database().problem is None
