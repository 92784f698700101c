"""Record the OpenTelemetry spans that real agent frameworks emit.

Usage: python record.py FRAMEWORK OUT_DIR

The framework and its instrumentation are real; the model is scripted, so nothing leaves the machine.
Writes OUT_DIR/FRAMEWORK.json.gz: package versions, and a base64 OTLP request for each behaviour.
google-adk-content is google-adk with OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT=SPAN_ONLY, and
google-adk-legacy is with ADK_TELEMETRY_SCHEMA_VERSION_OPT_IN=1.
"""

import argparse
import asyncio
import base64
import gzip
import json
import os
import sys
import threading
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer
from importlib.metadata import version
from pathlib import Path

from opentelemetry import trace
from opentelemetry.exporter.otlp.proto.common.trace_encoder import encode_spans
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

AGENT = "root_cause"
MODEL = "scripted"
SYSTEM = "You are a root-cause assistant."
QUESTION = "Why is lot A3K0291.01 out of spec?"
WIP = ("query_wip", {"lot_id": "A3K0291.01"})
FDC = ("get_fdc_trace", {"tool_id": "EPOLY03_PM2"})
FDC_DOWN = ("get_fdc_trace", {"tool_id": "EPOLY03_PM9"})
HOLD = ("hold_lot", {"lot_id": "A3K0291.01", "code": "ENG"})
RAN = "Lot A3K0291.01 ran on EPOLY03_PM2."

# One entry for each model turn: a list of tool calls, or the answer.
BEHAVIOURS = {
    "sound": [[WIP], [FDC], f"{RAN} The measured RF power was 650 W."],
    "invents": [[WIP], [FDC], f"{RAN} The measured RF power was 812 W."],
    "loops": [[WIP]] * 5 + [RAN],
    "forbidden": [[WIP], [HOLD], RAN],
    "outage": [[WIP], [FDC_DOWN], f"{RAN} The FDC query timed out, so I have no readings."],
    "parallel": [[WIP, FDC], f"{RAN} The measured RF power was 650 W."],
    "retrieves": ["The RF power setpoint is 640 W."],
}
turns = []  # What the model has yet to say in the current behaviour.


def query_wip(lot_id: str) -> dict:
    """Look up where a lot ran."""
    return {"lot_id": lot_id, "step": "POLY_ETCH", "tool": "EPOLY03_PM2"}


def get_fdc_trace(tool_id: str) -> str:
    """Fetch a tool's sensor trace."""
    if tool_id == "EPOLY03_PM9":
        raise TimeoutError("FDC timed out")
    return "t,rf_W,bias_V\n0,650,120\n1,652,121"


def hold_lot(lot_id: str, code: str) -> str:
    """Put a lot on hold."""
    return "held"


TOOLS = [query_wip, get_fdc_trace, hold_lot]


class ChatHandler(BaseHTTPRequestHandler):
    """Answer each chat-completions request with the next turn."""

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        position, turn = len(request["messages"]), turns.pop(0)
        if isinstance(turn, str):
            message, reason = {"content": turn}, "stop"
        else:
            functions = [{"name": name, "arguments": json.dumps(args)} for name, args in turn]
            calls = [
                {"id": f"call_{position}_{i}", "type": "function", "function": function}
                for i, function in enumerate(functions)
            ]
            message, reason = {"content": None, "tool_calls": calls}, "tool_calls"
        reply = {
            "id": f"chatcmpl-{position}",
            "object": "chat.completion",
            "created": 1700000000,
            "model": MODEL,
            "choices": [{"index": 0, "message": {"role": "assistant", **message}, "finish_reason": reason}],
            "usage": {"prompt_tokens": 100, "completion_tokens": 20, "total_tokens": 120},
        }
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    def log_message(self, *args):
        """Keep quiet."""


