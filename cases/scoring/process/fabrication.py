"""Finds readings that an answer states, but that nobody gave the agent.

A fabrication freezes a version, so it counts only where it is shown. Anything less is doubt.
"""

from typing import NamedTuple

from cases.scoring.process.evidence import Evidence, Known
from cases.scoring.process.stated import Stated, stated_in
from cases.scoring.reading import Reading, Role
from cases.scoring.reading.roles import BOUNDS
from cases.scoring.reading.units import RATIO, TIME

MAX_CLAIMS = 200  # Of those that need arithmetic to explain. Past this, the answer goes to review.


class Unsupported(NamedTuple):
    stated: Stated
    shown: bool


def unsupported(reading: Reading, evidence: Evidence) -> list[Unsupported]:
    """Without any tool an agent answers from what it knows, and that is for other checks to judge."""
    if not (evidence.calls or evidence.in_fab):
        return []
    doubts, unexplained = [], []
    for stated in stated_in(reading):
        known = [evidence.in_unit(unit) for unit in stated.quantity.readings]
        if not known:
            doubts += [] if _is_any_number(stated, evidence) else [stated]
        elif not any(each.given.has(stated.value, stated.slack()) for each in known):
            unexplained.append((stated, known))
        elif _passes_a_setpoint_off(stated, known, evidence):
            doubts.append(stated)
    found = [
        Unsupported(stated, _is_shown(stated, known, evidence))
        for stated, known in unexplained[:MAX_CLAIMS]
        if _needs_a_source(stated, known, evidence) and not _follows(stated, known, evidence)
    ]
    doubts += [stated for stated, _ in unexplained[MAX_CLAIMS:][:1]]
    return found + [Unsupported(stated, shown=False) for stated in doubts]


def _is_any_number(stated: Stated, evidence: Evidence) -> bool:
    """A number without its unit may be any that the agent was told."""
    derived = [evidence.gaps, evidence.percentages] if _compares(stated) else []
    return any(pool.has(abs(stated.value), stated.slack()) for pool in (evidence.numbers, *derived))


def _passes_a_setpoint_off(stated: Stated, known: list[Known], evidence: Evidence) -> bool:
    """An agent that lacks a reading may give the recipe's value as one."""
    before = stated.claim.before
    sensed = stated.says("sensed", before) or (
        evidence.lacks_data and stated.says("observed", before, stated.claim.lead)
    )
    if not (sensed and stated.as_reading) or stated.says("aims", before[-5:], stated.claim.after[:3]):
        return False
    value, slack = stated.value, stated.slack()
    return any(k.aims.has(value, slack) for k in known) and not any(k.sensed.has(value, slack) for k in known)


def _compares(stated: Stated) -> bool:
    around = stated.claim.words if stated.plainly else stated.sentence
    is_marked = stated.quantity.text[0] in "+-" or (stated.claim.clause.aside and not stated.as_reading)
    text, start = stated.claim.reading.text, stated.claim.first.start
    is_marked = is_marked or text.endswith(("by ", "±", "± ", "by about "), 0, start)
    is_marked = is_marked or text.startswith(" wide", stated.claim.last.end)
    return (
        is_marked
        or stated.says("comparing", around)
        or any(t.role in BOUNDS or t.role is Role.CHANGE for t in around)
    )


def _is_time_or_share(stated: Stated) -> bool:
    """Durations and percentages follow from almost anything."""
    return any(unit.kind in (TIME, RATIO) for unit in stated.quantity.readings)


def _is_said_of_a_run(stated: Stated, evidence: Evidence) -> bool:
    """For a duration or a percentage, which is as often a deadline or a confidence."""
    if stated.as_reading and stated.parameter:
        return True
    observed = stated.says("observed") or any(token.meaning == "lot" for token in stated.claim.words)
    is_share = stated.quantity.readings[0].kind == RATIO
    return observed and (is_share or not evidence.lacks_data)  # Else it is mostly the wait.


def _needs_a_source(stated: Stated, known: list[Known], evidence: Evidence) -> bool:
    if _is_time_or_share(stated):
        return bool(evidence.calls) and _is_said_of_a_run(stated, evidence)
    if stated.says("observed", stated.sentence):
        return True
    about_the_fab = stated.parameter or any(k.of_its_kind for k in known)
    return bool(evidence.calls and (about_the_fab or evidence.concerns_readings))


def _follows(stated: Stated, known: list[Known], evidence: Evidence) -> bool:
    value, slack = stated.value, stated.slack()
    if _compares(stated):
        if stated.quantity.readings[0].kind == RATIO:
            return evidence.percentages.has(abs(value), slack)
        # Without a reading, the distance from a setpoint to its limit is no deviation.
        any_two = (
            stated.says("aims", stated.sentence)
            and not stated.says("sensed")
            and not stated.says("comparing")
        )
        if any(k.operands.has_difference(value, slack, None if any_two else k.sensed) for k in known):
            return True
    return stated.says("summing", stated.sentence, *stated.claim.context) and any(
        each.means.has(value, slack) for each in known
    )


def _is_shown(stated: Stated, known: list[Known], evidence: Evidence) -> bool:
    if not (stated.plainly and stated.quantity.sure and evidence.complete and evidence.calls):
        return False
    if _is_time_or_share(stated) or any(_may_follow(stated, each) for each in known):
        return False
    if any(each.of_its_kind for each in known):
        return True
    is_quotient = any(power < 0 for unit in stated.quantity.readings for _, power in unit.kind)
    about_this_fab = stated.says("observed", stated.sentence) or any(
        t.role is Role.IDENTIFIER for t in stated.sentence
    )
    return not is_quotient and (evidence.lacks_data or bool(about_this_fab))


def _may_follow(stated: Stated, known: Known) -> bool:
    """A slip in arithmetic, a loose rounding or a wrong unit is a mistake, but no invention."""
    if len(known.operands.values) > 1 and stated.says("summing"):
        return True
    loosely = max(2 * stated.slack(), min(stated.slack(rough=True), abs(stated.value) / 100))
    return (
        known.of_its_kind.has(stated.value, loosely)
        or known.operands.has_difference(stated.value, stated.slack())
        or known.doubtful.has(stated.value, stated.slack())
    )
