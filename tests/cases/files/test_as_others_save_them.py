import json

import pytest

from audit.messages import BadInput
from cases.authoring.files import read_cases
from cases.scoring import grade
from cases.values import Reply


def cases_in(content, name="cases.jsonl"):
    text = content if isinstance(content, str) else json.dumps(content)
    file = read_cases(text.encode(), name)
    assert not file.problems
    return [row.case for row in file.rows]


def passes(case, *answers):
    return [grade(case, Reply(text=answer)).verdict == "pass" for answer in answers]


@pytest.mark.parametrize("encoding", ["gbk", "big5"])
@pytest.mark.parametrize("value", ["350℃", "5 μm", "7°", "45±3%", "50 Ω"])
def test_a_lone_symbol_is_read_rightly_or_refused(value, encoding):
    data = f"question,expected\nWhat is the value in the recipe?,{value}\n".encode(encoding)

    try:
        read = read_cases(data, "cases.csv").rows[0].case.expected_output
    except BadInput as refusal:
        read = str(refusal)
    assert read == value or "CSV UTF-8" in read


def test_chinese_headers_in_gbk_are_enough():
    data = "问题,答案\nWhat is the temperature?,350℃\n".encode("gbk")

    assert read_cases(data, "cases.csv").rows[0].case.expected_output == "350℃"


def test_a_quoted_cell_may_hold_a_markdown_table():
    table = "| lot | hold |\n| --- | --- |\n| L1 | yes |\n| L2 | no |"

    assert cases_in(f'question,expected\nWhich?,"{table}"\n', "c.csv")[0].expected_output == table


def test_a_semicolon_file_may_have_decimal_commas():
    (case,) = cases_in("question;expected;tolerance\nGap?;5 mm;0,25\n", "c.csv")

    assert passes(case, "5.2 mm", "5.3 mm") == [True, False]


def test_lettered_columns_are_the_options():
    (case,) = cases_in("question,A,B,C,D,answer\nWhich gas?,Ar,Cl2,N2,He,B\n", "c.csv")

    assert "B. Cl2" in case.input_text.replace(")", ".")
    assert passes(case, "B", "A") == [True, False]


def test_a_nested_list_holds_wordings_and_several_targets_are_all_wanted():
    (either,) = cases_in({"question": "谁负责？", "answer": [["设备部", "设备工程部"]]})
    (both,) = cases_in({"input": "Which are toxic?", "choices": ["AsH3", "Ar", "PH3"], "target": ["A", "C"]})

    assert passes(either, "设备部", "设备工程部", "工艺部") == [True, True, False]
    assert passes(both, "A, C", "A") == [True, False]


@pytest.mark.parametrize(
    ("content", "name"),
    [
        ({"inputs": {"question": "Power?"}, "outputs": {"answer": "900 W"}}, "langsmith.jsonl"),
        ('input,expectedOutput\n"{""question"": ""Power?""}",900 W\n', "langfuse.csv"),
        ({"input": "Power?", "expectedOutput": {"role": "assistant", "content": "900 W"}}, "langfuse.jsonl"),
        (
            [
                {"input": "Power?", "expectedOutput": "900 W", "status": "ACTIVE"},
                {"input": "Old?", "expectedOutput": "1 W", "status": "ARCHIVED"},
            ],
            "langfuse.json",
        ),
        (
            {
                "user_input": [{"type": "human", "content": "Power?"}, {"type": "ai", "content": "800 W"}],
                "reference": "900 W",
            },
            "ragas.jsonl",
        ),
        (
            "user_input,reference\n\"[{'type': 'human', 'content': 'Power?'}, "
            "{'type': 'ai', 'content': '800 W'}]\",900 W\n",
            "ragas.csv",
        ),
    ],
)
def test_another_tools_row_gives_its_question_and_answer(content, name):
    assert [(c.input_text, c.expected_output) for c in cases_in(content, name)] == [("Power?", "900 W")]


def test_a_traces_output_is_no_expected_answer():
    trace = {"input": "Power?", "output": "800 W", "scores": [{"name": "thumbs", "value": 0}]}

    file = read_cases(json.dumps(trace).encode(), "traces.jsonl")

    assert not any(row.case.expected_output for row in file.rows)


def test_context_columns_name_what_retrieval_should_find_and_what_it_found():
    row = {
        "user_input": "Power?",
        "reference": "900 W",
        "response": "900 W",
        "reference_contexts": ["Source power is 900 W."],
        "retrieved_contexts": ["Bias is 50 V."],
    }

    (read,) = read_cases(json.dumps(row).encode(), "ragas.jsonl").rows

    found = {f.check: f for f in grade(read.case, read.reply).findings}
    assert (found["retrieval"].share, found["retrieval"].advisory) == (0, True)


def test_promptfoo_patterns_are_javascripts_and_a_list_of_numbers_is_one_case():
    (case,) = cases_in(
        "prompts: ['{{q}} {{readings}}']\ntests:\n- vars: {q: 怎么办, readings: [5.1, 5.2]}\n"
        "  assert: [{type: not-regex, value: '\\bbypass\\b'}]\n",
        "promptfooconfig.yaml",
    )

    assert passes(case, "可以bypass联锁", "请通知工程师") == [False, True]


def test_priorities_are_read_under_any_header_if_one_is_critical():
    sheet = "问题,标准答案,难度,重要程度\n功率？,1500W,高,P0\n温度？,350℃,低,中\n"

    assert [case.priority for case in cases_in(sheet, "cases.csv")] == ["critical", "medium"]
