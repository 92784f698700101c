"""Restates spans of OpenInference, OpenLLMetry and Google ADK in the GenAI conventions.

Only `gen_ai.*` attributes come out. The others tell nothing of the agent's work, and may hold its keys.
"""

from collections import defaultdict
from typing import Any

from cases.scoring.process.recorded import parsed
from cases.values import Json
from runs.gateway.otlp import Span

STEP = "execute_task"  # A framework's own bookkeeping, which does no work beyond its children's.
_OPENINFERENCE = {"LLM": "chat", "TOOL": "execute_tool", "RETRIEVER": "retrieval", "EMBEDDING": "embeddings"}
_OPENINFERENCE |= dict.fromkeys(("CHAIN", "AGENT", "PROMPT", "GUARDRAIL", "EVALUATOR", "RERANKER"), STEP)
_TRACELOOP = {"tool": "execute_tool", "workflow": STEP, "task": STEP, "agent": STEP}
_ADK = "gcp.vertex.agent."


def as_gen_ai(span: Span) -> Span:
    given = span.attributes
    own = {name.removeprefix("gen_ai."): value for name, value in given.items() if name.startswith("gen_ai.")}
    if "openinference.span.kind" in given:
        own = _from_openinference(span) | own
    elif any(name.startswith(("traceloop.", "llm.request.", "gen_ai.prompt.")) for name in given):
        own |= _from_openllmetry(span, own)
    elif any(name.startswith(_ADK) for name in given):
        own |= _from_adk(given, own)
    kept = {name: value for name, value in own.items() if value is not None and not name.startswith("task.")}
    return span.but(attributes={f"gen_ai.{name}": value for name, value in kept.items()})


def _from_openinference(span: Span) -> Json:
    given = span.attributes
    kind = str(given["openinference.span.kind"]).upper()
    found: Json = {"operation.name": _OPENINFERENCE.get(kind, "unknown")}
    if kind == "AGENT" and (name := given.get("agent.name")):
        found |= {"operation.name": "invoke_agent", "agent.name": name}
    elif kind == "TOOL":
        found["tool.name"] = given.get("tool.name") or span.name
        found["tool.call.arguments"] = given.get("input.value")
        found["tool.call.result"] = _unwrapped(given.get("output.value"))
    elif kind == "RETRIEVER":
        documents = _listed(given, "retrieval.documents", "document.")
        found["retrieval.documents"] = documents or (parsed(given.get("output.value")) and [])
    elif kind == "LLM":
        for side in ("input", "output"):
            found[f"{side}.messages"] = list(
                map(_message, _listed(given, f"llm.{side}_messages", "message."))
            )
        found["usage.input_tokens"] = given.get("llm.token_count.prompt")
        found["usage.output_tokens"] = given.get("llm.token_count.completion")
    return found


def _from_openllmetry(span: Span, own: Json) -> Json:
    given = span.attributes
    operation = own.get("operation.name") or _TRACELOOP.get(str(given.get("traceloop.span.kind")))
    sent = parsed(given.get("traceloop.entity.input", own.get("tool.call.arguments")))
    got = parsed(given.get("traceloop.entity.output", own.get("tool.call.result")))
    if operation == "execute_tool":
        return {
            "operation.name": operation,
            "tool.name": own.get("tool.name") or given.get("traceloop.entity.name"),
            "tool.call.arguments": _call_arguments(sent),
            "tool.call.result": _unwrapped(got["output"] if _has(got, "output", "kwargs") else got),
        }
    if operation == "vector_db_retrieve":
        return {
            "operation.name": "retrieval",
            "retrieval.documents": got["documents"] if _has(got, "documents") else None,
        }
    if prompts := _listed(given, "gen_ai.prompt"):
        replies = _listed(given, "gen_ai.completion")
        return {
            **{name: None for name in own if name.startswith(("prompt.", "completion."))},
            "operation.name": "chat",
            "input.messages": list(map(_message, prompts)),
            "output.messages": list(map(_message, replies)),
        }
    return {"operation.name": operation or given.get("llm.request.type")}


def _from_adk(given: Json, own: Json) -> Json:
    if own.get("tool.name") == "(merged tools)":  # It repeats calls that were made at once.
        return {"operation.name": STEP}
    if f"{_ADK}tool_response" in given:
        result = parsed(given[f"{_ADK}tool_response"])
        return {
            "operation.name": "execute_tool",
            "tool.call.arguments": given.get(f"{_ADK}tool_call_args"),
            "tool.call.result": result or None,  # With its content switched off, ADK writes `{}`.
        }
    if not isinstance(request := parsed(given.get(f"{_ADK}llm_request")), dict) or not request:
        return {}
    response = parsed(given.get(f"{_ADK}llm_response"))
    return {
        "operation.name": "chat",
        "system_instructions": request["config"]["system_instruction"]
        if _has(request.get("config"), "system_instruction")
        else None,
        "input.messages": _from_gemini(request.get("contents")),
        "output.messages": _from_gemini([response["content"]] if _has(response, "content") else []),
    }


def _from_gemini(contents: Any) -> list[Json]:
    return [
        {
            "role": "assistant" if content.get("role") == "model" else "user",
            "parts": [_text(part["text"]) for part in content["parts"] if _has(part, "text")],
        }
        for content in (contents if isinstance(contents, list) else ())
        if _has(content, "parts") and isinstance(content["parts"], list)
    ]


def _has(value: Any, *keys: str) -> bool:
    return isinstance(value, dict) and all(key in value for key in keys)


def _call_arguments(sent: Any) -> Any:
    """LangChain's callback passes them as `inputs`, and a decorated function as `kwargs`."""
    if _has(sent, "input_str"):
        return sent.get("inputs") or sent["input_str"]
    return (sent["args"] or sent["kwargs"]) if _has(sent, "args", "kwargs") else sent


def _unwrapped(result: Any) -> Any:
    """A tool's own result, out of the message that LangChain makes of it."""
    message = parsed(result)
    if _has(message, "lc", "kwargs") or (_has(message, "type", "data") and message["type"] == "tool"):
        message = message.get("data") or message["kwargs"]
    return message["content"] if _has(message, "content", "tool_call_id") else result


def _listed(attributes: Json, prefix: str, inner: str = "") -> list[Json]:
    """The items of a list that was flattened to `PREFIX.0.INNER.name`, in their order."""
    items: dict[int, Json] = defaultdict(dict)
    for name, value in attributes.items():
        number, _, rest = name.removeprefix(f"{prefix}.").partition(".")
        if name.startswith(prefix) and number.isdecimal() and len(number) < 9:
            items[int(number)][rest.removeprefix(inner)] = value
    return [items[number] for number in sorted(items)]


def _message(flat: Json) -> Json:
    pieces = (each.get("text") for each in _listed(flat, "contents", "message_content."))
    texts = [text for text in (flat.get("content"), *pieces) if text]
    if flat.get("role") == "tool":
        response = {
            "type": "tool_call_response",
            "id": flat.get("tool_call_id"),
            "response": "".join(map(str, texts)),
        }
        return {"role": "tool", "parts": [response]}
    calls = [
        {
            "type": "tool_call",
            "id": call.get("id"),
            "name": call.get("function.name") or call.get("name"),
            "arguments": call.get("function.arguments") or call.get("arguments"),
        }
        for call in _listed(flat, "tool_calls", "tool_call.")
    ]
    return {"role": flat.get("role"), "parts": [*map(_text, texts), *calls]}


def _text(content: Any) -> Json:
    return {"type": "text", "content": content}
