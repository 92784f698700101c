from typing import Any

from django.utils.translation import gettext as _

from audit import checkpoints, commands
from audit.messages import msg


class Command(commands.Command):
    help = _("Sign the ledger's latest hash into a file outside the database, and print its path.")
    uses_project = False

    def run(self, **options: Any) -> None:
        if path := checkpoints.write():
            self.stdout.write(str(path))
        else:
            self.tell(msg("The ledger is empty, so there is nothing to sign."))
