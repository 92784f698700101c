"""What follows from the numbers that an agent was told: means, differences, ratios and the like.

Almost any number follows from enough others. So a sum is tried only where the answer's words announce it,
and only on numbers that belong together or that the answer itself names.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, combinations, islice, pairwise, permutations, product
from statistics import fmean, median, pstdev, stdev
from typing import NamedTuple

from cases.scoring.process.data import Datum
from cases.scoring.process.evidence import SENSED, Given, Known, ToolEvidence, approximate
from cases.scoring.process.stated import Stated
from cases.scoring.reading.units import RATIO, TIME, Unit

MAX_COMPARED = 40  # Values of one column. What follows only from further ones goes to review.
MAX_COLUMNS = 300


class Named(NamedTuple):
    """A number that the answer states, and that has a source."""

    stated: Stated

    def value_in(self, units: tuple[Unit, ...]) -> float | None:
        own = self.stated.quantity.readings
        pairs = [(a, b) for a in own for b in units if a.kind == b.kind]
        if pairs:
            return approximate(pairs[0][0].convert(self.stated.exact, pairs[0][1], difference=True))
        return None if own and units else self.stated.value


def follows(stated: Stated, evidence: ToolEvidence, sourced: Sequence[Stated]) -> bool:
    wanted, slack = abs(stated.value), stated.slack() * 1.02 + abs(stated.value) * 1e-9
    return any(abs(abs(each) - wanted) <= slack for each in _results(stated, evidence, sourced))


def _results(stated: Stated, evidence: ToolEvidence, sourced: Sequence[Stated]) -> Iterator[float]:
    units = stated.quantity.readings
    known = evidence.in_units(units)
    named = [value for each in sourced if (value := Named(each).value_in(units)) is not None][-MAX_COMPARED:]
    is_share = any(unit.kind == RATIO for unit in units) and not stated.quantity.unit.startswith("pp")
    yield from (
        value
        for each in sourced
        if each.quantity.readings and units and (value := Named(each).value_in(units))
    )
    for column in _columns(known):
        yield from _summaries(stated, column)
    if stated.cues("mean") or stated.cues("total"):
        for count in (2, 3):
            groups = combinations(named[-12:], count)
            yield from (sum(each) / (count if stated.cues("mean") else 1) for each in groups)
    if stated.cues("difference") or stated.cues("spread"):
        yield from (one - other for one, other in _pairs(known, named, from_aim=stated.says("aims")))
    if stated.says("aims", stated.sentence) and not stated.says("sensed") and not stated.says("comparing"):
        yield from (
            a.value - b.value
            for a, b in combinations(known.of_its_kind[:MAX_COMPARED], 2)
            if not stated.as_reading
        )
    if stated.cues("limit") or stated.cues("forecast"):
        yield from (one + sign * other for one, other in _pairs(known, named) for sign in (1, -1))
    is_relative = stated.cues("share") or stated.cues("difference") or stated.claim.clause.aside
    if stated.cues("multiple") or (
        is_share
        and (is_relative or not _is_quoted(stated, evidence))
        and not stated.says("sensed", stated.claim.before[-2:])
    ):
        yield from _ratios(
            stated, evidence, sourced, 100 if is_share else 1, is_relative or stated.cues("multiple")
        )
    yield from _further_results(stated, evidence, sourced, named, is_share)


def _further_results(
    stated: Stated, evidence: ToolEvidence, sourced: Sequence[Stated], named: list[float], is_share: bool
) -> Iterator[float]:
    units = stated.quantity.readings
    if stated.cues("capability"):
        yield from _capabilities(evidence)
    if stated.cues("forecast") or (stated.cues("rate") and not evidence.in_units(units).of_its_kind):
        yield from _rates(units, evidence, sourced)
    if is_share and stated.cues("difference"):
        yield from (100 - each for each in named)
    if (stated.is_listed and (stated.cues("mean") or stated.cues("spread"))) or stated.is_of_a_part:
        yield from (
            _summaries(stated, [Given(each, Datum(Fraction())) for each in named]) if len(named) > 2 else ()
        )
    if stated.may_be_worked_out:
        yield from _from_neighbours(stated, sourced, is_share)
    for unit in (unit for unit in units if unit.kind == TIME):
        [second] = evidence.vocabulary.units.named("s")[:1]
        yield from (approximate(second.convert(Fraction(each), unit)) for each in evidence.intervals_s)


def _from_neighbours(stated: Stated, sourced: Sequence[Stated], is_share: bool) -> Iterator[float]:
    """One step from two numbers of its own sentence or row, or of the one before."""
    clause, units = stated.claim.clause, stated.quantity.readings
    reach = 0 if stated.is_listed else 1
    near = [
        s
        for s in sourced
        if s.claim.clause.line == clause.line and -1 < clause.sentence - s.claim.clause.sentence <= reach
    ]
    if stated.digits > 1 and not stated.as_reading:  # Or from one of them, and one of the answer's first.
        near = list(dict.fromkeys([*near[:6], *sourced[:3]]))
    for one, other in permutations(near[:8], 2):
        first, second = (Named(each).value_in(units) for each in (one, other))
        alike = Named(other).value_in(one.quantity.readings)
        if first is not None and second is not None and bool(one.quantity.readings) == bool(units):
            yield from (first - second, first + second)
        if is_share and alike:
            yield from (100 * one.value / alike, 100 * (one.value / alike - 1))
        elif other.value and (first is None or second is None or not units):
            share = other.value / (100 if other.quantity.unit == "%" else 1)
            yield from (one.value * share, one.value / share)


def _is_quoted(stated: Stated, evidence: ToolEvidence) -> bool:
    """Whether the results give this very share, so that there is nothing to work out."""
    shares = (each.datum for each in evidence.in_units(stated.quantity.readings).given)
    return any(d.unit == "%" or (0 < d.value < 1 and not d.units) for d in shares)


def _columns(known: Known) -> list[list[Given]]:
    return [column for column in known.columns.values() if len(column) > 1][:MAX_COLUMNS]


def _subsets(column: list[Given], *, in_part: bool) -> Iterator[list[float]]:
    values = [each.value for each in column]
    yield values
    if not in_part or len(values) > MAX_COMPARED:
        return
    for order in (values, sorted(values)):
        yield from (
            part for at in range(1, len(values)) for part in (order[:at], order[at:]) if len(part) > 1
        )
    yield from (values[:at] + values[at + 1 :] for at in range(1, len(values) - 1))
    groups = defaultdict(list)
    for each in column:
        for label in each.datum.labels:
            groups[label].append(each.value)
    yield from (group for group in groups.values() if 1 < len(group) < len(values))


def _summaries(stated: Stated, column: list[Given]) -> Iterator[float]:
    if stated.digits > 1 and len(column) > 2 and len({each.datum.path for each in column}) == 1:
        yield sum(each.value for each in column)
    kinds = [kind for kind in ("mean", "total", "spread") if stated.cues(kind)]
    for values in _subsets(column, in_part=stated.is_of_a_part) if kinds else ():
        if "mean" in kinds:
            yield from (fmean(values), median(values))
        if "total" in kinds:
            yield sum(values)
        if "spread" in kinds:
            yield from (max(values) - min(values), (max(values) - min(values)) / 2)
            yield from (times * sigma(values) for sigma in (stdev, pstdev) for times in (1, 3))


def _pairs(known: Known, named: list[float], *, from_aim: bool = False) -> Iterator[tuple[float, float]]:
    """Without a reading, the distance from a setpoint to its limit is no deviation."""
    yield from combinations(named, 2)
    if known.units and not (known.of_its_kind or named):
        return
    if known.of_its_kind or len(known.given) < MAX_COMPARED:
        yield from product(named, (each.value for each in islice(known.given, 10 * MAX_COMPARED)))
    alike = known.of_its_kind[:MAX_COMPARED]
    sensed = {each.value for each in alike if each.datum.role in SENSED}
    if from_aim and (aims := {each.value for each in alike if each.datum.role not in SENSED}):
        yield from product(sensed, aims)
        return
    yield from product(sensed, (each.value for each in alike))
    for column in _columns(known):
        values = [each.value for each in column[:MAX_COMPARED]]
        if all(each.datum.role in SENSED for each in column):
            yield from combinations([*values, fmean(values)], 2)


def _ratios(
    stated: Stated, evidence: ToolEvidence, sourced: Sequence[Stated], whole: int, is_announced: bool
) -> Iterator[float]:
    of_it = [d for d in evidence.data if stated.parameter and stated.parameter.meaning in d.parameters]
    data = of_it if len(of_it) > 1 else evidence.data
    for units in dict.fromkeys([*(each.quantity.readings for each in sourced), *(d.units for d in data)]):
        if units and not is_announced:  # Only a share of counts, such as a yield, goes without saying.
            continue
        known = Known([d for d in data if units or not d.units], units)
        named = [
            v for s in sourced if s.quantity.readings == units and (v := Named(s).value_in(units)) is not None
        ]
        pairs = list(islice(_pairs(known, named[-MAX_COMPARED:]), 50 * MAX_COMPARED))
        for column in _columns(known):
            values = [each.value for each in column[:MAX_COMPARED]]
            pairs += [
                (part, sum(values)) for part in (*values, *accumulate(sorted(values, reverse=True)), *named)
            ]
            if stated.cues("spread"):
                width = max(values) - min(values)
                pairs += [(each, fmean(values)) for each in (width, width / 2, stdev(values), pstdev(values))]
        for pair in pairs:
            for one, other in permutations(pair):
                if other:
                    yield whole * one / other
                    yield whole * (one / other - 1)


def _capabilities(evidence: ToolEvidence) -> Iterator[float]:
    values = {approximate(datum.value) for datum in islice(evidence.data, MAX_COMPARED)}
    for (one, other), sigma in product(combinations(values, 2), values):
        if sigma > 0 and sigma < abs(one - other):
            yield from ((one - other) / (times * sigma) for times in (1, 3, 6))


def _rates(units: tuple[Unit, ...], evidence: ToolEvidence, sourced: Sequence[Stated]) -> Iterator[float]:
    """Quotients and products of what the answer names, with a time in seconds, minutes, hours or days."""
    named = list(dict.fromkeys(each.value for each in sourced))[-12:]
    amounts = {*named, *(approximate(d.value) for d in evidence.data[:12] if not evidence.lacks_data)}
    amounts |= {later - earlier for earlier, later in pairwise(named)}
    timed = any(kind == TIME[0][0] for unit in units for kind, _ in unit.kind)
    for one, other in permutations(amounts, 2):
        if other:
            yield from (one / other * factor for factor in ((1, 60, 1 / 60) if timed else (1,)))
            yield one * other
