import pytest

from cases.authoring.files import read_cases
from cases.authoring.generation import generate
from cases.authoring.packs import PACKS, STARTER_FILE
from cases.fab.graph import sample_graph
from cases.scoring import CaseSpec, grade, self_test
from cases.values import Reply

# The generated question that each starter case agrees with.
STARTERS = {
    "etch-rf-power": "parameter:POLY-ME-12:rf_power:zh",
    "pecvd-temperature": "parameter:PE-OX-21:temperature:zh",
    "film-thickness": "parameter:PE-OX-21:thickness:en",
    "cmp-pressure": "parameter:CMP-OX-41:down_force:en",
    "implant-dose": "parameter:IMP-AS-05:dose:zh",
    "scanner-state": "tool-state:LITHO-01:zh",
    "etcher-state": "tool-state:ETCH-03:en",
    "deposition-chamber-state": "tool-state:CVD-CH-004:zh",
    "cleaner-state": "tool-state:WET-01:en",
    "fire-alarm": "sop-steps:SOP-EHS-001:zh",
    "chemical-leak": "sop-steps:SOP-EHS-002:zh",
    "cleanroom-entry": "sop-steps:SOP-EHS-003:en",
}


def test_the_starter_file_reads_without_a_problem():
    file = read_cases(STARTER_FILE.read_bytes(), "starter.csv")

    assert not file.problems
    assert [case.key for case in PACKS["starter"](sample_graph(), 0)] == list(STARTERS)


@pytest.mark.parametrize("pack", PACKS)
def test_every_shipped_case_can_be_stored_under_a_key_of_its_own(pack):
    cases = PACKS[pack](sample_graph(), 0)

    assert len({case.key for case in cases}) == len(cases) > 0
    assert [CaseSpec.model_validate(case.dump()) for case in cases] == cases


def test_the_starter_cases_agree_with_the_sample_fab():
    generated = {case.key: case for case in generate(sample_graph())}

    for case in PACKS["starter"](sample_graph(), 0):
        assert grade(case, Reply(text=generated[STARTERS[case.key]].expected_output)).verdict == "pass"


@pytest.mark.parametrize("pack", PACKS)
def test_every_shipped_case_passes_its_own_self_test(pack):
    warnings = {case.key: objections(case) for case in PACKS[pack](sample_graph(), 0)}

    assert {key: found for key, found in warnings.items() if found} == {}


def objections(case):
    """The self-test tries the facts. The model answer must also give any warning, citation or refusal."""
    if not case.expected_output:  # It is graded on its trace.
        return self_test(case)
    model = Reply(text=case.expected_output, earlier=tuple(turn.expected_output for turn in case.turns))
    findings = (
        each for each in grade(case, model).findings if not each.code.endswith((".no_trace", ".unstruck"))
    )
    unmet = [finding.message for finding in findings if finding.verdict != "pass"]
    return list(map(str, (*self_test(case), *unmet)))
