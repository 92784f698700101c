import getpass
import sys
from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from audit import commands, people, scope
from audit.messages import BadInput, msg
from audit.models import User
from audit.roles import Role


class Command(commands.Command):
    help = _("Add a person or a pipeline's account, or give one a role in a further project.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--role", required=True, choices=Role.values)
        parser.add_argument("--full-name", default="", help=_("the name that signatures print"))
        parser.add_argument(
            "--token", action="store_true", help=_("ask for no password, and print an API token")
        )

    def run(self, **options: Any) -> None:
        actor, reason = people.local_account(), "Added from the command line"
        project, role = options["project"] and scope.current().project, options["role"]
        user = User.unscoped.filter(username=options["name"], is_service=False).first()
        if user and project and project not in user.roles:
            people.set_role(user.pk, project, role, actor=actor, reason=reason)
        else:
            user = people.add_user(
                options["name"],
                role=role,
                project=project or None,
                full_name=options["full_name"],
                password=None if options["token"] else ask_password(),
                actor=actor,
                reason=reason,
            )
        if options["token"]:
            self.stdout.write(people.issue_token(user, actor=actor, reason=reason))
        self.tell(msg("Added %(name)s with the role %(role)s.", name=user, role=role))


def ask_password() -> str:
    if not sys.stdin.isatty():
        return sys.stdin.readline().rstrip("\r\n")
    try:
        password, again = getpass.getpass(_("Password: ")), getpass.getpass(_("Password again: "))
    except EOFError:  # Ctrl-D means what Ctrl-C does.
        raise KeyboardInterrupt from None
    if password != again:
        raise BadInput("user.password", msg("The two passwords differ. Try again."))
    return password
