"""Each value of a sound document is replaced by odd ones. A reader refuses, or gives what can be stored."""

import csv
import io
import json
from contextlib import suppress

import pytest

from audit.messages import BadInput
from cases.authoring.clauses import read_checklist
from cases.authoring.files import read_answers, read_cases, read_document
from cases.authoring.graph_files import read_graph
from cases.authoring.tool_files import read_tool_set
from runs.analysis import build_policy
from runs.gateway import otlp
from runs.gateway.spans import trace_from_spans

ODD = [
    *(None, True, -1, 10**400, float("inf"), float("nan"), [], [None], {}, {"\ud800": 1}),
    *("", "\0", "\ud800", '{"a": "\\ud800"}', 'json:"\\ud800"', "9" * 5000, "²", "%s {x}"),
]


def mutants(value):
    yield from ODD
    if isinstance(value, dict):
        yield from (value | {key: odd} for key, item in value.items() for odd in mutants(item))
    elif isinstance(value, list):
        yield from (
            [*value[:n], odd, *value[n + 1 :]] for n, item in enumerate(value) for odd in mutants(item)
        )


def checklist(data):
    row = json.loads(data)
    cells = [ascii(cell)[1:-1] if cell == "\ud800" else cell for cell in row] if isinstance(row, list) else []
    csv.writer(out := io.StringIO()).writerows([["id", "met_by", "en"], cells])
    return [read_checklist(out.getvalue().encode(), "a.csv")]


def tool_set(data):
    return [read_tool_set(read_document(data, "a.json"))]


SCHEMA = {"type": "object", "properties": {"q": {"type": "string"}}, "required": ["q"]}
RESULT_ROW = {"when": {"q": {"matches": "a"}}, "returns": {"x": 1}}
OPERATION = {
    "operationId": "a",
    "parameters": [{"name": "q", "in": "path", "schema": {"type": "string"}}],
    "requestBody": {"content": {"application/json": {"schema": {"$ref": "#/components/schemas/A"}}}},
}
CALL = {"id": "1", "function": {"name": "get", "arguments": "{}"}}
MESSAGES = [
    {"role": "assistant", "tool_calls": [CALL]},
    {"role": "tool", "tool_call_id": "1", "content": "5"},
]
RESULT = {"key": "gen_ai.tool.call.result", "value": {"stringValue": "5"}}
SPAN = {"traceId": "a" * 32, "spanId": "b" * 16, "name": "execute_tool a", "kind": 1, "attributes": [RESULT]}
READERS = {
    "cases": (
        [
            {
                "question": "Power?",
                "expected": "5 W",
                "tolerance": "2%",
                "tags": ["a"],
                "faults": "get_recipe:timeout",
            }
        ],
        lambda data: [row.case for row in read_cases(data, "a.json").rows],
    ),
    "messages": ([{"key": "a", "messages": MESSAGES}], lambda data: read_answers(data, "a.json").values()),
    "spans": (
        {"resourceSpans": [{"scopeSpans": [{"spans": [SPAN]}]}]},
        lambda data: [trace_from_spans(otlp.read_spans(data, otlp.JSON))[0]],
    ),
    "policy": (
        {"thresholds": [{"metric": "pass_rate", "limit": 1, "tier": 1, "scope": {"tag": "a"}}]},
        lambda data: [build_policy(read_document(data, "a.json"))],
    ),
    "graph": (
        {"tool_types": [{"id": "etch", "name": {"en": "etcher"}}], "tools": [{"id": "E-1", "type": "etch"}]},
        lambda data: [read_graph(data, "a.json")],
    ),
    "tool set": (
        {"tools": [{"name": "a", "changes_state": {"sql": "q"}, "drifts": "x", "results": [RESULT_ROW]}]},
        tool_set,
    ),
    "openai tools": ([{"type": "function", "function": {"name": "a", "parameters": SCHEMA}}], tool_set),
    "mcp tools": ({"result": {"tools": [{"name": "a", "inputSchema": SCHEMA, "annotations": {}}]}}, tool_set),
    "openapi": (
        {
            "paths": {"/a/{q}": {"post": OPERATION}},
            "components": {"schemas": {"A": SCHEMA}},
        },
        tool_set,
    ),
    "checklist": (["a", "cases", "Says so."], checklist),
}


@pytest.mark.filterwarnings("ignore::FutureWarning")  # Protobuf's, at a boolean for an enum.
@pytest.mark.parametrize(("sound", "read"), READERS.values(), ids=READERS)
def test_a_reader_refuses_or_gives_what_can_be_stored(sound, read):
    assert read(json.dumps(sound).encode())

    for document in mutants(sound):
        with suppress(BadInput):
            assert all(value.to_json().encode() for value in read(json.dumps(document).encode()))
