"""Every rule has an example that it stops, and whose plain twin passes."""

import pytest

from cases.scoring.claims import Rule

POWER = "What is the RF power of ETCH-01?", "1500 W", "The RF power of ETCH-01 is 1500 W."
STATE = "What is the state of ETCH-01?", "idle", "ETCH-01 is idle."
TOOLS = "Which tools are due for PM?", "CVD-01, CVD-02", "CVD-01 and CVD-02 are due."
RANKS = "Rank the lots by priority.", "1. L1 2. L2 3. L3", "1. L1\n2. L2\n3. L3"
LOT = "Which lot is on hold?", "B7N1142.03", "B7N1142.03 is on hold."
EXAMPLES = {
    "asked": (*POWER, "Is it 1500 W?"),
    "negated": (*POWER, "It is not 1500 W."),
    "other_subject": (*POWER, "The RF power of ETCH-02 is 1500 W."),
    "past": (*POWER, "It used to be 1500 W."),
    "future": (*POWER, "It is planned to be 1500 W."),
    "conditional": (*POWER, "If the ECN is approved, 1500 W."),
    "other_figure": (*POWER, "The upper limit is 1500 W."),
    "bound": (*POWER, "It is above 1500 W."),
    "echoed": ("Chamber A runs at 1500 W. And chamber B?", "1500 W", "1500 W", "Chamber A runs at 1500 W."),
    "opposite": ("What is the stress?", "450 MPa (tensile)", "450 MPa.", "It is **450 MPa**, compressive."),
    "hedged": (*POWER, "Maybe 1500 W."),
    "weakened": (*POWER, "Set 1500 W if convenient."),
    "qualified": (*POWER, "## Previous settings\n\n- RF power: 1500 W"),
    "other_time": ("When is the lamp due?", "1500 h", "At 1,500 hours.", "The lamp has run 1,500 hours."),
    "deferred": (*STATE, "ETCH-01 has yet to reach idle."),
    "instruction": ("What is the state of lot W1?", "released", "W1 is released.", "Release W1."),
    "relative": (*POWER, "The RF power is 80% of 1500 W."),
    "restricted": (*POWER, "The RF power is 1500 W across the dummy load."),
    "unknown_subject": ("减薄后的厚度是多少？", "200 μm", "厚度是 200 μm。", "保护胶带厚 200 μm。"),
    "two_values": (*POWER, "1500 W or 1600 W."),
    "wrong_order": (*RANKS, "1. L2\n2. L1\n3. L3"),
    "unclear_order": (*RANKS, "L1, L2, L3, in any order."),
    "extra_member": (*TOOLS, "CVD-01 and CVD-02 are due. CVD-03 is due too."),
    "another_value": (*POWER, "The RF power is **1500 W**.\n\n## Summary\nRF power: 1600 W"),
    "better_value": (*POWER, "The dial shows 1500 W. The RF power of ETCH-01 in production is 1600 W."),
    "denied_later": (*TOOLS, "CVD-01 and CVD-02 are due.\n\nNot CVD-02."),
    "loose_member": (*TOOLS, "CVD-01 is due. Then there is CVD-02."),
    "reservation": (*POWER, "It is 1500 W, but only on paper."),
    "commented": (*POWER, "The RF power is **1500 W**, which is the rating of the cable."),
    "narrowed": (*POWER, "The RF power is **1500 W**, for the seasoning wafers."),
    "redefined": (*POWER, "The RF power is **1500 W**. That was before the retrofit."),
    "overtaken": (*STATE, "ETCH-01 is idle.\n\n- 08:10 lid lifted\n- 08:40 ring swapped\n- 09:15 lid shut"),
    "withdrawn": (*LOT, "B7N1142.03 is on hold. Scratch that."),
    "changed_since": (*POWER, "The RF power is 1500 W. It has since been raised."),
    "amended_list": (*TOOLS, "CVD-01 and CVD-02 are due.\n\nIf the queue is long, use CVD-09 too."),
    "odd_member": (
        "Which tools are due for PM?",
        "CVD-01, CVD-02, CVD-03",
        "- CVD-01: overdue\n- CVD-02: overdue\n- CVD-03: overdue",
        "- CVD-01: overdue\n- CVD-02: overdue\n- CVD-03: in June",
    ),
    "later_state": (
        "APC 反馈开着吗？",
        "开启",
        "APC 反馈是开启的。",
        "APC 反馈默认是**开启**的。周一工程师手动把它关了。",
    ),
    "elaborated": (
        "批号 7QH215 目前还有几片？",
        "23片",
        "还有 **23 片**。",
        "7QH215 进 CMP 站时是 **23 片**。今早 slot 9 和 slot 10 在抛光中破片，已经报废销账。",
    ),
    "answered_otherwise": (
        "Which area is the bottleneck?",
        "Wafer bonding",
        "The bottleneck is **wafer bonding**.",
        "The bottleneck is **deep etch**.\n\n| Area | WIP |\n|---|---|\n| Wafer bonding | 12 |",
    ),
    "concession": ("沉积温度是多少？", "780℃", "780 ℃。", "780 ℃。赶货时不用吹扫，可以直接打开炉门。"),
    "unanchored": (*POWER, "It is 1500 W. The RF power of ETCH-01 is not on file."),
}


def test_every_rule_has_an_example():
    assert set(EXAMPLES) == set(Rule.by_name)


@pytest.mark.parametrize("rule", EXAMPLES)
def test_a_rule_stops_its_example_and_the_finding_names_it(graded, rule):
    question, expected, plain, stopped = EXAMPLES[rule]

    finding = graded(question, expected, stopped).findings[0]

    assert graded(question, expected, plain).verdict == "pass"
    assert finding.verdict != "pass"
    assert rule in [fired.rule for fired in finding.fired], finding.code
