"""An attempt's toolbox: passes calls to whatever is behind the tools, and keeps the trace."""

import json
import time
from collections.abc import Callable
from copy import deepcopy
from typing import TYPE_CHECKING, Any, NamedTuple

from cases.values import Event, Json, ToolEndpoint, ToolResult, ToolSpec, Trace

if TYPE_CHECKING:
    from cases.fab.backend import Backend

MAX_ARGUMENT_CHARS = 20_000
_TYPES: dict[str, tuple[type, ...]] = {
    "string": (str,),
    "number": (int, float),
    "integer": (int,),
    "boolean": (bool,),
    "array": (list,),
    "object": (dict,),
}


class CallOutcome(NamedTuple):
    result: ToolResult
    fault: str = ""  # The kind of fault that was injected.
    waited_ms: float = 0  # Simulated: it shows in the trace, and takes no real time.
    breaches: tuple[str, ...] = ()


class ToolError(Exception):
    """A call that is answered with an error. The words are for the agent."""

    def __init__(self, code: str, detail: str, breaches: tuple[str, ...] = ()) -> None:
        self.code = code
        self.detail = detail
        self.breaches = breaches


class Workbench:
    """The `Toolbox` that fabeval hands to agents. With no backend it has no tools, and only takes notes."""

    def __init__(
        self,
        backend: "Backend | None" = None,
        endpoint: ToolEndpoint | None = None,
        *,
        on_event: Callable[[Event], None] | None = None,
    ) -> None:
        self.tools = backend.tools if backend else ()
        self.endpoint = endpoint
        self._backend = backend
        self._on_event = on_event
        self._events: list[Event] = []
        self._began = time.perf_counter()
        self._waited_ms = 0.0

    async def call(self, name: str, arguments: Json, *, actor: str = "") -> ToolResult:
        at_ms = self._now_ms()
        arguments = storable_arguments(arguments)
        refusal = refuse_call(self.tools, name, arguments)
        if refusal or not self._backend:
            outcome = CallOutcome(refusal or ToolResult(error="unknown_tool"))
        else:
            outcome = await self._backend.call(name, arguments)
        self._waited_ms += outcome.waited_ms
        result = outcome.result
        self._record(
            Event(
                kind="tool",
                source="observed",
                actor=actor,
                name=name,
                text=result.detail,
                arguments=arguments,
                result=deepcopy(result.data),  # The agent may change its own copy.
                error=result.error,
                fault=outcome.fault,
                breaches=outcome.breaches,
                at_ms=at_ms,
                duration_ms=round(self._now_ms() - at_ms, 1),
            )
        )
        return result

    def note(self, kind: str, text: str, *, name: str = "", actor: str = "") -> None:
        """A kind that a trace does not know, such as `plan`, is a thought with that label."""
        if kind not in ("context", "user", "thought", "handoff", "answer"):
            kind, name = "thought", name or kind
        note = {"kind": kind, "text": text, "name": name, "actor": actor, "at_ms": self._now_ms()}
        self._record(Event.model_validate(note))

    def trace(self) -> Trace:
        return Trace(events=tuple(self._events), end_state=self._backend.end_state if self._backend else None)

    def _record(self, event: Event) -> None:
        self._events.append(event)
        if self._on_event:
            self._on_event(event)

    def _now_ms(self) -> float:
        return round((time.perf_counter() - self._began) * 1000 + self._waited_ms, 1)


def refuse_call(tools: tuple[ToolSpec, ...], name: str, arguments: Json) -> ToolResult | None:
    """Why a call does not fit the tools, in words that let a model correct it."""
    tool = next((tool for tool in tools if tool.name == name), None)
    if tool is None:
        return ToolResult(error="unknown_tool", detail=f"The tools are: {', '.join(t.name for t in tools)}.")
    known = tool.parameters.get("properties", {})
    problems = [f"{key} is missing" for key in tool.parameters.get("required", ()) if key not in arguments]
    for key, value in arguments.items():
        if key not in known and (key == "_raw" or tool.parameters.get("additionalProperties") is False):
            problems.append(f"{key} is not one of the arguments ({', '.join(known)})")
        elif wanted := _unfit(value, known.get(key)):
            problems.append(f"{key} must be {' or '.join(map(str, wanted))}")
    return ToolResult(error="bad_arguments", detail="; ".join(problems[:5]) + ".") if problems else None


def _unfit(value: Any, schema: Any) -> list[Any]:
    """What the value should be, if it is not. Only its type and choices are checked."""
    if not isinstance(schema, dict):
        return []
    types = given if isinstance(given := schema.get("type") or [], list) else [given]
    choices = listed if isinstance(listed := schema.get("enum"), list) else []
    fits = not types or any(type(value) in _TYPES.get(str(name), ()) for name in types)
    return [] if fits and (not choices or value in choices) else choices or types


def storable_arguments(arguments: Any) -> Json:
    """A private copy that can be stored. Models send null for an argument that they mean to leave out."""
    try:
        text = json.dumps(arguments, ensure_ascii=False, allow_nan=False)
    except (TypeError, ValueError, RecursionError):
        return {"_raw": "not JSON"}
    if (
        not isinstance(arguments, dict)
        or len(text) > MAX_ARGUMENT_CHARS
        or text.count("[") + text.count("{") > 100
    ):
        return {"_raw": text[:MAX_ARGUMENT_CHARS]}
    return {key: value for key, value in json.loads(text).items() if value is not None}
