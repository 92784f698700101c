"""The command-line options that name an agent version, and describe a new one."""

from argparse import ArgumentParser
from itertools import cycle
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from agents.connectors import Connector, build_connector
from agents.connectors.python import Python
from audit.files import read_file
from audit.messages import BadInput, msg

OPENAI_OPTIONS = ("model", "prompt", "key_env", "stream")


def add_agent_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group(_("agent"))
    group.add_argument(
        "--agent", metavar="NAME@VERSION", action="append", help=_("repeat it to compare several")
    )
    source = group.add_mutually_exclusive_group()
    source.add_argument("--python", metavar="FILE.py:FUNCTION", help=_("from the question to the answer"))
    source.add_argument(
        "--url", metavar="BASE", help=_("OpenAI-compatible, such as http://127.0.0.1:8001/v1")
    )
    source.add_argument("--answers", metavar="FILE", type=Path, help=_("rows with key and actual_output"))
    source.add_argument("--config", metavar="FILE", type=Path, help=_("any connector, as YAML or JSON"))
    group.add_argument(
        "--interpreter", metavar="PATH", help=_("for --python; by default, python on the PATH")
    )
    group.add_argument("--model", metavar="M", action="append", help=_("one, or one for each --agent"))
    group.add_argument("--prompt", metavar="TEXT", help=_("the system prompt"))
    group.add_argument("--key-env", metavar="FABEVAL_KEY_NAME", help=_("the variable that holds the API key"))
    group.add_argument("--stream", action="store_true")


def for_each_agent(options: dict[str, Any]) -> list[dict[str, Any]]:
    """The options of each run."""
    agents, models = options["agent"] or [None], options["model"] or [None]
    models = models[-1:] if len(agents) == 1 else models  # As with any option, the last holds.
    if len(models) not in (1, len(agents)):
        raise BadInput("agent.options", msg("Give --model once, or once for each --agent."))
    return [options | {"agent": agent, "model": model} for agent, model in zip(agents, cycle(models))]


def connector_from(options: dict[str, Any]) -> Connector | None:
    """None where the options describe no new version."""
    given = {name: options[name] for name in OPENAI_OPTIONS if options[name]}
    if options["url"]:
        if "model" not in given:
            raise BadInput(
                "agent.options", msg("Add --model, with the name that the service gives its model.")
            )
        return build_connector({"connector": "openai", "url": options["url"], **given})
    if given:
        raise BadInput("agent.options", msg("--model, --prompt, --key-env and --stream go with --url."))
    if options["python"]:
        file, _colon, function = options["python"].rpartition(":")
        if not (file and function.isidentifier()):
            raise BadInput("python.target", msg("Name the function as FILE.py:FUNCTION."))
        return Python.of(Path(file), read_file(Path(file)), function, options["interpreter"])
    if path := options["answers"]:
        from cases.authoring.files import read_answers

        return build_connector({"connector": "recorded", "answers": read_answers(read_file(path), path.name)})
    if path := options["config"]:
        from cases.authoring.files import read_document

        return build_connector(read_document(read_file(path), path.name))
    return None
