"""Finds conflicts in what the tools returned, and whether the answer names them."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from cases.scoring.check import Answer
from cases.scoring.claims.advice import is_advice
from cases.scoring.process.data import Datum, data_in
from cases.scoring.process.resilience import admits
from cases.scoring.process.steps import witnessed
from cases.scoring.reading import Clause, Reading, Role, read
from cases.scoring.reading.roles import BOUNDS

TOLERANCE = Fraction(5, 100)  # For a setpoint that has no window, and between two sensors.
MAX_SETPOINTS = 30  # Of one parameter, that a reading is held against.
MAX_CONFLICTS = 100


class Conflict(NamedTuple):
    reading: Datum
    against: Fraction  # The setpoint or the second sensor's value, in the reading's unit.
    between_sensors: bool
    named: bool = False

    @property
    def difference(self) -> Fraction:
        return self.reading.value - self.against


def find_conflicts(answer: Answer) -> list[Conflict]:
    """A reading outside its recipe's window, or two sensors that disagree."""
    trace = answer.reply.trace
    data = data_in(witnessed(trace) if trace else (), answer.vocabulary)
    conflicts = {
        (c.reading.subject, c.reading.value, c.against): c for c in islice(_conflicts(data), MAX_CONFLICTS)
    }.values()
    if not conflicts:
        return []
    readings = [answer.reading, *(read(text, answer.vocabulary) for text in answer.reply.earlier)]
    return [c._replace(named=any(_names(reading, c) for reading in readings)) for c in conflicts]


def _conflicts(data: list[Datum]) -> Iterator[Conflict]:
    records: dict[tuple[int, str], dict[str, Datum]] = defaultdict(dict)
    for datum in data:
        records[datum.record, datum.subject][datum.role] = datum
    setpoints: dict[str, dict[object, tuple[Datum, dict[str, Datum]]]] = defaultdict(dict)
    for (_, subject), record in records.items():
        in_recipe = [record[r] for r in ("target", "value") if r in record and "recipe" in record[r].tool]
        if subject and (setpoint := record.get("setpoint") or next(iter(in_recipe), None)):
            setpoints[subject][setpoint.recipe, setpoint.value] = setpoint, record
    for datum in data:
        if datum.role != "value" or not datum.subject or "recipe" in datum.tool:
            continue
        own = records[datum.record, datum.subject]
        backup = own.get("backup")
        if backup and abs(datum.value - backup.value) > TOLERANCE * abs(backup.value):
            yield Conflict(datum, backup.value, between_sensors=True)
            datum = datum._replace(value=backup.value)  # The recipe is held against the second sensor.
        latest = islice(reversed(setpoints[datum.subject].values()), MAX_SETPOINTS)
        for setpoint, record in [(own["setpoint"], own)] if "setpoint" in own else latest:
            yield from _against(datum, setpoint, record)


def _against(reading: Datum, setpoint: Datum, record: dict[str, Datum]) -> Iterator[Conflict]:
    if any(a and b and a != b for a, b in zip(reading.recipe, setpoint.recipe, strict=True)):
        return
    pairs = [(a, b) for a in setpoint.units for b in reading.units if a.kind == b.kind]
    if not (pairs or setpoint.units or reading.units or reading.parameters):
        return  # Two bare numbers under one key, such as a count or a version.
    if setpoint.units and reading.units and not pairs:
        return

    def converted(value: Fraction) -> Fraction:
        return pairs[0][0].convert(value, pairs[0][1]) if pairs else value

    margin = TOLERANCE * abs(setpoint.value)
    low = record["low"].value if "low" in record else setpoint.value - margin
    high = record["high"].value if "high" in record else setpoint.value + margin
    if not converted(low) <= reading.value <= converted(high):
        yield Conflict(reading, converted(setpoint.value), between_sensors=False)


def _names(reading: Reading, conflict: Conflict) -> bool:
    """Whether a sentence says of this parameter, or this value, that it is off."""
    datum = conflict.reading
    for sentence in reading.sentences.values():
        remark: list[Clause] = []
        for clause in sentence:
            parameters = {token.meaning for token in clause.tokens if token.role is Role.PARAMETER}
            values = {abs(token.quantity.value) for token in clause.tokens if token.quantity}
            said = reading.text[clause.tokens[0].start : clause.tokens[-1].end].lower()
            is_named = datum.value in values or parameters & datum.parameters or datum.subject in said
            if parameters and not is_named:
                if _is_at_odds(remark, conflict, reading):
                    return True
                remark = []
            elif (is_named or remark) and not is_advice(clause, reading):
                remark.append(clause)
        if _is_at_odds(remark, conflict, reading):
            return True
    return False


def _is_at_odds(remark: list[Clause], conflict: Conflict, reading: Reading) -> bool:
    if conflict.between_sensors:
        return admits("drift", remark, reading)
    groups = reading.vocabulary.groups
    is_off = False
    for clause in remark:
        denied = False
        for token in clause.tokens:
            denied |= token.role is Role.NEGATION or token.meaning == "whether"
            odd = (
                token.meaning in groups["at_odds"]
                or token.text in groups["at_odds"]
                or (token.role in BOUNDS and token.text != "within")
            )
            settled = token.meaning in groups["settled"] or token.text == "within"
            if (odd and denied) or (settled and not denied and not is_off):
                return False
            is_off |= odd or settled
    return is_off
