"""The `fabeval` command: `manage.py` under another name."""

import gc
import gettext
import io
import os
import sys
from contextlib import suppress
from difflib import get_close_matches
from importlib.metadata import PackageNotFoundError, distribution, version
from pathlib import Path
from typing import NoReturn

from django.core.management import BaseCommand, ManagementUtility, get_commands, load_command_class

from audit.messages import BadInput, Message, Refusal, msg
from fabeval import environment
from runs.execution import children

FIRST = ["demo", "serve", "evaluate", "score", "import_cases", "export_cases", "adduser"]
OUR_APPS = {"fabeval", "runs", "agents", "cases", "audit"}
CLASH = (
    "The OpenAI Agents SDK is installed here, and its package `agents` overwrites fabeval's. "
    "Install fabeval in an environment of its own.\n"
    "此环境装有 OpenAI Agents SDK，其 `agents` 包会覆盖 fabeval 的同名包。请将 fabeval 安装到独立的环境中。"
)


class Utility(ManagementUtility):
    def fetch_command(self, subcommand: str) -> BaseCommand:
        if subcommand in get_commands():
            return super().fetch_command(subcommand)
        if close := get_close_matches(subcommand, _our_commands(), n=1):
            problem = msg("There is no such command. Did you mean `fabeval %(name)s`?", name=close[0])
        else:
            problem = msg("There is no such command. `fabeval --help` lists them.")
        raise BadInput("command.unknown", problem)

    def main_help_text(self, commands_only: bool = False) -> str:
        from django.utils.translation import gettext as _

        if commands_only:
            return super().main_help_text(commands_only)
        ours = _our_commands()
        helps = {name: load_command_class(ours[name], name).help for name in [*FIRST, *sorted(ours)]}
        lines = [f"  {name:<20}{text}" for name, text in helps.items() if text]
        closing = _("`fabeval COMMAND --help` explains one. `fabeval help --commands` adds Django's own.")
        return "\n".join([_("Usage: fabeval COMMAND [options]"), "", *lines, "", closing])


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fabeval.settings")
    if sys.argv[1:] in (["--version"], ["version"]):
        print(version("fabeval"))
    elif _installed("openai-agents"):  # Asked before Django starts, which it could not do.
        print(CLASH, file=sys.stderr)
        sys.exit(2)
    else:
        try:
            _execute(sys.argv[1:])
        except Refusal as refusal:
            _stop(refusal.message)
        except KeyboardInterrupt:
            _stop(msg("Interrupted. Run the command again to finish."))
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes it again at exit.
            _stop(msg("The output was cut short. Send it to a file to keep all of it."))


def _execute(arguments: list[str]) -> None:
    if arguments[:1] == ["demo"]:  # Samples stay away from a team's workers and, unless told, its database.
        os.environ["CELERY_BROKER_URL"] = ""
        if not os.environ.get("FABEVAL_HOME"):
            os.environ.update(FABEVAL_HOME="var-demo", DATABASE_URL="")
    elsewhere = os.environ.get("CELERY_BROKER_URL") or any(each.startswith("--server") for each in arguments)
    if arguments[:1] == ["evaluate"] and not elsewhere:
        children.warm_up(children.ASKING)  # It starts while Django does.
    if isinstance(sys.stdout, io.TextIOWrapper):  # Files get UTF-8, and a terminal what it can show.
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="replace")
    # Collecting during imports, and again at exit, costs a short command a third more.
    gc.set_threshold(20_000)
    try:
        Utility(["fabeval", *arguments]).execute()
    finally:
        gc.freeze()
        sys.stdout.flush()  # While a closed pipe can still be handled.


def _stop(message: Message) -> NoReturn:
    """Django may not have started, so the catalogue is read without it."""
    locale = Path(__file__).parent / "locale"
    languages = ["zh_Hans"] if environment.LANGUAGE == "zh-hans" else []
    catalogue = gettext.translation("django", locale, languages, fallback=True)
    with suppress(BrokenPipeError):  # Unbuffered, as standard error may be that pipe too.
        os.write(2, f"{message.render(catalogue.gettext)}\n".encode(sys.stderr.encoding, "replace"))
    sys.exit(2)


def _our_commands() -> dict[str, str]:
    return {name: app for name, app in get_commands().items() if app.partition(".")[0] in OUR_APPS}


def _installed(name: str) -> bool:
    try:
        return bool(distribution(name))
    except PackageNotFoundError:
        return False
