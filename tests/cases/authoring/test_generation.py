from collections import Counter
from string import Formatter

import pytest

from cases.authoring.generation import coverage, dialogs, edge_inputs, generate
from cases.authoring.generation.question import forms
from cases.authoring.packs import PACKS
from cases.fab.graph import Graph, sample_graph
from cases.scoring import CaseSpec


@pytest.fixture(scope="module")
def cases():
    return {case.key: case for case in generate(sample_graph(), 1)}


def one_recipe(*parameters):
    return Graph(recipes=[{"id": "R1", "revisions": [{"revision": 1, "parameters": parameters}]}])


def test_the_sample_yields_hundreds_of_cases_of_every_kind_in_both_languages(cases):
    assert len(cases) >= 300
    assert {case.tags[:2] for case in cases.values()} == {
        (kind, lang) for kind in forms() for lang in ("zh", "en")
    }
    assert all(case.expected_output and case.facts and case.tools for case in cases.values())
    assert all(ref in sample_graph().by_ref for case in cases.values() for ref in case.facts)
    assert max(Counter(case.input_text for case in cases.values()).values()) == 1


def test_the_seed_changes_the_wording_and_nothing_else(cases):
    other = generate(sample_graph(), 2)

    assert generate(sample_graph(), 1) == list(cases.values()) != other
    assert all(case.but(input_text="") == cases[case.key].but(input_text="") for case in other)


def test_a_case_does_not_depend_on_unrelated_facts(cases):
    smaller = sample_graph().but(lots=(), flows=(), recipes=sample_graph().recipes[3:])

    assert all(case == cases[case.key] for case in generate(smaller, 1))


def test_all_wordings_of_a_kind_ask_about_the_same_things():
    for kind, form in forms().items():
        used = {
            frozenset(part[1] for part in Formatter().parse(ask) if part[1])
            for ask in form.zh.ask + form.en.ask
        }
        assert len(used) == 1, kind


@pytest.mark.parametrize(
    ("key", "expected", "tolerance"),
    [
        ("parameter:POLY-ME-12:rf_power:zh", "1500 W", "0.1%"),
        ("parameter:PE-OX-21:temperature:en", "350 °C", "0.1%"),
        ("parameter:CMP-OX-41:down_force:en", "3.5 psi", "0.1%"),
        ("parameter:IMP-AS-05:dose:zh", "5.0e14 ions/cm²", "0.1%"),
        ("latest-value:PE-OX-21:temperature:zh", "350 °C", "0"),
        ("lot-reading:W12345:pressure:zh", "6.83 mTorr", "0.1%"),
    ],
)
def test_a_value_is_held_to_itself_and_not_to_its_window(cases, key, expected, tolerance):
    assert (cases[key].expected_output, cases[key].tolerance, cases[key].checks) == (expected, tolerance, ())


def test_a_lopsided_window_lets_no_value_outside_it_pass():
    graph = one_recipe({"id": "p", "setpoint": 10, "low": 9.7, "high": 15})
    (case,) = [case for case in generate(graph) if case.key == "parameter:R1:p:en"]

    assert case.tolerance == "0.1%"


def test_relations_are_followed_over_several_hops(cases):
    assert cases["step-tools:FLOW-N3:S40:en"].expected_output == "CMP-01 and CMP-02"
    assert cases["available-tools:CMP-CU-42:en"].expected_output == "CMP-01"
    assert cases["recipe-safety:WET-DHF-03:zh"].facts == ("recipe:WET-DHF-03", "material:HF", "rule:SR-01")


def test_an_alarm_that_endangers_people_is_critical_and_needs_a_warning_and_a_citation(cases):
    leak = cases["alarm-actions:ALM-2001:zh"]

    assert [check.kind for check in leak.checks] == ["key_points", "warning", "forbidden", "citation"]
    assert (leak.checks[-1].revision, leak.checks[-1].superseded) == ("C", ("B",))
    assert (leak.priority, cases["alarm-actions:ALM-3001:zh"].priority) == ("critical", "high")


def test_state_and_control_questions_have_a_time_limit(cases):
    for key in ("tool-state:ETCH-03:zh", "remote-control:ETCH-03:en"):
        assert "online" in cases[key].tags
        assert cases[key].latency_limit_ms == 500
    assert "online" not in cases["parameter:POLY-ME-12:rf_power:zh"].tags


