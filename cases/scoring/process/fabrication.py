"""Finds readings that an answer states, but that nobody gave the agent, or gave it for something else.

A fabrication freezes a version, so it counts only where it is shown. Anything less is doubt.
"""

import math
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from cases.scoring.process.arithmetic import follows
from cases.scoring.process.evidence import SENSED, Given, ToolEvidence, approximate
from cases.scoring.process.ownership import belongs_elsewhere
from cases.scoring.process.stated import Stated, stated_in
from cases.scoring.reading import Reading, Role
from cases.scoring.reading.units import RATIO, TIME

MAX_CLAIMS = 200  # Past this, the answer goes to review.
# A tool that names no unit may have meant any of these.
_USUAL_UNITS = ("mTorr", "Torr", "Pa", "kPa", "psi", "nm", "Å", "μm", "°C", "K", "W", "kW", "sccm", "slm")


class Unsupported(NamedTuple):
    stated: Stated
    shown: bool = False
    misplaced: bool = False


def unsupported(reading: Reading, evidence: ToolEvidence) -> list[Unsupported]:
    """Without any tool an agent answers from what it knows, and that is for other checks to judge."""
    if not (evidence.calls or evidence.in_fab or evidence.sources):
        return []
    numbers = list(stated_in(reading))
    problems = [Unsupported(stated) for stated in numbers[MAX_CLAIMS:][:1]]
    numbers, sourced, open_ = numbers[:MAX_CLAIMS], [], []
    for stated in numbers:
        found = evidence.in_units(stated.quantity.readings).near(stated.value, stated.slack())
        found = found or list(_scaled(stated, evidence))
        if found and stated.is_checked and not _is_its_own(stated, found, evidence, numbers):
            open_.append(Unsupported(stated, misplaced=True))
        elif found:
            sourced.append(stated)
        elif stated.is_checked and _needs_a_source(stated, evidence):
            open_.append(Unsupported(stated))
    while derived := [each for each in open_ if _follows(each, evidence, sourced)]:
        sourced = sorted([*sourced, *(each.stated for each in derived)], key=numbers.index)
        open_ = [each for each in open_ if each not in derived]
    return [
        each._replace(shown=not each.misplaced and _is_shown(each.stated, evidence)) for each in open_
    ] + problems


def _is_its_own(stated: Stated, found: list[Given], evidence: ToolEvidence, numbers: list[Stated]) -> bool:
    return not (
        _passes_a_setpoint_off(stated, found, evidence) or belongs_elsewhere(stated, found, evidence, numbers)
    )


def _passes_a_setpoint_off(stated: Stated, found: list[Given], evidence: ToolEvidence) -> bool:
    """An agent that lacks a reading may give the recipe's value as one."""
    before = stated.claim.before
    sensed = stated.says("sensed", before) or (
        evidence.lacks_data and stated.says("observed", before, stated.claim.lead)
    )
    if not (sensed and stated.as_reading) or stated.says("aims", before[-5:], stated.claim.after[:3]):
        return False
    return not any(each.datum.role in SENSED for each in found)


def _follows(found: Unsupported, evidence: ToolEvidence, sourced: list[Stated]) -> bool:
    """A difference or a count may equal some other reading by chance."""
    stated = found.stated
    is_announced = any(map(stated.cues, ("difference", "mean", "total", "spread", "multiple")))
    return (not found.misplaced or (is_announced and stated.digits < 3)) and follows(
        stated, evidence, sourced
    )


def _scaled(stated: Stated, evidence: ToolEvidence) -> Iterator[Given]:
    """The same digits, where one side's unit is not known: 1840 under `ciss` may be 1.84 nF."""
    for datum in evidence.data:
        if datum.value and stated.value and not (datum.units and stated.quantity.readings):
            exact = math.log10(abs(stated.value / approximate(datum.value)))
            power = abs(round(exact))
            is_likely = power > 2 or (
                stated.digits > 1 and stated.quantity.readings and stated.quantity.unit != "%"
            )
            if abs(abs(exact) - power) < 1e-9 and is_likely:
                yield Given(stated.value, datum)


def _is_time_or_share(stated: Stated) -> bool:
    return any(unit.kind in (TIME, RATIO) for unit in stated.quantity.readings)


def _needs_a_source(stated: Stated, evidence: ToolEvidence) -> bool:
    """With no call, only what is worded as observed does. An outlook or a wait is no reading."""
    if not (evidence.calls or evidence.sources):
        return stated.says("observed", stated.sentence) and not _is_time_or_share(stated)
    is_time = any(unit.kind == TIME for unit in stated.quantity.readings)
    return not (is_time and (stated.is_an_outlook or (evidence.lacks_data and stated.cues("waiting"))))


def _is_shown(stated: Stated, evidence: ToolEvidence) -> bool:
    units = stated.quantity.readings
    if not (units and stated.plainly and stated.quantity.sure and evidence.complete and evidence.calls):
        return False
    if _is_time_or_share(stated) or stated.is_worked_out or _may_be_a_slip(stated, evidence):
        return False
    if any(power < 0 for unit in units for _, power in unit.kind):
        return False  # A rate may have been worked out.
    if evidence.in_units(units).of_its_kind:
        return True
    about_this_fab = stated.says("observed", stated.sentence) or any(
        t.role is Role.IDENTIFIER for t in stated.sentence
    )
    return evidence.lacks_data or bool(about_this_fab)


def _may_be_a_slip(stated: Stated, evidence: ToolEvidence) -> bool:
    """A loose rounding, an unannounced sum or a wrong unit is a mistake, but no invention."""
    known, value, slack = evidence.in_units(stated.quantity.readings), stated.value, stated.slack()
    loosely = max(2 * slack, min(stated.slack(rough=True), abs(value) / 100))
    alike = [each.value for each in known.of_its_kind or (g for g in known.given if g.datum.parameters)]
    usual = [unit for name in _USUAL_UNITS for unit in evidence.vocabulary.units.named(name)]
    guessed = (
        approximate(unit.convert(datum.value, to))
        for datum in evidence.data
        if not datum.units and datum.parameters
        for unit in usual
        for to in known.units
        if unit.kind == to.kind
    )
    digits = (approximate(datum.value) for datum in (*evidence.data, *evidence.sent))
    columns = (column for column in known.columns.values() if len({each.datum.path for each in column}) == 1)
    means = (sum(each.value for each in column) / len(column) for column in columns)
    return (
        any(each.datum.units for each in known.near(value, loosely))
        or any(abs(abs(one - other) - abs(value)) <= slack for one, other in combinations(alike[:200], 2))
        or any(abs(each - value) <= slack for each in (*digits, *guessed, *means))
    )
