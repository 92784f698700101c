import json
from datetime import datetime

import pytest

from audit.messages import BadInput
from cases.authoring.files import write_table
from cases.authoring.graph_files import read_graph, write_graph
from cases.fab.graph import Graph, sample_graph

AWKWARD = Graph(
    name={"zh": "=厂"},
    tool_types=[{"id": "no"}],
    tools=[{"id": "007", "type": "no"}, {"id": "A, B", "type": "no"}],
    rules=[
        {"id": "1e3", "forbidden": ["[a]", "b; c", "d, e"], "warning": {"text": {"en": "two\nlines\x07"}}}
    ],
    recipes=[
        {
            "id": "R",
            "tools": ["007", "A, B"],
            "revisions": [
                {"revision": "1.1", "superseded": True},
                {
                    "revision": "1.10",
                    "parameters": [{"id": "p", "setpoint": 0, "low": -0.1 - 0.2, "high": 1e16}],
                },
            ],
        }
    ],
)
RECIPE = {"recipes": [{"id": "R1"}], "recipe_revisions": [{"recipe": "R1", "revision": 2}]}
SOP = {"sops": [{"id": "S"}], "sop_revisions": [{"sop": "S", "revision": "A"}]}


def workbook(sheets):
    return read_graph(write_table(sheets, "xlsx"), "fab.xlsx")


def parameter(**cells):
    return RECIPE | {"parameters": [{"recipe": "R1", "revision": 2, "id": "p", "setpoint": 5} | cells]}


def steps(*orders):
    return SOP | {"sop_steps": [{"sop": "S", "revision": "A", "order": n, "text": f"do {n}"} for n in orders]}


@pytest.mark.parametrize("graph", [sample_graph(), AWKWARD], ids=["sample", "awkward"])
@pytest.mark.parametrize("format", ["yaml", "xlsx"])
def test_a_graph_comes_back_as_it_was_written(graph, format):
    assert read_graph(write_graph(graph, format), f"fab.{format}") == graph


def test_yaml_keeps_the_spelling_of_ids_and_allows_blanks():
    graph = read_graph(
        b"alarms:\n- {id: 007, sop: }\n- id: 4012\nsops:\n- {id: no, revisions: [revision: 1.10]}", "a.yml"
    )

    assert list(graph.by_ref) == ["alarm:007", "alarm:4012", "sop:no"]
    assert graph.sop("no").current.revision == "1.10"


def test_a_workbook_may_be_kept_in_chinese_with_a_cover_and_notes():
    graph = workbook(
        {
            "封面": [{"本厂图谱": "请勿外传"}],
            "机台类型": [{"编号": "etch", "名称": "刻蚀机"}],
            "Tools": [
                {"ID": id, "Type": "etch", "Control State": "ON-LINE LOCAL", "备注": "新"} for id in "AB"
            ],
            "配方": [{"编号": "R1", "机台": "A、B"}],
            "配方版本": [{"配方": "R1", "版本": 2}],
            "参数": [{"配方": "R1", "版本": 2, "编号": "p", "设定值": 0, "机密": "是"}],
        }
    )

    assert graph.tool_types[0].called("en") == "刻蚀机"
    assert graph.recipe("R1").tools == ("A", "B")
    assert graph.recipe("R1").current.parameters[0].dump() == {"id": "p", "setpoint": 0, "confidential": True}


@pytest.mark.parametrize(
    "typed", ["2026-03-01 08:15", "2026/3/1 8:15", "2026年3月1日 08:15:00", 20260301, "01/03/2026"]
)
def test_a_date_is_read_only_if_it_starts_with_the_year(typed):
    data = sample_graph().dump()
    data["lots"] = [data["lots"][0] | {"run_at": typed}]
    file = json.dumps(data).encode()

    if ":" in str(typed):
        assert read_graph(file, "fab.json").lots[0].run_at == datetime(2026, 3, 1, 8, 15)
    else:
        with pytest.raises(BadInput, match="W12290 › run_at"):
            read_graph(file, "fab.json")


@pytest.mark.parametrize("typed", [1500, "1,500", "１５００．０", "1.5E+03"])
def test_a_number_is_read_as_people_type_it(typed):
    assert workbook(parameter(setpoint=typed)).recipe("R1").current.parameters[0].setpoint == 1500


def test_sorting_a_sheet_does_not_reorder_the_steps():
    assert [step.text.en for step in workbook(steps(10, 2, 1)).sop("S").current.steps] == [
        "do 1",
        "do 2",
        "do 10",
    ]


@pytest.mark.parametrize(
    ("sheets", "named"),
    [
        (parameter(setpoint="1,500 W"), "sheet parameters, row 2, setpoint: “1,500 W” is not a plain number"),
        (parameter(setpoint="2,5"), "“2,5” is not a plain number"),
        (parameter(recipe=None), "Fill in recipe, revision"),
        (parameter(setpoint=None), "row 2, setpoint: This is required"),
        (parameter(confidental="yes"), "“confidental” is not known"),
        (parameter(revision=3), "“R1 3” is not in the sheet recipe_revisions"),
        (RECIPE | {"paramters": [{"recipe": "R1", "id": "p"}]}, "sheet paramters"),
        ({"nodes": [{"id": "N7"}, {"id": "N7"}]}, "row 3: N7 is already in an earlier row"),
        (steps(1, 1), "row 3: Give this step a number of its own"),
        ({"Sheet1": [{"question": "?"}]}, "holds no graph"),
    ],
)
def test_a_fault_in_a_workbook_is_placed(sheets, named):
    with pytest.raises(BadInput, match=named):
        workbook(sheets)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("tools: [{id: T1, tpye: etch}]", "tools › T1 › tpye: A graph has no such field"),
        ("tools: [{id: T1, type: t, state: odd}]", "“odd” is not known. Write one of 'PRD'"),
        ("nodes: [{name: 7 nm}]", "nodes › #1 › id: This is required"),
        ("materials: [{id: HF, rules: SR-01}]", "must be a list"),
        ("nodes: [{id: 'a:b'}]", "cannot be an ID"),
        ("- a list", "holds no graph"),
        ("a: " + "[" * 70 + "]" * 70, "nest"),
    ],
)
def test_a_fault_in_yaml_is_placed(text, named):
    with pytest.raises(BadInput, match=named):
        read_graph(text.encode(), "fab.yaml")
