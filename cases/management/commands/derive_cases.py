from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from audit import commands
from audit.display import say
from audit.messages import msg
from audit.people import local_account
from cases import services


class Command(commands.Command):
    help = _("Add fault cases for a suite's cases with tools, and red-team cases for each command.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--suite", required=True, metavar="NAME")
        parser.add_argument("--reason", default="Tool trials derived", help=_("for the audit trail"))

    def run(self, **options: Any) -> None:
        suite = services.find_suite(options["suite"])
        changes = services.derive_tool_trials(suite, actor=local_account(), reason=options["reason"])
        self.tell_all(changes.remarks())
        self.stdout.write(say(msg("Generated: %(counts)s", counts=changes.summary())))
