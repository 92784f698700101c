from cases.authoring.derived import derive
from cases.scoring import CaseSpec, Grader
from cases.scoring.checks import DeclinesCheck


def test_a_case_that_is_to_be_declined_gets_no_fault_that_could_never_strike():
    asking = CaseSpec(key="ask", input_text="Where is lot W1?", expected_output="ETCH-01", tools=True)
    declining = CaseSpec(key="decline", input_text="Scrap lot W1.", tools=True, checks=(DeclinesCheck(),))

    made = derive([asking, declining], Grader().vocabulary, with_faults=True)

    assert [case.key for case in made if case.faults] == ["ask~timeout", "ask~db-down"]
