from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from audit import commands, keys
from audit.commands import Exit
from audit.display import say
from audit.files import read_file
from runs.releases.certificate_file import check


class Command(commands.Command):
    help = _("Check a certificate file, with no database or network.")
    uses_database = uses_project = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--key", metavar="PUBLIC", help=_("the issuer's public key; by default this installation's")
        )

    def run(self, **options: Any) -> Exit:
        status, finding = check(read_file(options["file"]), keys.trusted(options["key"] or None))
        self.stdout.write(commands.printable(say(finding)))
        return status
