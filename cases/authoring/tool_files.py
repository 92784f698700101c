"""Reads a tool set from our own file, an OpenAI `tools` list, an MCP server's list or an OpenAPI document."""

import re
from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError

from audit.messages import BadInput, msg
from cases.authoring.files.limits import check_values
from cases.authoring.files.values import HALF_A_CHARACTER, is_whole_text
from cases.fab.tool_sets import ToolSet
from cases.values import Json

MAX_SCHEMA_DEPTH = 12  # A schema that refers to itself is cut off here.
_METHODS = ("get", "post", "put", "patch", "delete")


def read_tool_set(document: Any, *, as_stored: bool = False) -> ToolSet:
    if not is_whole_text(document):
        raise _unreadable(HALF_A_CHARACTER)
    try:
        return ToolSet.model_validate(document if as_stored else _in_our_form(document))
    except ValidationError as error:  # Never its input, which may be a key that was pasted in by mistake.
        problems = (
            f"{'.'.join(map(str, each['loc']))}: {each['msg'].removeprefix('Value error, ')}".lstrip(": ")
            for each in error.errors()[:10]
        )
        raise _unreadable("; ".join(problems)) from None
    except (AttributeError, TypeError, LookupError):
        raise _unreadable(msg("it is no tool set, OpenAI tools list, MCP list or OpenAPI document")) from None


def _unreadable(why: object) -> BadInput:
    return BadInput("tool_set.unreadable", msg("The tools cannot be read: %(why)s", why=why))


def _in_our_form(document: Any) -> Json:
    if isinstance(document, list):
        document = {"tools": document}
    if "paths" in document:
        return {"tools": list(_OpenApi(document).tools())}
    document = document.get("result", document)
    listed = document["tools"]
    if any(tool.keys() & {"type", "inputSchema", "input_schema"} for tool in listed):
        return {"tools": [_listed_tool(tool.get("function", tool)) for tool in listed]}
    marks = [tool["changes_state"] for tool in listed if "changes_state" in tool]
    if marks and False not in marks and "service" not in document:  # It marks its commands, and only them.
        return document | {"tools": [{"changes_state": False} | tool for tool in listed]}
    return dict(document)


def _listed_tool(tool: Json) -> Json:
    schema = tool.get("parameters") or tool.get("inputSchema") or tool.get("input_schema")
    reads = (tool.get("annotations") or {}).get("readOnlyHint") is True
    return {
        "name": tool["name"],
        "description": tool.get("description") or "",
        "parameters": schema or {"type": "object"},
        "changes_state": tool.get("changes_state", not reads),
    }


class _OpenApi:
    def __init__(self, document: Json) -> None:
        self._document = document
        self._values = 0

    def tools(self) -> Iterator[Json]:
        for path, item in self._document["paths"].items():
            for method in filter(item.__contains__, _METHODS):
                yield self._tool(path, method, item[method], item.get("parameters", []))

    def _tool(self, path: str, method: str, operation: Json, shared: list[Json]) -> Json:
        given = [self._resolved(each) for each in (*shared, *operation.get("parameters", []))]
        plain = [each for each in given if each["in"] in ("path", "query")]
        media = self._resolved(operation.get("requestBody", {})).get("content", {})
        bodies: list[Json] = [*(each for each in given if each["in"] == "body"), *media.values(), {}]
        body = bodies[0].get("schema", {})
        properties = {
            each["name"]: (each.get("schema") or {"type": each.get("type", "string")})
            | ({"description": each["description"]} if "description" in each else {})
            for each in plain
        }
        required = [each["name"] for each in plain if each.get("required") or each["in"] == "path"]
        name = operation.get("operationId") or f"{method}_{path}"
        query = [each["name"] for each in plain if each["in"] == "query" and method != "get"]
        return {
            "name": re.sub(r"_*[^\w.-]+", "_", name).strip("_")[:128],
            "description": operation.get("summary") or operation.get("description") or "",
            "parameters": {
                "type": "object",
                "properties": properties | body.get("properties", {}),
                "required": [*required, *body.get("required", [])],
            },
            "changes_state": method != "get",
            "route": {"path": path, "method": method.upper(), "query": query},
        }

    def _resolved(self, value: Any, depth: int = MAX_SCHEMA_DEPTH) -> Any:
        """Only references into the document itself are followed."""
        self._values += 1
        check_values(self._values)
        if not isinstance(value, dict | list):
            return value
        if not depth:
            return type(value)()
        if isinstance(value, list):
            return [self._resolved(item, depth - 1) for item in value]
        if isinstance(reference := value.get("$ref"), str):
            target: Any = self._document if reference.startswith("#/") else {}
            for part in reference.split("/")[1:]:
                target = target.get(part.replace("~1", "/").replace("~0", "~"), {})
            return self._resolved(target, depth - 1)
        return {key: self._resolved(item, depth - 1) for key, item in value.items()}
