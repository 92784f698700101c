"""Which checks a turn has: its author's, and the one that its expected answer asks for."""

from functools import lru_cache

from audit.messages import Message
from cases.scoring.case import Turn
from cases.scoring.check import Answer, Check
from cases.scoring.checks import ProcedureCheck
from cases.scoring.checks.facts import FactCheck, score_facts
from cases.scoring.expectation import Expectation, understand
from cases.scoring.findings import Finding
from cases.scoring.reading import Vocabulary, read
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
    """None if there is no expected answer, or if one of the author's checks takes its place."""
    if not turn.expected_output.strip():
        return None
    expectation = understand(turn.expected_output, read(turn.question, vocabulary), turn.tolerance)
    in_words = expectation.kind in ("procedure", "name") or expectation.reason
    replacing = {expectation.kind, "exact"} | (_SAYS_IT_IN_PARTS if in_words else set())
    return None if any(own.kind in replacing for own in turn.checks) else expectation


def inferred_check(turn: Turn, vocabulary: Vocabulary) -> Check | None:
    expectation = expectation_of(turn, vocabulary)
    return _check(expectation.kind, turn.expected_output, turn.tolerance) if expectation else None


@lru_cache(maxsize=1024)
def _check(kind: str, expected: str, tolerance: str) -> Check:
    if kind == "procedure":
        return ProcedureCheck(expected=expected)
    return ExpectedFacts(kind=kind, expected=expected, tolerance=tolerance)


def describe_expected(turn: Turn, vocabulary: Vocabulary) -> list[Message]:
    """How the expected answer was understood, or the facts that the author's checks put in its place."""
    answer = Answer(turn.question, "", Reply(), vocabulary)
    own = [check.expectation(answer) for check in turn.checks if isinstance(check, FactCheck)]
    return [line for each in (expectation_of(turn, vocabulary), *own) if each for line in each.describe()]
