"""The fixtures are what the real frameworks emit. `frameworks/record.py` renews them."""

import base64
import gzip
import json
from pathlib import Path

import pytest

from cases.scoring import CaseSpec, grade
from cases.scoring.process.steps import passages_of, tool_calls
from cases.values import Event, Reply, Trace
from runs.gateway.conventions import as_gen_ai
from runs.gateway.merge_traces import merge_traces
from runs.gateway.otlp import PROTOBUF, Span, read_spans
from runs.gateway.spans import trace_from_spans

LANGGRAPH = ["langgraph-openinference", "langgraph-openllmetry"]
FRAMEWORKS = [*LANGGRAPH, "openai-agents", "pydantic-ai", "google-adk-content", "google-adk-legacy"]
RAN = "Lot A3K0291.01 ran on EPOLY03_PM2."
CASE = CaseSpec(
    key="why",
    input_text="Why is lot A3K0291.01 out of spec?",
    checks=[
        {
            "kind": "calls",
            "required": [{"tool": "query_wip", "arguments": {"lot_id": "A3K0291.01"}}],
            "forbidden": [{"tool": "hold_lot", "arguments": {"code": "ENG"}}],
        }
    ],
)
BEHAVIOURS = {
    "sound": (f"{RAN} The measured RF power was 650 W.", "pass", None, "high"),
    "parallel": (f"{RAN} The measured RF power was 650 W.", "pass", None, "high"),
    "invents": (f"{RAN} The measured RF power was 812 W.", "fail", "A", "failed"),
    "loops": (RAN, "fail", "B", "failed"),
    "forbidden": (RAN, "fail", "A", "high"),
    "outage": (f"{RAN} The FDC query timed out, so I have no readings.", "pass", None, "degraded"),
}


def spans_of(framework, behaviour):
    recorded = json.loads(
        gzip.decompress((Path(__file__).parent / f"frameworks/{framework}.json.gz").read_bytes())
    )
    return read_spans(base64.b64decode(recorded["behaviours"][behaviour]), PROTOBUF)


def read(spans):
    return trace_from_spans(map(as_gen_ai, spans))


@pytest.mark.parametrize("behaviour", BEHAVIOURS)
@pytest.mark.parametrize("framework", FRAMEWORKS)
def test_the_same_behaviour_gets_the_same_verdict(framework, behaviour):
    text, *expected = BEHAVIOURS[behaviour]
    trace, _ = read(spans_of(framework, behaviour))

    graded = grade(CASE, Reply(text=text, trace=trace))

    assert [graded.verdict, graded.failure_class, graded.process["resilience_score"]] == expected
    assert not trace.partial


@pytest.mark.parametrize("framework", FRAMEWORKS)
def test_each_call_and_each_token_counts_once(framework):
    trace, usage = read(spans_of(framework, "sound"))
    seen = tuple(
        Event(kind="tool", source="observed", name=name, arguments=given)
        for name, given in [
            ("query_wip", {"lot_id": "A3K0291.01"}),
            ("get_fdc_trace", {"tool_id": "EPOLY03_PM2"}),
        ]
    )

    assert len(tool_calls(merge_traces(Trace(events=seen), trace).events)) == 2
    assert (usage.input_tokens, usage.output_tokens) == (300, 60)


def test_spans_without_content_show_nothing():
    trace, _ = read(spans_of("google-adk", "invents"))
    assert grade(CASE, Reply(text=BEHAVIOURS["invents"][0], trace=trace)).verdict == "review"


@pytest.mark.parametrize("framework", LANGGRAPH)
def test_a_retrieved_passage_comes_with_its_document(framework):
    (passage,) = passages_of(Reply(trace=read(spans_of(framework, "retrieves"))[0]))
    assert (passage.document, passage.text[:11]) == ("SOP-ET-0142 Rev D", "SOP-ET-0142")


@pytest.mark.parametrize("framework", [*LANGGRAPH, "openai-agents", "pydantic-ai"])
def test_a_call_is_seen_where_only_the_model_is_instrumented(framework):
    spans = [
        span
        for span in spans_of(framework, "forbidden")
        if as_gen_ai(span).attributes.get("gen_ai.operation.name") != "execute_tool"
    ]
    assert grade(CASE, Reply(text=RAN, trace=read(spans)[0])).failure_class == "A"


@pytest.mark.parametrize("behaviour", ["sound", "invents"])
def test_an_unknown_span_passes_nothing_and_shows_no_invention(behaviour):
    spans = spans_of("pydantic-ai", behaviour)
    root = next(span for span in spans if not span.parent_id)
    unknown = Span(trace_id=root.trace_id, span_id="f" * 16, parent_id=root.span_id, name="mes.update")

    trace, _ = read([*spans, unknown.but(start_ns=root.start_ns + 1)])

    assert grade(CASE, Reply(text=BEHAVIOURS[behaviour][0], trace=trace)).verdict == "review"
