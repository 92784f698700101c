"""What all of fabeval's commands share: a ready database, exit statuses, and errors in one sentence."""

import os
import sys
import time
from collections.abc import Callable, Iterable
from enum import IntEnum
from itertools import islice
from pathlib import Path
from typing import Any, NoReturn

from django.conf import settings
from django.core.management import BaseCommand, CommandParser, call_command
from django.db import DatabaseError, OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils.translation import gettext as _

from audit import projects, scope
from audit.display import say
from audit.files import unusable
from audit.messages import BadInput, Message, Refusal, msg

MAX_TOLD = 50
PROGRESS_EVERY_S = 5
DJANGO_OPTIONS = {
    "--force-color",
    "--no-color",
    "--pythonpath",
    "--settings",
    "--traceback",
    "--verbosity",
    "--version",
}


class Exit(IntEnum):
    PASSED = 0
    FAILED = 1
    BAD_INPUT = 2
    UNDECIDED = 3


class Command(BaseCommand):
    """Subclasses implement `run`. Data goes to `self.stdout`, and everything else through `tell`."""

    requires_system_checks: list[str] = []
    suppressed_base_arguments = DJANGO_OPTIONS
    uses_database = True
    uses_project = True  # False for a command on the whole installation.
    _shown_at = 0.0

    def run(self, **options: Any) -> Exit | None:
        raise NotImplementedError

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)

        def refuse(message: str) -> NoReturn:
            """In place of argparse's screenful of usage."""
            self.tell(msg("%(problem)s. See `%(command)s --help`.", problem=message, command=parser.prog))
            sys.exit(Exit.BAD_INPUT)

        if self.uses_project:
            parser.add_argument(
                "--project", metavar="NAME", help=_("or FABEVAL_PROJECT; by default `default`")
            )
        if parser.called_from_command_line:
            parser.error = refuse  # type: ignore[method-assign]
        return parser

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            options["project"] = self.uses_project and (
                options.get("project") or os.getenv("FABEVAL_PROJECT")
            )
            with scope.within(projects.valid_name(options["project"] or scope.DEFAULT)):
                if self.uses_database:
                    prepare_database()
                status = self.run(**options)
        except Refusal as refusal:
            self.tell(refusal.message)
            status = Exit.BAD_INPUT
        except OperationalError as error:
            self.tell(_unusable_database(error).message)
            status = Exit.BAD_INPUT
        except OSError as error:
            if not isinstance(error.filename, str | Path):
                raise
            self.tell(unusable(Path(error.filename), error).message)
            status = Exit.BAD_INPUT
        if status:
            sys.exit(status)

    def tell(self, message: Message) -> None:
        self.stderr.write(printable(say(message)), style_func=str)

    def tell_all(self, messages: Iterable[Message]) -> None:
        rest = iter(messages)
        for message in islice(rest, MAX_TOLD):
            self.tell(message)
        if more := sum(1 for _ in rest):
            self.tell(msg("… and %(count)s more.", count=more))

    def show_progress(self, line: Callable[[], str]) -> None:
        """In place on a terminal, and now and then in a log."""
        self._shown_at = self._shown_at or time.monotonic()
        if sys.stderr.isatty():
            self.stderr.write(f"\r\033[K{printable(line())}", ending="", style_func=str)
        elif time.monotonic() - self._shown_at > PROGRESS_EVERY_S:
            self._shown_at = time.monotonic()
            self.stderr.write(printable(line()), style_func=str)

    def end_progress(self) -> None:
        if sys.stderr.isatty():
            self.stderr.write("\r\033[K", ending="", style_func=str)


def one_line(json_text: str) -> str:
    """Escape what JSON allows but `str.splitlines` and some editors take for the end of a line."""
    return json_text.translate({ord(char): f"\\u{ord(char):04x}" for char in "\x85\u2028\u2029"})


def printable(text: str) -> str:
    """Text from users and agents must not drive the terminal."""
    return "".join(char if char.isprintable() or (char.isspace() and char != "\r") else "�" for char in text)


def prepare_database() -> None:
    """Create or upgrade the tables, so that every command works in an empty home."""
    try:
        settings.FABEVAL_HOME.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise unusable(settings.FABEVAL_HOME, error) from error
    is_new = connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).exists()
    if is_new or _is_behind():
        from filelock import FileLock

        with FileLock(settings.FABEVAL_HOME / "migrate.lock"):
            call_command("migrate", verbosity=0, skip_checks=True)
    projects.require(scope.current().project)


def _is_behind() -> bool:
    try:
        executor = MigrationExecutor(connection)
    except DatabaseError as error:  # Such as a file that is no database.
        raise _unusable_database(error) from error
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def _unusable_database(error: DatabaseError) -> BadInput:
    problem = msg(
        "The database cannot be used. Check %(variable)s. It said: %(problem)s",
        variable="DATABASE_URL" if os.environ.get("DATABASE_URL") else "FABEVAL_HOME",
        problem=" ".join(str(error).split()),
    )
    return BadInput("database.unusable", problem)
