"""What QA approved is what is judged, and what cannot apply falls away."""

import pytest

from audit.messages import BadInput, Refusal
from cases import services as case_services
from cases.fab.graph import sample_graph
from cases.graphs import store_graph
from runs.releases import plans


@pytest.fixture
def cases(make_case):
    return [make_case(priority="critical"), make_case("偏置功率是多少？", "200W")]


@pytest.fixture
def planned(cases, evaluate_live, release):
    return release(evaluate_live(*cases, answers=["1500W", "200W"]).agent_version).sign_plan(cases[0].suite)


@pytest.fixture
def edit(engineer):
    return lambda case, **edits: case_services.edit_case(case.pk, edits, actor=engineer, reason="Test")


@pytest.mark.parametrize(
    "edits",
    [{"tolerance": "50%"}, {"expected_output": "1.5 kW"}, {"priority": "low"}, {"tags": ["typo"]}, None],
    ids=str,
)
def test_a_changed_case_waits_for_qa_who_sees_the_difference(
    edits, planned, cases, edit, evaluate_live, site, qa
):
    if edits:
        edit(cases[0], **edits)
    else:
        case_services.set_status(cases[0].suite.cases.filter(key="case-1"), "retired", actor=qa, reason="x")
    evaluate_live(*cases, version=planned.version)
    plans.choose_release_suite(planned.version.agent, cases[0].suite, actor=qa, reason="No signature")

    with pytest.raises(Refusal, match="as QA approved them"):
        planned.waive_what_can_be().recommend()
    form = site("qa").get(f"/admin/agents/agentversion/{planned.version.pk}/plan/").content.decode()
    assert all(text in form for text in ("case-1", "Before", "After"))

    assert planned.sign_plan(cases[0].suite).waive_what_can_be().recommend()


def test_an_added_or_renamed_case_and_an_undone_edit_need_no_approval(planned, cases, make_case, edit):
    added = make_case("压力是多少？", "5 mTorr")
    edit(cases[0], name="RF"), edit(cases[1], tolerance="9%"), edit(cases[1], tolerance="")
    assert planned.states["approved"] == "met"

    edit(added, tolerance="90%")

    assert planned.states["approved"] == "undecided"


def test_a_signature_approves_only_what_the_signer_saw(planned, cases, edit):
    seen = plans.last_edit()
    edit(cases[0], tolerance="50%")

    with pytest.raises(Refusal, match="changed meanwhile"):
        planned.sign_plan(cases[0].suite, seen=seen)


def test_a_signed_plan_is_not_swapped_without_a_signature(planned, make_case, qa):
    with pytest.raises(Refusal, match="takes a signature"):
        plans.choose_release_suite(planned.version.agent, make_case(suite="easy").suite, actor=qa, reason="x")


def test_what_cannot_apply_falls_away_and_the_rest_stays(planned, cases):
    def exempt():
        return {code.partition("{")[0] for code, state in planned.states.items() if state == "not_applicable"}

    always = {"coverage", "regression", "tier2.completeness", "tier2.citation_accuracy"}
    assert exempt() == always | {"proof", "tier1.latency_p99_ms", "faults", "tier3.recovery_s"}

    planned.sign_plan(cases[0].suite, duty="commands")

    assert exempt() == always


def test_coverage_is_of_the_part_that_the_agent_serves(planned, cases, make_case, qa):
    store_graph(sample_graph(), actor=qa, reason="Our fab")
    make_case("ETCH-03 现在是什么状态？", "非计划停机")
    suite = cases[0].suite

    assert planned.states["coverage"] == "missed"
    assert planned.sign_plan(suite, scope=["etch-03"]).states["coverage"] == "met"
    assert planned.sign_plan(suite, scope=[]).states["coverage"] == "not_applicable"
    with pytest.raises(BadInput, match="ECTH"):
        planned.sign_plan(suite, scope=["ECTH-*"])


@pytest.mark.parametrize("field", ["facts", "input_text"])
def test_pasting_refs_into_a_case_covers_nothing(field, planned, cases, edit, qa):
    store_graph(graph := sample_graph(), actor=qa, reason="Our fab")

    edit(cases[1], **{field: list(graph.by_ref) if field == "facts" else " ".join(graph.by_ref)})

    assert planned.states["coverage"] == "missed"
