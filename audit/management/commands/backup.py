from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from audit import commands
from audit.backups import back_up
from audit.messages import msg
from audit.people import local_account


class Command(commands.Command):
    help = _("Copy the database and the keys into one file. The server may keep running.")
    uses_project = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("out", metavar="OUT.zip", type=Path)

    def run(self, **options: Any) -> None:
        back_up(options["out"], actor=local_account(), reason="Backed up from the command line")
        self.tell(msg("Wrote %(path)s. It holds the signing key, so keep it secret.", path=options["out"]))
