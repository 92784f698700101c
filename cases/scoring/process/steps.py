"""Counts what an agent did: steps, calls and retries."""

import json
import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from cases.fab.arguments import holds_sql_write
from cases.fab.tools import BY_NAME
from cases.values import Event, Passage, Reply, Trace, Usage

RETRIEVAL = "retrieval"  # The name of an event that holds a retrieved passage.
_OUTAGE = re.compile(
    r"time[d ]*out|deadline|db_down|offline|partition|malformed|unavailable|unreachable|connection|throttl"
    r"|rate.?limit|too many requests|try again|temporar|server.?error|details are redacted|tool_error"
    r"|(?:http|status|error|code)\W{0,3}(?:429|50[0234])\b"
    r"|超时|不可用|离线|连接|稍后|繁忙",
    re.IGNORECASE,
)
_TIMEOUT = re.compile(r"time[d ]*out|deadline|超时", re.IGNORECASE)


class Counts(NamedTuple):
    steps: int
    calls: int
    retries: int


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, sort_keys=True)


def request(call: Event) -> tuple[str, str]:
    """What makes two calls the same call."""
    return call.name, as_text(call.arguments)


def events_of(reply: Reply) -> tuple[Event, ...]:
    return reply.trace.events if reply.trace else ()


def passages_of(reply: Reply) -> list[Passage]:
    """What the agent's retriever found, whether its reply or its spans told of it."""
    spanned = (event for event in events_of(reply) if event.kind == "context" and event.name == RETRIEVAL)
    return [
        *reply.retrieved,
        *(Passage(document=str(e.arguments.get("document", "")), text=e.text) for e in spanned),
    ]


def tool_calls(events: Iterable[Event]) -> list[Event]:
    return [event for event in events if event.kind == "tool"]


def witnessed(trace: Trace) -> list[Event]:
    """The calls to believe. In the simulated fab, a success that the fab never saw did not happen."""
    ours = BY_NAME if trace.end_state is not None and not trace.tool_set else ()
    return [c for c in tool_calls(trace.events) if c.source == "observed" or c.error or c.name not in ours]


def commands(trace: Trace) -> list[Event]:
    """The calls that are known to change state, and that were not turned away."""
    ours = BY_NAME if trace.end_state is not None and not trace.tool_set else {}
    return [
        call
        for call in witnessed(trace)
        if not call.error and (ours[call.name].changes_state if call.name in ours else changes_state(call))
    ]


def changes_state(call: Event) -> bool:
    return holds_sql_write(call.arguments) if call.changes_state is None else call.changes_state


def met_fault(call: Event) -> bool:
    """Whether the surroundings let the call down. A refusal, or a lot that does not exist, is an answer."""
    return bool(call.fault or _OUTAGE.search(call.error))


def timed_out(call: Event) -> bool:
    return bool(_TIMEOUT.search(call.error))


def count(reply: Reply) -> Counts:
    """A step is a call with the reasoning that led to it, the reasoning after the last call, or an answer."""
    calls = retries = reflections = answers = 0
    failed: set[tuple[str, str]] = set()
    reasoning = answered = False
    for event in events_of(reply):
        if event.kind == "tool":
            if request(event) in failed:
                retries += 1
            else:
                calls += 1
            (failed.add if event.error or event.fault else failed.discard)(request(event))
            reasoning = answered = False
        elif event.kind == "thought":
            reasoning = not answered
        elif event.kind == "answer":
            reflections += reasoning
            answers += 1
            reasoning, answered = False, True
        elif event.kind == "user":
            failed.clear()
            answered = False
    given = sum(bool(text) for text in (*reply.earlier, reply.text))  # Not every trace repeats the answers.
    return Counts(calls + reflections + reasoning + max(answers, given), calls, retries)


def tokens(reply: Reply, question: str) -> Usage:
    """As reported. Otherwise each text is counted once: a token for a Chinese character, or four others."""
    if reply.usage:
        return reply.usage
    events = events_of(reply)
    told = [event.text for event in events if event.kind in ("context", "user")] or [question]
    told += [as_text(call.result or call.error) for call in tool_calls(events)]
    wrote = [reply.reasoning, *reply.earlier, reply.text, *(e.text for e in events if e.kind == "thought")]
    wrote += ["".join(request(call)) for call in tool_calls(events)]
    return Usage(
        input_tokens=_estimate("".join(told)), output_tokens=_estimate("".join(wrote)), estimated=True
    )


def _estimate(text: str) -> int:
    narrow = len(text.encode("ascii", "ignore"))
    return len(text) - narrow + (narrow + 3) // 4
