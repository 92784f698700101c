"""The one place that opens connections."""

import re
import socket
import time
from types import SimpleNamespace
from typing import Any, Self

import aiohttp

from agents.connectors import failures
from agents.connectors.decoding import parse_or_keep
from agents.connectors.wire import (
    MAX_DOCUMENT_BYTES,
    EventStream,
    Request,
    Stale,
    Throttled,
    parse,
    read_body,
    retry_after,
)
from audit.messages import Message, msg

KEEP_ALIVE_S = 1.0  # Less than common servers wait before they close an idle connection.
STALE_WITHIN_S = 0.5  # A closed connection shows within a round trip. A later drop is the agent's doing.
MAX_ERROR_BYTES = 2**16
PAGE_TITLE = re.compile(r"<title>([^<]+)</title>", re.IGNORECASE)

_CAUSES: dict[type, Message] = {
    ConnectionRefusedError: msg("nothing listens there"),
    socket.gaierror: msg("no such host is known"),
}


class Transport:
    """Reuses connections until one proves stale, and never again after that.

    A stale connection looks just like an agent that crashes on a request. On a new connection there is
    no such doubt, so an agent that keeps dropping requests cannot hide behind our second try.
    """

    def __init__(self, headers: dict[str, str]) -> None:
        headers = {"Content-Type": "application/json", "User-Agent": "fabeval", **headers}
        headers = {name.title(): value for name, value in headers.items()}  # Each once, in whatever case.
        self._pooled = _client(headers, keepalive_timeout=KEEP_ALIVE_S)
        self._unpooled = _client(headers, force_close=True)
        self._client = self._pooled
        self._answered = False

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self._pooled.close()
        await self._unpooled.close()

    async def send(self, request: Request) -> None:
        async with await self._start(request) as response:
            try:
                if not 200 <= response.status < 300:
                    raise await self._refusal(request, response)
                await self._read(request, response)
            except aiohttp.ClientError:
                raise failures.broken_off() from None
        self._answered = True

    async def _start(self, request: Request) -> aiohttp.ClientResponse:
        began = time.perf_counter()
        try:
            return await self._client.request(
                "GET" if request.body is None else "POST",
                request.url,
                data=request.body,
                headers=request.headers,
                allow_redirects=False,
                trace_request_ctx={"request": request},
            )
        except (aiohttp.ClientConnectorError, aiohttp.InvalidURL) as error:
            known = _CAUSES.get(type(error.__cause__))
            cause = known or request.excerpt(str(error.__cause__ or type(error).__name__))
            raise failures.unreachable(str(request.url.origin()), cause) from None
        except aiohttp.ClientResponseError:
            raise (failures.malformed("HTTP") if self._answered else failures.not_an_api()) from None
        except aiohttp.ClientError:
            if request.reused and time.perf_counter() - began < STALE_WITHIN_S:
                self._client = self._unpooled
                raise Stale from None
            raise failures.dropped() from None

    async def _refusal(self, request: Request, response: aiohttp.ClientResponse) -> Exception:
        body = await read_body(response.content.iter_any(), MAX_ERROR_BYTES)
        text = body.decode(errors="replace")
        title = PAGE_TITLE.search(text) if response.content_type == "text/html" else None
        detail = request.excerpt(title[1] if title else parse_or_keep(text))
        failure = failures.from_status(response.status, detail or "-", answered=self._answered)
        seconds = retry_after(response.headers) if response.status == 429 else None
        return failure if seconds is None else Throttled(seconds, failure)

    async def _read(self, request: Request, response: aiohttp.ClientResponse) -> None:
        chunks, kind = response.content.iter_any(), response.content_type
        # Some servers stream unasked, some ignore the wish, and some do not label their stream.
        request.streamed = kind == "text/event-stream" or (
            request.streamed and kind not in ("application/json", "text/html")
        )
        if request.streamed:
            request.complete = await EventStream(request).read(chunks)
            return
        body = await read_body(chunks, MAX_DOCUMENT_BYTES)
        if kind == "text/html" and body.lstrip().startswith(b"<") and not self._answered:
            raise failures.not_an_api()
        request.read(parse(request, body, response.charset or "utf-8"))
        request.complete = True


def _client(headers: dict[str, str], **pooling: Any) -> aiohttp.ClientSession:
    tracing = aiohttp.TraceConfig()
    tracing.on_connection_create_start.append(_mark(connecting=True))
    tracing.on_connection_create_end.append(_mark(connecting=False))
    tracing.on_connection_reuseconn.append(_mark(reused=True))
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0, **pooling),  # A queue here would count as latency.
        headers=headers,
        cookie_jar=aiohttp.DummyCookieJar(),  # A cookie would carry one case's state into another.
        timeout=aiohttp.ClientTimeout(),  # The dialog keeps the deadline.
        trace_configs=[tracing],
        trust_env=False,
    )


def _mark(**state: bool) -> Any:
    async def mark(session: object, context: SimpleNamespace, details: object) -> None:
        for name, value in state.items():
            setattr(context.trace_request_ctx["request"], name, value)

    return mark
