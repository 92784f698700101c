from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from audit import commands
from audit.display import say
from audit.files import read_file
from audit.messages import msg
from audit.people import local_account
from cases import graphs, lists
from cases.authoring.graph_files import is_a_list, read_graph
from cases.authoring.lists.layout import KINDS
from cases.fab.entities import State
from cases.models import GraphRevision


class Command(commands.Command):
    help = _("Replace the knowledge graph, or merge a list into it, and show which suites that outdates.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help=_("a whole graph, or a list to merge into it"))
        parser.add_argument("--as", dest="kind", choices=KINDS, help=_("what the list holds"))
        for name, metavar in (("column", "HEADER=FIELD"), ("state", "WORD=STATE")):
            parser.add_argument(
                f"--{name}", action="append", default=[], metavar=metavar, help=_("corrects a guess")
            )
        parser.add_argument("--revise", action="store_true", help=_("also revise the outdated cases"))
        parser.add_argument("--reason", default="", help=_("for the audit trail"))

    def run(self, **options: Any) -> None:
        path, actor = options["file"], local_account()
        reason = options["reason"] or f"Imported from {path.name}"
        before = GraphRevision.objects.first()
        data = read_file(path)
        if options["kind"] or is_a_list(data, path.name):
            revision = lists.store_list(self._preview(data, path.name, options), actor=actor, reason=reason)
        else:
            revision = graphs.store_graph(read_graph(data, path.name), actor=actor, reason=reason)
        if revision == before:
            self.stdout.write(say(msg("The graph is unchanged: revision %(number)s.", number=revision.pk)))
        else:
            self.stdout.write(say(msg("Stored as graph revision %(number)s.", number=revision.pk)))
        found = graphs.outdated_suites(revision)
        behind = [each for each in found if each.can_be_revised]
        if options["revise"]:
            seen = {each.suite.name: each.seen for each in behind}
            for name, changes in graphs.revise_suites(revision, seen, actor=actor, reason=reason).items():
                self.tell_all(changes.remarks())
                self.tell(msg("Revised %(suite)s: %(counts)s", suite=name, counts=changes.summary()))
        else:
            self.tell_all(
                msg(
                    "Suite %(suite)s is outdated. Adding --revise would make: %(counts)s",
                    suite=each.suite,
                    counts=each.changes.summary(),
                )
                for each in behind
            )
        self.tell_all(
            msg(
                "Check case %(key)s of %(suite)s by hand: %(ref)s changed.",
                key=case,
                suite=each.suite,
                ref=ref,
            )
            for each in found
            for case, ref in each.doubtful
        )

    def _preview(self, data: bytes, name: str, options: dict[str, Any]) -> lists.ListImport:
        columns, states = (
            dict(each.partition("=")[::2] for each in options[key]) for key in ("column", "state")
        )
        states = {word: State.named(state) or state for word, state in states.items()}
        found = lists.preview_list(data, name, kind=options["kind"], columns=columns, states=states)
        meanings = (found.layout.columns | found.layout.states).items()
        told = ", ".join(f"{said}={meant or '–'}" for said, meant in meanings)
        self.tell(msg("Read as %(kind)s: %(meanings)s", kind=found.layout.kind, meanings=told))
        self.tell_all(note.describe() for note in found.merged.remarks.notes)
        return found
