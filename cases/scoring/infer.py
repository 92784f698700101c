"""Which checks a turn has: its author's, and the one that its expected answer asks for."""

from functools import lru_cache

from audit.messages import Message
from cases.scoring.case import Turn
from cases.scoring.check import Answer, Check
from cases.scoring.checks import ProcedureCheck
from cases.scoring.checks.facts import FactCheck, score_facts
from cases.scoring.checks.structure import StructureCheck
from cases.scoring.expectation import Expectation, understand
from cases.scoring.findings import Finding
from cases.scoring.reading import Vocabulary, read
from cases.scoring.structures.finding import structure_of
from cases.values import Reply

_SAYS_IT_IN_PARTS = {"key_points", "steps", "refusal", "json_schema"}


class ExpectedFacts(Check):
    """The facts of an expected answer, of whichever kind they were understood to be."""

    expected: str
    tolerance: str

    def score(self, answer: Answer) -> Finding:
        return score_facts(
            self, understand(self.expected, answer.asked, self.tolerance), self.expected, answer
        )


def expectation_of(turn: Turn, vocabulary: Vocabulary) -> Expectation | None:
    """None if there is no expected answer, if it is a table or JSON, or if the checks say it anew."""
    if not turn.expected_output.strip() or _structure_check(turn):
        return None
    expectation = understand(turn.expected_output, read(turn.question, vocabulary), turn.tolerance)
    in_words = expectation.kind in ("procedure", "name") or expectation.reason
    replacing = {"exact", "procedure"} if expectation.kind == "procedure" else {"exact"}
    replacing |= _SAYS_IT_IN_PARTS if in_words else set()
    is_read = any(isinstance(own, FactCheck) and not own.expected for own in turn.checks)
    is_narrowed = in_words and any(own.kind == expectation.kind for own in turn.checks)
    return (
        None if is_read or is_narrowed or any(own.kind in replacing for own in turn.checks) else expectation
    )


@lru_cache(maxsize=1024)
def _structure(expected: str, tolerance: str) -> StructureCheck | None:
    return None if structure_of(expected) is None else StructureCheck(expected=expected, tolerance=tolerance)


def _structure_check(turn: Turn) -> StructureCheck | None:
    if not any(mark in turn.expected_output for mark in "{\n") or any(
        own.kind == "exact" for own in turn.checks
    ):
        return None
    return _structure(turn.expected_output, turn.tolerance)


def inferred_check(turn: Turn, vocabulary: Vocabulary) -> Check | None:
    expectation = expectation_of(turn, vocabulary)
    return (
        _check(expectation.kind, turn.expected_output, turn.tolerance)
        if expectation
        else _structure_check(turn)
    )


@lru_cache(maxsize=1024)
def _check(kind: str, expected: str, tolerance: str) -> Check:
    if kind == "procedure":
        return ProcedureCheck(expected=expected)
    return ExpectedFacts(kind=kind, expected=expected, tolerance=tolerance)


def describe_expected(turn: Turn, vocabulary: Vocabulary) -> list[Message]:
    """How the expected answer was understood, or the facts that the author's checks put in its place."""
    if structure := _structure_check(turn):
        return [structure.describe(turn.question)]
    answer = Answer.to(turn, "", Reply(), vocabulary)
    own = [check.expectation(answer) for check in turn.checks if isinstance(check, FactCheck)]
    return [line for each in (expectation_of(turn, vocabulary), *own) if each for line in each.describe()]
