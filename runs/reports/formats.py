"""Each way to write out a run, in pieces. A format's library loads only when it is chosen."""

from collections.abc import Callable, Iterator

from audit.commands import Exit
from audit.people import local_account
from runs.analysis import Gate
from runs.models import Run
from runs.reports.records import RunRecord, all_result_records

EXITS = {Gate.FAIL: Exit.FAILED, Gate.UNDECIDED: Exit.UNDECIDED, Gate.PASS: Exit.PASSED}  # Worst first.


def as_table(run: Run) -> Iterator[str]:
    from runs.reports.terminal import run_report

    yield run_report(run) + "\n"


def as_json(run: Run) -> Iterator[str]:
    yield RunRecord.of(run).model_dump_json().removesuffix("}") + ',"results":['
    for number, record in enumerate(all_result_records(run)):
        yield ("," if number else "") + record.model_dump_json()
    yield "]}\n"


def as_junit(run: Run) -> Iterator[str]:
    from runs.reports.junit import junit

    yield junit(run.run_name, all_result_records(run), RunRecord.of(run)) + "\n"


def as_html(run: Run) -> Iterator[str]:
    from runs.reports.exports import export_run

    yield export_run(run, "html", actor=local_account()).decode()


FORMATS: dict[str, Callable[[Run], Iterator[str]]] = {
    "table": as_table,
    "json": as_json,
    "junit": as_junit,
    "html": as_html,
}
