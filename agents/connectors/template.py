"""Requests with {{placeholders}}. Values go into the parsed structure, so no input can change its shape."""

import re
from typing import Any

from agents.connectors.base import BadSetting
from agents.connectors.decoding import as_text
from audit.messages import msg
from cases.values import Json

PLACEHOLDER = re.compile(r"\{\{\s*([^{}\s]+)\s*\}\}")
ENDPOINT_NAMES = ("tools_url", "mcp_url", "otlp_url", "tools_token")
NAMES = (
    "input",
    "history",
    "messages",
    "session",
    "prompt",
    "model",
    "caller_role",
    "api_key",
    *ENDPOINT_NAMES,
)


def placeholders(template: Any) -> set[str]:
    if isinstance(template, str):
        return set(PLACEHOLDER.findall(template))
    if isinstance(template, dict):
        return placeholders(list(template.values()))
    if isinstance(template, list):
        return {name for item in template for name in placeholders(item)}
    return set()


def check_placeholders(field: str, template: Any) -> None:
    if unknown := placeholders(template).difference(NAMES):
        problem = msg(
            "There is no placeholder “%(name)s”. Choose from %(names)s.",
            name=min(unknown),
            names=", ".join(NAMES),
        )
        raise BadSetting(field, problem)


def fill(template: Any, values: Json) -> Any:
    """A string that is one placeholder becomes the value itself, which may be a list."""
    if isinstance(template, str):
        if whole := PLACEHOLDER.fullmatch(template):
            return values[whole[1]]
        return PLACEHOLDER.sub(lambda match: as_text(values[match[1]]), template)
    if isinstance(template, dict):
        return {key: fill(value, values) for key, value in template.items()}
    if isinstance(template, list):
        return [fill(item, values) for item in template]
    return template
