from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from audit import commands
from audit.commands import Exit
from audit.display import say
from audit.files import read_file
from audit.people import local_account
from cases.importing import import_file


class Command(commands.Command):
    help = _("Import a file of cases into a suite: all rows or none.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="XLSX, CSV, TSV, JSON, JSONL, YAML")
        parser.add_argument("--suite", required=True, metavar="NAME")
        parser.add_argument(
            "--dry-run", action="store_true", help=_("show what would change, and store nothing")
        )
        parser.add_argument("--reason", default="", help=_("for the audit trail"))

    def run(self, **options: Any) -> Exit:
        path = options["file"]
        done = import_file(
            read_file(path),
            path.name,
            suite_name=options["suite"],
            dry_run=options["dry_run"],
            actor=local_account(),
            reason=options["reason"],
        )
        if problems := done.problems():
            self.tell_all(problems)
            self.tell(done.summary())
            return Exit.BAD_INPUT
        self.tell_all(done.remarks())
        self.stdout.write(say(done.summary()))
        return Exit.PASSED
