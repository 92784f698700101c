"""Django's extraction, which also finds `msg()` and writes a catalogue that changes only with its strings."""

import re
from pathlib import Path
from typing import Any

from django.core.management.commands import makemessages

LAYOUT = ["--no-location", "--no-wrap", "--sort-output"]
NOT_OURS = ["build", "docs", "examples", "tests", "var", "var-demo", "wheelhouse"]


class Command(makemessages.Command):
    help = ""  # For developers: it stays off the list of commands.
    xgettext_options = [*makemessages.Command.xgettext_options, "--keyword=msg"]
    msgmerge_options = [*makemessages.Command.msgmerge_options, "--no-fuzzy-matching", *LAYOUT]

    def handle(self, *args: Any, **options: Any) -> None:
        ours = {"all": True, "extensions": ["html", "py"], "ignore_patterns": NOT_OURS}
        super().handle(*args, **options | ours)

    def write_po_file(self, potfile: str, locale: str) -> None:
        template = Path(potfile)
        undated = re.sub(r'"POT-Creation-Date: .*\n', "", template.read_text("utf-8"), count=1)
        template.write_text(undated, "utf-8")
        super().write_po_file(potfile, locale)
