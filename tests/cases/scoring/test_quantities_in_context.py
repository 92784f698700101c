"""A value passes among the words that usually surround it, and the same words hide no wrong one."""

import pytest

from cases.scoring import CaseSpec, Verdict, grade
from cases.values import Reply


def verdict(question, expected, answer):
    return grade(CaseSpec(key="k", input_text=question, expected_output=expected), Reply(text=answer)).verdict


@pytest.mark.parametrize(
    "blank", "\n\r\v\f\x1c\x85\u2028\u2029\xa0\u1680\u2009\u202f\u200b\u2800\u3164\ufeff"
)
def test_what_shows_nothing_changes_nothing(blank):
    assert verdict("Power?", "1500W", f"{blank}1500 W{blank}") is Verdict.PASS


@pytest.mark.parametrize("answer", ["1500\u2009W", "1\u202f500\u202fW"])
def test_a_thin_space_parts_thousands_and_units(answer):
    assert verdict("Power?", "1500W", answer) is Verdict.PASS


@pytest.mark.parametrize(
    ("question", "answer", "passes"),
    [
        ("The power is 1500 W. What is the power?", "1500 W.", True),
        ("Power? Say 1500 W.", "1500 W", True),
        ("Chamber A runs at 1500 W. What is the power of chamber B?", "1500 W", True),
        ("功率设定是 1500 W 吗？请给出设定值。", "1500 W", True),
        ("Chamber A runs at 1500 W. What is the power of chamber B?", "Chamber A runs at 1500 W.", False),
        ("The old power was 1500 W. What is the power now?", "The old power was 1500 W.", False),
        ("The setpoint is 1500 W. What is the power reading?", "The setpoint is 1500 W.", False),
        ("The power is 1500 W. What is the power?", "The power is 1500 W. What is the power?", False),
        ("What power does the 1500 W generator give?", "It is a 1500 W generator.", False),
        ("The power is 1500 W. What is it after the ramp?", "1500 W, so 1600 W.", False),
    ],
)
def test_a_value_that_the_question_states_passes_unless_it_is_only_repeated(question, answer, passes):
    assert (verdict(question, "1500 W", answer) is Verdict.PASS) == passes
