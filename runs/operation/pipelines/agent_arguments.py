"""The command-line options that name an agent version, and describe a new one."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from agents.connectors import Connector, build_connector
from audit.files import read_file
from audit.messages import BadInput, msg

OPENAI_OPTIONS = ("model", "prompt", "key_env", "stream")


def add_agent_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group(_("agent"))
    group.add_argument("--agent", metavar="NAME@VERSION")
    source = group.add_mutually_exclusive_group()
    source.add_argument(
        "--url", metavar="BASE", help=_("OpenAI-compatible, such as http://127.0.0.1:8001/v1")
    )
    source.add_argument("--answers", metavar="FILE", type=Path, help=_("rows with key and actual_output"))
    source.add_argument("--config", metavar="FILE", type=Path, help=_("any connector, as YAML or JSON"))
    group.add_argument("--model", metavar="M")
    group.add_argument("--prompt", metavar="TEXT", help=_("the system prompt"))
    group.add_argument("--key-env", metavar="FABEVAL_KEY_NAME", help=_("the variable that holds the API key"))
    group.add_argument("--stream", action="store_true")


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
    if path := options["answers"]:
        from cases.authoring.files import read_answers

        return build_connector({"connector": "recorded", "answers": read_answers(read_file(path), path.name)})
    if path := options["config"]:
        from cases.authoring.files import read_document

        return build_connector(read_document(read_file(path), path.name))
    return None
