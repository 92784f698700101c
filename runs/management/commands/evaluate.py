import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from agents.versions import split_label
from audit import commands
from audit.commands import Exit, printable
from audit.files import write_file
from audit.messages import BadInput, msg
from runs.analysis import Gate
from runs.operation.pipelines.agent_arguments import add_agent_arguments, for_each_agent
from runs.operation.pipelines.evaluation import Evaluation
from runs.operation.pipelines.local import LocalEvaluation
from runs.reports.formats import EXITS, FORMATS
from runs.services import find_run

FILES = ("junit", "html")


class Command(commands.Command):
    help = _("Ask an agent every case of a suite or file, and print the decision.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        what = parser.add_mutually_exclusive_group(required=True)
        what.add_argument("--suite", metavar="NAME")
        what.add_argument(
            "--cases", metavar="FILE", type=Path, help=_("imported as a suite of the file's name")
        )
        what.add_argument("--resume", metavar="RUN", type=int, help=_("finish an interrupted run"))
        what.add_argument(
            "--regrade", metavar="RUN", type=int, help=_("grade a run's answers again, as a new run")
        )
        add_agent_arguments(parser)
        parser.add_argument("--name", dest="run_name", default="", help=_("the run's name"))
        parser.add_argument("--concurrency", type=int, metavar="N", help=_("requests at once (16)"))
        parser.add_argument("--repeats", type=int, metavar="K", help=_("how often each case is asked (1)"))
        parser.add_argument(
            "--timeout", dest="timeout_s", type=float, metavar="SECONDS", help=_("per turn (60)")
        )
        parser.add_argument("--seed", type=int, metavar="N", help=_("of the simulated fab (0)"))
        parser.add_argument("--format", choices=list(FORMATS), default="table")
        load = parser.add_argument_group(_("load test"))
        load.add_argument("--duration", dest="duration_s", type=float, metavar="SECONDS")
        load.add_argument(
            "--rate", type=float, metavar="N", help=_("requests a second, in place of a concurrency")
        )
        load.add_argument("--outage", metavar="TOOL:KIND@FROM-TO", help=_("such as *:db_down@10-20"))
        load.add_argument(
            "--memory", dest="memory_source", metavar="URL|PID", help=_("watch the agent's memory")
        )
        pipeline = parser.add_argument_group(_("pipeline"))
        pipeline.add_argument("--server", metavar="URL", help=_("run there, with the token in FABEVAL_TOKEN"))
        pipeline.add_argument(
            "--pipeline", metavar="JOB", help=_("the job's name or address, kept with the run")
        )
        for format in FILES:
            pipeline.add_argument(f"--{format}", metavar="FILE", type=Path, help=_("also write this report"))
        pipeline.add_argument(
            "--fail-on-regression",
            action="store_true",
            help=_("fail if a case no longer passes that the recommended version passed"),
        )

    def handle(self, *args: Any, **options: Any) -> None:
        self.uses_database = options["server"] is None
        super().handle(*args, **options)

    def run(self, **options: Any) -> Exit:
        each = for_each_agent(options)
        for one in each:
            _check(one)
        if len(each) == 1:
            return self._evaluate(self._evaluation(each[0]))
        if options["junit"] or options["html"] or options["format"] not in ("table", "json"):
            raise BadInput(
                "evaluate.several", msg("For a report on several versions, use `fabeval compare`.")
            )
        evaluations = list(map(self._evaluation, each))
        statuses = []
        for evaluation in evaluations:
            statuses.append(self._evaluate(evaluation))
            if evaluation.is_interrupted:
                break
        else:
            if options["format"] == "table" and not options["server"] and Exit.BAD_INPUT not in statuses:
                self._compare([evaluation.number for evaluation in evaluations])
        return next(status for status in (Exit.BAD_INPUT, *EXITS.values()) if status in statuses)

    def _compare(self, numbers: list[int]) -> None:
        from runs.reports.side_by_side import SideBySide
        from runs.reports.terminal import side_by_side_table

        self.stdout.write("\n" + side_by_side_table(SideBySide.of(list(map(find_run, numbers)))))

    def _evaluate(self, evaluation: Evaluation) -> Exit:
        options = evaluation.options
        evaluation.start()
        self.tell(msg("Run %(number)s: %(name)s", number=evaluation.number, name=evaluation.name))
        try:
            gate, stopped_by, frozen = evaluation.wait(self.show_progress)
        except KeyboardInterrupt:
            evaluation.is_interrupted = True
            resume = (
                f"{evaluation.number} --server {options['server']}"
                if options["server"]
                else evaluation.number
            )
            self.tell(
                msg("Interrupted. `fabeval evaluate --resume %(number)s` finishes the run.", number=resume)
            )
            return Exit.UNDECIDED
        self.end_progress()
        if stopped_by:
            self.tell(stopped_by)
        self._report(evaluation, options, stopped=bool(stopped_by))
        if stopped_by:
            return Exit.BAD_INPUT
        gates = {gate}
        if frozen and gate is not Gate.FAIL:  # Or retrying a job until it is green would ship it.
            self.tell(
                msg("An earlier class A failure froze this version, so it fails whatever this run shows.")
            )
            gates.add(Gate.FAIL)
        if options["fail_on_regression"]:
            regression = evaluation.regression()
            self.stderr.write(printable(regression.summary), style_func=str)
            gates.add(regression.gate)
        return next(status for each, status in EXITS.items() if each in gates)

    def _evaluation(self, options: dict[str, Any]) -> Evaluation:
        if options["server"] is None:
            return LocalEvaluation(options, self.tell_all)
        from runs.operation.pipelines.remote import RemoteEvaluation

        return RemoteEvaluation(options, self.tell_all)

    def _report(self, evaluation: Evaluation, options: dict[str, Any], *, stopped: bool) -> None:
        for format in FILES:
            if path := options[format]:
                write_file(path, "".join(evaluation.report(format)).encode())
        if not (stopped and options["format"] == "table"):  # Last, as its reader may close the pipe.
            for piece in evaluation.report(options["format"]):
                self.stdout.write(piece, ending="")


def _check(options: dict[str, Any]) -> None:
    """What would otherwise go wrong only after a long run."""
    if options["resume"] is None and options["regrade"] is None:
        if not options["agent"]:
            raise BadInput("evaluate.agent", msg("Name the agent with --agent NAME@VERSION."))
        split_label(options["agent"])
    for path in filter(None, (options[format] for format in FILES)):
        if os.path.isdir(path) or not os.path.isdir(path.parent):  # noqa: PTH112  Path's may raise.
            problem = msg("%(path)s cannot be written. Name a file in a folder that exists.", path=path)
            raise BadInput("file.unusable", problem)
