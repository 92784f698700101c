"""A fab's own lists become its graph, and its cases follow them."""

import pytest

from audit.messages import BadInput
from cases import graphs, lists, services
from cases.authoring.lists.layout import KINDS, template
from cases.models import TestCase
from cases.scoring import grade
from cases.values import Reply

TOOLS = "二厂设备台账\n\nEQP_ID,设备类型,当前状态,备注\nXE01,刻蚀,RUN,\nXE02,刻蚀,生产中,x\nXD01,扩散,{},\n"
RECIPES = """PPID;版本;步骤名称;参数名称;设定值;单位;下限;上限
GATE_7;V2;ME;源功率;{};W;1300;1500
GATE_7;V2;OE;源功率;600;W;;
GATE_7;V2;OE;终点信号;OES_405nm;;;
GATE_7;V2;OE;配比;1:100;;;
"""
POWER = "parameter:GATE_7:ME/源功率:zh"


@pytest.fixture
def merge(engineer):
    def store(text, **corrections):
        found = lists.preview_list(text.encode(), "list.csv", **corrections)
        return lists.store_list(found, actor=engineer, reason="Test")

    return store


@pytest.fixture
def generate(engineer):
    return lambda **options: graphs.generate_cases("own", actor=engineer, **options)


@pytest.fixture
def revise(engineer):
    def work(revision):
        seen = {each.suite.name: each.seen for each in graphs.outdated_suites(revision)}
        return graphs.revise_suites(revision, seen, actor=engineer, reason="Test")

    return work


def verdict(key, answer):
    return grade(TestCase.objects.get(key=key).revision.case, Reply(text=answer)).verdict


def test_a_state_word_is_asked_about_once_and_remembered(merge):
    with pytest.raises(BadInput, match=r"(?s)ow 6.*停机"):
        merge(TOOLS.format("停机"))
    merge(TOOLS.format("停机"), states={"停机": "UDT"})

    graph = merge(TOOLS.format("停机") + "XD02,扩散,停机,\n").graph

    assert [(tool.id, tool.state) for tool in graph.tools] == [
        ("XE01", "PRD"),
        ("XE02", "PRD"),
        ("XD01", "UDT"),
        ("XD02", "UDT"),
    ]


def test_all_problems_come_at_once_and_nothing_is_stored(db):
    text = RECIPES.format("1600") + "GATE_7;V2;BT;压力;TBD;mTorr;;\nGATE_7;V2;OE;源功率;650;W;;\n"

    found = lists.preview_list(text.encode(), "list.csv")

    assert found.merged.graph is None
    assert [str(each.place)[-1] for each in found.merged.remarks.problems] == ["2", "6", "7"]


def test_an_alarm_of_several_tools_invents_no_tool_type(merge):
    merge(TOOLS.format("PM"))

    graph = merge("报警代码,报警内容,机型,处理措施\nA1,漏,XE01/XE02,停机\nA2,热,XE01/XD01,停机\n").graph

    assert [alarm.tool_type for alarm in graph.alarms] == ["刻蚀", ""]
    assert len(graph.tool_types) == 2


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("kind", KINDS)
def test_each_template_imports_as_what_it_is(kind, language, db):
    found = lists.preview_list(template(kind, language), "template.xlsx")

    assert (found.layout.kind, found.merged.remarks.problems) == (kind, [])
    assert all(found.layout.columns.values())


def test_a_chinese_graph_yields_chinese_cases_that_hold_a_setpoint_to_its_value(merge, generate):
    merge(RECIPES.format(1380))
    generate()

    assert not TestCase.objects.exclude(key__endswith=":zh")
    assert [verdict(POWER, each) for each in ("1380 W", "1395 W")] == ["pass", "fail"]
    signal = "parameter:GATE_7:OE/终点信号:zh"
    assert [verdict(signal, each) == "pass" for each in ("OES_405nm", "OES_483nm")] == [True, False]


def test_a_suite_is_sampled_to_its_size(merge, generate):
    merge(RECIPES.format(1380))

    assert generate(size=3).counts()["new"] == 3


def test_what_is_shown_of_a_generated_case_is_graded_and_an_edit_outlives_generating(
    merge, generate, engineer
):
    merge(RECIPES.format(1380))
    generate()
    case = TestCase.objects.get(key=POWER)
    services.edit_case(case.pk, {"expected_output": "1400 W", "tolerance": "2"}, actor=engineer, reason="ECN")

    assert generate().kept == [POWER]
    assert [verdict(POWER, each) for each in ("1401 W", "1380 W")] == ["pass", "fail"]


def test_cases_that_a_slip_in_the_graph_retired_come_back(merge, generate, revise):
    merge(RECIPES.format(1380))
    generate()

    revise(merge(RECIPES.format(1380).replace("ME;源功率", "ME;原功率")))
    assert TestCase.objects.get(key=POWER).status == "retired"
    revise(merge(RECIPES.format(1380)))
    assert TestCase.objects.get(key=POWER).status == "active"


def test_a_hand_written_case_waits_until_it_is_marked_as_checked(merge, make_case, engineer):
    merge(RECIPES.format(1380))
    case = make_case("GATE_7 的源功率是多少？", "1380 W")
    merge(RECIPES.format(1400))
    unrelated = merge(TOOLS.format("PM"))

    assert [each for each, _ in graphs.outdated_suites(unrelated)[0].doubtful] == [case]
    services.mark_checked(TestCase.objects.all(), actor=engineer, reason="Still right")
    assert not graphs.outdated_suites(unrelated)
