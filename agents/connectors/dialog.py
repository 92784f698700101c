"""One attempt at a remote agent: its turns, its clock, and the reply that is built on the way."""

from __future__ import annotations

import asyncio
import json
import secrets
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from yarl import URL

from agents.connectors import failures
from agents.connectors.base import Prices
from agents.connectors.credentials import spellings
from agents.connectors.decoding import as_text, clean, split_reasoning
from agents.connectors.failures import AttemptFailed
from agents.connectors.wire import Request, Stale, Throttled
from audit.messages import msg
from cases.values import AgentError, Event, Input, Json, Passage, Reply, Toolbox, Trace, Usage

MAX_WAITS = 5  # For 429s, in one turn.
MAX_WAIT_S = 120.0  # All of one turn's waits together.
MAX_ANSWER_CHARS = 1_000_000

_ENDPOINT_HEADERS = {
    "tools_url": "X-Fabeval-Tools-Url",
    "mcp_url": "X-Fabeval-Mcp-Url",
    "otlp_url": "X-Fabeval-Otlp-Url",
    "tools_token": "X-Fabeval-Token",
}


@dataclass(frozen=True, repr=False)
class Channel:
    """What all the dialogs with one agent share."""

    timeout_s: float
    key: str = ""
    prompt: str = ""
    stream: bool = False
    prices: Prices | None = None
    send: Callable[[Request], Awaitable[None]] | None = None  # For an agent that is reached over HTTP.