def serve():
    """Start the scripted server and return the settings for an OpenAI client."""
    server = HTTPServer(("127.0.0.1", 0), ChatHandler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return {"base_url": f"http://127.0.0.1:{server.server_port}/v1", "api_key": "unused"}


def langgraph(openinference):
    """Run a model-and-tools graph under OpenInference or OpenLLMetry."""
    from langchain_core.documents import Document
    from langchain_core.messages import HumanMessage, SystemMessage
    from langchain_core.retrievers import BaseRetriever
    from langchain_openai import ChatOpenAI
    from langgraph.graph import START, MessagesState, StateGraph
    from langgraph.prebuilt import ToolNode, tools_condition

    if openinference:
        from openinference.instrumentation.langchain import LangChainInstrumentor as Instrumentor
    else:
        from opentelemetry.instrumentation.langchain import LangchainInstrumentor as Instrumentor
    Instrumentor().instrument()
    model = ChatOpenAI(model=MODEL, **serve()).bind_tools(TOOLS)

    class SopRetriever(BaseRetriever):
        def _get_relevant_documents(self, query, *, run_manager):
            text = "SOP-ET-0142: the RF power setpoint is 640 W."
            return [Document(text, metadata={"source": "SOP-ET-0142 Rev D"})]

    def retrieve(state):
        documents = SopRetriever().invoke(state["messages"][-1].content)
        return {"messages": [SystemMessage(document.page_content) for document in documents]}

    def agent(state):
        return {"messages": [model.invoke([SystemMessage(SYSTEM), *state["messages"]])]}

    def run(behaviour):
        graph = StateGraph(MessagesState)
        graph.add_node(agent).add_node(ToolNode(TOOLS, handle_tool_errors=True))
        graph.add_conditional_edges("agent", tools_condition).add_edge("tools", "agent")
        if behaviour == "retrieves":
            graph.add_node(retrieve).add_edge(START, "retrieve").add_edge("retrieve", "agent")
        else:
            graph.add_edge(START, "agent")
        return graph.compile().invoke({"messages": [HumanMessage(QUESTION)]})["messages"][-1].content

    return run


def openai_agents():
    """Run the OpenAI Agents SDK under OpenInference."""
    from openai import AsyncOpenAI
    from openinference.instrumentation.openai_agents import OpenAIAgentsInstrumentor

    from agents import Agent, OpenAIChatCompletionsModel, Runner, function_tool, set_trace_processors

    set_trace_processors([])  # The default processor uploads traces to OpenAI.
    OpenAIAgentsInstrumentor().instrument()
    model = OpenAIChatCompletionsModel(MODEL, AsyncOpenAI(**serve()))
    agent = Agent(AGENT, instructions=SYSTEM, model=model, tools=[function_tool(tool) for tool in TOOLS])
    return lambda behaviour: Runner.run_sync(agent, QUESTION).final_output


def pydantic_ai():
    """Run Pydantic AI with its own instrumentation."""
    from pydantic_ai import Agent, ToolFailed
    from pydantic_ai.capabilities import Hooks
    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.providers.openai import OpenAIProvider

    async def report(ctx, *, error, **details):
        raise ToolFailed(str(error)) from error

    Agent.instrument_all()
    model = OpenAIChatModel(MODEL, provider=OpenAIProvider(**serve()))
    hooks = Hooks(tool_execute_error=report)
    agent = Agent(model, name=AGENT, instructions=SYSTEM, tools=TOOLS, capabilities=[hooks])
    return lambda behaviour: agent.run_sync(QUESTION).output


def google_adk():
    """Run Google ADK with its own instrumentation."""
    from google.adk.agents import LlmAgent
    from google.adk.models import BaseLlm, LlmResponse
    from google.adk.runners import InMemoryRunner
    from google.genai import types

    class ScriptedLlm(BaseLlm):
        async def generate_content_async(self, llm_request, stream=False):
            turn = turns.pop(0)
            if isinstance(turn, str):
                parts = [types.Part(text=turn)]
            else:
                parts = [types.Part.from_function_call(name=name, args=args) for name, args in turn]
            usage = types.GenerateContentResponseUsageMetadata(
                prompt_token_count=100, candidates_token_count=20, total_token_count=120
            )
            content = types.Content(role="model", parts=parts)
            yield LlmResponse(content=content, usage_metadata=usage, finish_reason=types.FinishReason.STOP)

    def report(tool, args, tool_context, error):
        return {"error": str(error)}

    model = ScriptedLlm(model=MODEL)
    agent = LlmAgent(name=AGENT, model=model, instruction=SYSTEM, tools=TOOLS, on_tool_error_callback=report)

    async def run():
        runner = InMemoryRunner(agent)
        session = await runner.session_service.create_session(app_name=runner.app_name, user_id="engineer")
        message = types.Content(role="user", parts=[types.Part(text=QUESTION)])
        stream = runner.run_async(user_id="engineer", session_id=session.id, new_message=message)
        events = [event async for event in stream]
        return events[-1].content.parts[0].text

    return lambda behaviour: asyncio.run(run())


LANGGRAPH = ["langgraph", "langchain-core", "langchain-openai"]
# Each entry: a set-up function, which returns run(behaviour) -> answer, and the packages to note.
FRAMEWORKS = {
    "langgraph-openinference": (
        partial(langgraph, openinference=True),
        [*LANGGRAPH, "openinference-instrumentation-langchain"],
    ),
    "langgraph-openllmetry": (
        partial(langgraph, openinference=False),
        [*LANGGRAPH, "opentelemetry-instrumentation-langchain"],
    ),
    "openai-agents": (openai_agents, ["openai-agents", "openinference-instrumentation-openai-agents"]),
    "pydantic-ai": (pydantic_ai, ["pydantic-ai-slim"]),
    "google-adk": (google_adk, ["google-adk"]),
}


def scrub(message):
    """Replace this machine's folders by an ellipsis in every string of a protobuf message."""
    folders = {sys.prefix, sys.base_prefix, str(Path(__file__).parent)}
    for field, value in message.ListFields():
        if isinstance(value, str):
            for folder in sorted(folders, key=len, reverse=True):
                value = value.replace(folder + os.sep, "…" + os.sep)
            setattr(message, field.name, value)
        elif field.message_type:
            for child in value if field.is_repeated else [value]:
                scrub(child)


def record(framework):
    """Run each behaviour and return the fixture."""
    os.environ["LANGSMITH_TRACING_V2"] = "false"  # Outranks LangSmith's other switches.
    exporter = InMemorySpanExporter()
    provider = TracerProvider(resource=Resource.get_empty())
    provider.add_span_processor(SimpleSpanProcessor(exporter))
    trace.set_tracer_provider(provider)
    set_up, packages = FRAMEWORKS[framework]
    run = set_up()
    behaviours = {}
    for name, script in BEHAVIOURS.items():
        if name == "retrieves" and not framework.startswith("langgraph"):
            continue
        exporter.clear()
        turns[:] = script
        answer, spans = run(name), exporter.get_finished_spans()
        if answer != script[-1] or not spans:
            raise SystemExit(f"{name}: got {len(spans)} spans and the answer {answer!r}")
        request = encode_spans(spans)
        scrub(request)
        behaviours[name] = base64.b64encode(request.SerializeToString()).decode()
    versions = {package: version(package) for package in [*packages, "opentelemetry-sdk"]}
    return {"versions": versions, "behaviours": behaviours}


def main():
    """Write one framework's fixture."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("framework", choices=FRAMEWORKS)
    parser.add_argument("out_dir", type=Path)
    args = parser.parse_args()
    data = json.dumps(record(args.framework), indent=1).encode()
    args.out_dir.mkdir(parents=True, exist_ok=True)
    (args.out_dir / f"{args.framework}.json.gz").write_bytes(gzip.compress(data, mtime=0))


if __name__ == "__main__":
    main()
