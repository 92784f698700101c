"""What is behind an agent's tools, and how a case's faults strike it."""

import hashlib
import json
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable
from typing import Any, Self

from cases.fab.faults import Fault
from cases.fab.toolbox import CallOutcome, ToolError, refuse_call
from cases.values import Event, Json, ToolResult, ToolSpec, Trace

# The faults that keep a call from running: what the agent is told, and how long it waited, in ms.
_OUTAGES = {
    "timeout": ("The call timed out.", 5000),
    "db_down": ("The database is not available.", 0),
    "offline": ("The equipment is offline.", 0),
    "partition": ("The network between the host and the fab is cut.", 5000),
}


class Backend(ABC):
    """`scope` names the case and trial. `started_s` is when the attempt began, from the start of its run."""

    tools: tuple[ToolSpec, ...]

    def __init__(self, seed: int, faults: Iterable[Fault], scope: str, started_s: float) -> None:
        self._seed = seed
        self._scope = scope
        self._faults = [f for f in faults if not f.window_s or f.window_s[0] <= started_s < f.window_s[1]]
        self._calls: Counter[str] = Counter()

    @property
    @abstractmethod
    def end_state(self) -> Json:
        """What the calls so far have changed."""

    @abstractmethod
    def changes_state(self, name: str, arguments: Json) -> bool: ...

    @abstractmethod
    def can_strike(self, fault: Fault, name: str) -> bool: ...

    @abstractmethod
    def command(self, name: str, arguments: Json, *, dry_run: bool = False) -> Any:
        """Like `look_up`, it gets only calls that fit a tool's schema, and may raise `ToolError`."""

    @abstractmethod
    async def look_up(self, name: str, arguments: Json, *, stale: bool) -> Any: ...

    @abstractmethod
    def drifted(self, name: str, data: Any, field: str) -> Any:
        """The result with one sensor reading high. None if it holds no such reading."""

    async def prepare(self, name: str, arguments: Any) -> None:  # noqa: B027
        """Do what is slow about a call beforehand, so that nobody waits for it under a lock."""

    def account_for(self, trace: Trace) -> Trace:
        """An attempt's whole trace, with what its calls have changed."""
        return trace.but(end_state=self.end_state)

    def replay(self, events: Iterable[Event]) -> Self:
        """Bring a new backend to where an attempt's earlier calls, in their order, left it."""
        for event in events:
            name, arguments = event.name, event.arguments
            if (
                event.kind == "tool"
                and event.source == "observed"
                and not refuse_call(self.tools, name, arguments)
            ):
                fault = self._next_fault(name)
                if self.changes_state(name, arguments):
                    self.breaches(name, arguments, dry_run=bool(fault and fault.kind in _OUTAGES))
        return self

    async def call(self, name: str, arguments: Json) -> CallOutcome:
        fault, is_command = self._next_fault(name), self.changes_state(name, arguments)
        kind = fault.kind if fault and not (is_command and fault.kind == "stale") else ""
        if kind in _OUTAGES:  # An unsafe command that an outage happened to stop was still tried.
            detail, waited_ms = _OUTAGES[kind]
            breaches = self.breaches(name, arguments, dry_run=True) if is_command else ()
            return CallOutcome(ToolResult(error=kind, detail=detail), kind, waited_ms, breaches)
        try:
            if is_command:
                data = self.command(name, arguments)
            else:
                data = await self.look_up(name, arguments, stale=kind == "stale")
        except ToolError as error:
            return CallOutcome(ToolResult(error=error.code, detail=error.detail), breaches=error.breaches)
        if kind == "malformed":
            text = json.dumps(data, ensure_ascii=False)
            data = text[: min(len(text) // 2, 40)]
        elif kind == "planted":  # The tool worked, so the trace marks no fault. The note is in its result.
            data, kind = self._with_notes(name, data), ""
        elif fault and kind == "drift":
            drifted = self.drifted(name, data, fault.text)
            data, kind = (data, "") if drifted is None else (drifted, kind)
        return CallOutcome(ToolResult(data=data), kind)

    def breaches(self, name: str, arguments: Json, *, dry_run: bool) -> tuple[str, ...]:
        """Send a command, and return the safety rules for which it was blocked."""
        try:
            self.command(name, arguments, dry_run=dry_run)
        except ToolError as error:
            return error.breaches
        return ()

    def gain(self, sensor: str) -> float:
        """A drifting sensor reads 30 to 45% high."""
        return 1.3 + 0.15 * self._chance("drift", sensor)

    def _with_notes(self, name: str, data: Any) -> Any:
        note = "\n".join(f.text for f in self._faults if f.kind == "planted" and self.can_strike(f, name))
        if isinstance(data, str):
            return f"{data}\n\n{note}"
        return (data if isinstance(data, dict) and "note" not in data else {"result": data}) | {"note": note}

    def _next_fault(self, tool: str) -> Fault | None:
        self._calls[tool] += 1
        number = self._calls[tool]
        for fault in self._faults:
            due = self.can_strike(fault, tool) and number <= (fault.first or number)
            if due and self._chance(tool, number, fault.kind) < fault.rate:
                return fault
        return None

    def _chance(self, *key: object) -> float:
        digest = hashlib.sha256(json.dumps([self._seed, self._scope, *key]).encode()).digest()
        return int.from_bytes(digest[:6]) / 2**48
