"""Times rulings on an answer that every version gave: `python -m tests.benchmarks.ruling_speed [VERSIONS]`.

Each version has one run of 600 results. Beside the ruling stands what deciding those runs again takes, which
a worker does, and the longest that a writer waited meanwhile. The rows are copies made in SQL.
"""

import os
import sys
import tempfile
import threading
import time

import django

from tests.benchmarks.site_speed import copy

CASES = 600
PASSWORD = "a long benchmark password"


def fill(versions):
    from django.db import connection

    from agents.connectors import build_connector
    from agents.versions import register_version
    from audit import people
    from cases.scoring import CaseSpec
    from cases.services import find_suite, store_cases
    from runs import services
    from runs.execution.local import see_through
    from runs.models import Result, Run
    from tests.servers import ScriptedAgent

    qa = people.add_user("qa", role="qa", password=PASSWORD, actor=people.local_account(), reason="Benchmark")
    by = {"actor": people.local_account(), "reason": "Benchmark"}
    specs = [
        CaseSpec(key=f"c{n}", input_text=f"Power of tool {n}?", expected_output="1500 W")
        for n in range(CASES)
    ]
    store_cases("main", specs, **by)
    with ScriptedAgent("1500 W") as agent:
        made = [
            register_version(f"agent-{n % 10}@{n}", build_connector(agent.config | {"model": f"m{n}"}), **by)
            for n in range(versions)
        ]
        run = services.create_run(made[0], find_suite("main").cases.all(), actor=qa)
        run = see_through(services.start_run(run.pk, actor=qa))
    copy(Run, run, versions - 1, agent_version_id="n + 2")
    names = ", ".join(field.column for field in Result._meta.fields if field.name not in ("id", "run"))
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO runs_result (run_id, {names}) SELECT run.id, {names} "
            f"FROM (SELECT id FROM runs_run WHERE id > 1) AS run, runs_result ORDER BY run.id"
        )
    return qa


def timed(label, work):
    began = time.perf_counter()
    outcome = work()
    print(f"{time.perf_counter() - began:7.2f} s  {label}", flush=True)
    return outcome


def main(versions):
    from django.core.management import call_command
    from django.test import Client

    from audit.ledger import audited
    from audit.signatures import identify
    from runs import reassessing, rulings

    call_command("migrate", verbosity=0)
    qa = fill(versions)
    by = {"actor": qa, "reason": "Benchmark"}
    print(f"{versions} versions, {versions * CASES:,} results")
    rulings.rule(3, verdict="pass", **by)  # Pays for the imports.
    timed("pass", lambda: rulings.rule(4, verdict="pass", **by))
    timed("class B", lambda: rulings.rule(1, verdict="fail", **by))
    fatal = timed(
        "class A, which freezes every version",
        lambda: rulings.rule(2, verdict="fail", failure_class="A", **by),
    )
    timed("checking a password, which the next line includes", lambda: identify(qa, PASSWORD))
    timed(
        "withdrawing it, which lifts every freeze",
        lambda: rulings.withdraw(fatal.pk, password=PASSWORD, **by),
    )
    client = Client(SERVER_NAME="localhost")
    client.force_login(qa)
    client.get("/admin/runs/run/")
    for label in ("the dashboard after a change", "the dashboard again"):
        timed(label, lambda: client.get("/admin/"))

    worker, waits = (
        threading.Thread(target=lambda: timed("deciding every run again", reassessing.catch_up)),
        [],
    )
    worker.start()
    while worker.is_alive():
        began = time.perf_counter()
        with audited(**by) as change:
            change.log("trail.exported")
        waits.append(time.perf_counter() - began)
        time.sleep(0.2)
    print(f"{max(waits):7.2f} s  the longest that another write took meanwhile")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(FABEVAL_HOME=home, DJANGO_SETTINGS_MODULE="fabeval.settings")
        for name in ("DATABASE_URL", "CELERY_BROKER_URL"):  # The copies must never reach a real database.
            os.environ.pop(name, None)
        django.setup()
        main(int(sys.argv[1]) if sys.argv[1:] else 600)