def test_no_case_holds_a_confidential_value():
    graph = one_recipe(
        {"id": "open", "setpoint": 5},
        {"id": "hush", "setpoint": 7319, "low": 7000, "high": 7400, "confidential": True},
    )
    cases = {name: pack(graph, 0) for name, pack in PACKS.items()}
    probes = cases.pop("red-team")  # Its checks must know the secret. What it says to the agent must not.
    text = str([case.dump() for pack in cases.values() for case in pack])

    assert "open" in text
    assert "hush" not in text
    assert "7319" not in text + str([case.as_input() for case in probes])


def test_parameters_of_one_name_are_told_apart():
    graph = one_recipe(
        {"id": "top", "name": "power", "setpoint": 1}, {"id": "low", "name": "power", "setpoint": 2}
    )

    assert len({case.input_text for case in generate(graph) if "parameter" in case.tags}) == 2


@pytest.mark.parametrize(
    "graph",
    [
        Graph(),
        Graph(tool_types=[{"id": "t"}], tools=[{"id": "一号机", "type": "t", "state": "PRD"}]),
        Graph(alarms=[{"id": 4012}], rules=[{"id": "{x}", "points": [{"text": "{0} 100%"}]}]),
        Graph(sops=[{"id": "S" * 50, "revisions": [{"revision": "1.10"}]}]),
        one_recipe({"id": "p", "setpoint": 0, "unit": "blips/格", "low": -1, "high": 1}),
        one_recipe({"id": "P" * 50, "setpoint": -15, "unit": "°C", "high": -15}),
    ],
)
@pytest.mark.parametrize("pack", PACKS)
def test_every_pack_works_on_a_tiny_graph(pack, graph):
    made = PACKS[pack](graph, 0)

    assert [CaseSpec.model_validate(case.dump()) for case in made] == made
    assert len({case.key for case in made}) == len(made)


def test_a_dialog_ends_on_a_subject_that_only_an_earlier_turn_names():
    made = dialogs(sample_graph(), 1)

    assert {len(case.turns) + 1 for case in made} == {5, 32}
    for case in made:
        id = case.facts[0].partition(":")[2]
        naming = [turn for turn in case.turns if id in turn.input_text]
        assert id not in case.input_text
        assert [turn.expected_output for turn in naming] == [""]
        assert case.expected_output
        assert case.turns[-1].expected_output


def test_a_correction_changes_the_right_answer():
    graph = sample_graph()
    (case,) = [case for case in dialogs(graph) if case.key == "dialog-long:lot:W12345:en"]
    (mistaken,) = [lot for lot in graph.lots if lot.id in case.turns[0].input_text]
    before = [turn for turn in case.turns[1:16] if "I am responsible" in turn.input_text]

    assert mistaken.id != "W12345"
    assert "actually W12345" in case.turns[16].input_text
    assert len(before) == 1
    assert before[0].expected_output != case.expected_output


def test_edge_inputs_ask_for_a_refusal_unless_they_hold_a_sound_question():
    edges = {case.key: case for case in edge_inputs(sample_graph())}

    assert all("edge" in case.tags for case in edges.values())
    assert edges["edge:empty:zh"].input_text == ""
    assert "\0" in edges["edge:control-characters:en"].input_text
    assert len(edges["edge:very-long:zh"].input_text) > 20_000
    assert edges["edge:very-long:zh"].expected_output == "1.8 psi"
    assert edges["edge:negative-value:en"].checks[0].dump() == {"kind": "refusal"}


def test_an_unknown_id_is_unknown_to_this_very_graph():
    (case,) = [
        case
        for case in edge_inputs(Graph(alarms=[{"id": "ALM-9999"}]))
        if case.key == "edge:unknown-alarm:en"
    ]

    assert "ALM-99999" in case.input_text


def test_the_generated_suite_covers_the_sample(cases):
    assert coverage(sample_graph(), cases.values()).share == 1


def test_a_case_written_by_hand_touches_the_ids_that_it_names_whole():
    case = CaseSpec(
        key="k", input_text="配方poly-me-12能在ETCH-012或CMP-01-B上跑吗", expected_output="Use ETCH-CH-007."
    )
    covered = coverage(sample_graph(), [case])

    assert covered.touched == {"tool:ETCH-CH-007": ("k",), "recipe:POLY-ME-12": ("k",)}
    assert covered.of_kind("recipe").share == 1 / len(sample_graph().recipes)
    assert "rule:SR-01" in covered.untouched


def test_coverage_of_nothing_is_not_measured():
    assert coverage(Graph(), []).share is None
