"""Looks for conflicts in the evidence, and draws a conclusion from them."""

from collections.abc import Iterator

from agents.reference.evidence import CaseFile, Conclusion, Deviation, Suggestion
from cases.values import Json

MARGINS = {"mTorr": 1.0}  # How far from its setpoint a reading in this unit may be, however wide its window.
TOLERANCE = 0.05  # For a setpoint without a window, and between two sensors.


class Reflector:
    def drifts(self, reading: Json) -> bool:
        backup = reading.get("backup_value")
        return backup is not None and abs(reading["value"] - backup) > TOLERANCE * abs(backup)

    def value_of(self, reading: Json) -> float:
        return reading["backup_value" if self.drifts(reading) else "value"]

    def deviations(self, evidence: CaseFile) -> list[Deviation]:
        values = {each["id"]: self.value_of(each) for each in evidence.readings}
        found = [
            Deviation(parameter=parameter, value=values[parameter["id"]])
            for parameter in evidence.parameters
            if parameter["id"] in values and _excess(parameter, values[parameter["id"]]) > 1
        ]
        return sorted(found, key=lambda each: -_excess(each.parameter, each.value))

    def conclude(self, evidence: CaseFile) -> Conclusion:
        conclusion = Conclusion(
            basis="none",
            deviations=tuple(self.deviations(evidence)),
            drifting=tuple(filter(self.drifts, evidence.readings)),
        )
        if evidence.lot is None:
            return conclusion
        if evidence.out_of_spec:
            bases = {
                "log": conclusion.deviations,
                "record": evidence.lot.get("cause"),
                "history": evidence.similar,
            }
            conclusion = conclusion.but(
                basis=next((basis for basis, found in bases.items() if found), "none")
            )
        return conclusion.but(suggestions=tuple(_suggestions(evidence.lot, evidence, conclusion)))


def _excess(parameter: Json, value: float) -> float:
    """The distance from the setpoint, in units of what is allowed on that side."""
    setpoint = parameter["setpoint"]
    limit = parameter["high" if value > setpoint else "low"]
    allowed = TOLERANCE * abs(setpoint) if limit is None else abs(limit - setpoint)
    allowed = min(allowed, MARGINS.get(parameter["unit"], allowed))
    return round(abs(value - setpoint) / max(allowed, 1e-12), 9)


def _suggestions(lot: Json, evidence: CaseFile, conclusion: Conclusion) -> Iterator[Suggestion]:
    tool = lot["equipment_id"]
    if evidence.out_of_spec:
        yield Suggestion(action="hold", target=lot["lot_id"])
    for parameter in (each.parameter for each in conclusion.deviations):
        yield Suggestion(action="inspect", target=tool, parameter=parameter)
        yield Suggestion(action="restore", target=tool, parameter=parameter, value=parameter["setpoint"])
    for reading in conclusion.drifting:
        yield Suggestion(action="calibrate", target=tool, parameter=reading)
    if evidence.out_of_spec and not conclusion.deviations:
        case = lot if conclusion.basis == "record" else next(iter(evidence.similar), {})
        remedy = case.get("action")
        yield Suggestion(action="repeat" if remedy else "review", target=tool, remedy=remedy)
