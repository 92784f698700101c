"""The numbers that an agent was told, by its tools, prompt, passages and user."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import permutations
from typing import NamedTuple

from cases.scoring.process.data import Datum, data_in, data_in_source, data_in_texts
from cases.scoring.process.steps import as_text, met_fault, witnessed
from cases.scoring.reading import Vocabulary
from cases.scoring.reading.units import RATIO, Unit
from cases.values import Trace

_CLOCK = re.compile(r"(?<![\d:])([012]?\d):([0-5]\d)(?::([0-5]\d))?")
SENSED = ("value", "backup")


class Given(NamedTuple):
    value: float  # In the unit that was asked for.
    datum: Datum


def approximate(value: Fraction | float) -> float:
    return float(value) if -1e300 < value < 1e300 else float("inf")


class ToolEvidence:
    def __init__(
        self, trace: Trace, said: Sequence[str], vocabulary: Vocabulary, sources: Sequence[str] = ()
    ) -> None:
        """`sources` are the documents that the answer cites."""
        self.sources = sources
        self.calls = witnessed(trace)
        self.vocabulary = vocabulary
        self.in_fab = trace.end_state is not None
        self.complete = not trace.partial and all(c.error or c.result is not None for c in self.calls)
        self.lacks_data = any(map(met_fault, self.calls)) or (
            not sources and all(call.error for call in self.calls)
        )
        self._texts = [*said, *(event.text for event in trace.events if event.kind in ("context", "user"))]
        self._by_units: dict[tuple[Unit, ...], Known] = {}

    @cached_property
    def data(self) -> list[Datum]:
        told = data_in_texts(dict.fromkeys(self._texts), self.vocabulary)
        cited = (datum for text in self.sources for datum in data_in_source(text, self.vocabulary))
        return [*data_in(self.calls, self.vocabulary), *cited, *told]

    @cached_property
    def sent(self) -> list[Datum]:
        """What the agent itself put into its calls."""
        return data_in((call.but(result=call.arguments) for call in self.calls), self.vocabulary)

    @cached_property
    def intervals_s(self) -> set[float]:
        """Between the times of day in the results."""
        clocks = _CLOCK.findall(" ".join([*(as_text(call.result) for call in self.calls), *self._texts]))[:40]
        moments = {int(h) * 3600 + int(m) * 60 + int(s or 0) for h, m, s in clocks}
        return {(later - earlier) % 86_400 for earlier, later in permutations(moments, 2)}

    def in_units(self, units: tuple[Unit, ...]) -> "Known":
        return self._by_units.setdefault(units, Known(self.data, units))


class Known:
    """The evidence that can be in a unit. A number that came without one can be in any."""

    def __init__(self, data: Sequence[Datum], units: tuple[Unit, ...]) -> None:
        self._data, self.units = data, units

    @cached_property
    def given(self) -> list[Given]:
        """In the order of the results."""
        return [Given(approximate(value), datum) for datum in self._data for value in self._values(datum)]

    @cached_property
    def of_its_kind(self) -> list[Given]:
        return [each for each in self.given if self.measures(each.datum)]

    @cached_property
    def columns(self) -> dict[object, list[Given]]:
        """The values of each column or list, and those of each record or sentence that are alike."""
        found: dict[object, list[Given]] = defaultdict(list)
        for each in self.given:
            datum = each.datum
            scale = f"{each.value / approximate(datum.value):.0e}" if datum.value else "1e+00"
            found[datum.tool, datum.path, datum.subject, scale].append(each)
            found[datum.record, datum.unit, scale].append(each)
            found[datum.call, datum.path[:-2], datum.path[-1:], datum.unit, scale].append(each)
        return found

    def measures(self, datum: Datum) -> bool:
        return any(own.kind == unit.kind for own in datum.units for unit in self.units)

    def near(self, value: float, slack: float) -> list[Given]:
        """A reading may be given by its size alone, as a bias or a stress often is."""
        slack += abs(value) * 1e-9
        low = bisect_left(self._sorted, abs(value) - slack, key=_size)
        return self._sorted[low : bisect_right(self._sorted, abs(value) + slack, key=_size)]

    @cached_property
    def _sorted(self) -> list[Given]:
        return sorted(self.given, key=_size)

    def _values(self, datum: Datum) -> Iterator[Fraction]:
        pairs = [(own, unit) for own in datum.units for unit in self.units if own.kind == unit.kind]
        yield from dict.fromkeys(own.convert(datum.value, unit) for own, unit in pairs)
        if not (datum.units and self.units) or (datum.is_guess and not pairs):
            yield datum.value
        if (
            (datum.is_guess or not datum.units)
            and not pairs
            and abs(datum.value) < 5
            and any(unit.kind == RATIO for unit in self.units)
        ):
            yield datum.value * 100


def _size(given: Given) -> float:
    return abs(given.value)
