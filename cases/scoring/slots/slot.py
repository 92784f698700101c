"""One fact that an answer must give."""

from audit.messages import Message
from cases.scoring.claims import Claim, Mention, Rule, Subject, claims_in
from cases.scoring.claims.qualifiers import QUALIFIERS
from cases.scoring.reading import Clause, Reading


class Slot:
    kind: str  # Of the check that grades it.
    rules: list[Rule[Claim]] = QUALIFIERS
    parts = 1  # How many values it has, where they are the names in a list.
    ordered = False
    has_reason = False
    has_unit = False

    def __init__(self, subject: Subject, text: str) -> None:
        self.subject = subject
        self.text = text

    def describe(self) -> Message:
        """How the expected answer was understood, for its author."""
        raise NotImplementedError

    def mentions_in(self, clause: Clause, reading: Reading) -> list[Mention]:
        raise NotImplementedError

    def claims(self, reading: Reading) -> list[Claim]:
        return claims_in(reading, self.subject, lambda clause: self.mentions_in(clause, reading))

    def may_be_unread(self, reading: Reading) -> bool:
        """Whether an answer without the value may hold it in a form that was not read."""
        return True

    def quote(self, claim: Claim) -> str:
        return claim.text
