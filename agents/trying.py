"""One question to an agent that is not registered yet. Nothing is stored."""

import asyncio
import json
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from agents.access import require_allowed
from agents.connectors import Connector
from agents.connectors.decoding import parse_or_keep
from audit.models import User
from cases.values import Input, Reply

TIMEOUT_S = 60
MAX_FIELDS = 60


class Trial(NamedTuple):
    reply: Reply
    fields: list[tuple[str, str]]  # Of a JSON reply, each with its path.


def try_agent(connector: Connector, question: str, *, actor: User) -> Trial:
    require_allowed(connector, actor)

    async def ask() -> Reply:
        async with connector.open(TIMEOUT_S) as session:
            return await session.ask(Input(turns=(question,)))

    reply = asyncio.run(ask())
    if getattr(connector, "reply_path", "") != "$" or reply.error:
        return Trial(reply, [])
    return Trial(reply, list(islice(_fields(_first_document(reply.text), "$"), MAX_FIELDS)))


def _first_document(text: str) -> Any:
    """A stream's events stand one after another."""
    try:
        return json.JSONDecoder().raw_decode(text)[0]
    except ValueError:
        return parse_or_keep(text)


def _fields(value: Any, path: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for key, item in value.items():
            step = (
                f".{key}"
                if key.isascii() and key.isidentifier()
                else f"[{json.dumps(key, ensure_ascii=False)}]"
            )
            yield from _fields(item, path + step)
    elif isinstance(value, list):
        for at, item in enumerate(value[:3]):
            yield from _fields(item, f"{path}[{at}]")
    elif value is not None:
        yield path, str(value)
