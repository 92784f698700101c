from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from audit import commands, people
from audit.management.commands.adduser import ask_password
from audit.messages import BadInput, msg
from audit.models import User


class Command(commands.Command):
    help = _("Set a person's password, which also ends a lockout.")
    uses_project = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")

    def run(self, **options: Any) -> None:
        user = User.objects.filter(username=options["name"]).first()
        if user is None:
            raise BadInput(
                "user.unknown",
                msg("There is no user %(name)s. `fabeval adduser` adds one.", name=options["name"]),
            )
        people.set_password(
            user.pk, ask_password(), actor=people.local_account(), reason="Set from the command line"
        )
        self.tell(msg("The password was changed."))
