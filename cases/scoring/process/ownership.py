"""Finds a true number that is given to the wrong lot, wafer, chamber or parameter."""

from collections.abc import Sequence
from itertools import islice

from cases.scoring.process.data import Datum
from cases.scoring.process.evidence import Given, ToolEvidence
from cases.scoring.process.stated import Stated

MAX_RIVALS = 2000
# Too many results word these differently for a mismatch to mean anything.
_GENERAL = {
    "wafer",
    "wafers",
    "lot",
    "limit",
    "spec",
    "spec_line",
    "setting",
    "ratio",
    "step",
    "steps",
    "defect",
    "defects",
}


def belongs_elsewhere(
    stated: Stated, found: list[Given], evidence: ToolEvidence, others: Sequence[Stated]
) -> bool:
    """Wherever the value stands in the results, a neighbour fits the answer's words better."""
    if any(not each.datum.path for each in found):  # In prose, the words around a number say too little.
        return False
    if (
        stated.claim.reading.text.endswith((" of ", "/", "至 "), 0, stated.claim.first.start)
        and not stated.quantity.readings
    ):
        return False
    known = evidence.in_units(stated.quantity.readings)
    alike = known.of_its_kind if any(known.measures(each.datum) for each in found) else known.given
    rivals = [each for each in islice(alike, MAX_RIVALS) if each not in found]
    unsaid = {
        each.datum
        for each in rivals
        if not any(abs(abs(each.value) - abs(other.value)) <= other.slack() for other in others)
    }
    return all(
        any(_fits_better(stated, own.datum, rival.datum, rival.datum in unsaid) for rival in rivals)
        for own in found[:20]
    ) or (bool(unsaid) and _is_used_twice(stated, found, others))


def _are_neighbours(own: Datum, rival: Datum) -> bool:
    if not rival.path:
        return False
    return own.call == rival.call or (own.tool == rival.tool and own.path == rival.path)


def _fits_better(stated: Stated, own: Datum, rival: Datum, is_unsaid: bool) -> bool:
    """The nearest words that name either one decide. Far words count only for a value that is left out."""
    if not _are_neighbours(own, rival):
        return False
    mine, theirs = own.labels - rival.labels, rival.labels - own.labels - _GENERAL
    for words in stated.scopes if is_unsaid else stated.scopes[:1]:
        if words & (mine | theirs):
            return len(words & theirs) > len(words & mine) or (is_unsaid and not words & mine)
    return False


def _is_used_twice(stated: Stated, found: list[Given], others: Sequence[Stated]) -> bool:
    """Two rows of a table or list give the value that the results hold once."""
    alike = [other for other in others if other.quantity.text == stated.quantity.text and other.is_listed]
    alike = [other for other in alike if not other.is_worked_out]
    is_exact = stated.digits > 2 or all(each.value == stated.value for each in found)
    return stated.is_listed and is_exact and len({other.scopes[0] for other in alike}) > len(found)
