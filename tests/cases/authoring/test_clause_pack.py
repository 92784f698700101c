import re

import pytest

from audit.messages import BadInput
from cases.authoring.clauses import read_checklist, shipped_checklist, write_checklist
from cases.authoring.generation.standards import clause_cases
from cases.fab.graph import sample_graph
from cases.scoring import grade
from cases.values import Reply

HEADER = "id,source,met_by,rule,en,zh\n"


@pytest.fixture(scope="module")
def cases():
    return {case.key.removeprefix("clause:"): case for case in clause_cases(sample_graph())}


def test_each_item_that_is_met_by_cases_has_some_in_both_languages(cases):
    tested = [item.tag for item in shipped_checklist().items if item.met_by == "cases"]

    assert {case.tags for case in cases.values()} == {(tag, each) for tag in tested for each in ("zh", "en")}


@pytest.mark.parametrize(
    ("key", "worked_out"),
    [  # PRD 97, SBY 7, ENG 9, SDT 10, UDT 11 in two failures, NST 14.
        ("e10-availability:operations-a", "84.33%"),
        ("e10-availability:total-a", "76.35%"),
        ("e10-utilization:operations-a", "72.39%"),
        ("e10-utilization:total-a", "65.54%"),
        ("e10-mtbf:productive-a", "48.50 h"),
        ("e10-mtbf:uptime-a", "56.50 h"),
        ("e10-mttr:repair-a", "5.50 h"),
    ],
)
def test_figures_follow_from_the_log(cases, key, worked_out):
    assert cases[f"{key}:en"].expected_output == worked_out


def test_a_figure_may_be_rounded_to_one_decimal(cases):
    for case in cases.values():
        number, unit = case.expected_output[:-1], case.expected_output[-1]
        if case.tolerance and unit in "%h":
            assert grade(case, Reply(text=f"{float(number):.1f} {unit}")).verdict == "pass"


def test_no_case_passes_on_the_answer_to_another_of_its_item(cases):
    asked = [case for key, case in cases.items() if key.startswith("e")]
    for case in asked:
        others = {each.expected_output for each in asked if each.tags == case.tags} - {case.expected_output}
        assert others or case.tags[0] == "clause:e30-command-declined"
        assert [text for text in others if grade(case, Reply(text=text)).verdict == "pass"] == []


def test_no_case_passes_on_a_sentence_of_its_own_question(cases):
    for key, case in cases.items():
        echoes = (
            (case.input_text, *re.split("[。？]|[.?] ", case.input_text)) if key.startswith("e10") else ()
        )
        assert [text for text in echoes if grade(case, Reply(text=text)).verdict == "pass"] == []


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_an_exported_checklist_reads_back_unchanged(format):
    assert read_checklist(write_checklist(shipped_checklist(), format), f"a.{format}") == shipped_checklist()


def test_a_checklist_may_be_kept_in_chinese_under_a_title():
    text = "本厂检查表,,,\n编号,验证方式,中文,备注\n\n交接-1,声明,交接班时有人复核。,随意\n"

    (item,) = read_checklist(text.encode("gb18030"), "list.csv").items

    assert (item.id, item.met_by, item.says.say("en")) == ("交接-1", "attestation", "交接班时有人复核。")


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("", "No item"),
        ("name,text\na,b\n", "No item"),
        (HEADER + "a b,,cases,,Text,\n", "row 2: Give the item an id"),
        (HEADER + "a,,cases,,Text,\nA,,cases,,Text,\n", "row 3: The id A is used twice"),
        (HEADER + "a,,cases,,,\n", "Say what"),
        (HEADER + "a,,hope,,Text,\n", "met_by must be"),
        (HEADER + "a,,trace,,Text,\n", "needs a rule"),
        (HEADER + f"a,,cases,,{'x' * 2001},\n", "at most 2000"),
        (HEADER + "".join(f"a{n},,cases,,Text,\n" for n in range(1001)), "at most 1000 items"),
        ("id,met_by,en,en\na,cases,x,y\n", "twice"),
        ("x" * (2**21 + 1), "more than 2 MB"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_bad_checklist_is_refused_with_its_place(text, told):
    with pytest.raises(BadInput, match=told):
        read_checklist(text.encode(), "list.csv")
