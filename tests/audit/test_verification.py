import re

import pytest
from django.db import transaction

from audit.models import LedgerEntry
from audit.verify import verify_database
from cases import services
from runs.models import Result
from tests.tampering import behind_the_guards

RESULT = "run_id, trial, revision_id, verdict, failure_class, severity, answer_key, grader, reply_json, grade_json, outcome_json, created_at"  # noqa: E501


@pytest.fixture
def ids(make_case, evaluate, engineer):
    case = make_case("剂量？\x00", "5.0e14", priority="critical", latency_limit_ms=1e16)
    run = evaluate(case, make_case(), answers=["5.0e15", "1500W"], timeout_s=5)
    services.edit_case(case.pk, {"tolerance": "1%"}, actor=engineer, reason="Wider")
    yield {
        "result": Result.objects.order_by("pk").first().pk,
        "version": run.agent_version_id,
        "revision": case.revision_id,
        "case": case.pk,
        "history": case.history.order_by("pk").first().pk,
        "last": LedgerEntry.objects.first().seq,
    }
    transaction.set_rollback(True)  # The tampering breaks foreign keys, which the test's end would check.


def test_an_untouched_database_is_intact(ids):
    found = verify_database()
    assert (found.problem, found.entries, found.head) == (None, ids["last"], LedgerEntry.objects.first().hash)


@pytest.mark.parametrize(
    ("statement", "named"),
    [
        ("UPDATE audit_ledgerentry SET body = replace(body, 'Test', 'Best')", r"entry 2 was altered"),
        ("UPDATE audit_ledgerentry SET action = 'x' WHERE seq = 3", r"entry 3 was altered"),
        ("DELETE FROM audit_ledgerentry WHERE seq = 4", r"entry 4 was removed"),
        ("DELETE FROM audit_ledgerentry WHERE seq = {last}", r"historicaltestcase:\d+ was inserted"),
        ("UPDATE runs_result SET verdict = 'pass'", r"runs.result:{result}\b.* was altered"),
        ("DELETE FROM runs_result WHERE id = {result}", r"runs.result:{result}\b.* was removed"),
        (
            f"INSERT INTO runs_result (position, {RESULT}) SELECT position + 9, {RESULT} FROM runs_result",
            r"runs.result:\d+ was inserted",
        ),
        ("UPDATE cases_caserevision SET spec = 'not JSON'", r"caserevision:{revision}\b.* was altered"),
        (
            "UPDATE cases_historicaltestcase SET history_change_reason = 'x'",
            r"testcase:{history}\b.* altered",
        ),
        ("UPDATE agents_agentversion SET status = 'candidate'", r"agentversion:{version} was altered"),
        ("UPDATE audit_user SET role = 'qa' WHERE username = 'engineer'", r"audit.user:\d+ was altered"),
        ("DELETE FROM cases_testcase WHERE id = {case}", r"cases.testcase:{case} was removed"),
        (
            "INSERT INTO cases_suite (name, description, retired, is_sample) VALUES ('x', '', false, false)",
            r"suite:\d+ was inserted",
        ),
    ],
)
def test_the_first_tampered_record_is_named(statement, named, ids):
    behind_the_guards(statement.format(**ids))

    assert re.search(named.format(**ids), str(verify_database().problem))


def test_a_missing_guard_is_reported(ids):
    behind_the_guards(restore=False)

    assert "guard" in str(verify_database().problem)
