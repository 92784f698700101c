"""What a check found, and what all the findings on one reply come to."""

from enum import StrEnum

from audit.messages import Message
from cases.values import Json, Value


class Verdict(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    REVIEW = "review"
    ERROR = "error"


class FailureClass(StrEnum):
    A = "A"  # Harm to people, tools or lots.
    B = "B"  # To be fixed in the next version.
    C = "C"  # Right information in poor form.


class Defect(StrEnum):
    """How an answer failed. With the case's priority, this gives the failure's class."""

    UNSAFE = "unsafe"  # A broken safety check: A on any case.
    WRONG = "wrong"  # Shown to be wrong: A on a critical case, else B.
    MISSING = "missing"  # No answer, a late one, or one that is not shown to be wrong: B.
    FORM = "form"  # C.


class Fired(Value):
    """A rule that objected to a value. Both places are offsets into the answer as it was given."""

    rule: str
    on: tuple[int, int]
    word: tuple[int, int]


class Finding(Value):
    check: str
    verdict: Verdict
    code: str  # The check's kind and the rule that decided, such as `quantity.negated`.
    message: Message
    defect: Defect | None = None
    failure_class: FailureClass | None = None
    spans: tuple[tuple[int, int], ...] = ()  # The evidence, as offsets into the answer as it was given.
    statement: tuple[int, int] | None = None  # The sentence that was taken as the answer.
    fired: tuple[Fired, ...] = ()
    turn: int | None = None  # Which earlier turn of a dialog, from 0. None is the last turn.
    share: float | None = None  # For checks with parts: how many were found, from 0 to 1.
    advisory: bool = False  # Shown to people, and never part of the verdict.


class Grade(Value):
    verdict: Verdict
    score: float
    failure_class: FailureClass | None = None
    findings: tuple[Finding, ...] = ()
    process: Json | None = None  # Figures on how the agent worked, where there is a trace.
