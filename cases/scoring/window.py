"""An expected value with its tolerance."""

from dataclasses import dataclass, replace
from fractions import Fraction

from audit.messages import BadInput, msg
from cases.scoring.claims import Fit
from cases.scoring.reading import Quantity, Reading, Vocabulary, read, spell
from cases.scoring.reading.units import Unit

# Kinds of unit that people write for one another: sccm and mL/min, Ω and Ω/sq.
_CONFUSABLE = (
    {(("gas_flow", 1),), (("length", 3), ("time", -1))},
    {(("resistance", 1),), (("resistance", 1), ("square", -1))},
    {(("resistance", 1),), (("length", 1), ("resistance", 1))},
    {(("rotation", 1),), (("time", -1),)},
    {(("time", 1),), (("months", 1),)},
)


@dataclass(frozen=True, slots=True, eq=False)
class Window:
    low: Fraction
    high: Fraction | None  # Where a range or a value with its margin is expected.
    slack: Fraction
    unit: str
    readings: tuple[Unit, ...]
    implied: tuple[Unit, ...] = ()  # The unit that the question names, and that a bare number is in.
    bound: int = 0  # 1 for `at least`, -1 for `at most`.

    @classmethod
    def exactly(cls, quantity: Quantity) -> "Window":
        ends = as_range(quantity)
        return cls(ends.value, ends.high, Fraction(0), quantity.unit, quantity.readings)

    def holds(self, value: Fraction) -> bool:
        return abs(value - self.low) <= self.slack if self.slack else value == self.low

    def is_like(self, other: "Window") -> bool:
        return {unit.kind for unit in self.readings} == {unit.kind for unit in other.readings}

    @property
    def is_rate(self) -> bool:
        return any(
            power < 0 or name in ("rotation", "gas_flow")
            for unit in self.readings
            for name, power in unit.kind
        )

    def is_confusable(self, quantity: Quantity) -> bool:
        return any(
            {mine.kind, its.kind} in _CONFUSABLE for mine in self.readings for its in quantity.readings
        )

    def is_an_end_of(self, band: Quantity, direction: int) -> bool:
        """Whether a range starts (1) or ends (-1) at the expected value."""
        ends = self._ends(as_range(band))
        return any(high is not None and self.holds(low if direction > 0 else high) for low, high in ends)

    def lies_in(self, band: Quantity) -> bool:
        return any(low <= self.low <= high for low, high in self._ends(band) if high is not None)

    def fit(self, quantity: Quantity) -> Fit:
        if not (ends := self._ends(quantity if self.high is None else as_range(quantity))):
            return Fit.UNLIKE if quantity.readings else Fit.BARE
        fits = {self._fit(low, high) for low, high in ends}
        if not quantity.sure or len(fits) > 1:
            return Fit.UNSURE
        return Fit.UNSURE if Fit.WRONG in fits and self._is_rounded(quantity, ends[0][0]) else fits.pop()

    def _fit(self, low: Fraction, high: Fraction | None) -> Fit:
        if self.high is None:
            return Fit.RIGHT if self.holds(low) and (high is None or self.holds(high)) else Fit.WRONG
        if high is None:
            return Fit.UNSURE if self.low - self.slack <= low <= self.high + self.slack else Fit.WRONG
        return Fit.RIGHT if self.holds(low) and abs(high - self.high) <= self.slack else Fit.WRONG

    def _is_rounded(self, quantity: Quantity, value: Fraction) -> bool:
        """Torr cannot be given exactly in pascals, nor a third in decimals."""
        converted = quantity.readings and self.readings and quantity.readings[0].base != self.readings[0].base
        endless = 10**40 % self.low.denominator or 10**40 % value.denominator
        return not self.slack and bool(converted or endless) and abs(value - self.low) * 100 <= abs(self.low)

    def _ends(self, quantity: Quantity) -> list[tuple[Fraction, Fraction | None]]:
        """The quantity in the expected unit, under each reading of its own."""
        if not self.readings:
            return [(quantity.value, quantity.high)]
        return [
            (
                its.convert(quantity.value, mine),
                None if quantity.high is None else its.convert(quantity.high, mine),
            )
            for mine in self.readings
            for its in quantity.readings or self.implied
            if its.kind == mine.kind
        ]

    def describe(self, quantity: Quantity) -> str:
        ends = self._ends(quantity)
        if (
            not ends
            or quantity.high is not None
            or quantity.margin
            or (ends[0][0] == quantity.value and quantity.text[-1:].isascii())
        ):
            return quantity.text
        return f"{quantity.text} = {spell(ends[0][0])} {self.unit or quantity.unit}".strip()

    def __str__(self) -> str:
        value = spell(self.low) if self.high is None else f"{spell(self.low)}–{spell(self.high)}"
        slack = f" ± {spell(self.slack)}" if self.slack or not (self.bound or self.high) else ""
        return f"{['', '≥ ', '≤ '][self.bound]}{f'{value} {self.unit}'.strip()}{slack}"


