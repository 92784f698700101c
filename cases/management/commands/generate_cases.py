from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from audit import commands
from audit.display import say
from audit.files import read_file
from audit.messages import msg
from audit.people import local_account
from cases import graphs, services
from cases.authoring.graph_files import read_graph
from cases.authoring.packs import PACKS


class Command(commands.Command):
    help = _("Generate cases from the knowledge graph into a suite.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--suite", required=True, metavar="NAME")
        parser.add_argument(
            "--graph", type=Path, metavar="FILE", help=_("YAML or XLSX; it becomes the current graph")
        )
        parser.add_argument("--seed", type=int, default=0, metavar="N", help=_("picks the wording"))
        parser.add_argument(
            "--pack", choices=list(PACKS), nargs="+", action="extend", help=_("one or more; core by default")
        )
        parser.add_argument(
            "--size", type=int, metavar="N", help=_("the most cases of each pack; all by default")
        )
        parser.add_argument("--reason", default="", help=_("for the audit trail"))

    def run(self, **options: Any) -> None:
        path = options["graph"]
        changes = graphs.generate_cases(
            options["suite"],
            packs=options["pack"] or graphs.DEFAULT_PACKS,
            seed=options["seed"],
            size=options["size"],
            graph=read_graph(read_file(path), path.name) if path else None,
            actor=local_account(),
            reason=options["reason"],
        )
        revision = services.find_suite(options["suite"]).graph
        if revision and revision.is_sample:
            self.tell(
                msg(
                    "These cases ask about the sample fab, which is invented and not for real operation. "
                    "Give your own with --graph FILE."
                )
            )
        self.tell_all(changes.remarks())
        self.stdout.write(say(msg("Generated: %(counts)s", counts=changes.summary())))
