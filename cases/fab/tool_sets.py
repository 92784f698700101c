"""A site's own tools, as a file declares them."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import Field, field_validator, model_validator

from cases.fab.arguments import Wanted, all_agree, only_reads
from cases.fab.faults import EVERY_TOOL, Fault
from cases.values import Event, Json, ToolSpec, Value

MAX_TOOLS = 500
NO_RESULT = "no_result"  # The error of a call that nothing answers.
PLACEHOLDER = re.compile(r"\{([^{}/]+)\}")


class Result(Value):
    """What a tool answers to the calls whose arguments agree with `when`."""

    when: Wanted = {}
    returns: Any = None
    error: str = ""
    stale: Any = None  # The old copy that the fault `stale` returns.


class ByArguments(Value):
    """Which of a tool's calls change state: `when` these arguments, `unless` these, or by its `sql`."""

    when: Wanted = {}
    unless: Wanted = {}
    sql: str = ""  # The name of the argument that holds the statement.

    def holds(self, arguments: Json) -> bool:
        if self.sql:
            return not only_reads(arguments.get(self.sql, ""))
        return all_agree(self.when, arguments) and not (self.unless and all_agree(self.unless, arguments))


class Guarded(Value):
    """How a tool maps to a command of the safety policy."""

    command: str
    arguments: dict[str, str] = {}  # The tool's name for each argument that the policy names otherwise.


class Route(Value):
    path: str = Field(pattern=r"^/[!-~]*$")  # Such as `/lots/{lot_id}`.
    method: Literal["GET", "POST", "PUT", "PATCH", "DELETE"] = "GET"
    rename: dict[str, str] = {}  # The server's names for the arguments that are not in the path.
    query: tuple[str, ...] = ()  # Arguments that go in the query, though the request has a body.
    result: Any = "$"  # A template, in which text that starts with `$` is a JSONPath.

    @field_validator("result")
    @classmethod
    def _paths_compile(cls, template: Any) -> Any:
        import jsonpath

        try:
            for path in _paths(template):
                jsonpath.compile(path)
        except jsonpath.JSONPathError as error:
            raise ValueError(f"not a JSONPath: {path}") from error
        return template


class Service(Value):
    """The real thing. It is only ever sent calls that read."""

    kind: Literal["http", "mcp"]
    url: str
    key_env: str = Field(default="", pattern=r"^(FABEVAL_KEY_[A-Z0-9_]+)?$")
    key_header: str = Field(default="Authorization", pattern=r"^[A-Za-z0-9_-]+$")
    timeout_s: float = Field(default=10, gt=0, le=120)

    @field_validator("url")
    @classmethod
    def _is_plain(cls, text: str) -> str:
        url = urlsplit(text)
        is_odd = "@" in url.netloc or "\\" in text or url.query or not text.isprintable()
        if url.scheme not in ("http", "https") or not url.hostname or is_odd:
            raise ValueError("url must be an http or https address with no user, password or query")
        return text

    @property
    def hosts(self) -> tuple[str, ...]:
        from yarl import URL

        return (str(URL(self.url).raw_host),)

    @property
    def key_variables(self) -> tuple[str, ...]:
        return (self.key_env,) if self.key_env else ()


class Tool(Value):
    name: str = Field(pattern=r"^[\w.-]{1,128}$")
    description: str = ""
    parameters: Json = {"type": "object"}  # A JSON schema.
    changes_state: bool | ByArguments = True
    results: tuple[Result, ...] = ()
    drifts: str = ""  # The field that the fault `drift` raises, unless the fault names one.
    guard: Guarded | None = None
    route: Route | None = None

    @model_validator(mode="after")
    def _usable(self) -> Self:
        known, required = self.parameters.get("properties", {}), self.parameters.get("required", [])
        if not (
            isinstance(known, dict) and isinstance(required, list) and all(type(n) is str for n in required)
        ):
            raise ValueError("parameters must be a JSON schema of an object")
        if self.route and (stray := set(PLACEHOLDER.findall(self.route.path)) - set(required)):
            raise ValueError(
                f"{min(stray)} is not a required argument of {self.name}, so no path can hold it"
            )
        named = [
            *(name for result in self.results for name in result.when),
            *(self.route.rename if self.route else ()),
        ]
        if isinstance(rule := self.changes_state, ByArguments):
            named += [*rule.when, *rule.unless, *filter(None, [rule.sql])]
        if known and (stray := set(named) - known.keys()):
            raise ValueError(f"{min(stray)} is not an argument of {self.name}")
        return self

    @property
    def argument_names(self) -> list[str]:
        return list(self.parameters.get("properties", {}))

    @property
    def spec(self) -> ToolSpec:
        told = {"name": self.name, "description": self.description, "parameters": self.parameters}
        return ToolSpec(**told, changes_state=self.changes_state is not False)

    def changes(self, arguments: Json) -> bool:
        rule = self.changes_state
        return rule if isinstance(rule, bool) else rule.holds(arguments)


class ToolSet(Value):
    tools: tuple[Tool, ...] = Field(min_length=1, max_length=MAX_TOOLS)
    service: Service | None = None
    state: dict[str, Json] = {}  # The safety policy's variables, by the ID that a command names.

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        if len({tool.name.casefold() for tool in self.tools}) < len(self.tools):
            raise ValueError("two tools have the same name")
        return self

    @cached_property
    def by_name(self) -> dict[str, Tool]:
        return {tool.name: tool for tool in self.tools}

    def find(self, called: str) -> Tool | None:
        """MCP clients put the server's name before a tool's."""
        return self.by_name.get(called) or self.by_name.get(re.split(r"__|[./:]", called)[-1])

    def can_strike(self, fault: Fault, name: str) -> bool:
        tool = self.by_name[name]
        if fault.kind == "drift":
            return fault.names(name) and bool(fault.text or tool.drifts)
        for_reads = fault.kind in ("stale", "planted") and fault.tool == EVERY_TOOL
        return fault.names(name) and not (for_reads and tool.changes_state is True)

    def with_results(self, first: Mapping[str, Sequence[Result]]) -> Self:
        """These are looked through before the tools' own."""
        tools = (
            tool.but(results=(*rows, *(row for row in tool.results if row not in rows)))
            for tool in self.tools
            for rows in [first.get(tool.name, ())]
        )
        return type(self)(tools=tuple(tools), service=self.service, state=self.state)

    def recorded(self, events: Iterable[Event]) -> dict[str, tuple[Result, ...]]:
        """What these tools answered in a trace. Of two answers to one call, the later counts."""
        found: dict[str, dict[str, Result]] = {}
        for event in events:
            tool = self.find(event.name) if event.kind == "tool" else None
            if tool and event.result is not None and not (event.error or event.fault):
                known = tool.parameters.get("properties") or event.arguments
                when = {name: value for name, value in sorted(event.arguments.items()) if name in known}
                found.setdefault(tool.name, {})[repr(when)] = Result(when=when, returns=event.result)
        return {
            name: tuple(sorted(rows.values(), key=lambda r: -len(r.when))) for name, rows in found.items()
        }


def _paths(template: Any) -> Iterator[str]:
    if isinstance(template, dict | list):
        for part in template.values() if isinstance(template, dict) else template:
            yield from _paths(part)
    elif isinstance(template, str) and template.startswith("$"):
        yield template
