"""Understands an expected answer: the facts in it, the reason beside them, or else its points."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from audit.messages import Message, msg
from cases.scoring.prose.points import is_sequence, split_points
from cases.scoring.prose.reasons import Reason
from cases.scoring.reading import Reading
from cases.scoring.slots import Slot
from cases.scoring.slots.parser import ASKS_FOR_ORDER, SlotParser


@dataclass(frozen=True)
class Expectation:
    kind: str  # Of the check that grades it.
    slots: Sequence[Slot] = ()
    reason: Reason | None = None
    points: Sequence[str] = ()
    ordered: bool = False

    def describe(self) -> list[Message]:
        """How it was understood, a line for each part."""
        if not self.slots:
            return [
                msg("step %(number)s, “%(point)s”", number=number, point=point)
                if self.ordered
                else msg("the point “%(point)s”", point=point)
                for number, point in enumerate(self.points, 1)
            ]
        reason = [msg("with “%(reason)s”, in any wording", reason=self.reason.text)] if self.reason else []
        return [slot.describe() for slot in self.slots] + reason


@lru_cache(maxsize=1024)  # A case is understood for its self-test, each of its trials and its metrics.
def understand(
    text: str, question: Reading, tolerance: str = "", kind: str = "", subject: str = ""
) -> Expectation:
    """`kind` is that of an author's check. Without it, the expected answer and the question decide."""
    parser = SlotParser(text, question, tolerance, subject, forced=bool(kind))
    readers = {
        "": (
            parser.yes_or_no,
            parser.codes,
            parser.amounts,
            parser.date,
            parser.ids,
            parser.state,
            parser.names,
        ),
        "quantity": (parser.amounts,),
        "identifiers": (parser.ids, parser.codes, parser.names),
        "name": (parser.date, parser.names),
        "state": (parser.yes_or_no, parser.state),
        "procedure": (),
    }
    for reader in readers[kind] if parser.clauses else ():
        if slots := reader():
            reason = parser.reason()
            slots[0].has_reason = reason is not None
            return Expectation(slots[0].kind, slots, reason)
    ordered = is_sequence(text) or bool(ASKS_FOR_ORDER.search(question.text))
    return Expectation("procedure", points=split_points(text), ordered=ordered)
