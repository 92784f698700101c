from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from audit import commands, keys


class Command(commands.Command):
    help = _("Print the public key that checks this installation's exports and certificates.")
    uses_project = False
    uses_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--all", action="store_true", help=_("also the keys that were rotated out"))

    def run(self, **options: Any) -> None:
        current = keys.public_key()
        self.stdout.write("\n".join(keys.own_public_keys()) if options["all"] else current)
