import asyncio
import json

import pytest

from agents.connectors import build_connector
from cases.fab.toolbox import CallOutcome, Workbench
from cases.values import Input, Reply, ToolEndpoint, ToolResult, ToolSpec
from tests.servers import ScriptedAgent


class LotBackend:
    end_state = None
    schema = {"type": "object", "properties": {"lot": {"type": "string"}}, "additionalProperties": False}
    tools = (ToolSpec(name="get_lot", description="A lot's data.", parameters=schema),)

    async def call(self, name, arguments):
        return CallOutcome(ToolResult(data={"lot": arguments.get("lot"), "cd_nm": 52.8}))


@pytest.fixture
def agent():
    with ScriptedAgent() as agent:
        yield agent


@pytest.fixture
def toolbox():
    return Workbench(LotBackend())


@pytest.fixture
def served_toolbox():
    base = "http://127.0.0.1/fab"
    endpoint = ToolEndpoint(url=base, mcp_url=f"{base}/mcp", otlp_url=f"{base}/otlp", token="attempt-secret")
    return Workbench(LotBackend(), endpoint)


@pytest.fixture
def key(monkeypatch):
    monkeypatch.setenv("FABEVAL_KEY_TEST", "s3cret/key+0123")
    return "s3cret/key+0123"


@pytest.fixture
def ask(agent):
    """Ask the scripted agent `times` times in one session. Every reply must survive storage as JSON."""

    def ask(*turns, toolbox=None, timeout_s=5.0, context=(), times=1, **settings):
        connector = build_connector(agent.config | settings)
        question = Input(turns=turns or ("RF功率是多少？",), context=context, attempt="run-1")

        async def converse():
            async with connector.open(timeout_s) as session:
                return [await session.ask(question, toolbox) for _ in range(times)]

        replies = asyncio.run(converse())
        for reply in replies:
            stored = json.dumps(reply.dump(), ensure_ascii=False, allow_nan=False).encode()
            assert b"\\u0000" not in stored
            assert Reply.model_validate(json.loads(stored)) == reply
        return replies if times > 1 else replies[0]

    return ask
