"""The numbers that an agent was told, by its tools, prompt and user, and what follows from them."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, islice, pairwise, permutations

from cases.scoring.process.data import Datum, data_in, data_in_text
from cases.scoring.process.steps import as_text, met_fault, witnessed
from cases.scoring.reading import Vocabulary
from cases.scoring.reading.units import Unit
from cases.values import Trace

# A tool that names no unit may have meant any of these.
_USUAL_UNITS = ("mTorr", "Torr", "Pa", "kPa", "psi", "nm", "Å", "μm", "°C", "K", "W", "kW", "sccm", "slm")
_SENSED = ("value", "backup")
MAX_COMPARED = 40  # Values of one parameter. What follows only from further ones goes to review.


class Pool:
    """Numbers that can be searched for a rounded value."""

    def __init__(self, values: Iterable[Fraction | float]) -> None:
        self.values = sorted({approximate(value) for value in values})

    def __bool__(self) -> bool:
        return bool(self.values)

    def has(self, value: float, slack: float) -> bool:
        slack += abs(value) * 1e-9
        place = bisect_left(self.values, value - slack)
        return place < len(self.values) and self.values[place] <= value + slack

    def has_difference(self, value: float, slack: float, to: "Pool | None" = None) -> bool:
        """Between two of these, or between one of these and one of `to`."""
        others = self.values if to is None else to.values
        return any(self.has(each + side, slack) for each in others for side in (value, -value))


def approximate(value: Fraction | float) -> float:
    return float(value) if -1e300 < value < 1e300 else float("inf")


def _is_reading(datum: Datum) -> bool:
    return datum.role in _SENSED and bool(datum.units or datum.parameters)


class Evidence:
    def __init__(self, trace: Trace, said: Sequence[str], vocabulary: Vocabulary) -> None:
        self.calls = witnessed(trace)
        self.vocabulary = vocabulary
        self.in_fab = trace.end_state is not None
        self.complete = not trace.partial and all(c.error or c.result is not None for c in self.calls)
        self.lacks_data = any(map(met_fault, self.calls)) or all(call.error for call in self.calls)
        self._texts = [*said, *(event.text for event in trace.events if event.kind in ("context", "user"))]
        self._by_unit: dict[Unit, Known] = {}

    @cached_property
    def data(self) -> list[Datum]:
        told = (datum for text in dict.fromkeys(self._texts) for datum in data_in_text(text, self.vocabulary))
        return [*data_in(self.calls, self.vocabulary), *told]

    @cached_property
    def concerns_readings(self) -> bool:
        """Whether a tool gave a reading, or failed to give anything."""
        return self.lacks_data or any(_is_reading(datum) and datum.subject for datum in self.data)

    @cached_property
    def numbers(self) -> Pool:
        """Whatever their units."""
        return Pool(datum.value for datum in self.data)

    @cached_property
    def gaps(self) -> Pool:
        return Pool(abs(one - other) for one, other in self._pairs)

    @cached_property
    def percentages(self) -> Pool:
        """One value as a share of another, and by how much it differs from it."""
        shares = [100 * one / other for one, other in self._pairs if other]
        return Pool((*shares, *(abs(share - 100) for share in shares)))

    @cached_property
    def _pairs(self) -> list[tuple[Fraction, Fraction]]:
        """Every two values of one parameter, of which one at least is a reading."""
        groups: dict[tuple[str, str], dict[tuple[Fraction, bool], None]] = defaultdict(dict)
        for datum in self.data:
            if datum.unit or datum.parameters:
                groups[datum.subject, datum.unit][datum.value, datum.role in _SENSED] = None
        pairs = (pair for group in groups.values() for pair in permutations(islice(group, MAX_COMPARED), 2))
        return [(one, other) for (one, a), (other, b) in islice(pairs, MAX_COMPARED**2 * 10) if a or b]

    def in_unit(self, unit: Unit) -> "Known":
        return self._by_unit.setdefault(unit, Known(self, unit))


class Known:
    """The evidence, in one unit. A number that came without a unit may be in this one."""

    def __init__(self, evidence: Evidence, unit: Unit) -> None:
        self._evidence = evidence
        self._unit = unit

    @cached_property
    def given(self) -> Pool:
        return Pool(value for _, value in self._values())

    @cached_property
    def of_its_kind(self) -> Pool:
        return Pool(value for datum, value in self._values() if datum.units)

    @cached_property
    def sensed(self) -> Pool:
        return Pool(value for datum, value in self._values() if _is_reading(datum))

    @cached_property
    def aims(self) -> Pool:
        """Setpoints, targets and limits."""
        return Pool(value for datum, value in self._values() if datum.role not in _SENSED)

    @cached_property
    def operands(self) -> Pool:
        return self.of_its_kind or Pool(v for datum, v in self._values() if datum.parameters)

    @cached_property
    def means(self) -> Pool:
        """Of a parameter's values, of two neighbours, or of its first, highest or lowest few."""
        groups = defaultdict(list)
        for datum, value in self._values():
            groups[datum.subject, datum.role].append(value)
        orders = (order for g in groups.values() for order in (g, sorted(g), sorted(g, reverse=True)))
        running = [total / count for order in orders for count, total in enumerate(accumulate(order), 1)]
        return Pool(running + [(a + b) / 2 for group in groups.values() for a, b in pairwise(group)])

    @cached_property
    def doubtful(self) -> Pool:
        """The right digits with a wrong unit, a guess at a missing unit, or what the agent sent to a tool."""
        data, vocabulary = self._evidence.data, self._evidence.vocabulary
        usual = [unit for name in _USUAL_UNITS for unit in vocabulary.units.named(name) if self._fits(unit)]
        bare = {datum.value for datum in data if not datum.units and datum.parameters}
        sent = dict.fromkeys(as_text(call.arguments) for call in self._evidence.calls)
        return Pool(
            (
                *(datum.value for datum in data if any(map(self._fits, datum.units))),
                *(unit.convert(value, self._unit) for value in bare for unit in usual),
                *(datum.value for text in sent for datum in data_in_text(text, vocabulary)),
            )
        )

    def _values(self) -> Iterator[tuple[Datum, Fraction]]:
        for datum in self._evidence.data:
            if not datum.units:
                yield datum, datum.value
            for unit in filter(self._fits, datum.units):
                yield datum, unit.convert(datum.value, self._unit)

    def _fits(self, unit: Unit) -> bool:
        return unit.kind == self._unit.kind
