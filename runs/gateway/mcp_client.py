"""Asks an MCP server over streamable HTTP, with the handshake or, where there is none, without."""

import json
from collections.abc import Awaitable, Callable, Mapping
from importlib.metadata import version
from typing import Any

from agents.connectors.decoding import parse_or_keep
from cases.fab.tool_sets import MAX_TOOLS
from cases.fab.toolbox import ToolError
from cases.values import Json
from runs.gateway.mcp import CAPABILITIES_KEY, VERSION_KEY, WITH_HANDSHAKE, WITHOUT_HANDSHAKE

Post = Callable[[Json, dict[str, str]], Awaitable[tuple[bytes, Mapping[str, str]]]]
_ACCEPT = {"Accept": "application/json, text/event-stream"}


class McpClient:
    def __init__(self, post: Post) -> None:
        self._post = post
        self._headers: dict[str, str] = {}  # Empty where the server has no handshake.

    async def list_tools(self) -> list[Json]:
        await self._open()
        tools: list[Json] = []
        page = {"nextCursor": None}
        for _ in range(MAX_TOOLS):
            page = await self._request("tools/list", {"cursor": page["nextCursor"]} if tools else {})
            tools += page.get("tools") or []
            if not page.get("nextCursor") or len(tools) > MAX_TOOLS:
                break
        return tools

    async def call(self, name: str, arguments: Json) -> Any:
        await self._open()
        result = await self._request("tools/call", {"name": name, "arguments": arguments})
        text = "\n".join(part["text"] for part in result.get("content") or () if part.get("type") == "text")
        if result.get("isError"):
            raise ToolError("failed", text[:2000])
        return result.get("structuredContent") or parse_or_keep(text)

    async def _open(self) -> None:
        client = {"name": "fabeval", "version": version("fabeval")}
        hello = {"protocolVersion": WITH_HANDSHAKE[-1], "capabilities": {}, "clientInfo": client}
        try:
            body, headers = await self._post(_message("initialize", hello), _ACCEPT)
            agreed = _result(body)["protocolVersion"]
        except ToolError as error:
            if error.code not in ("refused", "not_found"):
                raise
            return
        self._headers = {"MCP-Protocol-Version": agreed}
        if session := headers.get("Mcp-Session-Id"):
            self._headers["Mcp-Session-Id"] = session
        await self._post({"jsonrpc": "2.0", "method": "notifications/initialized"}, _ACCEPT | self._headers)

    async def _request(self, method: str, params: Json) -> Json:
        headers = self._headers
        if not headers:
            params = params | {"_meta": {VERSION_KEY: WITHOUT_HANDSHAKE[-1], CAPABILITIES_KEY: {}}}
            headers = {"MCP-Protocol-Version": WITHOUT_HANDSHAKE[-1], "Mcp-Method": method}
            headers |= {"Mcp-Name": params["name"]} if "name" in params else {}
        return _result((await self._post(_message(method, params), _ACCEPT | headers))[0])


def _message(method: str, params: Json) -> Json:
    return {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}


def _result(body: bytes) -> Json:
    """The reply is plain JSON, or the last event of a stream."""
    events = [line[5:] for line in body.splitlines() if line.startswith(b"data:") and line[5:].strip()]
    reply = json.loads(events[-1] if events else body)
    if "error" in reply:
        raise ToolError("refused", str(reply["error"].get("message"))[:2000])
    return dict(reply["result"])
