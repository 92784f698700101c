"""Asks the real service behind a tool set, over HTTP or MCP. A call is never retried or redirected."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import Any
from urllib.parse import quote

import aiohttp
import jsonpath
from yarl import URL

from agents.connectors.credentials import key_headers, read_key, spellings
from agents.connectors.decoding import as_text, clean
from agents.connectors.wire import read_body
from audit.messages import Refusal
from cases.fab.tool_sets import NO_RESULT, PLACEHOLDER, Route, Service, Tool
from cases.fab.toolbox import ToolError
from cases.values import Json, ToolResult
from runs.gateway.mcp_client import McpClient

MAX_REPLY_BYTES = 2**20
_ERRORS = {401: "denied", 403: "denied", 404: "not_found", 408: "timeout", 429: "throttled", 504: "timeout"}


async def fetch(service: Service, tool: Tool, arguments: Json) -> ToolResult:
    if service.kind == "mcp":
        return await _ask(service, lambda session: _mcp(service, session).call(tool.name, arguments))
    if tool.route is None:
        return ToolResult(
            error=NO_RESULT, detail=f"The test holds no result of {tool.name} for these arguments."
        )
    return await _ask(service, partial(_over_http, service, tool.route, arguments))


async def list_mcp_tools(service: Service) -> ToolResult:
    return await _ask(service, lambda session: _mcp(service, session).list_tools())


async def _ask(service: Service, work: Callable[[aiohttp.ClientSession], Awaitable[Any]]) -> ToolResult:
    try:
        key = read_key(service.key_env)
        async with (
            asyncio.timeout(service.timeout_s),
            aiohttp.ClientSession(headers=key_headers(service.key_header, key)) as session,
        ):
            return ToolResult(data=clean(await work(session), spellings(key)))
    except ToolError as error:
        return ToolResult(error=error.code, detail=clean(error.detail, spellings(key)))
    except Refusal as refusal:  # The key is not set, which is a gap in the set-up.
        return ToolResult(error=NO_RESULT, detail=str(refusal.message))
    except TimeoutError:
        return ToolResult(error="timeout", detail=f"No reply within {service.timeout_s:g} s.")
    except aiohttp.ClientError:
        return ToolResult(error="unreachable", detail="The connection to the server failed.")
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        return ToolResult(error="malformed", detail="The reply cannot be read.")


def _mcp(service: Service, session: aiohttp.ClientSession) -> McpClient:
    return McpClient(
        lambda body, headers: _send(session, "POST", URL(service.url), json=body, headers=headers)
    )


async def _over_http(service: Service, route: Route, arguments: Json, session: aiohttp.ClientSession) -> Any:
    in_path = PLACEHOLDER.findall(route.path)
    rest = {route.rename.get(key, key): value for key, value in arguments.items() if key not in in_path}
    path = PLACEHOLDER.sub(lambda name: _segment(arguments[name[1]]), route.path)
    url = URL(str(URL(service.url)).rstrip("/") + path, encoded=True)
    in_query = {name: rest.pop(name) for name in list(rest) if route.method == "GET" or name in route.query}
    query = [(k, as_text(each)) for k, v in in_query.items() for each in (v if isinstance(v, list) else [v])]
    body, headers = await _send(
        session, route.method, url, params=query, json=None if route.method == "GET" else rest
    )
    if headers.get("Content-Type", "").startswith(("text/csv", "text/plain", "text/xml", "application/xml")):
        text = body.decode()
        if not text.lstrip().startswith(("{", "[")):
            return _shaped(route.result, text)
    return _shaped(route.result, json.loads(body or b"{}"))


async def _send(
    session: aiohttp.ClientSession, method: str, url: URL, **payload: Any
) -> tuple[bytes, Mapping[str, str]]:
    async with session.request(method, url, allow_redirects=False, **payload) as response:
        if (status := response.status) >= 300:
            code = _ERRORS.get(status, "unavailable" if status >= 500 else "refused")
            raise ToolError(code, f"The server answered with HTTP {status}.")
        body = await read_body(response.content.iter_any(), MAX_REPLY_BYTES)
        if len(body) > MAX_REPLY_BYTES:
            raise ToolError("too_large", f"The reply is over {MAX_REPLY_BYTES // 2**20} MB. Ask for less.")
        return bytes(body), response.headers


def _segment(value: object) -> str:
    """An agent's argument stays one segment of the path."""
    if not str(value).strip("."):
        raise ToolError("bad_arguments", "An ID cannot be empty, or only dots.")
    return quote(str(value), safe="", errors="replace")


def _shaped(template: Any, data: Any) -> Any:
    """Fill a template. Text that starts with `$` is a JSONPath; `{each: PATH, as: TEMPLATE}` makes a list."""
    match template:
        case str() if template.startswith("$"):
            if found := _find(template, data):
                return found[0]
            raise ToolError("malformed", f"The reply has nothing at {template}.")
        case {"each": str(path), "as": item}:
            return [_shaped(item, each) for each in _find(path, data)]
        case dict():
            return {key: _shaped(value, data) for key, value in template.items()}
        case list():
            return [_shaped(value, data) for value in template]
    return template


def _find(path: str, data: Any) -> list[Any]:
    if path == "$":
        return [data]
    return jsonpath.findall(path, data) if isinstance(data, dict | list) else []
