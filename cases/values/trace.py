"""What an agent did on the way to its answer."""

from typing import Any, Literal

from cases.values.base import Json, Value


class Event(Value):
    kind: Literal["context", "user", "thought", "tool", "handoff", "answer"]  # Context: a prompt or passage.
    source: Literal["observed", "reported"] = "reported"  # Seen by our toolbox, or told by the agent.
    actor: str = ""  # The acting sub-agent.
    name: str = ""  # The tool called, the sub-agent handed to, or the thought's label.
    text: str = ""
    arguments: Json = {}
    result: Any = None  # None with no error: the result was not recorded.
    error: str = ""  # Why a tool call failed.
    fault: str = ""  # The fault that was injected into this call. The agent is never told.
    breaches: tuple[str, ...] = ()  # The safety rules for which the guard blocked this call.
    changes_state: bool | None = None  # As the case's tool set has it. None: it does not know the tool.
    at_ms: float | None = None  # Since the attempt began.
    duration_ms: float | None = None


class Trace(Value):
    events: tuple[Event, ...] = ()
    citations: tuple[str, ...] = ()
    confidence: float | None = None  # As the agent stated it, from 0 to 1.
    end_state: Json | None = None  # What the attempt changed. None if it had no tools of ours.
    tool_set: str = ""  # The name of the site's own tools that it had, in place of the simulated fab's.
    partial: bool = False  # The agent may have learned or done things that the events do not hold.
