from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from audit import commands, projects
from audit.messages import msg
from audit.people import local_account


class Command(commands.Command):
    help = _("Add a project, whose records no other project sees.")
    uses_project = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")

    def run(self, **options: Any) -> None:
        project = projects.add_project(
            options["name"], actor=local_account(), reason="Added from the command line"
        )
        self.tell(msg("Added %(name)s. `fabeval adduser --project %(name)s` gives it people.", name=project))
