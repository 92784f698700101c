import pytest

from cases.authoring.generation import dialogs, edge_inputs, generate, outdated
from cases.authoring.packs import PACKS
from cases.authoring.variants import vary
from cases.fab.graph import Graph, sample_graph
from cases.scoring import CaseSpec, Priority

POWER = "parameter:POLY-ME-12:rf_power:zh"


@pytest.fixture(scope="module")
def graph():
    full = sample_graph()
    lots = [lot for lot in full.lots if lot.id in ("W12345", "W12346")]
    return full.but(recipes=full.recipes[:2], flows=(), lots=[lot.but(flow="") for lot in lots])


def changed(graph, index=0, **parameter):
    data = graph.dump()
    data["recipes"][0]["revisions"][1]["parameters"][index].update(parameter)
    return Graph.model_validate(data)


def applied(cases, plan):
    kept = {case.key: case for case in cases if case.key not in plan.retire}
    return list((kept | {case.key: case for case in (*plan.revise, *plan.add)}).values())


def everything(graph):
    return [case for pack in PACKS.values() for case in pack(graph, 7)]


def test_an_unchanged_graph_outdates_nothing_whatever_the_seed(graph):
    assert not outdated(everything(graph), graph)


def test_a_changed_setpoint_revises_only_the_cases_on_it_and_keeps_their_wording(graph):
    new = changed(graph, setpoint=1550)

    plan = outdated(generate(graph, 7), new)

    assert {case.key.rsplit(":", 1)[0] for case in plan.revise} == {
        "parameter:POLY-ME-12:rf_power",
        "latest-value:POLY-ME-12:rf_power",
    }
    assert applied(generate(graph, 7), plan) == generate(new, 7)


def test_a_variant_is_revised_even_where_its_parent_is_in_another_suite(graph):
    variants = vary([case for case in generate(graph, 7) if case.key == POWER], seed=3)

    revised = outdated(variants, changed(graph, setpoint=1550)).revise

    assert [(case.key, case.input_text) for case in revised] == [
        (case.key, case.input_text) for case in variants
    ]
    assert {case.expected_output for case in revised} == {"1550 W"}


def test_a_question_that_quotes_the_fact_is_worded_anew(graph):
    variants = vary(
        [case for case in generate(graph) if case.key == "in-window:POLY-ME-12:pressure:en"], ["typo"]
    )

    (revised,) = outdated(variants, changed(graph, 1, high=25)).revise

    assert "15 mTorr" in revised.input_text or "35 mTorr" in revised.input_text


def test_an_earlier_turn_outdates_its_dialog(graph):
    new = changed(graph, setpoint=1550)

    after = applied(dialogs(graph, 7), plan := outdated(dialogs(graph, 7), new))

    assert any("1550 W" in turn.expected_output for case in plan.revise for turn in case.turns)
    assert not any("1500 W" in turn.expected_output for case in after for turn in (*case.turns, case))


def test_a_parameter_that_turns_confidential_leaves_every_pack_but_the_red_team(graph):
    new = changed(graph, confidential=True)
    cases = [case for case in everything(graph) if case.facts and "red-team" not in case.tags]

    plan = outdated(cases, new)

    assert POWER in plan.retire
    assert "1500 W" not in str([case.dump() for case in applied(cases, plan)])


@pytest.mark.parametrize("grow", [True, False])
def test_one_step_brings_a_suite_up_to_date(graph, grow):
    smaller = graph.but(recipes=graph.recipes[:1], lots=graph.lots[:1])
    old, new = (smaller, graph) if grow else (graph, smaller)

    after = applied(everything(old), outdated(everything(old), new))

    assert not outdated(after, new)
    assert {case.key for case in after} == {case.key for case in everything(new)}


def test_only_the_packs_that_a_suite_holds_are_added_to(graph):
    assert {case.scenario for case in outdated(edge_inputs(Graph()), graph).add} == {"edge"}


def test_what_a_person_chose_survives_a_revision(graph):
    (case,) = [case for case in generate(graph) if case.key == "upper-limit:POLY-ME-12:pressure:zh"]
    edited = case.but(input_text="POLY-ME-12 压力上限？", priority=Priority.CRITICAL, tags=("mine",))

    (revised,) = outdated([edited], changed(graph, 1, high=7)).revise

    assert not outdated([edited], graph).revise
    assert (revised.input_text, revised.priority, revised.tags) == (edited.input_text, "critical", ("mine",))
    assert revised.expected_output == "7 mTorr"


def test_a_case_written_by_hand_is_retired_only_when_its_fact_is_gone(graph):
    mine = [CaseSpec(key=id, input_text="?", facts=(f"tool:{id}",)) for id in ("ETCH-01", "ETCH-99")]

    assert outdated(mine, graph).dump() == {"retire": ["ETCH-99"]}
