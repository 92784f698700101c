"""A request, and the reading of its reply. Nothing here needs an HTTP client."""

import json
import time
from collections.abc import AsyncIterable, Callable, Mapping
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz
from typing import Any

from yarl import URL

from agents.connectors import failures

MAX_DOCUMENT_BYTES = 4 * 2**20  # A plain reply, or one event. Both limits count decompressed bytes.
MAX_STREAM_BYTES = 32 * 2**20  # A stream spends some 250 bytes on each token.


@dataclass(slots=True, repr=False)
class Request:
    url: URL
    body: bytes | None
    headers: dict[str, str]
    streamed: bool  # As asked for, and then as it came.
    read: Callable[[Any], bool | None]
    excerpt: Callable[[Any], str]
    connecting: bool = False
    reused: bool = False
    complete: bool = False  # A whole document came, or a stream that said it had ended.


class Stale(Exception):
    """A kept-alive connection turned out to be closed."""


class Throttled(Exception):
    def __init__(self, seconds: float, failure: failures.AttemptFailed) -> None:
        self.seconds = seconds
        self.failure = failure  # What it comes to, if we will not wait.


def retry_after(headers: Mapping[str, str]) -> float | None:
    for name, per_second in (("retry-after-ms", 1000), ("Retry-After", 1)):
        value = headers.get(name, "").strip()
        if value.replace(".", "", 1).isdecimal():
            return float(value) / per_second
    date = parsedate_tz(headers.get("Retry-After", ""))
    return max(0.0, mktime_tz(date) - time.time()) if date else None


async def read_body(chunks: AsyncIterable[bytes], limit: int) -> bytearray:
    """Stops as soon as it has more than `limit` bytes."""
    body = bytearray()
    async for chunk in chunks:
        body += chunk
        if len(body) > limit:
            break
    return body


def parse(request: Request, raw: bytes | bytearray, charset: str = "utf-8") -> Any:
    if len(raw) > MAX_DOCUMENT_BYTES:
        raise failures.too_large()
    try:
        return json.loads(raw.decode(charset).removeprefix("\ufeff"), strict=False)
    except (ValueError, RecursionError):
        raise failures.malformed(request.excerpt(raw.decode(errors="replace")) or '""') from None


class EventStream:
    """Server-sent events. Lines are split as bytes, because a chunk may end inside a character."""

    def __init__(self, request: Request) -> None:
        self.request = request
        self.data = bytearray()

    async def read(self, chunks: AsyncIterable[bytes]) -> bool:
        """Whether the stream said that it had ended."""
        size, pending = 0, bytearray()
        async for chunk in chunks:
            size += len(chunk)
            pending += chunk
            if b"\n" in chunk:
                *lines, pending = pending.split(b"\n")
                if any(map(self._line, lines)):
                    return True
            if size > MAX_STREAM_BYTES or len(pending) + len(self.data) > MAX_DOCUMENT_BYTES:
                raise failures.too_large()
        return self._line(pending) or self._dispatch()  # The last event may lack its blank line.

    def _line(self, line: bytearray) -> bool:
        if not line.strip():
            return self._dispatch()
        field, _, value = line.partition(b":")
        if field.endswith(b"data"):  # The first may follow a byte order mark.
            self.data += value.strip() + b"\n"
        elif field == b"error":  # From older builds of llama.cpp.
            raise failures.reported(self.request.excerpt(value.decode(errors="replace")))
        return False

    def _dispatch(self) -> bool:
        data, self.data = self.data.strip(), bytearray()
        if data == b"[DONE]":
            return True
        return bool(data and self.request.read(parse(self.request, data)))
