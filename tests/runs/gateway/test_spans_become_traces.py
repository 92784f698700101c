import gzip
import json

import pytest
from google.protobuf.json_format import MessageToJson
from opentelemetry.exporter.otlp.proto.common.trace_encoder import encode_spans
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter
from opentelemetry.trace import StatusCode

from audit.messages import BadInput
from cases.values import Event, Trace, Usage
from runs.gateway.merge_traces import merge_traces
from runs.gateway.otlp import JSON, MAX_BYTES, PROTOBUF, Span, read_spans
from runs.gateway.spans import trace_from_spans


def said(role, text):
    return json.dumps([{"role": role, "parts": [{"type": "text", "content": text}]}])


@pytest.fixture(scope="module")
def export():
    provider, exporter = TracerProvider(shutdown_on_exit=False), InMemorySpanExporter()
    provider.add_span_processor(SimpleSpanProcessor(exporter))

    def span(name, **fields):
        attributes = {f"gen_ai.{key.replace('__', '.')}": value for key, value in fields.items()}
        return provider.get_tracer("agent").start_as_current_span(name, attributes=attributes)

    with span("invoke_agent lead", usage__input_tokens=30):
        with span("chat m", usage__prompt_tokens=10, input__messages=said("user", "Why?")):
            pass
        with span("run", operation__name="invoke_agent", agent__name="reader"):
            with span(
                "execute_tool get_lot_info",
                tool__call__arguments='{"lot_id": "W1"}',
                tool__call__result="[5]",
            ):
                pass
            with span("execute_tool get_equipment_log") as call:
                call.set_status(StatusCode.ERROR, "timeout")
        with span(
            "chat m",
            usage__input_tokens=20,
            usage__output_tokens=5,
            output__messages=said("assistant", "压力"),
        ):
            pass
    return encode_spans(exporter.get_finished_spans())


def test_the_sdks_spans_become_a_trace_with_actors(export):
    spans = read_spans(gzip.compress(export.SerializeToString()), PROTOBUF, "gzip")
    stored = [Span.model_validate(json.loads(json.dumps(span.dump()))) for span in spans]

    trace, usage = trace_from_spans([*stored, *reversed(stored)])

    assert [(e.kind, e.actor, e.name or e.text, e.result, e.error) for e in trace.events] == [
        ("context", "lead", "Why?", None, ""),
        ("handoff", "lead", "reader", None, ""),
        ("tool", "reader", "get_lot_info", [5], ""),
        ("tool", "reader", "get_equipment_log", None, "timeout"),
        ("answer", "lead", "压力", None, ""),
    ]
    assert (usage, trace.partial) == (Usage(input_tokens=30, output_tokens=5), False)
    assert trace_from_spans(span for span in spans if span.parent_id)[0].partial


def test_json_gives_the_same_spans_with_ids_in_hex_or_base64(export):
    spans = read_spans(export.SerializeToString(), PROTOBUF)
    text = MessageToJson(export, use_integers_for_enums=True)
    body = json.loads(text)
    written = [span for scope in body["resourceSpans"][0]["scopeSpans"] for span in scope["spans"]]
    for each, span in zip(written, spans, strict=True):
        each.update(
            traceId=span.trace_id.upper(), spanId=span.span_id, parentSpanId=span.parent_id, newField=1
        )

    assert read_spans(json.dumps(body).encode(), f"{JSON}; charset=utf-8") == spans
    assert read_spans(text.encode(), JSON) == spans


@pytest.mark.parametrize(
    ("body", "content_type", "encoding", "code"),
    [
        (b"{}", "text/plain", "", "unsupported"),
        (b"\xff\xff", PROTOBUF, "", "unreadable"),
        (b"plain", PROTOBUF, "gzip", "unreadable"),
        (b"[" * 100_000, JSON, "", "unreadable"),
        (b'{"spans": []}', JSON, "", "unreadable"),
        (b'{"resourceSpans": [{"scopeSpans": [{"spans": [{"traceId": "ab"}]}]}]}', JSON, "", "unreadable"),
        (gzip.compress(bytes(MAX_BYTES + 1), 1), PROTOBUF, "gzip", "too_large"),
    ],
    ids=range(7),
)
def test_a_bad_body_is_refused(body, content_type, encoding, code):
    with pytest.raises(BadInput) as refusal:
        read_spans(body, content_type, encoding)
    assert refusal.value.code == f"otlp.{code}"


def test_parents_in_a_circle_end():
    spans = [Span(trace_id="t", span_id=a, parent_id=b, name="execute_tool x") for a, b in ("ab", "ba")]
    assert [event.name for event in trace_from_spans(spans)[0].events] == ["x", "x"]


def test_a_call_that_both_sides_saw_appears_once():
    def call(name, lot="", **fields):
        return Event(kind="tool", name=name, arguments={"lot_id": lot} if lot else {}, **fields)

    observed = [call("get_lot_info", lot, source="observed", result=lot) for lot in ("W1", "W2", "W2", "W3")]
    reported = [
        call("mcp__fab__get_lot_info", "W1", actor="a", result="made up"),
        call("own_tool", actor="a"),
        call("get_lot_info", "W2", actor="b"),
        call("get_lot_info", actor="c"),
        Event(kind="answer", text="Done."),
    ]

    merged = merge_traces(Trace(events=observed, end_state={}), Trace(events=reported, confidence=0.8))

    assert [(event.source[0], event.actor, event.result or event.name) for event in merged.events] == [
        ("o", "a", "W1"),
        ("r", "a", "own_tool"),
        ("o", "b", "W2"),
        ("o", "c", "W2"),
        ("o", "", "W3"),
        ("r", "", ""),
    ]
    assert (merged.end_state, merged.confidence) == ({}, 0.8)
