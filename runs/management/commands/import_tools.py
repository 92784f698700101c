from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from audit import commands
from audit.display import say
from audit.files import read_file
from audit.messages import msg
from audit.people import local_account
from runs.gateway import tool_sets
from runs.services import find_run


class Command(commands.Command):
    help = _("Store a tool set: the agent's own tools, and what they answer.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "source",
            nargs="?",
            default="",
            metavar="FILE",
            help=_("a tool set, an OpenAI tools list, an OpenAPI document, or the URL of an MCP server"),
        )
        parser.add_argument("--name", required=True)
        parser.add_argument(
            "--reads", nargs="+", action="extend", default=[], metavar="TOOL", help=_("tools that only read")
        )
        parser.add_argument(
            "--service",
            default="",
            metavar="URL",
            help=_("answers the reading calls that have no stored result"),
        )
        parser.add_argument(
            "--key-env", default="", metavar="FABEVAL_KEY_*", help=_("holds the server's key")
        )
        parser.add_argument(
            "--recorded", metavar="FILE", help=_("keep the tools' results in these conversations")
        )
        parser.add_argument("--run", type=int, metavar="N", help=_("keep the tools' results in this run"))
        parser.add_argument("--reason", default="", help=_("for the audit trail"))

    def run(self, **options: Any) -> None:
        source, is_url = options["source"], options["source"].startswith(("http://", "https://"))
        revision = tool_sets.import_tools(
            options["name"],
            file=None if is_url else _read(source),
            mcp_url=source if is_url else "",
            reads=options["reads"],
            service_url=options["service"],
            key_env=options["key_env"],
            recorded=_read(options["recorded"]),
            run=find_run(options["run"]) if options["run"] else None,
            actor=local_account(),
            reason=options["reason"] or "Imported from the command line",
        )
        self.tell_all(tool_sets.remarks_on(revision))
        stored = msg(
            "Stored as %(revision)s. Tools: %(count)s.", revision=revision, count=len(revision.tool_set.tools)
        )
        self.stdout.write(say(stored))


def _read(name: str | None) -> tuple[bytes, str] | None:
    return (read_file(Path(name)), Path(name).name) if name else None
