"""Whether two cells, or two names of a column, say the same."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from cases.scoring.check import Answer
from cases.scoring.claims import Fit
from cases.scoring.process.data import key_of
from cases.scoring.reading import Quantity, Role
from cases.scoring.reading.units import Unit
from cases.scoring.reading.visible import plain
from cases.scoring.window import read_tolerance, slack_for, window_for

_TRUTHS = {
    **dict.fromkeys(("true", "yes", "y", "是", "✓", "✅"), True),
    **dict.fromkeys(("false", "no", "n", "否", "✗", "❌"), False),
}
_NOTHING = ("", "-", "—", "–", "null", "none", "n/a", "无")
_WORST_FIRST = (Fit.WRONG, Fit.UNSURE, Fit.RIGHT)


def text_of(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(text_of, value))
    return (
        "" if value is None else str(value).lower() if isinstance(value, bool) else plain(str(value)).strip()
    )


def folded(value: Any) -> str:
    return "".join(text_of(value).casefold().split())


def worst_fit(fits: list[Fit]) -> Fit:
    return min(fits, key=_WORST_FIRST.index, default=Fit.RIGHT)


@dataclass
class Cells:
    answer: Answer
    tolerance: str

    @cached_property
    def _margin(self) -> Quantity | None:
        return read_tolerance(self.tolerance, self.answer.vocabulary)

    def likeness(self, one: str, other: str) -> float:
        """Of two names, from 0 to 1. Their units are left out."""
        mine, theirs = (key_of(name, self.answer.vocabulary) for name in (one, other))
        if folded(one) == folded(other) or (
            mine.names and mine.names == theirs.names and mine.role == theirs.role
        ):
            return 1
        return 0.9 * len(mine.labels & theirs.labels) / max(len(mine.labels | theirs.labels), 1)

    def fit(self, wanted: Any, given: Any, wanted_under: str = "", given_under: str = "") -> Fit:
        """A column's name may hold the unit of its cells."""
        mine, theirs = self._quantity(wanted, wanted_under), self._quantity(given, given_under)
        if mine and theirs:
            return self._fit_of_amounts(mine, theirs)
        one, other = folded(wanted), folded(given)
        if one == other or (one in _NOTHING and other in _NOTHING):
            return Fit.RIGHT
        if one in _TRUTHS and other in _TRUTHS:
            return Fit.RIGHT if _TRUTHS[one] == _TRUTHS[other] else Fit.WRONG
        return self._fit_of_words(text_of(wanted), text_of(given))

    def _fit_of_amounts(self, mine: Quantity, theirs: Quantity) -> Fit:
        if mine.readings and not theirs.readings and "%" not in (mine.unit, theirs.unit) and not theirs.unit:
            is_same = self._fit_of_amounts(replace(mine, unit="", readings=()), theirs) is Fit.RIGHT
            return Fit.UNSURE if is_same else Fit.WRONG
        if not theirs.readings or not mine.readings:
            mine, theirs = replace(mine, readings=()), replace(theirs, readings=())
        margin = self._margin if self._margin and slack_for(mine, self._margin) is not None else None
        margin = margin if mine.readings or not margin or margin.unit in ("", "%") else None
        fit = window_for(mine, margin, self.answer.read("")).fit(theirs)
        is_share = "%" in (mine.unit, theirs.unit) and 100 in (
            mine.value / (theirs.value or 1),
            theirs.value / (mine.value or 1),
        )
        if is_share and not mine.readings:
            return Fit.RIGHT if mine.unit != theirs.unit else Fit.WRONG
        if fit is Fit.WRONG and not mine.readings and (mine.unit or theirs.unit):
            return Fit.WRONG if bool(mine.unit) else Fit.UNSURE
        return fit if fit in _WORST_FIRST else Fit.WRONG

    def _fit_of_words(self, wanted: str, given: str) -> Fit:
        mine, theirs = (self.answer.read(text).words for text in (wanted, given))
        said, meant = ([t.meaning for t in words if t.role is not Role.JOINT] for words in (theirs, mine))
        if meant and (said == meant or (sorted(said) == sorted(meant) and mine[0].role is Role.IDENTIFIER)):
            return Fit.RIGHT
        if len(mine) == len(theirs) == 1 and mine[0].role is theirs[0].role is Role.CLOCK:
            return Fit.UNSURE if meant[0].endswith(said[0]) or said[0].endswith(meant[0]) else Fit.WRONG
        kinds = {token.role for token in (*mine, *theirs) if token.role is not Role.JOINT}
        is_exact = len(kinds) == 1 and kinds <= {Role.IDENTIFIER, Role.LABEL}
        return Fit.WRONG if is_exact and mine and theirs and not {*said} > {*meant} else Fit.UNSURE

    def _quantity(self, cell: Any, under: str) -> Quantity | None:
        reading = self.answer.read(text_of(cell)[:100])
        words = [token for token in reading.words if token.role is not Role.THING]
        if isinstance(cell, bool) or len(words) != 1 or not (found := words[0].quantity):
            return None
        if words[0].role is not Role.QUANTITY or found.readings:
            return found if words[0].role is Role.QUANTITY else None
        key = key_of(under, self.answer.vocabulary)
        units: tuple[Unit, ...] = key.units
        return replace(found, unit=key.unit, readings=units) if units else found
