"""Keys live in the environment. They stay out of configurations, and out of whatever comes back."""

import json
import os
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote

from agents.connectors.base import BadSetting
from agents.connectors.template import PLACEHOLDER
from audit.messages import Refusal, msg

KEY_VARIABLE = re.compile(r"FABEVAL_KEY_[A-Z0-9_]+")
# A shorter key is a stand-in such as EMPTY or 1, and to scrub it would rewrite honest answers.
MIN_SECRET_CHARS = 6

_SECRET_NAME = re.compile(
    r"((api|access|secret|app|auth|private|subscription|functions)key|(?<!eos|bos|pad)(?<!stop)token"
    r"|secret|password|passwd|pwd|signature|authorization|authentication|cookie|credentials?|jwt|auth)$"
)
_SECRET_VALUE = re.compile(r"(?i:bearer) [\w.~+/=-]+|Basic [A-Za-z0-9+/=]{16,}|(sk|app)-[\w-]{20,}", re.ASCII)


def read_key(variable: str) -> str:
    if not variable:
        return ""
    key = os.environ.get(variable, "").strip()
    if not key:
        message = msg(
            "%(variable)s is not set. Put the agent's key in it, wherever fabeval or its worker runs.",
            variable=variable,
        )
        raise Refusal("connector.key_unset", message)
    if not (key.isascii() and key.isprintable()):
        message = msg(
            "%(variable)s holds a character that no key has. Copy the key again.", variable=variable
        )
        raise Refusal("connector.key_invalid", message)
    return key


def key_headers(header: str, key: str) -> dict[str, str]:
    is_bearer = header.lower() == "authorization" and " " not in key  # Or it names its scheme.
    return {header: f"Bearer {key}" if is_bearer else key} if key else {}


def spellings(*secrets: str) -> tuple[str, ...]:
    """The forms in which a server may echo these secrets: as they are, in JSON and in a URL."""
    forms = set()
    for secret in secrets:
        if len(secret) >= MIN_SECRET_CHARS:
            in_json = json.dumps(secret)[1:-1]
            forms |= {secret, in_json, in_json.replace("/", "\\/")}
            forms |= {quote(secret, safe=safe) for safe in ("", "/", "/?:@!$'()*,")}
    return tuple(sorted(forms, key=len, reverse=True))


def refuse_credentials(field: str, data: Any, *, also: tuple[str, ...] = ()) -> None:
    """Refuse a literal that is named or shaped like a credential. `also` holds more such names."""
    for name, value in _literals("", data):
        plain_name = re.sub("[^a-z]", "", name.lower())
        if plain_name in also or _SECRET_NAME.search(plain_name) or _SECRET_VALUE.fullmatch(value):
            problem = msg(
                "“%(name)s” looks like a credential, and settings are stored for good. "
                "Put it in a FABEVAL_KEY_* variable, and name that variable in key_env.",
                name=name,
            )
            raise BadSetting(field, problem)


def _literals(name: str, data: Any) -> Iterator[tuple[str, str]]:
    if isinstance(data, dict):
        for key, value in data.items():
            yield from _literals(str(key), value)
    elif isinstance(data, list):
        for value in data:
            yield from _literals(name, value)
    elif isinstance(data, str) and data and not PLACEHOLDER.search(data):
        yield name, data
