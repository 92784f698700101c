import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any, cast, get_args

from django.utils.translation import gettext as _

from audit import commands
from audit.commands import Exit
from audit.display import say
from audit.files import read_file, write_file
from audit.messages import BadInput, Refusal, msg
from audit.people import local_account
from cases import graphs
from cases.authoring.counterexamples import counterexample_case
from cases.authoring.files import Format, write_cases
from cases.authoring.files.text import decode, extension
from cases.authoring.graph_files import read_graph
from cases.fab.graph import Graph, sample_graph
from cases.fab.safety import ProofStatus, Report, SafetyPolicy, read_policy
from runs.releases.proofs import prove_current_policy
from runs.safety import current_safety_source

EXITS = {
    ProofStatus.PROVED: Exit.PASSED,
    ProofStatus.BROKEN: Exit.FAILED,
    ProofStatus.CONTRADICTORY: Exit.FAILED,
    ProofStatus.UNKNOWN: Exit.UNDECIDED,
}
LIMITS = {"time_limit_s": ("--timeout", 3600), "max_steps": ("--steps", 200)}


class Command(commands.Command):
    help = _("Prove a safety policy, or print the shortest way to break it.")
    uses_database = False  # Only without a file.

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("policy", nargs="?", type=Path, help=_("by default the current policy, whose proof is recorded"))
        add("--show", action="store_true", help=_("print the current policy, and prove nothing"))
        add("--format", choices=["text", "json"], default="text")
        add("--timeout", type=float, dest="time_limit_s", metavar="SECONDS", help=_("20 by default"))
        add("--steps", type=int, dest="max_steps", metavar="N", help=_("the longest sequence to try"))
        add("--save-case", type=Path, metavar="FILE", help=_("write a counterexample as a test case"))
        add("--graph", type=Path, metavar="FILE", help=_("the fab in which that case plays"))

    def run(self, **options: Any) -> Exit:
        _check(options)
        path, limits = options["policy"], {name: options[name] for name in LIMITS if options[name]}
        if path:
            from cases.fab.safety.prover import prove

            policy = read_policy(decode(read_file(path))[0])
            report = prove(policy, **limits)
        else:
            commands.prepare_database()
            if options["show"]:
                self.stdout.write(commands.printable(current_safety_source()))
                return Exit.PASSED
            proof = prove_current_policy(actor=local_account(), **limits)
            policy, report = proof.policy.policy, proof.report
            self.tell(msg("Recorded as proof %(number)s.", number=proof.pk))
        self._print(policy, report, options["format"])
        if options["save_case"] and report.counterexample:
            self._save(policy, report.counterexample.invariant, _graph(options), options["save_case"])
        return EXITS[report.status]

    def _print(self, policy: SafetyPolicy, report: Report, format: str) -> None:
        if format == "json":
            about = {"digest": policy.digest, "summary": say(report.summary)}
            self.stdout.write(json.dumps(about | report.model_dump(mode="json"), ensure_ascii=False))
        else:
            self.stdout.write(commands.printable("\n".join(map(say, report.lines()))))

    def _save(self, policy: SafetyPolicy, invariant: str, graph: Graph, path: Path) -> None:
        try:
            case = counterexample_case(policy, invariant, graph, say)
        except Refusal as refusal:  # The counterexample stands, and so does the exit status.
            self.tell(refusal.message)
        else:
            write_file(path, write_cases([case], cast(Format, extension(path.name))))
            self.tell(msg("Saved as a test case in %(path)s. Add it with import_cases.", path=path))


def _check(options: dict[str, Any]) -> None:
    for name, (flag, most) in LIMITS.items():
        if options[name] is not None and not 0 < options[name] <= most:
            raise BadInput(
                "prove.usage", msg("%(flag)s must be above 0, up to %(most)s.", flag=flag, most=most)
            )
    if options["show"] and options["policy"]:
        raise BadInput("prove.usage", msg("--show prints the current policy. Leave out the file."))
    if options["save_case"] and extension(options["save_case"].name) not in get_args(Format):
        endings = ", ".join(get_args(Format))
        raise BadInput(
            "prove.usage", msg("The case's file must end in one of: %(endings)s.", endings=endings)
        )


def _graph(options: dict[str, Any]) -> Graph:
    if path := options["graph"]:
        return read_graph(read_file(path), path.name)
    return sample_graph() if options["policy"] else graphs.current_graph()
