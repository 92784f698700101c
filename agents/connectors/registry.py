"""From a stored or typed configuration to a connector."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from agents.connectors.base import BadSetting, Connector
from agents.connectors.dify import Dify
from agents.connectors.http import Http
from agents.connectors.openai import OpenAI
from agents.connectors.python import Python
from agents.connectors.recorded import Recorded
from agents.connectors.reference import Reference
from audit.messages import BadInput, msg

CONNECTORS: dict[str, type[Connector]] = {
    "openai": OpenAI,
    "http": Http,
    "dify": Dify,
    "python": Python,
    "recorded": Recorded,
    "reference": Reference,
}


def build_connector(data: Mapping[str, Any]) -> Connector:
    if not isinstance(data, Mapping):
        raise BadInput("connector.invalid", msg("An agent's configuration must map settings to values."))
    name = data.get("connector")
    if not isinstance(name, str) or name not in CONNECTORS:
        raise BadSetting("connector", msg("Choose one of %(names)s.", names=", ".join(CONNECTORS)))
    try:
        return CONNECTORS[name].model_validate(dict(data))
    except ValidationError as error:
        raise _explain(error, CONNECTORS[name]) from None  # The original quotes the values.


def _explain(error: ValidationError, kind: type[Connector]) -> BadInput:
    # A misspelt setting is also a missing one, and the misspelling is the better clue.
    first = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
    field = ".".join(str(part) for part in first["loc"][:3])
    if first["type"] == "missing":
        return BadSetting(field, msg("It is required."))
    if first["type"] == "extra_forbidden" and len(first["loc"]) == 1:
        names = ", ".join(kind.model_fields)
        return BadSetting(field, msg("There is no such setting. Choose from %(names)s.", names=names))
    return BadSetting(field, first["msg"])
