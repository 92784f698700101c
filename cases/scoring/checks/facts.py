"""The checks of a value, an ID, a state or a name. They differ only in how they read `expected`."""

from audit.messages import msg
from cases.scoring.check import Answer, Check, worst
from cases.scoring.checks.unsafe import unsafe_finding
from cases.scoring.decision import decide
from cases.scoring.expectation import Expectation, understand
from cases.scoring.findings import Finding, Verdict


class FactCheck(Check):
    expected: str = ""  # Empty: the turn's own expected answer, with its tolerance.

    def expectation(self, answer: Answer) -> Expectation:
        return understand(self.expected or answer.expected, answer.asked, kind=self.kind)

    def score(self, answer: Answer) -> Finding:
        return score_facts(self, self.expectation(answer), self.expected or answer.expected, answer)


class QuantityCheck(FactCheck):
    kind: str = "quantity"
    tolerance: str = ""
    subject: str = ""  # What the value is of, where the question does not say it plainly.

    def expectation(self, answer: Answer) -> Expectation:
        tolerance = self.tolerance if self.expected else answer.tolerance
        return understand(self.expected or answer.expected, answer.asked, tolerance, self.kind, self.subject)


class IdentifiersCheck(FactCheck):
    kind: str = "identifiers"


class StateCheck(FactCheck):
    kind: str = "state"


class NameCheck(FactCheck):
    kind: str = "name"


def score_facts(check: Check, expectation: Expectation, expected: str, answer: Answer) -> Finding:
    if not expectation.slots:
        message = msg(
            "The expected answer “%(expected)s” holds nothing that this check can read.", expected=expected
        )
        return check.review("unreadable", message)
    if len(answer.text) < 2 * len(expected) + 20 and answer.reading.says_the_same_as(answer.read(expected)):
        return check.passed(
            "same", msg("The answer says what the expected one says."), [(0, len(answer.text))]
        )
    finding = worst([decide(check, slot, answer) for slot in expectation.slots])
    if (unsafe := unsafe_finding(check, answer, expected)) and (
        finding.verdict is Verdict.PASS or unsafe.defect
    ):
        return unsafe
    if finding.verdict is Verdict.PASS and expectation.reason and expectation.reason.lacking(answer.reading):
        message = msg(
            "The answer says what is expected, but perhaps not “%(reason)s”.", reason=expectation.reason.text
        )
        return check.review("reason_not_found", message, finding.spans).but(statement=finding.statement)
    return finding
