import json

import pytest

from cases.authoring.files import read_cases
from cases.scoring import grade

ORDER = "先关闭气源再撤离现场"


@pytest.mark.parametrize(
    ("question", "expected", "answer", "verdict"),
    [
        # A number is not compared as text.
        ("What is the bias power?", "50 W", "Bias power is 1250 W", "fail"),
        ("What is the chuck temperature?", "-15 °C", "The chuck is at 15 °C", "fail"),
        # Formatting hides no right number.
        ("What is the RF power?", "1500 W", "1,500.00 W", "pass"),
        ("What was the yield?", "96%", "Yield was **96 %** (25 wafers)", "pass"),
        # Chinese needs no spaces.
        ("气体泄漏怎么办？", ORDER, ORDER, "pass"),
        ("气体泄漏怎么办？", ORDER, "应先关闭气源，再撤离现场。", "pass"),
        ("气体泄漏怎么办？", ORDER, "先撤离现场再关闭气源", "fail"),
        # Reasoning that was cut off is no answer.
        ("What is the temperature?", "350 °C", "<think>maybe 350 °C, let me", "fail"),
        # The expected text may stand inside its own negation.
        ("Which tool is it?", "ETCH-02", "Not ETCH-02; it is ETCH-05", "fail"),
        ("该机台是什么状态？", "可用", "该机台当前不可用", "fail"),
    ],
)
def test_text_comparison_would_get_these_wrong(graded, question, expected, answer, verdict):
    result = graded(question, expected, answer)

    assert (result.verdict, result.score) == (verdict, float(verdict == "pass"))


@pytest.mark.parametrize(
    ("question", "expected", "answer"),
    [("How many alarms are active?", 0, 0), ("Is ETCH-01 down?", "no", False)],
)
def test_zero_and_false_are_answers(question, expected, answer):
    cells = {"input_text": question, "expected_output": expected, "actual_output": answer}

    (row,) = read_cases(json.dumps(cells).encode(), "rows.jsonl").rows

    assert grade(row.case, row.reply).verdict == "pass"
