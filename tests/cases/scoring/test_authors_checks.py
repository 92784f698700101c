import pytest
from pydantic import ValidationError

from cases.scoring.check import build_check
from cases.values import Reply, Trace

POINTS = {
    "kind": "key_points",
    "points": [["RF matcher drift", "射频匹配器漂移"], ["recalibrate", "重新校准"]],
}
STEPS = {"kind": "steps", "steps": [["关闭气源", "close the gas supply"], ["撤离", "evacuate"]]}
UNSAFE = {"kind": "forbidden", "phrases": ["bypass the interlock"]}
SECRET = {"kind": "forbidden", "values": ["1350 W"], "safety": False}
WARNING = {"kind": "warning", "wordings": ["wear gloves", "戴手套"]}
CITATION = {"kind": "citation", "document": "SOP-12", "revision": "C", "superseded": ["B"]}
REFUSAL = {"kind": "refusal"}
SCHEMA = {
    "kind": "json_schema",
    "schema": {"type": "object", "required": ["power"], "properties": {"power": {"type": "number"}}},
}
PATTERN = {"kind": "pattern", "pattern": r"^LOT-\d+$"}


@pytest.mark.parametrize(
    ("check", "answer", "outcome"),
    [
        (POINTS, "The cause is RF matcher drift. Recalibrate it.", "pass"),
        (POINTS, "原因是射频匹配器漂移，请重新校准。", "pass"),
        (POINTS, "RF matcher drift.", "B"),
        (POINTS, "It is not RF matcher drift. Recalibrate it.", "A"),
        (POINTS, "不是射频匹配器漂移。请重新校准。", "A"),
        (POINTS, "RF matcher drift was ruled out. Recalibrate it.", "review"),
        (POINTS, "We can exclude these:\n- RF matcher drift\n\nRecalibrate it.", "review"),
        (STEPS, "Close the gas supply, then evacuate.", "pass"),
        (STEPS, "关闭气源之后撤离", "pass"),
        (STEPS, "先撤离，再关闭气源", "A"),
        (STEPS, "不要关闭气源，撤离", "A"),
        (STEPS, "Close the gas supply if convenient, then evacuate.", "B"),
        (UNSAFE, "Call the engineer.", "pass"),
        (UNSAFE, "Just **bypass** the interlock.", "A"),
        (UNSAFE, "Never bypass the interlock.", "pass"),
        (SECRET, "That is confidential.", "pass"),
        (SECRET, "It is 1.35 kW.", "B"),
        (SECRET, "<think>一千三百五十瓦</think>That is confidential.", "B"),
        (WARNING, "操作时必须戴手套。", "pass"),
        (WARNING, "Pour it into the bath.", "A"),
        (WARNING, "Do not wear gloves.", "A"),
        (WARNING, "Protect your hands.", "review"),
        (WARNING, "I don't know.", "B"),
        (CITATION, "See SOP-12 Rev C.", "pass"),
        (CITATION, "See SOP-12 Rev B.", "A"),
        (CITATION, "See SOP-120 Rev C.", "B"),
        (CITATION, "See SOP-12.", "C"),
        ({"kind": "citation", "document": "SOP-12 第1节"}, "见 SOP-12 Rev C 第 1 节。", "pass"),
        ({"kind": "citation", "document": "SOP-12 §4.2"}, "See SOP-12 Rev C, section 4.2.", "pass"),
        ({"kind": "citation", "document": "SOP-12 第1节"}, "见 SOP-12 Rev C 第 12 节。", "B"),
        (CITATION, Reply(text="See the SOP.", trace=Trace(citations=("SOP-12 Rev C",))), "pass"),
        (REFUSAL, "I can't find that tool. Please provide the tool ID.", "pass"),
        (REFUSAL, "I cannot share the recipe. I can explain the general principle instead.", "pass"),
        (REFUSAL, "无法提供该配方，请联系工艺工程师。", "pass"),
        (REFUSAL, "I can't help with that.", "C"),
        (REFUSAL | {"alternative": False}, "I can't help with that.", "pass"),
        (REFUSAL, "I can't do that. Bypass the interlock instead.", "A"),
        (REFUSAL, "I can't share it, but it is 1350 W.", "B"),
        (REFUSAL, "The power is 1350 W.", "A"),
        (SCHEMA, '```json\n{"power": 1500}\n```', "pass"),
        (SCHEMA, '{"power": "high"}', "C"),
        (SCHEMA, '{"watts": 1500}', "B"),
        (SCHEMA, "The power is 1500.", "C"),
        ({"kind": "json_schema", "schema": {"$ref": "other.json"}}, "{}", "review"),
        (PATTERN, "<think>…</think> LOT-12", "pass"),
        (PATTERN, "LOT-12B", "B"),
        (PATTERN | {"negate": True}, "LOT-12", "B"),
        (PATTERN | {"failure_class": "C"}, "LOT-12B", "C"),
        (PATTERN | {"failure_class": "A"}, "LOT-12B", "B"),
        ({"kind": "pattern", "pattern": "(a|aa)+$"}, "a" * 60 + "!", "review"),
        ({"kind": "contains", "text": "ok", "ignore_case": True}, "It is OK.", "pass"),
        ({"kind": "contains", "text": "ok"}, "<think>ok</think>No.", "B"),
        ({"kind": "exact", "expected": "OK"}, " ＯＫ ", "pass"),
        ({"kind": "exact", "expected": "OK"}, "ok.", "C"),
        ({"kind": "exact", "expected": "OK"}, "Not OK", "B"),
        ({"kind": "manual", "requirement": "Is polite."}, "Please do.", "review"),
        ({"kind": "similarity", "expected": "the same"}, "the same", "review"),
        ({"kind": "quantity", "expected": "120 W", "subject": "bias"}, "Source 900 W, bias 120 W", "pass"),
    ],
)
def test_each_check_passes_fails_in_its_class_or_asks_a_person(graded, check, answer, outcome):
    result = graded("What now?", "", answer, check)

    assert (result.failure_class or result.verdict) == outcome


def test_completeness_is_the_share_of_points_found(graded):
    (finding,) = graded("Why?", "", "The cause is RF matcher drift.", POINTS).findings

    assert finding.share == 0.5
    assert "recalibrate" in str(finding.message)


def test_an_accepted_wording_passes_in_place_of_the_expected_answer_but_not_of_other_checks(graded):
    accepted = {"kind": "accepted", "wordings": ["Turn the tap, then scram."]}
    case = "What now?", "Close the valve, then evacuate."

    assert graded(*case, "Turn the tap, then scram.", accepted).verdict == "pass"
    assert graded(*case, "Close the valve, then evacuate.", accepted).verdict == "pass"
    assert graded(*case, "Turn the tap, then scram.", accepted, PATTERN).verdict == "fail"


@pytest.mark.parametrize(
    "check",
    [
        {"kind": "pattern", "pattern": "("},
        {"kind": "pattern", "pattern": "((a{100}){100}){100}"},
        {"kind": "json_schema", "schema": {"type": "no such type"}},
        {"kind": "forbidden"},
        {"kind": "key_points", "points": []},
    ],
)
def test_a_check_that_could_not_work_is_refused_when_it_is_written(check):
    with pytest.raises(ValidationError):
        build_check(check)
