from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from agents.connectors import Connector
from agents.models import AgentVersion
from agents.versions import find_version
from audit import commands
from audit.commands import Exit, printable
from audit.messages import BadInput, msg
from audit.people import local_account
from cases.services import find_suite
from runs.execution.local import see_through
from runs.reports.formats import EXITS
from runs.reports.terminal import table
from runs.tuning import loop
from runs.tuning.proposing import choose_proposer, proposer_at
from runs.tuning.record import Tuning
from runs.tuning.report import Report, Score

REASON = "Tuned from the command line"


class Command(commands.Command):
    help = _("Search for a better prompt, and test it on held-out cases. Nothing is promoted.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        what = parser.add_mutually_exclusive_group(required=True)
        what.add_argument("--suite", metavar="NAME")
        what.add_argument(
            "--resume", metavar="TUNING", type=int, help=_("finish a tuning, or print its report again")
        )
        parser.add_argument("--agent", metavar="NAME@VERSION")
        parser.add_argument("--rounds", type=int, metavar="N", help=_("prompts to propose at most (3)"))
        parser.add_argument(
            "--tokens", type=int, metavar="N", help=_("for the agent and the proposer together (1000000)")
        )
        parser.add_argument("--concurrency", type=int, metavar="N", help=_("requests at once (16)"))
        parser.add_argument("--repeats", type=int, metavar="K", help=_("how often each case is asked (1)"))
        parser.add_argument(
            "--timeout", dest="timeout_s", type=float, metavar="SECONDS", help=_("per turn (60)")
        )
        parser.add_argument("--format", choices=["table", "json"], default="table")
        proposer = parser.add_argument_group(_("proposer"), _("By default, the agent's own model."))
        source = proposer.add_mutually_exclusive_group()
        source.add_argument("--proposer", metavar="NAME@VERSION", help=_("a registered model"))
        source.add_argument(
            "--proposer-url", metavar="BASE", help=_("OpenAI-compatible, such as http://127.0.0.1:8001/v1")
        )
        proposer.add_argument("--proposer-model", metavar="M", default="")
        proposer.add_argument("--proposer-key-env", metavar="FABEVAL_KEY_NAME", default="")

    def run(self, **options: Any) -> Exit:
        tuning = _started(options) if options["resume"] is None else _resumed(options["resume"])
        self.tell(msg("Tuning %(number)s: %(version)s", number=tuning.number, version=tuning.original))
        try:
            report = Report.of(self._carry_on(tuning))
        except KeyboardInterrupt:
            self.tell(msg("Interrupted. `fabeval tune --resume %(number)s` goes on.", number=tuning.number))
            return Exit.UNDECIDED
        self.stdout.write(
            report.model_dump_json() if options["format"] == "json" else "\n\n".join(_parts(report))
        )
        return Exit.BAD_INPUT if report.stopped else EXITS[report.gain]

    def _carry_on(self, tuning: Tuning) -> Tuning:
        driver = tuning.driver
        while not tuning.is_over and tuning.driver == driver:
            if run := loop.advance(tuning):
                self.tell(msg("Run %(number)s: %(name)s", number=run.pk, name=run.run_name))
                see_through(run)
            tuning = Tuning.load(tuning.number)
        return tuning


def _started(options: dict[str, Any]) -> Tuning:
    if not options["agent"]:
        raise BadInput("tuning.agent", msg("Name the agent with --agent NAME@VERSION."))
    version, suite = find_version(options["agent"]), find_suite(options["suite"])
    names = ("rounds", "tokens", "concurrency", "repeats", "timeout_s")
    given = {name: options[name] for name in names if options[name] is not None}
    proposer = _proposer(version, options)
    return loop.start(version, suite, proposer, actor=local_account(), reason=REASON, **given)


def _resumed(number: int) -> Tuning:
    tuning = Tuning.load(number)
    return tuning if tuning.is_over else loop.resume(number, actor=local_account(), reason=REASON)


def _proposer(version: AgentVersion, options: dict[str, Any]) -> Connector:
    url, model, key_env = (options[f"proposer_{name}"] for name in ("url", "model", "key_env"))
    if url and model:
        return proposer_at(url, model, key_env)
    if url or model or key_env:
        raise BadInput("tuning.options", msg("Give --proposer-url and --proposer-model together."))
    return choose_proposer(version, find_version(options["proposer"]) if options["proposer"] else None)


def _parts(report: Report) -> Iterator[str]:
    for each in report.rounds:
        if each.diff:
            title = _("Round %(number)s, from %(parent)s") % {"number": each.number, "parent": each.parent}
            yield printable("\n".join([title, *each.diff]))
    lineage = [("", *_cells(report.original), "", "")] + [
        (str(each.number), *_cells(each.practice), _("Yes") if each.kept else _("No"), each.why)
        for each in report.rounds
    ]
    yield table([_("Round"), _("Agent version"), _("Run"), _("Practice"), _("Kept"), _("Why")], lineage)
    if report.held_out:
        yield table([_("Agent version"), _("Run"), _("Held out")], map(_cells, report.finals))
    tokens = _("Tokens: %(spent)s of %(budget)s.") % {"spent": report.tokens, "budget": report.token_budget}
    yield printable("\n".join([*report.remarks, tokens, report.summary]))


def _cells(score: Score | None) -> tuple[str, str, str]:
    return (score.agent, str(score.run), f"{score.passed}/{score.total}") if score else ("", "", "")
