"""An attempt's tools over MCP's streamable HTTP, with or without the handshake. It keeps no session."""

import json
from base64 import b64decode
from collections.abc import Callable, Mapping
from contextlib import suppress
from importlib.metadata import version
from typing import Any, NamedTuple

from agents.connectors.decoding import as_text
from cases.values import Json, ToolResult, ToolSpec

WITH_HANDSHAKE = ("2025-03-26", "2025-06-18", "2025-11-25")
WITHOUT_HANDSHAKE = ("2026-07-28",)
PARSE_ERROR, INVALID_REQUEST, METHOD_NOT_FOUND, INVALID_PARAMS = -32700, -32600, -32601, -32602
HEADER_MISMATCH, UNSUPPORTED_VERSION = -32020, -32022
VERSION_KEY = "io.modelcontextprotocol/protocolVersion"
CAPABILITIES_KEY = "io.modelcontextprotocol/clientCapabilities"
_UNCACHED = {"ttlMs": 0, "cacheScope": "private"}


class Tools(NamedTuple):
    list: Callable[[], tuple[ToolSpec, ...]]
    call: Callable[[str, Any], ToolResult]


class ProtocolError(Exception):
    def __init__(self, code: int, message: str, status: int = 400, **more: Json) -> None:
        self.status, self.error = status, {"code": code, "message": message, **more}


def respond(body: bytes, headers: Mapping[str, str], tools: Tools) -> tuple[int, Json | None]:
    """The HTTP status and the JSON of the reply. A notification has none."""
    request_id = None
    try:
        message = _read(body)
        if "id" not in message or "method" not in message:
            return 202, None
        request_id = message["id"]
        method, params = message["method"], message.get("params") or {}
        if _skips_handshake(method, params, headers):
            _check_envelope(method, params, headers)
            result = _answer_alone(method, params, tools) | {"resultType": "complete"}
        else:
            result = _answer_after_handshake(method, params, tools)
    except ProtocolError as problem:
        return problem.status, {"jsonrpc": "2.0", "id": request_id, "error": problem.error}
    return 200, {"jsonrpc": "2.0", "id": request_id, "result": result}


def _read(body: bytes) -> Json:
    try:
        message = json.loads(body)
    except (ValueError, RecursionError):
        raise ProtocolError(PARSE_ERROR, "The body is not JSON.") from None
    if (
        not isinstance(message, dict)
        or message.get("jsonrpc") != "2.0"
        or not message.keys() & {"method", "result", "error"}
        or type(message.get("id", "")) not in (str, int)
        or not isinstance(message.get("method", ""), str)
        or not isinstance(message.get("params") or {}, dict)
    ):
        raise ProtocolError(INVALID_REQUEST, "Send one JSON-RPC 2.0 message in each request.")
    return message


def _skips_handshake(method: str, params: Json, headers: Mapping[str, str]) -> bool:
    stated = headers.get("MCP-Protocol-Version", WITH_HANDSHAKE[0])
    return method != "initialize" and (stated not in WITH_HANDSHAKE or VERSION_KEY in _meta(params))


def _meta(params: Json) -> Json:
    return params["_meta"] if isinstance(params.get("_meta"), dict) else {}


def _check_envelope(method: str, params: Json, headers: Mapping[str, str]) -> None:
    meta, stated = _meta(params), headers.get("MCP-Protocol-Version")
    if meta.get(VERSION_KEY, stated) != stated:
        raise ProtocolError(HEADER_MISMATCH, "MCP-Protocol-Version does not match the body.")
    if stated not in WITHOUT_HANDSHAKE:
        data = {"supported": [*WITHOUT_HANDSHAKE, *WITH_HANDSHAKE], "requested": stated}
        raise ProtocolError(UNSUPPORTED_VERSION, "Unsupported protocol version", data=data)
    if VERSION_KEY not in meta or CAPABILITIES_KEY not in meta:
        raise ProtocolError(INVALID_PARAMS, f"params._meta needs {VERSION_KEY} and {CAPABILITIES_KEY}.")
    if headers.get("Mcp-Method") != method:
        raise ProtocolError(HEADER_MISMATCH, "Mcp-Method does not match the body.")
    if method == "tools/call" and _decoded(headers.get("Mcp-Name", "")) != params.get("name"):
        raise ProtocolError(HEADER_MISMATCH, "Mcp-Name does not match the body.")


def _decoded(header: str) -> str:
    """A name that is not plain ASCII travels in base64."""
    with suppress(ValueError):
        if header.startswith("=?base64?") and header.endswith("?="):
            return b64decode(header[9:-2], validate=True).decode()
    return header


def _answer_alone(method: str, params: Json, tools: Tools) -> Json:
    match method:
        case "server/discover":
            return {"supportedVersions": WITHOUT_HANDSHAKE, "capabilities": {"tools": {}}, **_UNCACHED}
        case "tools/list":
            return _list_tools(tools) | _UNCACHED
        case "tools/call":
            return _call_tool(params, tools)
    raise ProtocolError(METHOD_NOT_FOUND, "Method not found", status=404)


def _answer_after_handshake(method: str, params: Json, tools: Tools) -> Json:
    match method:
        case "initialize":
            wanted = params.get("protocolVersion")
            return {
                "protocolVersion": wanted if wanted in WITH_HANDSHAKE else WITH_HANDSHAKE[-1],
                "capabilities": {"tools": {}},
                "serverInfo": {"name": "fabeval", "version": version("fabeval")},
            }
        case "ping":
            return {}
        case "tools/list":
            return _list_tools(tools)
        case "tools/call":
            return _call_tool(params, tools)
    raise ProtocolError(METHOD_NOT_FOUND, "Method not found", status=200)  # Here a 404 means a lost session.


def _list_tools(tools: Tools) -> Json:
    listed = [
        {
            "name": tool.name,
            "description": tool.description,
            "inputSchema": tool.parameters,
            "annotations": {"readOnlyHint": not tool.changes_state},
        }
        for tool in tools.list()
    ]
    return {"tools": listed}


def _call_tool(params: Json, tools: Tools) -> Json:
    if not isinstance(params.get("name"), str):
        raise ProtocolError(INVALID_PARAMS, "params.name must name a tool.", status=200)
    result = tools.call(params["name"], params.get("arguments") or {})
    data = result.dump() if result.error else result.data
    return {
        "content": [{"type": "text", "text": as_text(data)}],
        "isError": bool(result.error),
        **({"structuredContent": data} if isinstance(data, dict) else {}),
    }
