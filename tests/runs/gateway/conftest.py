import socket
import threading

import pytest
import uvicorn
from mcp.server import MCPServer

from runs.gateway.address import served_on_loopback
from tests.runs.gateway.outside import OutsideAgent


@pytest.fixture
def gateway(committed, monkeypatch):
    monkeypatch.setattr("runs.gateway.gathering.GRACE_S", 0)
    with served_on_loopback():
        yield


@pytest.fixture
def work(gateway, make_case, evaluate):
    """The stored results of an outside agent that does `act(fab)` and answers with what that returns."""

    def run(act, *, case=None, config=None, **options):
        with OutsideAgent(act) as agent:
            asked = make_case(**{"tools": True, **(case or {})})
            done = evaluate(asked, config=agent.config | (config or {}), **options)
        return list(done.results.order_by("position"))

    return run


@pytest.fixture
def mcp_server():
    """The address of a server that is built on the protocol's own SDK."""
    server = MCPServer("mes")

    @server.tool(annotations={"readOnlyHint": True})
    def where(lot_id: str) -> str:
        return "EPOLY03_PM2"

    @server.tool()
    def scrap(lot_id: str) -> str:
        return "scrapped"

    listener = socket.create_server(("127.0.0.1", 0))
    running = uvicorn.Server(uvicorn.Config(server.streamable_http_app(), log_config=None))
    thread = threading.Thread(target=running.run, args=([listener],))
    thread.start()
    yield f"http://127.0.0.1:{listener.getsockname()[1]}/mcp"
    running.should_exit = running.force_exit = True
    thread.join()
