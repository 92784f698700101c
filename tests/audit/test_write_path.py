import pytest
from django.apps import apps
from django.db import IntegrityError, connection, transaction

from audit.ledger import audited
from audit.messages import BadInput
from audit.models import LedgerEntry
from audit.records import Audited, UnauditedWrite
from cases.models import Suite
from tests.tampering import execute

APPEND_ONLY = {
    "audit_ledgerentry": "action",
    "cases_historicaltestcase": "history_change_reason",
    "cases_caserevision": "spec",
    "runs_result": "verdict",
    "runs_assessment": "gate",
    "agents_configuration": "spec",
}


def test_a_change_stores_its_row_history_and_entry(engineer):
    with audited(actor=engineer, reason="新套件") as change:
        change.save(suite := Suite(name="etch"), action="suite.added", note="x")

    row, entry = suite.history.get(), LedgerEntry.objects.first()
    assert (row.history_user, row.history_change_reason, row.name) == (engineer, "新套件", "etch")
    assert (entry.actor, entry.reason, entry.subject, entry.data) == (
        engineer,
        "新套件",
        suite.ref,
        {"note": "x"},
    )


def test_a_change_that_fails_halfway_leaves_nothing(engineer):
    entries = LedgerEntry.objects.count()

    with pytest.raises(ZeroDivisionError), audited(actor=engineer, reason="Test") as change:  # noqa: PT012
        change.save(Suite(name="etch"), action="suite.added")
        raise ZeroDivisionError

    assert (Suite.objects.count(), Suite.history.count(), LedgerEntry.objects.count()) == (0, 0, entries)


def test_a_change_needs_a_reason(engineer):
    with pytest.raises(BadInput), audited(actor=engineer, reason="  "):
        pass


@pytest.mark.parametrize(
    "write",
    [
        lambda suite: suite.save(),
        lambda suite: suite.delete(),
        lambda suite: Suite.objects.create(name="other"),
        lambda suite: Suite.objects.update(name="other"),
        lambda suite: Suite.objects.all().delete(),
        lambda suite: Suite.objects.bulk_create([Suite(name="other")]),
        lambda suite: Suite.objects.bulk_update([suite], ["name"]),
        lambda suite: suite.cases.update(status="retired"),
    ],
)
def test_the_orm_has_no_other_way_to_write(write, make_case):
    with pytest.raises(UnauditedWrite):
        write(make_case().suite)


def test_only_working_state_is_left_unaudited():
    ours = [model for model in apps.get_models() if not model.__module__.startswith("django.")]
    plain = {m._meta.label for m in ours if not issubclass(m, Audited) and not hasattr(m, "instance_type")}
    assert plain == {
        "audit.Adoption",
        "audit.DirectoryCheck",
        "audit.Submission",
        "runs.Shard",
        "runs.Staleness",
        "fabeval.Heartbeat",
        "schedules.Firing",
        "runs.Claim",
        "runs.JudgeJob",
        "alerts.Delivery",
        "releases.CanaryTally",
        "releases.SeenObservation",
        "gateway.ShardKey",
        "gateway.Logbook",
        "gateway.Call",
        "gateway.Export",
        "gateway.Analysis",
    }


@pytest.mark.parametrize(("table", "column"), APPEND_ONLY.items())
def test_the_database_refuses_to_rewrite_evidence(table, column, make_case, evaluate):
    evaluate(make_case(), answer="1500W")
    connection.check_constraints()
    attacks = [f"UPDATE {table} SET {column} = 'x'", f"DELETE FROM {table}"]
    if connection.vendor == "sqlite":
        attacks.append(f"INSERT OR REPLACE INTO {table} SELECT * FROM {table}")
    else:
        attacks += [f"SET CONSTRAINTS ALL IMMEDIATE; TRUNCATE {table} CASCADE"]

    for attack in attacks:
        with pytest.raises(IntegrityError, match="audited rows"), transaction.atomic():
            execute(attack)


def test_the_database_refuses_to_delete_a_record(make_case):
    make_case()
    with pytest.raises(IntegrityError, match="audited rows"), transaction.atomic():
        execute("DELETE FROM cases_testcase")
