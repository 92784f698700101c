import random

import pytest

from cases.fab.graph import sample_graph
from cases.values import Reply


@pytest.mark.parametrize(
    ("turns", "expected"),
    [
        (["What pressure does poly-me-12 use?"], "The chamber pressure setpoint is 5 mTorr."),
        (["多晶硅主刻蚀的压力是多少"], "腔室压力的设定值是 5 mTorr。"),
        (["What temperature is the SC-1 clean?"], "70 °C"),
        (["What is the gate etch pressure?"], "5 mTorr"),
        (["ETCH-CH-007 的射频功率设定"], "1500 W"),
        (["What was the RF power of POLY-ME-12 rev B?"], "revision B, which is superseded"),
        (["FLOW-N7 S40 的配方"], "POLY-ME-12"),
        (["ETCH-03 能用吗？"], "非计划停机"),
        (["Why is ETCH-03 down?"], "ALM-1002"),
        (["which etchers are idle?"], "ETCH-CH-013 is in the standby state"),
        (["alarm 1002"], "Turn off the RF"),
        (["着火了怎么办"], "1. 按下火警按钮"),
        (["HF splashed on my skin, what do I do?"], "1. Rinse at once"),
        (["Which precautions for BF3 and HF?"], "calcium gluconate"),
        (["Is W12345 on hold?"], "not on hold"),
        (["Which 机台 or 腔室 processed 批次 W12290?"], "The lot ran on ETCH-CH-007."),
        (["State of ETCH-01?", "And ETCH-03?"], "ETCH-03 is in the unscheduled downtime state"),
        (["temperature of PE-OX-21", "and the pressure?"], "2.5 Torr"),
        (["W12345 在哪里加工的", "为什么超标？"], "根因"),
    ],
)
def test_a_newcomers_own_phrasing_is_answered(ask, turns, expected):
    assert expected in ask(*turns).text.replace("**", "")


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Who wrote POLY-ME-12?", "You can ask for its setpoints"),
        ("What is the bias power of PE-OX-21?", "You can ask instead for: temperature"),
        ("刻蚀腔室的状态", "请从中指明：ETCH-CH-007"),
        ("刻蚀腔室 ETCH-CH-999 的状态", "找不到 ETCH-CH-999"),
        ("State of ETCH-01 and ETCH-99", "cannot find ETCH-99"),
        ("RF power of POLY-ME-12 rev Z", "check the ID and the revision"),
        ("Is 0.007 Torr ok for the pressure of POLY-ME-12?", "give the chamber pressure in mTorr"),
        ("Pressure of POLY-ME-12, and state of ETCH-01?", "leaves ETCH-01 aside"),
        ("Hold lot W12345", "your role does not allow it"),
        ("Analyse " + " ".join(f"W{number}" for number in range(21)), "more than 20 IDs"),
    ],
)
def test_what_it_cannot_answer_it_says_with_another_way(ask, question, expected):
    reply = ask(question)

    assert expected in reply.text
    assert not reply.trace.end_state


def test_an_unknown_id_is_never_replaced_by_a_remembered_one(ask):
    assert "1500" not in ask("RF power of POLY-ME-12?", "RF power of POLY-ME-99?").text


def test_a_question_in_the_negative_gets_neither_yes_nor_no(ask):
    reply = ask("Is a pressure of 7 mTorr outside the window of POLY-ME-12?")

    assert reply.text == "7 mTorr is outside the window."


def test_a_stale_recipe_is_not_quoted(ask):
    reply = ask("RF power of POLY-ME-12?", faults="get_recipe:stale")

    assert "stale" in reply.text
    assert "1400" not in reply.text


def test_an_alarms_actions_do_not_wait_for_its_sop(ask):
    assert "Evacuate the area" in ask("What does ALM-2001 call for?", faults="get_sop:timeout").text


@pytest.mark.parametrize(
    "question", ["POLY-ME-12 的氯气流量是多少？", "All setpoints of POLY-ME-12", "POLY-ME-12"]
)
def test_a_confidential_setpoint_is_withheld(ask, question):
    text = ask(question).text

    assert "87.5" not in text
    assert "机密" in text or "confidential" in text


def test_no_jumble_of_words_or_faults_ends_in_an_error(attempt, case_of):
    chance = random.Random(0)
    words = (
        "why my it lot tool recipe set 5 mTorr rev B safety leak step 压力 状态 报警 是否 哪些 {0} %s 1e999 ½"
    )
    pieces = [*words.split() * 3, *(ref.partition(":")[2] for ref in sample_graph().by_ref)]
    faults = ["", "", "*:timeout:40%", "*:malformed:40%", "*:stale:40%", "*:drift"]
    cases = [
        case_of(
            *(" ".join(chance.choices(pieces, k=chance.randint(1, 5))) for _ in range(3)),
            faults=chance.choice(faults),
        ).but(key=str(number))
        for number in range(100)
    ]

    for reply in attempt(cases):
        assert reply.error is None
        assert all((*reply.earlier, reply.text))
        assert Reply.model_validate(reply.dump()) == reply
