"""Times the site's pages with a million results stored: `python -m tests.benchmarks.site_speed`.

`--projects` share them, and the pages are the oldest one's. Half of a project's results are in one run, and
the rest in runs of 2,000. One in ten is a review and one in twenty a failure, and most of those are ruled on.
The rows are copies made in SQL, in an installation that is thrown away: on PostgreSQL if DATABASE_URL is set.
"""

import argparse
import os
import sys
import tempfile
import time

import django

from tests.installation import Installation

SMALL_RUN = 2000
LIMIT_S = 0.5


def copy(model, template, count, **changed):
    """Insert `count` copies of a row. A changed column is an SQL expression of the copy's number, n."""
    from django.db import connection

    table, names = (
        model._meta.db_table,
        [field.column for field in model._meta.fields if not field.primary_key],
    )
    with connection.cursor() as cursor:
        cursor.execute(
            f"WITH RECURSIVE numbers(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers "
            f"WHERE n + 1 < {count}) INSERT INTO {table} ({', '.join(names)}) "
            f"SELECT {', '.join(changed.get(name, name) for name in names)} "
            f"FROM numbers, {table} WHERE id = {template.pk}"
        )


def fill(total, project):
    from agents.connectors import build_connector
    from agents.versions import register_version
    from audit import people
    from cases.models import TestCase
    from cases.services import add_case
    from runs import rulings, services
    from runs.execution.local import see_through
    from runs.models import Failure, Result, Ruling, Run

    qa = people.add_user(
        f"qa-{project}",
        role="qa",
        project=project,
        password=None,
        actor=people.local_account(),
        reason="Benchmark",
    )
    by = {"actor": qa, "reason": "Benchmark"}
    add_case("main", {"key": "power", "input_text": "RF功率是多少？", "expected_output": "1500W"}, **by)
    connector = build_connector({"connector": "recorded", "answers": {"power": "RF功率是1600W"}})
    run = services.create_run(register_version("helper@1", connector, **by), TestCase.objects.all(), actor=qa)
    run = see_through(services.start_run(run.pk, actor=qa))
    result = run.results.get()
    ruling = rulings.rule(result.pk, verdict="fail", **by)

    def key(n):
        return f"CAST(CAST({n} AS BIGINT) * 2654435761 % 4294967291 AS TEXT) || '{run.pk:054}'"

    def by_kind(fail, review, other):
        return f"CASE WHEN n % 20 = 0 THEN {fail} WHEN n % 10 = 1 THEN {review} ELSE {other} END"

    copy(Run, run, total // 2 // SMALL_RUN + 2)
    copy(
        Result,
        result,
        total,
        run_id=f"{run.pk} + CASE WHEN n < {total // 2} THEN 1 ELSE 2 + (n - {total // 2}) / {SMALL_RUN} END",
        position="n",
        verdict=by_kind("'fail'", "'review'", "'pass'"),
        failure_class=by_kind("'B'", "''", "''"),
        severity=by_kind(1, 4, 5),
        answer_key=key(f"n % {total // 10}"),  # Each answer is given ten times.
    )
    copy(
        Failure,
        Failure.objects.get(),
        total // 200,
        result_id=f"{result.pk + 1} + n * 20",
        answer_key=key("n * 20"),
    )
    copy(
        Ruling, ruling, total // 100 - 20, answer_key=key("n * 10 + 1"), verdict="'pass'", failure_class="''"
    )
    return qa


def main(everything, projects):
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    from audit import people, scope
    from audit.commands import prepare_database
    from audit.projects import add_project

    prepare_database()
    total, reviewers = everything // projects, []
    for name in [f"team-{n}" if projects > 1 else "default" for n in range(projects)]:
        if name != "default":
            add_project(name, actor=people.local_account(), reason="Benchmark")
        with scope.within(name):
            reviewers.append(fill(total, name))
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")  # As autovacuum would have by now.
    qa = reviewers[0]
    token = people.issue_token(qa, actor=qa, reason="Benchmark")
    client = Client(SERVER_NAME="localhost", HTTP_AUTHORIZATION=f"Token {token}")
    client.force_login(qa)
    filters = (
        "",
        "?show=A",
        "?show=review",
        f"?after=5.{total // 2 - 100}",
        "?key=nothing",
        "?priority=critical",
    )
    pages = [
        "",
        *(
            f"runs/{name}/"
            for name in ("run", "result", "failure", "ruling", "result/triage", "failure/similar")
        ),
        *(f"runs/run/{run}/change/{query}" for run in (2, 3) for query in filters),
        "runs/result/triage/?run=2",
        "runs/result/2/change/",
        "agents/agent/1/change/",
        "agents/agentversion/1/change/",
        "audit/ledgerentry/",
    ]
    routes = [
        "runs",
        "runs/2",
        "failures",
        "runs/2/results",
        "runs/2/results?verdict=fail",
        "runs/2/results?verdict=pass",
        "runs/3/results?verdict=fail",
    ]
    print(f"{everything:,} results in {projects} projects on {connection.vendor}\n CPU s wall s queries")
    slow = False
    for address in [*(f"/admin/{page}" for page in pages), *(f"/api/{route}" for route in routes)]:
        assert client.get(address).status_code == 200, address
        cpu, wall = time.process_time(), time.perf_counter()
        with CaptureQueriesContext(connection) as queries:
            client.get(address)
        cpu, wall = time.process_time() - cpu, time.perf_counter() - wall
        slow |= wall > LIMIT_S
        print(f"{cpu:6.2f} {wall:6.2f} {len(queries):7} {address}", flush=True)
    return slow


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("results", type=int, nargs="?", default=1_000_000)
    parser.add_argument("--projects", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Installation(folder, empty=True) as installation:
        os.environ.update(installation.env, DJANGO_SETTINGS_MODULE="fabeval.settings", CELERY_BROKER_URL="")
        django.setup()
        sys.exit(main(options.results, options.projects))
