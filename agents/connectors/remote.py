"""The settings that all agents reached over HTTP share."""

from __future__ import annotations

import re
from abc import abstractmethod
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Annotated, Any, Self

from pydantic import AfterValidator, ValidationInfo, field_validator, model_validator
from yarl import URL

from agents.connectors.base import BadSetting, Connector, Prices
from agents.connectors.credentials import KEY_VARIABLE, key_headers, read_key, refuse_credentials
from agents.connectors.decoding import clean, is_small
from agents.connectors.dialog import Channel, Dialog
from agents.connectors.template import PLACEHOLDER
from audit.canonical import canonical
from audit.messages import msg
from cases.values import AgentError, Event, Input, Json, Passage, Reply, Toolbox, Trace, Usage

_HEADER_NAME = re.compile(r"(?!(host|content-length|transfer-encoding)$)[a-z0-9_-]+", re.IGNORECASE)


def _check_payload(data: Json, info: ValidationInfo) -> Json:
    try:
        sendable = is_small(data) and clean(data) == data and canonical(data)
    except TypeError:
        sendable = False
    if not sendable:
        problem = msg("It must be plain JSON, of at most 100,000 values and 32 levels. In YAML, quote dates.")
        raise BadSetting(str(info.field_name), problem)
    refuse_credentials(str(info.field_name), data)
    return data


Payload = Annotated[Json, AfterValidator(_check_payload)]


class Remote(Connector):
    url: str
    model: str = ""
    prompt: str = ""  # The system prompt.
    parameters: Payload = {}  # Merged into each request.
    headers: dict[str, str] = {}
    key_env: str = ""  # The name of the variable that holds the key.
    key_header: str = "Authorization"  # Any other header gets the bare key, without "Bearer".
    stream: bool = False
    prices: Prices | None = None
    callback: bool = False

    @field_validator("url")
    @classmethod
    def _check_url(cls, text: str) -> str:
        try:
            url = URL(text := text.strip())
            usable = url.scheme in ("http", "https") and url.host and url.port and text.isprintable()
        except ValueError:
            usable = False
        if not usable or url.fragment:
            raise BadSetting("url", msg("Give a whole address, such as http://127.0.0.1:8001/v1."))
        if "@" in url.raw_authority:
            problem = msg("A URL may hold no user or password. Put the key in a FABEVAL_KEY_* variable.")
            raise BadSetting("url", problem)
        if PLACEHOLDER.search(url.raw_authority + url.path):
            raise BadSetting("url", msg("In a URL, placeholders may stand only in the query."))
        refuse_credentials("url", [{name: value} for name, value in url.query.items()], also=("key", "sig"))
        return text

    @field_validator("model", "prompt")
    @classmethod
    def _check_text(cls, text: str, info: ValidationInfo) -> str:
        if clean(text) != text:
            raise BadSetting(str(info.field_name), msg("It holds a broken character. Type it again."))
        return text

    @property
    def key_variables(self) -> tuple[str, ...]:
        return (self.key_env,) if self.key_env else ()

    @field_validator("key_env")
    @classmethod
    def _check_key_env(cls, name: str) -> str:
        if name and not KEY_VARIABLE.fullmatch(name):
            problem = msg("Give the name of a variable such as FABEVAL_KEY_ETCH, and never the key itself.")
            raise BadSetting("key_env", problem)
        return name

    @model_validator(mode="after")
    def _check_headers(self) -> Self:
        if not _HEADER_NAME.fullmatch(self.key_header):
            raise BadSetting("key_header", msg("Give the name of a header, such as X-API-Key."))
        for name, value in self.headers.items():
            if not _HEADER_NAME.fullmatch(name) or not value.isprintable() or PLACEHOLDER.search(value):
                problem = msg(
                    "A header is one line of fixed text, and cannot set the host or the length. "
                    "To send a key, use key_env and key_header."
                )
                raise BadSetting("headers", problem)
        refuse_credentials("headers", self.headers, also=("key", "xkey"))
        return self

    @property
    def hosts(self) -> tuple[str, ...]:
        return (str(URL(self.url).raw_host),)

    @property
    def calls_back(self) -> bool:
        return self.callback

    @asynccontextmanager
    async def open(self, timeout_s: float = 30.0) -> AsyncIterator[RemoteSession]:
        from agents.connectors.transport import Transport  # Only a process that asks pays for aiohttp.

        key = read_key(self.key_env)
        for value in (AgentError, Event, Passage, Reply, Trace, Usage):
            value.model_rebuild()  # Left to first use, this would stall the requests in flight.
        async with Transport({**self.headers, **self.key_headers(key)}) as transport:
            yield RemoteSession(
                self, Channel(timeout_s, key, self.prompt, self.stream, self.prices, transport.send)
            )

    def key_headers(self, key: str) -> dict[str, str]:
        return key_headers(self.key_header, key)

    def route(self, path: str, *, known: tuple[str, ...]) -> URL:
        """The address of `path`, whether the user gave the base URL or that of a `known` route."""
        url = URL(self.url)
        base = url.raw_path.rstrip("/")
        for suffix in known:
            base = base.removesuffix(suffix)
        return url.with_path(base + path, encoded=True, keep_query=True)

    @abstractmethod
    async def answer(self, dialog: Dialog) -> Any:
        """The agent's answer to the dialog's current question, or raise a `Failure`."""


@dataclass(frozen=True, repr=False)
class RemoteSession:
    connector: Remote
    channel: Channel

    async def ask(self, input: Input, toolbox: Toolbox | None = None) -> Reply:
        return await Dialog(self.channel, input, toolbox).run(self.connector.answer)
