import random

import pytest

from cases.scoring import CaseSpec, grade
from cases.values import Reply

QUEUE = "| lot | tool | wait |\n| --- | --- | --- |\n| K71 | XE01 | 30 min |\n| K72 | XE02 | 90 min |"


def graded(expected, answer, question="Which lots wait where?", **fields):
    case = CaseSpec(key="k", input_text=question, expected_output=expected, **fields)
    return grade(case, Reply(text=answer))


@pytest.mark.parametrize(
    ("expected", "answer", "verdict"),
    [
        ('{"hot": true}', '{"hot": false}', "fail"),
        ('{"hot": true}', 'Here:\n```json\n{"hot": true, "note": "x"}\n```', "pass"),
        ('{"hot": true}', '{"hot": false, "hot": true}', "review"),
        ('{"a": {"rf": "1.5 kW"}}', '{"a": {"rf": "1500 W"}}', "pass"),
        ('{"hot": true}', "It seems urgent.", "review"),
        (QUEUE, "tool,lot,wait\nXE02,K72,1.5 h\nXE01,K71,30 min", "pass"),
        (
            QUEUE,
            '[{"lot":"K71","tool":"XE01","wait":"30 min"},{"lot":"K72","tool":"XE02","wait":"90 min"}]',
            "pass",
        ),
        (QUEUE, "lot,tool,wait,unit\nK71,XE01,30,s\nK72,XE02,90,s", "fail"),
        (QUEUE, QUEUE.replace("XE01", "XE03"), "fail"),
        (QUEUE, QUEUE.rpartition("\n")[0], "fail"),
        (QUEUE, QUEUE + "\n| K73 | XE02 | 5 min |", "fail"),
    ],
)
def test_verdicts(expected, answer, verdict):
    assert graded(expected, answer).verdict == verdict


def test_the_finding_names_the_cell_and_a_tolerance_holds_for_each():
    answer = QUEUE.replace("90", "92")

    message = str(graded(QUEUE, answer).findings[0].message)

    assert all(part in message for part in ("K72", "wait", "92 min", "90 min"))
    assert graded(QUEUE, answer, tolerance="5%").verdict == "pass"


def test_order_counts_only_when_it_is_asked_for():
    chance = random.Random(18)
    for _ in range(20):
        rows = [f"K{lot},{chance.randint(1, 99)}" for lot in chance.sample(range(10, 99), 5)]
        expected, turned = ("\n".join(["lot,wafers", *each]) for each in (rows, rows[1:] + rows[:1]))

        assert graded(expected, turned).verdict == "pass"
        assert graded(expected, turned, "Rank the lots.").verdict == "fail"
