from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from audit import commands
from audit.backups import restore
from audit.commands import Exit
from audit.messages import msg


class Command(commands.Command):
    help = _("Restore a backup into an empty installation, and check its ledger.")
    uses_project = False
    uses_database = False  # The backup brings its own tables.

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def run(self, **options: Any) -> Exit:
        found = restore(options["file"])
        if found.problem:
            self.tell(msg("Restored, but not intact. %(problem)s", problem=found.problem))
            return Exit.FAILED
        self.tell(msg("Restored and intact: %(count)s ledger entries.", count=found.entries))
        return Exit.PASSED