def as_range(quantity: Quantity) -> Quantity:
    """`350 ± 5` as 345–355. Beside a percentage, a margin in percent means points."""
    margin = quantity.margin
    if margin is None or quantity.high is not None:
        return quantity
    half = margin.value if margin.readings == quantity.readings else slack_for(quantity, margin)
    if half is None:
        return quantity
    return replace(quantity, value=quantity.value - half, high=quantity.value + half, margin=None)


def window_for(expected: Quantity, tolerance: Quantity | None, question: Reading, bound: int = 0) -> Window:
    unit, named = question.vocabulary.units.asked_for(question.text)
    if not expected.readings:
        if not named and tolerance and tolerance.readings and tolerance.unit != "%":
            unit, named = tolerance.unit, tolerance.readings
        expected = replace(expected, unit=unit, readings=named)
    slack, ends = slack_for(expected, tolerance) or Fraction(0), as_range(expected)
    return Window(ends.value, ends.high, slack, expected.unit, expected.readings, named, bound)


def read_tolerance(tolerance: str, vocabulary: Vocabulary) -> Quantity | None:
    if not tolerance.strip():
        return None
    reading = read(tolerance.replace("+/-", "").replace("+-", "").strip().lstrip("±"), vocabulary)
    found = reading.quantities
    if (
        len(found) != 1
        or found[0].text != reading.text.strip()
        or not found[0].sure
        or found[0].value < 0
        or found[0].high is not None
    ):
        raise BadInput(
            "tolerance.unreadable",
            msg(
                "The tolerance “%(tolerance)s” cannot be read. Write a number that is not negative, "
                "such as 5, 2%% or 0.2 mTorr.",
                tolerance=tolerance[:100],
            ),
        )
    return found[0]


def slack_for(expected: Quantity, tolerance: Quantity | None) -> Fraction | None:
    """The tolerance in the expected value's unit. None if it is of another kind."""
    if tolerance is None:
        return Fraction(0)
    if not tolerance.readings:
        return tolerance.value
    if tolerance.unit == "%":
        return abs(expected.value) * tolerance.value / 100
    if not expected.readings:
        return tolerance.value
    values = (v for unit in expected.readings for v in tolerance.values_in(unit, difference=True))
    return next(values, None)


def check_tolerance(expected: str, tolerance: str, vocabulary: Vocabulary | None = None) -> None:
    """Raise BadInput for a tolerance that cannot be read, or that fits no quantity of the expected answer."""
    if not tolerance.strip():
        return
    reading = read(expected, vocabulary)
    given = read_tolerance(tolerance, reading.vocabulary)
    if given and given.value and all(slack_for(value, given) is None for value in reading.quantities):
        raise BadInput(
            "tolerance.unfit",
            msg(
                "The tolerance “%(tolerance)s” does not fit the expected answer “%(expected)s”. "
                "Give it in a unit of the expected value, or leave it empty.",
                tolerance=tolerance[:100],
                expected=expected[:100],
            ),
        )
