import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from audit import commands
from audit.files import write_file
from audit.messages import BadInput, msg
from audit.people import local_account
from cases import services


class Command(commands.Command):
    help = _("Write a suite's cases in a form that import_cases reads back unchanged.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--suite", required=True, metavar="NAME")
        parser.add_argument("--format", choices=services.EXPORT_FORMATS, default="jsonl")
        parser.add_argument("--output", type=Path, metavar="FILE", help=_("in place of standard output"))

    def run(self, **options: Any) -> None:
        if options["format"] == "xlsx" and not options["output"] and sys.stdout.isatty():
            raise BadInput("export.terminal", msg("A workbook cannot be shown here. Add --output FILE."))
        data = services.export_cases(
            services.find_suite(options["suite"]), options["format"], actor=local_account()
        )
        if options["output"]:
            write_file(options["output"], data)
        else:
            sys.stdout.buffer.write(data)
