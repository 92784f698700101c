import json
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from agents.connectors.reference import Reference
from agents.reference.planner import STRATEGIES
from audit import commands
from audit.commands import Exit
from audit.messages import BadInput, msg
from cases.fab.backend import Backend
from cases.fab.faults import parse_faults
from cases.scoring import Verdict
from cases.scoring.process.steps import as_text, events_of
from runs.gateway import timeline
from runs.gateway.analysis import Analysed, analyze, simulate


class Command(commands.Command):
    help = _("Ask the built-in agent one question, and show how it worked.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("question")
        parser.add_argument("--seed", type=int, metavar="N", help=_("of the simulated fab (0)"))
        parser.add_argument(
            "--fault",
            action="append",
            default=[],
            metavar="TOOL:KIND",
            help=_("such as get_equipment_log:timeout; may be repeated"),
        )
        parser.add_argument("--strategy", choices=list(STRATEGIES), default=Reference().strategy)
        parser.add_argument(
            "--equipment", type=Path, metavar="FILE", help=_("real equipment in place of the simulated fab")
        )
        parser.add_argument("--format", choices=["table", "json"], default="table")

    def run(self, **options: Any) -> Exit:
        done = analyze(options["question"], Reference(strategy=options["strategy"]), _fab(options))
        self.stdout.write(_as_json(done) if options["format"] == "json" else _as_tables(done))
        self.tell_all(done.problems)
        if done.reply.error or any(finding.verdict == Verdict.FAIL for finding in done.findings):
            return Exit.FAILED
        return Exit.UNDECIDED if done.findings else Exit.PASSED


def _fab(options: dict[str, Any]) -> Backend:
    faults = parse_faults(";".join(options["fault"]))
    if any(fault.window_s for fault in faults):
        raise BadInput("analyze.window", msg("A fault's window belongs to a run. Leave out the part from @."))
    if options["equipment"] is None:
        return simulate(faults, options["seed"] or 0)
    if faults or options["seed"] is not None:
        problem = msg("Faults and seeds belong to the simulated fab. Leave them out with --equipment.")
        raise BadInput("analyze.equipment", problem)
    from runs.gateway.equipment import open_equipment

    return open_equipment(options["equipment"])


def _as_json(done: Analysed) -> str:
    trace = done.reply.trace and done.reply.trace.model_dump(mode="json")
    record = {"actual_output": done.reply.text, "trace": trace, "process": done.process}
    return json.dumps(record, ensure_ascii=False, indent=2)


def _as_tables(done: Analysed) -> str:
    from runs.reports.terminal import shorten, table

    def told(line: timeline.Line) -> Iterator[str]:
        event = line.event
        yield line.title
        yield shorten(event.text, 60) if event.kind == "answer" else event.text  # It follows in full.
        if event.error or event.result is not None:
            yield f"→ {event.error or shorten(as_text(event.result), 100)}"
        if line.fault:
            yield _("Injected: %(fault)s") % {"fault": line.fault}

    events = [
        (line.time, line.event.actor, line.kind, "\n".join(filter(None, told(line))))
        for line in timeline.lines(events_of(done.reply), done.process)
    ]
    figures = [
        ("" if place else title, figure.label, figure.value)
        for title, group in timeline.groups(done.process)
        for place, figure in enumerate(group)
    ]
    parts = (
        table([_("Time"), _("Actor"), _("Event"), ""], events),
        commands.printable(done.reply.text),
        table(["", _("Figure"), _("Value")], figures),
    )
    return "\n\n".join(filter(None, parts))
