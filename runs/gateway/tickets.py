"""The credential that ties an outside agent's calls to one attempt. The asking process signs it."""

from __future__ import annotations

import hmac
import re
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import dataclass, field
from io import BytesIO
from typing import NamedTuple

from agents.connectors import Session
from cases.fab.toolbox import Workbench
from cases.values import Input, Reply, ToolEndpoint, Trace

# 48 characters, which is all that many apps' text inputs take: the ticket's numbers, and 112 bits of MAC.
_TOKEN = re.compile(r"[\w-]{48}", re.ASCII)
_WIDTHS = (5, 3, 3, 5, 6)  # In bytes.
_MAC_BYTES = 14


class Ticket(NamedTuple):
    """The agent can read it, so it holds nothing of the case or its faults."""

    shard: int
    epoch: int  # An attempt that is asked again after a crash has another, and so starts clean.
    position: int
    started: int  # In tenths of a ms since the run began. It decides which faults' windows are open.
    began_ms: int  # By the clock.

    @classmethod
    def claimed_by(cls, token: str) -> Ticket | None:
        """What a token says. It is genuine only if the ticket signs to the same token."""
        if not _TOKEN.fullmatch(token):
            return None
        packed = BytesIO(urlsafe_b64decode(token))
        return cls(*(int.from_bytes(packed.read(width)) for width in _WIDTHS))

    @property
    def started_s(self) -> float:
        return self.started / 10_000

    def sign(self, secret: str) -> str:
        packed = b"".join(map(int.to_bytes, self, _WIDTHS))
        return urlsafe_b64encode(
            packed + hmac.digest(secret.encode(), packed, "sha256")[:_MAC_BYTES]
        ).decode()


@dataclass(frozen=True)
class Issuer:
    url: str
    shard: int
    epoch: int
    secret: str = field(repr=False)

    async def ask(self, session: Session, input: Input, position: int, started_s: float) -> Reply:
        """Ask with an endpoint for the attempt. The reply's trace holds the dialog and what was reported."""
        started = round(round(started_s, 4) * 10_000)  # As the result will state it.
        ticket = Ticket(self.shard, self.epoch, position, started, time.time_ns() // 10**6)
        endpoint = ToolEndpoint(
            url=f"{self.url}/gateway/tools",
            mcp_url=f"{self.url}/gateway/mcp",
            otlp_url=f"{self.url}/gateway/v1/traces",
            token=ticket.sign(self.secret),
        )
        bench = Workbench(None, endpoint)
        reply = await session.ask(input, bench)
        reported = reply.trace or Trace()
        return reply.but(trace=reported.but(events=(*bench.trace().events, *reported.events)))
