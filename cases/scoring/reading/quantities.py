"""A number with its sign, unit, margin and range."""

from __future__ import annotations

import re
from dataclasses import dataclass
from fractions import Fraction

from cases.scoring.reading.numerals import HAN_NUMERALS, read_numeral
from cases.scoring.reading.units import ONE, TIME, Unit, Units


@dataclass(slots=True)
class Quantity:
    value: Fraction
    unit: str  # As written, or empty.
    readings: tuple[Unit, ...]  # What the unit can mean. `度` is a temperature or an angle.
    end: int  # In the visible text.
    sure: bool = True  # False where the number has another reading, as in `1,5` or `三四百`.
    high: Fraction | None = None  # The far end of a range.
    margin: Quantity | None = None  # What follows ±.
    text: str = ""
    span: tuple[int, int] = (0, 0)  # In the text as given.

    def values_in(self, unit: Unit, *, difference: bool = False) -> list[Fraction]:
        """The value under each reading that is of the unit's kind."""
        fitting = (reading for reading in self.readings if reading.kind == unit.kind)
        return [reading.convert(self.value, unit, difference=difference) for reading in fitting]

    def in_unit_of(self, other: Quantity) -> Fraction | None:
        """The value in the other's unit. None if they measure different things, or the unit is unclear."""
        if not self.readings and not other.readings:
            return self.value
        values = next(filter(None, map(self.values_in, other.readings)), [])
        return values[0] if len(set(values)) == 1 else None

    def extend_to(self, far: Quantity) -> bool:
        """Make this the start of a range, if the other can be its end."""
        if not self.readings:
            self.unit, self.readings = far.unit, far.readings
        high = far.in_unit_of(self) if far.readings else far.value
        if high is not None:
            self.high, self.end, self.sure = high, far.end, self.sure and far.sure
        return high is not None


_LEAD = re.compile(
    r"(?:(摄氏|华氏)(?:温度)? ?|每([^\s\d]{1,5}?) ?(?=[-\d" + HAN_NUMERALS + r"]))?"
    r"(?:(-|负的? ?|零下 ?|minus |negative )|\+|正|plus )?(百分之 ?)?",
    re.I,
)
_ARTICLE = re.compile(
    r"(half an? |半个?|a half[- ])|(?:a )?quarter of an? |an? (?=hour|minute|day|week)", re.I
)
_TWICE = re.compile(r"twice\b(?! (?:as|that|the)\b)", re.I)
_GAP = re.compile(r" {0,2}(?:个(半)? ?|(?:RF|射频) ?)?|-(?=[A-Za-z])")
_HALF = re.compile(r"半(?![导径成])钟?| and a half\b")
_AND = re.compile(r" ?(?:and |零|又)?(?=[\d" + HAN_NUMERALS + "]|[a-z])")
_MARGIN = re.compile(r" ?\(? ?(?:±|\+/?-|正负|plus or minus) ?")
_RANGE = re.compile(r" ?(?:[-~—]{1,2}|到|至|to |through ) ?")
_INCHES = re.compile(r" (?:and )?\d{1,2}\b")
_BELOW_ZERO = re.compile(r" below zero\b")


def read_quantity(text: str, at: int, units: Units) -> Quantity | None:
    """The quantity that starts at this place in a visible text."""
    if (found := _read_single(text, at, units)) is None:
        return None
    if found.end < len(text):
        _add_smaller_times(text, found, units)
        if (sign := _MARGIN.match(text, found.end)) and (margin := _read_single(text, sign.end(), units)):
            closed = "(" in sign[0] and text.startswith(")", margin.end)
            found.margin, found.end = margin, margin.end + closed
            if not found.readings:
                _share_unit(text, found, margin, units)
        elif (dash := _RANGE.match(text, found.end)) and (far := _read_single(text, dash.end(), units)):
            found.extend_to(far)
    if found.unit in ("ft", "foot", "feet") and (inches := _INCHES.match(text, found.end)):
        found.end, found.sure = inches.end(), False
    found.text = text[at : found.end]
    return found


def _read_single(text: str, at: int, units: Units) -> Quantity | None:
    lead = None if text[at : at + 1].isdigit() else _LEAD.match(text, at)
    scale, per, negative, percent = lead.groups() if lead else (None,) * 4
    if not (numeral := read_numeral(text, lead.end() if lead else at)):
        if twice := _TWICE.match(text, at):
            return Quantity(Fraction(2), "", (), twice.end())
        return _read_article(text, at, units)
    value, end, sure = numeral
    found = Quantity(value, "", (), end, sure)
    if percent:
        found.unit, found.readings = "%", units.named("%")
    elif end < len(text):
        _add_unit(text, found, units)
    if negative:
        found.value = -found.value
    if scale:
        found.unit, found.readings = f"{scale}度", units.named(f"{scale}度")
    if per:
        if not (below := units.named(per)):
            return None
        rate = units.named(f"{found.unit}/{per}")
        found.unit, found.readings = f"{found.unit}/{per}", rate or tuple(ONE.times(u, -1) for u in below)
    return found


def _add_unit(text: str, found: Quantity, units: Units) -> None:
    gap = _GAP.match(text, found.end)
    start = found.end + 1 if text.startswith("-", found.end) else gap.end() if gap else found.end
    readings, end = units.read(text, start)
    if not readings or text[found.end : end] in (" a", "-a"):
        return
    found.unit, found.readings, found.end = text[start:end], readings, end
    half = _HALF.match(text, end)
    if half or (gap and gap[1]):
        found.value += Fraction(1, 2)
        found.end = half.end() if half else end
    elif below := _BELOW_ZERO.match(text, end):
        found.value, found.end = -found.value, below.end()


def _read_article(text: str, at: int, units: Units) -> Quantity | None:
    """`half an hour`, `半小时` and `a minute`."""
    if not (match := _ARTICLE.match(text, at)):
        return None
    value = Fraction(1, 2) if match[1] else Fraction(1, 4) if "quarter" in match[0] else Fraction(1)
    found = Quantity(value, "", (), match.end())
    _add_unit(text, found, units)
    return found if found.readings else None


def _add_smaller_times(text: str, found: Quantity, units: Units) -> None:
    """`1 h 30 min` is one quantity."""
    last = found.readings
    while last and last[0].kind == TIME and (gap := _AND.match(text, found.end)):
        part = _read_single(text, gap.end(), units)
        smaller = [unit for unit in part.readings if unit.kind == TIME] if part else []
        if not part or not smaller or smaller[0].scale >= last[0].scale:
            return
        found.value += smaller[0].convert(part.value, found.readings[0])
        found.end, last = part.end, tuple(smaller)


def _share_unit(text: str, found: Quantity, margin: Quantity, units: Units) -> None:
    """`350 ± 5 °C` and `(350 ± 5) °C`."""
    if margin.readings:
        found.unit, found.readings = margin.unit, margin.readings
    elif text.startswith(")", found.end):
        found.end += 1
        _add_unit(text, found, units)
        found.end -= not found.readings
