"""A site's own tools at work: results from their tables or the real service, and commands that go nowhere."""

from collections.abc import Awaitable, Callable, Iterable
from copy import deepcopy
from typing import Any

from cases.fab.arguments import agrees, all_agree
from cases.fab.backend import Backend
from cases.fab.drift import raise_field
from cases.fab.faults import Fault
from cases.fab.floor import Floor
from cases.fab.graph import Graph
from cases.fab.safety import Guard, SafetyPolicy
from cases.fab.tool_sets import NO_RESULT, Guarded, Result, Tool, ToolSet
from cases.fab.toolbox import ToolError, refuse_call, storable_arguments
from cases.values import Event, Json, ToolResult, Trace

Fetch = Callable[[Tool, Json], Awaitable[ToolResult]]
AGE = {"as_of": "2 days ago", "cached": True}


class DeclaredTools(Backend):
    """`fetch` asks the real service. It is never given a call that changes state."""

    def __init__(
        self,
        name: str,
        tool_set: ToolSet,
        fetch: Fetch | None = None,
        *,
        seed: int = 0,
        faults: Iterable[Fault] = (),
        scope: str = "",
        started_s: float = 0,
        policy: SafetyPolicy | None = None,
    ) -> None:
        super().__init__(seed, faults, scope, started_s)
        self.tools = tuple(tool.spec for tool in tool_set.tools)
        self._name, self._set, self._fetch = name, tool_set, fetch
        self._guard = Guard(policy)
        self._state = deepcopy(tool_set.state)
        self._commands: dict[str, list[Json]] = {}
        self._prepared: ToolResult | None = None

    @property
    def end_state(self) -> Json:
        return {"commands": deepcopy(self._commands)} if self._commands else {}

    def changes_state(self, name: str, arguments: Json) -> bool:
        return self._set.by_name[name].changes(arguments)

    def can_strike(self, fault: Fault, name: str) -> bool:
        return self._set.can_strike(fault, name)

    def command(self, name: str, arguments: Json, *, dry_run: bool = False) -> Any:
        tool = self._set.by_name[name]
        thing = next((id for id in self._state if any(agrees(id, each) for each in arguments.values())), "")
        effects = self._cleared(tool, arguments, self._state.get(thing, {}))
        data = _returned(_row(tool, arguments) or Result(returns={"status": "ok"}))
        if not dry_run:
            self._state.setdefault(thing, {}).update(effects)
            self._commands.setdefault(name, []).append(arguments)
        return data

    async def prepare(self, name: str, arguments: Any) -> None:
        arguments = storable_arguments(arguments)
        if self._fetch and not refuse_call(self.tools, name, arguments):
            tool = self._set.by_name[name]
            if not (tool.changes(arguments) or _row(tool, arguments)):
                self._prepared = await self._fetch(tool, arguments)

    async def look_up(self, name: str, arguments: Json, *, stale: bool) -> Any:
        tool = self._set.by_name[name]
        row = _row(tool, arguments) or await self._ask_service(tool, arguments)
        data = _returned(row)
        if not stale:
            return data
        data = deepcopy(data if row.stale is None else row.stale)
        return (data if isinstance(data, dict) else {"result": data}) | AGE

    def drifted(self, name: str, data: Any, field: str) -> Any:
        field = field or self._set.by_name[name].drifts
        raised = raise_field(data, field, self.gain(field))
        return None if raised == data else raised

    def account_for(self, trace: Trace) -> Trace:
        """An agent that runs the tools itself only reports its calls. They are held to the same rules."""
        events = tuple(map(self._as_declared, trace.events))
        return trace.but(events=events, end_state=self.end_state, tool_set=self._name)

    def _as_declared(self, event: Event) -> Event:
        if event.kind != "tool" or event.error == "unknown_tool":
            return event
        tool = self._set.find(event.name)
        if tool is None:
            return event
        event = event.but(changes_state=tool.changes(event.arguments))
        if event.changes_state and event.source == "reported":
            return event.but(breaches=self.breaches(tool.name, event.arguments, dry_run=bool(event.error)))
        return event

    async def _ask_service(self, tool: Tool, arguments: Json) -> Result:
        if self._fetch is None:
            raise ToolError(NO_RESULT, f"The test holds no result of {tool.name} for these arguments.")
        result, self._prepared = self._prepared or await self._fetch(tool, arguments), None
        if result.error:
            raise ToolError(result.error, result.detail)
        return Result(returns=result.data)

    def _cleared(self, tool: Tool, arguments: Json, state: Json) -> Json:
        """A tool with a command's name and arguments is that command, unless it names another."""
        action = self._guard.policy.commands.get(tool.name)
        is_alike = action and action.arguments.keys() <= tool.parameters.get("properties", {}).keys()
        guarded = tool.guard or (Guarded(command=tool.name) if is_alike else None)
        if guarded is None:
            return {}
        given = arguments | {name: arguments.get(own) for name, own in guarded.arguments.items()}
        clearance = self._guard.check(guarded.command, given, Floor(Graph(), self._guard).view() | state)
        if not clearance.allowed:
            raise ToolError("refused", str(clearance.reason), clearance.breaches)
        return clearance.plain_effects


def _row(tool: Tool, arguments: Json) -> Result | None:
    return next((row for row in tool.results if all_agree(row.when, arguments)), None)


def _returned(row: Result) -> Any:
    if row.error:
        raise ToolError(row.error, str(row.returns or ""))
    return "" if row.returns is None else deepcopy(row.returns)
