from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from audit import commands
from audit.chain import Tampered
from audit.commands import Exit
from audit.messages import msg
from audit.rotation import rotate_key


class Command(commands.Command):
    help = _("Replace the key that signs exports and authenticates the ledger, and print the new public key.")
    uses_project = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--reason", default="Rotated from the command line")
        parser.add_argument(
            "--lost", action="store_true", help=_("the old key is gone: take the ledger as it is")
        )

    def run(self, **options: Any) -> Exit:
        try:
            self.stdout.write(rotate_key(lost=options["lost"], reason=options["reason"]))
        except Tampered as tampered:
            self.tell(msg("The key stays. %(problem)s", problem=tampered.message))
            return Exit.FAILED
        self.tell(msg("Give auditors the new public key, and make a backup."))
        return Exit.PASSED
