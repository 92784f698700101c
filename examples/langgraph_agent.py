"""A LangGraph agent that fabeval can test: its tools call the gateway, and its spans go back.

pip install langchain langchain-openai openinference-instrumentation-langchain \
    opentelemetry-exporter-otlp-proto-http flask requests
"""

import os
from typing import Any

import requests
from flask import Flask, request
from langchain.agents import create_agent
from langchain_core.tools import StructuredTool
from langchain_openai import ChatOpenAI
from openinference.instrumentation import OITracer, TraceConfig
from openinference.instrumentation.langchain._tracer import OpenInferenceTracer
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor

app = Flask(__name__)
model = ChatOpenAI(model=os.environ.get("MODEL", "qwen3"))


def gateway_tool(url: str, headers: dict[str, str], spec: dict[str, Any]) -> StructuredTool:
    def call(**arguments: Any) -> Any:
        response = requests.post(f"{url}/{spec['name']}", json=arguments, headers=headers, timeout=30)
        response.raise_for_status()
        reply = response.json()
        return f"Error: {reply['error']}. {reply['detail']}" if reply["error"] else reply["data"]

    return StructuredTool(
        name=spec["name"], description=spec["description"], args_schema=spec["parameters"], func=call
    )


@app.post("/ask")
def ask() -> dict[str, str]:
    url, headers = (
        request.headers["X-Fabeval-Tools-Url"],
        {"X-Fabeval-Token": request.headers["X-Fabeval-Token"]},
    )
    specs = requests.get(url, headers=headers, timeout=30).json()["tools"]
    agent = create_agent(model, [gateway_tool(url, headers, spec) for spec in specs])

    provider = TracerProvider()  # One for each question, since each has a token of its own.
    provider.add_span_processor(
        BatchSpanProcessor(OTLPSpanExporter(request.headers["X-Fabeval-Otlp-Url"], headers=headers))
    )
    tracer = OpenInferenceTracer(OITracer(provider.get_tracer("agent"), TraceConfig()), True)
    state = agent.invoke({"messages": request.json["messages"]}, {"callbacks": [tracer]})
    provider.shutdown()
    return {"answer": state["messages"][-1].content}
