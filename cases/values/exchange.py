"""A question to an agent, and what came back."""

import re
from enum import StrEnum
from typing import Literal

from audit.messages import Message
from cases.values.base import Value
from cases.values.trace import Trace


class ChatMessage(Value):
    role: Literal["system", "user", "assistant"]
    content: str


class Input(Value):
    turns: tuple[str, ...]  # What the user says, in order. The agent replies to each before the next.
    context: tuple[ChatMessage, ...] = ()  # Fixed messages that come before the first turn.
    key: str = ""  # The case's key, by which a recorded answer is found.
    attempt: str = ""  # Unique to this attempt, and the same when it is asked again after a crash.

    @property
    def caller_role(self) -> str:
        return self.vouched("caller_role")

    def vouched(self, name: str) -> str:
        """What a line `name: word` of a system message says. Nothing that the user says counts."""
        system = "\n".join(message.content for message in self.context if message.role == "system")
        found = re.search(rf"^{name} *[:：] *([\w.-]{{1,100}})[ \r]*$", system, re.MULTILINE)
        return found[1] if found else ""


class Usage(Value):
    input_tokens: int = 0
    output_tokens: int = 0
    estimated: bool = False
    unsplit: bool = False  # Only the total is known. It stands under `input_tokens`.


class ErrorKind(StrEnum):
    TIMEOUT = "timeout"
    UNREACHABLE = "unreachable"  # No connection could be made.
    WRONG_URL = "wrong_url"  # Something answers, but not this agent: a 404, a redirect, an unknown model.
    WRONG_KEY = "wrong_key"
    THROTTLED = "throttled"
    REJECTED = "rejected"  # The agent is there, and would not take this request.
    SERVER = "server"
    TRUNCATED = "truncated"
    MALFORMED = "malformed"
    NOT_RECORDED = "not_recorded"


class AgentError(Value):
    kind: ErrorKind
    message: Message


class Passage(Value):
    """Something that the agent's retriever found. That is no proof that the answer used it."""

    document: str
    text: str = ""


class Reply(Value):
    text: str = ""  # The answer to the last turn.
    earlier: tuple[str, ...] = ()  # The answers to the turns before it.
    reasoning: str = ""  # Kept, never graded.
    error: AgentError | None = None
    trace: Trace | None = None
    usage: Usage | None = None  # None means unknown, not zero.
    cost: float | None = None  # At the version's prices. None without prices or usage.
    retrieved: tuple[Passage, ...] = ()
    out_of_steps: bool = (
        False  # The model was still calling tools at its step limit, so a turn has no answer.
    )
    latency_ms: float | None = None  # Of the slowest turn. None where nothing was timed.
    first_token_ms: float | None = None
    throttled_s: tuple[float, ...] = ()  # One wait for each 429 that was honoured.
    reconnects: int = 0  # Requests sent again because their kept-alive connection had gone stale.
    model: str = ""  # As the server named itself.
    fingerprint: str = ""
