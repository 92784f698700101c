import pytest

from audit.messages import BadInput
from cases.authoring.files import read_cases
from cases.scoring import Verdict, grade
from cases.scoring.check import build_check
from cases.values import Reply

CONFIG = b"""
prompts: ["What is the {{parameter}} of {{tool}}?"]
providers: [echo]
defaultTest:
  vars: {parameter: power}
  assert: [{type: not-icontains, value: sorry}]
tests:
  - description: Both etchers
    vars: {tool: [ETCH-01, ETCH-02], watts: 1500}
    metadata: {category: etch}
    assert:
      - {type: contains, value: "{{watts}} W"}
      - {type: latency, threshold: 500}
"""


def test_a_promptfoo_configuration():
    first, second = (row.case for row in read_cases(CONFIG, "promptfooconfig.yaml").rows)
    assert (first.input_text, second.input_text) == (
        "What is the power of ETCH-01?",
        "What is the power of ETCH-02?",
    )
    assert (first.name, first.scenario, first.latency_limit_ms) == ("Both etchers", "etch", 500)
    assert [(check.text, check.negate) for check in first.checks] == [("sorry", True), ("1500 W", False)]


def test_a_configuration_opens_no_other_file():
    with pytest.raises(BadInput, match="other files"):
        read_cases(b"tests: file://tests.csv", "a.yaml")
    with pytest.raises(BadInput, match="another file"):
        read_cases(b"tests: [{vars: {q: 'file://q.txt'}, assert: [{type: is-json}]}]", "a.yaml")


@pytest.mark.parametrize(
    ("cell", "checks"),
    [
        ("equals: OK", [{"kind": "exact", "expected": "OK"}]),
        ("contains-all: a, b", [{"kind": "contains", "text": "a"}, {"kind": "contains", "text": "b"}]),
        ("icontains-any:a.,b", [{"kind": "pattern", "pattern": r"(?i)a\.|b"}]),
        ("not-regex:\\d", [{"kind": "pattern", "pattern": r"(?a)\d", "negate": True}]),
        ("is-json", [{"kind": "json_schema", "schema": {}}]),
    ],
)
def test_a_promptfoo_cell(read_csv, cell, checks):
    found = read_csv(["topic", "__expected"], ["A?", cell])
    assert (found.rows[0].case.checks, found.notes) == (tuple(map(build_check, checks)), [])


def test_plain_text_in_a_promptfoo_cell_is_the_expected_answer(read_csv):
    case = (
        read_csv(["tool", "ask", "__expected", "__metadata:tags[]"], ["T1", "A?", "note: 5 W", r"a\,b,c"])
        .rows[0]
        .case
    )
    assert (case.input_text, case.expected_output, case.tags) == (
        "tool: T1\nask: A?",
        "note: 5 W",
        ("a,b", "c"),
    )


@pytest.mark.parametrize(
    "lost",
    [
        {"assert": ["javascript: output.length < 9"]},
        {"assert": ["similar(0.8): fine"]},
        {"assert": ["file://judge.py"]},
        {"assert": [{"type": "llm-rubric", "value": "is polite"}]},
        {"assert": [{"type": "contains", "value": "OK", "transform": "output.trim()"}]},
        {"assert": [{"type": "not-contains", "value": "{{ secret | upper }}"}]},
        {"assert": [{"$ref": "#/assertionTemplates/polite"}]},
    ],
)
def test_a_row_that_lost_an_assertion_does_not_pass_on_the_rest(read_jsonl, lost):
    row = {"input": "Say OK.", "exact": "OK"}
    assert grade(read_jsonl(row).rows[0].case, Reply(text="OK")).verdict == Verdict.PASS

    found = read_jsonl(row | lost)
    assert grade(found.rows[0].case, Reply(text="OK")).verdict == Verdict.REVIEW
    assert "cannot be carried over" in str(found.notes[0].message)


def test_a_prompt_of_messages_and_a_list_of_targets(read_jsonl):
    prompt = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "State?"}]
    (row,) = read_jsonl(
        {"id": 7, "input": prompt, "target": ["up", "running"], "metadata": {"priority": "P1"}}
    ).rows
    assert (row.case.key, row.case.input_text, row.case.priority, row.reply) == ("7", "State?", "high", None)
    assert (row.case.context[0].content, row.case.checks[0].wordings) == ("Be brief.", ("up", "running"))


def test_a_list_under_our_own_header_is_needed_whole(read_jsonl):
    (row,) = read_jsonl({"input": "Which tools?", "expected_output": ["ETCH-01", "ETCH-02"]}).rows
    assert row.case.expected_output == "ETCH-01, ETCH-02"


def test_choices_are_part_of_the_question(read_jsonl):
    assert (
        read_jsonl({"input": "Gas?", "choices": ["Ar", "N2"], "target": "B"}).rows[0].case.input_text
        == "Gas?\nA) Ar\nB) N2"
    )


@pytest.mark.parametrize(
    ("row", "expected", "answer"),
    [
        ({"query": "A?", "response": "1"}, "1", None),
        ({"user_input": "A?", "response": "2", "reference": "1"}, "1", "2"),
        ({"user_input": "A?", "response": "2"}, "", "2"),
        ({"question": "A?", "answer": "2", "ground_truth": "1"}, "1", "2"),
        ({"question": "A?", "answer": "1", "actual_output": "2"}, "1", "2"),
        ({"question": "A?", "answer": "1", "key_points": "one"}, "1", None),
        ({"question": "A?", "answer": "1", "response": "2"}, "1", "2"),
        ({"问题": "A?", "答案": "1", "回答": "2"}, "1", "2"),
        ({"input": {"question": "A?"}, "expectedOutput": "1"}, "1", None),
    ],
)
def test_the_right_answer_is_told_from_the_agents(read_jsonl, row, expected, answer):
    (read,) = read_jsonl(row).rows
    assert (read.case.input_text, read.case.expected_output, read.reply and read.reply.text) == (
        "A?",
        expected,
        answer,
    )


def test_expected_tools_must_be_called(read_jsonl):
    tools = [{"name": "get_recipe", "inputParameters": {"recipe": "R1"}}]
    (row,) = read_jsonl({"input": "Power?", "expected_tools": tools}).rows
    assert row.case.checks == (
        build_check({"kind": "calls", "required": [{"tool": "get_recipe", "arguments": {"recipe": "R1"}}]}),
    )


def test_a_promptfoo_sheet_keeps_answers_out_of_the_question(read_csv):
    found = read_csv(
        ["id", "topic", "__expected", "actual_output"], ["7", "A?", "1", "one"], ["8", "B?", "2", ""]
    )
    assert [(r.case.key, r.case.input_text, r.reply.text) for r in found.rows] == [
        ("7", "A?", "one"),
        ("8", "B?", ""),
    ]
