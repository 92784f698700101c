from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from audit import commands
from audit.display import say
from audit.files import read_file
from audit.messages import msg
from audit.people import local_account
from cases import documents


class Command(commands.Command):
    help = _("Store SOPs and other documents, against which answers' sources are checked.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", type=Path, nargs="+", metavar="FILE", help="DOCX, PDF, MD, TXT")
        parser.add_argument(
            "--draft", metavar="SUITE", help=_("also draft cases from their steps and tables")
        )
        parser.add_argument(
            "--reason", default="Imported from the command line", help=_("for the audit trail")
        )

    def run(self, **options: Any) -> None:
        by = {"actor": local_account(), "reason": options["reason"]}
        stored = documents.import_documents([(read_file(path), path.name) for path in options["files"]], **by)
        current = documents.current_library().current
        for code in dict.fromkeys(row.code.upper() for row in stored):
            self.stdout.write(f"{current[code]}  {commands.printable(current[code].title)}")
            self.tell_all(
                msg("Case %(key)s of %(suite)s is outdated. %(why)s", key=case, suite=case.suite, why=why)
                for case, why in documents.outdated_by(current[code])
            )
        self.stdout.write(say(msg("New documents and revisions: %(count)s.", count=len(stored))))
        if options["draft"]:
            chosen = [current[code] for code in dict.fromkeys(row.code.upper() for row in stored)]
            drafting = documents.draft_cases(chosen or list(current.values()), options["draft"], **by)
            self.stdout.write(say(msg("Drafts to approve in the site: %(count)s.", count=drafting.count)))