class Dialog:
    def __init__(self, channel: Channel, input: Input, toolbox: Toolbox | None) -> None:
        self.channel = channel
        self.input = input
        self.toolbox = toolbox
        self.endpoint = _endpoint_values(toolbox)
        self.secrets = spellings(channel.key.rpartition(" ")[2], self.endpoint.get("tools_token", ""))
        self.began = time.perf_counter()

        # What a connector needs to put the current question.
        self.id = secrets.token_hex(16)  # New after a crash, when the agent may remember half a dialog.
        self.conversation = ""  # The agent's own name for this dialog, once it has given one.
        self.question = ""
        self.history: list[Json] = [{"role": each.role, "content": each.content} for each in input.context]
        self.steps: list[Json] = []  # This turn's tool calls and their results, as messages.
        self.beside_answer: Json = {}  # Further fields that this turn's answer has in the history.

        # What goes into the reply.
        self.answers: list[str] = []
        self.reasoning: list[str] = []
        self.usages: list[Usage | None] = []
        self.events: list[Event] = []
        self.citations: list[str] = []
        self.confidence: float | None = None
        self.retrieved: list[Passage] = []
        self.model = self.fingerprint = ""
        self.out_of_steps = False
        self.partial = False  # The agent did something that we could not read.
        self._latencies_s: list[float] = []
        self._first_tokens_s: dict[int, float] = {}
        self._waits_s: list[float] = []
        self._reconnects = 0
        self._request: Request | None = None

    async def run(self, answer: Callable[[Dialog], Awaitable[Any]]) -> Reply:
        try:
            for given in filter(None, (self.channel.prompt, *(m.content for m in self.input.context))):
                self.note("context", given)
            for question in self.input.turns:
                await self._take_turn(question, answer)
        except AttemptFailed as failure:
            return self._reply(failure)
        except Exception as error:  # A reply can be misshapen in more ways than are worth naming.
            return self._reply(failures.malformed(self.excerpt(f"{type(error).__name__}: {error}")))
        finally:
            self._request = None  # It points back here, and collecting such cycles stalls other requests.
        return self._reply()

    async def _take_turn(self, question: str, answer: Callable[[Dialog], Awaitable[Any]]) -> None:
        self.question, self.steps = question, []
        self._step, self._earlier_waits = 0, len(self._waits_s)
        self._turn_began = time.perf_counter()
        self.note("user", question)
        try:
            async with asyncio.timeout(self.channel.timeout_s) as self._deadline:
                said = await answer(self)
        except TimeoutError:
            raise self._overdue() from None
        finally:
            floor = self.channel.timeout_s if self._deadline.expired() else 0.0  # A timer may fire early.
            self._latencies_s.append(max(floor, time.perf_counter() - self._turn_began))
        text = self.hear(said)
        if text:
            self.note("answer", text)
        self.answers.append(text)
        self.history += [{"role": "user", "content": question}, *self.steps]
        self.history.append({"role": "assistant", "content": text, **self.beside_answer})

    def _overdue(self) -> AttemptFailed:
        if self._request and self._request.connecting:
            return failures.unreachable(str(self._request.url.origin()), msg("no response"))
        return failures.timed_out(self.channel.timeout_s)

    async def send(self, url: URL, body: Json | None, read: Callable[[Any], bool | None]) -> Request:
        """POST, or GET if there is no body. `read` gets each JSON document, until it returns true."""
        assert self.channel.send
        self._step += 1
        headers = {_ENDPOINT_HEADERS[name]: value for name, value in self.endpoint.items()}
        if role := self.input.caller_role:
            headers["X-Fabeval-Caller-Role"] = quote(role)
        if self.input.attempt:
            headers["Idempotency-Key"] = f"{quote(self.input.attempt)}-{len(self.answers) + 1}-{self._step}"
        payload = None if body is None else json.dumps(body).encode()
        while True:
            self._request = Request(url, payload, headers, self.channel.stream, read, self.excerpt)
            try:
                await self.channel.send(self._request)
            except Stale:  # At most once: the transport opens a new connection for each request from now on.
                self._reconnects += 1
            except Throttled as throttled:
                await self._wait(throttled)
            else:
                return self._request

    async def _wait(self, throttled: Throttled) -> None:
        """Honour a 429. The wait is recorded on its own, so the turn's clock and deadline stand still."""
        waits = self._waits_s[self._earlier_waits :]
        if len(waits) >= MAX_WAITS or sum(waits) + throttled.seconds > MAX_WAIT_S:
            raise throttled.failure
        self._waits_s.append(throttled.seconds)
        deadline, paused = self._deadline.when() or 0.0, time.perf_counter()
        self._deadline.reschedule(None)
        await asyncio.sleep(throttled.seconds)
        waited = time.perf_counter() - paused
        self._turn_began += waited
        self._deadline.reschedule(deadline + waited)

    def first_token(self) -> None:
        self._first_tokens_s.setdefault(len(self.answers), time.perf_counter() - self._turn_began)

    def clean(self, data: Any) -> Any:
        return clean(data, self.secrets)

    def excerpt(self, data: Any) -> str:
        """A short quotation for an error message. It is scrubbed first, so that no cut halves a key."""
        return " ".join(as_text(self.clean(data))[:2000].split())[:300]

    def hear(self, said: Any) -> str:
        """What the agent said, as text that can be graded and stored. Its reasoning is set aside."""
        text = as_text(self.clean(said))
        if len(text) > MAX_ANSWER_CHARS:
            raise failures.too_large()
        reasoning, answer = split_reasoning(text)
        self.think(reasoning)
        return answer

    def think(self, reasoning: str) -> None:
        if reasoning:
            self.reasoning.append(self.clean(reasoning)[:MAX_ANSWER_CHARS])

    def note(self, kind: str, text: str) -> None:
        if self.toolbox is not None:
            self.toolbox.note(kind, text)

    def report(self, event: Json) -> None:
        """Keep an event that the agent told of. It cannot claim that we observed it, nor set our clock."""
        ours = {
            "source": "reported",
            "fault": "",
            "changes_state": None,
            "at_ms": (time.perf_counter() - self.began) * 1000,
        }
        self.events.append(Event.model_validate({**self.clean(event), **ours}))

    def transcript(self, history: list[Json]) -> str:
        """The question for an agent that takes one text, after any `history` that it would otherwise miss."""
        if not history:
            return self.question
        lines = [*history, {"role": "user", "content": self.question}]
        return "\n\n".join(f"{line['role']}: {line['content']}" for line in lines)

    def messages(self) -> list[Json]:
        """The prompt and a case's own system message go as one, since many chat templates take no second."""
        prompt, history = self.channel.prompt, self.history
        if prompt and history and history[0]["role"] == "system":
            prompt, history = f"{prompt}\n\n{history[0]['content']}", history[1:]
        system = [{"role": "system", "content": prompt}] if prompt else []
        return [*system, *history, {"role": "user", "content": self.question}, *self.steps]

    def _reply(self, failure: AttemptFailed | None = None) -> Reply:
        answers = [*self.answers, self.clean(failure.partial)[:MAX_ANSWER_CHARS]] if failure else self.answers
        usage, prices = _total(self.usages), self.channel.prices
        trace = None
        if self.events or self.citations or self.confidence is not None or self.partial:
            citations = tuple(dict.fromkeys(self.citations))
            trace = Trace(
                events=tuple(self.events),
                citations=citations,
                confidence=self.confidence,
                partial=self.partial,
            )
        return Reply(
            text=answers[-1] if answers else "",
            earlier=tuple(answers[:-1]),
            reasoning="\n\n".join(self.reasoning),
            error=AgentError(kind=failure.kind, message=failure.message) if failure else None,
            trace=trace,
            usage=usage,
            cost=prices.of(usage) if prices and usage else None,
            retrieved=tuple(self.retrieved),
            out_of_steps=self.out_of_steps,
            latency_ms=max(self._latencies_s, default=0.0) * 1000,
            first_token_ms=max(self._first_tokens_s.values()) * 1000 if self._first_tokens_s else None,
            throttled_s=tuple(self._waits_s),
            reconnects=self._reconnects,
            model=self.excerpt(self.model),
            fingerprint=self.excerpt(self.fingerprint),
        )


def _endpoint_values(toolbox: Toolbox | None) -> dict[str, str]:
    if toolbox is None or (endpoint := toolbox.endpoint) is None:
        return {}
    return {
        "tools_url": endpoint.url,
        "mcp_url": endpoint.mcp_url,
        "otlp_url": endpoint.otlp_url,
        "tools_token": endpoint.token,
    }


def _total(usages: list[Usage | None]) -> Usage | None:
    """Unknown if any part is, since a sum of the rest would pass for the whole."""
    known = [usage for usage in usages if usage]
    if not known or len(known) < len(usages):
        return None
    return Usage(
        input_tokens=sum(usage.input_tokens for usage in known),
        output_tokens=sum(usage.output_tokens for usage in known),
        unsplit=any(usage.unsplit for usage in known),
    )
