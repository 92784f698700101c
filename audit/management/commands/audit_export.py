from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.contrib import admin
from django.utils.translation import gettext as _

from audit import commands
from audit.bundles.export import export
from audit.chain import Tampered
from audit.commands import Exit
from audit.files import replacing_zip
from audit.messages import msg
from audit.people import local_account


class Command(commands.Command):
    help = _("Write the audit trail and its records as a signed ZIP.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("out", metavar="OUT.zip", type=Path)
        parser.add_argument("--agent", metavar="NAME@VERSION", default="", help=_("this version only"))
        for end in ("--since", "--until"):
            parser.add_argument(
                end, metavar="DATE", default="", help=_("included; UTC unless it has an offset")
            )
        parser.add_argument("--all-projects", action="store_true", help=_("every project, and the accounts"))
        parser.add_argument("--reason", default="Exported from the command line")

    def run(self, **options: Any) -> Exit:
        admin.autodiscover()  # The pages' modules also say how their rows read in an export.
        out, asked = (
            options["out"],
            {name: options[name] for name in ("agent", "since", "until", "all_projects", "reason")},
        )
        try:
            with replacing_zip(out) as file:
                manifest = export(file, out.parent, **asked, actor=local_account())
        except Tampered as tampered:
            self.tell(msg("Nothing was exported. %(problem)s", problem=tampered.message))
            return Exit.FAILED
        self.tell(
            msg(
                "%(path)s holds %(entries)s ledger entries and %(rows)s rows. Withheld: %(withheld)s.",
                path=out,
                **manifest.counts.model_dump(include={"entries", "rows", "withheld"}),
            )
        )
        self.tell(msg("Signed with the key %(key)s.", key=manifest.public_key))
        return Exit.PASSED
