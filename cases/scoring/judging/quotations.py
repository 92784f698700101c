"""Checks what a judge quotes: that it is in the answer, and holds the point's numbers and IDs."""

import re
from collections.abc import Sequence
from dataclasses import replace

from cases.scoring.claims import Fit
from cases.scoring.judging.brief import Brief, Point
from cases.scoring.reading import Quantity, Reading, Role, Span, Token, read
from cases.scoring.slots.quantities import with_unit
from cases.scoring.window import Window, as_range, read_tolerance, window_for

MAX_PLACES = 20
_LAYOUT = r"[\s*_`|#\"'“”‘’]"  # What a model may drop or add when it copies from Markdown.
_ARTICLES = ("一", "one", "One", "once")


def places_of(quote: str, brief: Brief) -> list[Span]:
    """Where the quotation stands in the answer as it was given. Text that no user sees does not count."""
    letters = re.sub(_LAYOUT, "", quote).strip(".。,，;；:：")
    if not any(map(str.isalnum, letters)) and letters.isascii():
        return []
    kept = [at for at, char in enumerate(brief.seen.text) if not re.match(_LAYOUT, char)]
    bare = "".join(brief.seen.text[at] for at in kept)
    starts = [match.start() for match in re.finditer(re.escape(letters), bare)][:MAX_PLACES]
    return [brief.seen.origin(kept[start], kept[start + len(letters) - 1] + 1) for start in starts]


def differing(point: Point, places: Sequence[Span], answer: Reading, question: Reading) -> str:
    """A number or ID of the point that the quotations lack, under each of its wordings."""
    wordings = (read(text, answer.vocabulary) for text in (point.text, *point.wordings))
    quoted = _Quoted(answer, places, question, point.tolerance)
    lacking = [next((each.quote(t) for t in each.words if not quoted.gives(t)), "") for each in wordings]
    return lacking[0] if all(lacking) else ""


class _Quoted:
    """The answer's words that the quotations touch. They are read whole, so `150` is not cut from `1500`."""

    def __init__(self, answer: Reading, places: Sequence[Span], question: Reading, tolerance: str) -> None:
        self.question, self.tolerance = question, read_tolerance(tolerance, answer.vocabulary)
        self.meanings = {token.meaning for token in question.words if token.role is not Role.QUANTITY}
        self.asked = {token.meaning for token in question.words}
        self.units = {unit.kind for quantity in answer.quantities for unit in quantity.readings}
        self.quantities: list[Quantity] = []
        for clause in answer.clauses:
            for at, token in enumerate(clause.tokens):
                start, end = answer.span(token)
                if any(start < stop and begin < end for begin, stop in places):
                    self.meanings.add(token.meaning)
                    self.quantities += filter(None, [with_unit(at, clause, answer)])

    def gives(self, token: Token) -> bool:
        if token.role is Role.IDENTIFIER:
            return token.meaning in self.meanings
        if token.role is not Role.QUANTITY or not token.quantity or token.meaning in self.asked:
            return True
        expected = token.quantity
        if not expected.readings and (token.meaning in _ARTICLES or not expected.value):
            return True  # `Measure once more` and `no alarms` need no numeral.
        window = window_for(expected, self.tolerance, self.question)
        if self._has(window):
            return True
        return window.high is not None and all(
            self._has(replace(window, low=end, high=None)) for end in (window.low, window.high)
        )

    def _has(self, window: Window) -> bool:
        return any(
            window.fit(quantity) is Fit.RIGHT or self._is_bare(quantity, window)
            for quantity in self.quantities
        )

    def _is_bare(self, quantity: Quantity, window: Window) -> bool:
        """In `from 45 to 55 °C`, the unit stands apart."""
        has_unit = any(unit.kind in self.units for unit in window.readings)
        return (
            has_unit
            and not quantity.readings
            and window.high is None
            and window.holds(as_range(quantity).value)
        )
