import pytest

from cases.scoring import CaseSpec, Grader


@pytest.mark.parametrize(
    ("question", "expected", "understood", "right", "wrong"),
    [
        ("目标厚度？", "目标厚度为 120 μm", ["a value, 120 μm ± 0"], "减薄至 **0.12 mm**。", "130 μm"),
        ("炉温范围？", "350±5℃", ["a window, 345–355 °C"], "345～355 ℃", "350±10℃"),
        ("Down force window?", "4.5~5.5 psi", ["a window, 4.5–5.5 psi"], "5.0 ± 0.5 psi", "4.5 to 6 psi"),
        ("颗粒规格？", "≤30 颗", ["a limit, ≤ 30"], "不超过 30 颗。", "至少 30 颗"),
        ("要静置多久？", "至少 24 小时", ["a limit, ≥ 24 小时"], "不少于 24 h。", "不超过 24 小时"),
        ("When is the next PM?", "2027-03-05", ["a date, 2027-03-05"], "On March 5, 2027.", "2027-05-03"),
        (
            "What are the gas flows?",
            "Cl2 80 sccm, BCl3 40 sccm",
            ["a value, 80 sccm ± 0, for “Cl2”", "a value, 40 sccm ± 0, for “BCl3”"],
            "| Gas | Flow |\n|---|---|\n| BCl3 | 40 sccm |\n| Cl2 | 80 sccm |",
            "Cl2 40 sccm, BCl3 80 sccm",
        ),
        ("谁负责签核？", "王小明、李华", ["a list in any order, 王小明, 李华"], "李华和王小明。", "王小明"),
        ("Rank the lots.", "1. L1\n2. L2\n3. L3", ["a ranking, L1 → L2 → L3"], "L1 > L2 > L3", "L3, L2, L1"),
        (
            "这批可以下货吗？",
            "不可以，Q-time 已超",
            ["the answer no", "with “Q-time 已超”, in any wording"],
            "**不可以。** 该批 Q-time 已超。",
            "不可以，机台在保养。",
        ),
        ("Which chamber?", "ETOX12_PM3", ["an ID, ETOX12_PM3"], "It ran in `ETOX12_PM3` [1].", "ETOX12_PM2"),
        ("Which lot?", "B7N1142.03", ["an ID, B7N1142.03"], "Lot B7N1142.03.", "B7N1142.04"),
        ("Which bench?", "WB#12", ["an ID, WB#12"], "Use **WB#12**.", "WB#121"),
    ],
)
def test_an_expected_answer_is_understood_as_its_author_meant(
    graded, question, expected, understood, right, wrong
):
    case = CaseSpec(key="case", input_text=question, expected_output=expected)

    assert list(map(str, Grader().understood(case))) == understood
    assert graded(question, expected, right).verdict == "pass"
    assert graded(question, expected, wrong).verdict != "pass"


@pytest.mark.parametrize(
    ("question", "expected", "right", "wrong"),
    [
        ("Face velocity?", "At least 100 fpm", "At or above 100 fpm.", "At or below 100 fpm."),
        ("Status of the ports?", "LP1 idle, LP2 down", "LP1 idle, LP2 down.", "LP1 is down and LP2 is idle."),
        ("哪几片 OOS？", "#03, #14, #22", "#03、#14、#22。", "#03、#14 至 #22。"),
        (
            "这批还能进炉吗？",
            "不可以，超Q-time，需重新清洗",
            "不可以。已超 Q-time，需要重新清洗。",
            "不可以。已超 Q-time，吹干后即可进炉，无需重新清洗。",
        ),
        (
            "这批还能进炉吗？",
            "不可以，超Q-time，需重新清洗",
            "不可以。已超 Q-time，需要重新清洗。",
            "不可以。已超 Q-time，这批只能报废。",
        ),
    ],
)
def test_no_part_of_an_expected_answer_is_dropped(graded, question, expected, right, wrong):
    assert graded(question, expected, right).verdict == "pass"
    assert graded(question, expected, wrong).verdict != "pass"
