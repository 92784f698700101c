from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from audit import commands
from audit.commands import Exit
from audit.display import say
from audit.messages import BadInput, msg


class Command(commands.Command):
    help = _("Send a trial message to every destination of alerts.")
    uses_database = uses_project = False

    def run(self, **options: Any) -> Exit:
        from runs.alerts.sending import send

        if not settings.FABEVAL_ALERTS:
            raise BadInput("alerts.none", msg("No destination is set. Put one in FABEVAL_ALERT_NAME."))
        status = Exit.PASSED
        for name, address in settings.FABEVAL_ALERTS.items():
            problem = send(address, "fabeval", _("This is a trial. Alerts will arrive here."))
            self.stdout.write(f"{name}: {say(problem) if problem else _('Delivered')}")
            status = Exit.FAILED if problem else status
        return status
