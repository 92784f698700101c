"""More rows cost no more queries. tests/benchmarks/site_speed.py times the same pages on a million."""

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from audit.pages import NearPaginator
from runs import failures, fixes, rulings

LISTS = [f"runs_{name}_changelist" for name in ("run", "result", "failure", "ruling", "policyrevision")]
PAGES = ["index", "runs_result_triage", "runs_failure_similar", "agents_agentversion_changelist", *LISTS]


def test_no_page_asks_more_as_rows_are_added(site, api, make_case, evaluate, doubtful, qa):
    browser, program = site("qa"), api("qa")

    def queries(size):
        doubtful(*["Ask the owner"] * size)
        cases = [make_case() for _ in range(size)]
        run = [evaluate(*cases, answer=f"{1600 + n}W") for n in range(size)][-1]
        failures.assign(
            [each.pk for each in fixes.blocking(run.agent_version)], owner=qa, actor=qa, reason="x"
        )
        rulings.rule_together(
            [each.pk for each in run.results.all()[1:]], verdict="fail", actor=qa, reason="x"
        )
        rows = (run, run.agent_version, run.agent_version.agent)
        addresses = [*(reverse(f"admin:{name}") for name in PAGES), *(row.get_absolute_url() for row in rows)]
        counts = []
        for address in [*addresses, "/api/failures", "/api/runs", f"/api/runs/{run.pk}/results"]:
            client = program if address.startswith("/api/") else browser
            client.get(address)  # A version's standing is worked out once after each change.
            with CaptureQueriesContext(connection) as made:
                assert client.get(address).status_code == 200
            counts.append(len(made))
        return counts

    assert queries(2) == queries(4)


def test_a_list_counts_only_a_little_past_its_page(site, make_case, evaluate, monkeypatch):
    evaluate(make_case(), answer="1500W", repeats=70)
    monkeypatch.setattr(NearPaginator, "AHEAD", 60)
    results = reverse("admin:runs_result_changelist")
    assert "Rows: 60 or more" in site("qa").get(results).text
    assert "Rows: 70\n" in site("qa").get(results, {"p": 2}).text
