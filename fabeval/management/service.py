import logging
from typing import Any

from django.conf import settings

from audit import commands
from audit.display import say
from audit.messages import Message

logger = logging.getLogger("fabeval.service")


class Service(commands.Command):
    """A command that runs until it is stopped. Where logs are JSON, so is all that it says."""

    uses_project = False

    def handle(self, *args: Any, **options: Any) -> None:
        logging.captureWarnings(True)
        super().handle(*args, **options)

    def tell(self, message: Message) -> None:
        if settings.FABEVAL_JSON_LOGS:
            logger.info("%s", say(message))
        else:
            super().tell(message)
