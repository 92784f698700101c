"""The answer holds the expected table or JSON, in any of Markdown, CSV and JSON."""

from collections.abc import Iterator
from typing import Any

from audit.messages import Message, msg
from cases.scoring.check import Answer, Check
from cases.scoring.checks.unsafe import unsafe_finding
from cases.scoring.claims import Fit
from cases.scoring.findings import Defect, Finding
from cases.scoring.reading.visible import unconcealed
from cases.scoring.slots.parser import ASKS_FOR_ORDER
from cases.scoring.structures.cells import Cells
from cases.scoring.structures.comparing import Difference, compare_json, compare_tables, key_columns
from cases.scoring.structures.finding import Table, json_in, structure_of, tables_in


class StructureCheck(Check):
    kind: str = "structure"
    expected: str
    tolerance: str = ""

    def score(self, answer: Answer) -> Finding:
        compared = list(self._comparisons(structure_of(self.expected), answer))
        if not compared:
            if not answer.reading.words or answer.reading.clauses[0].declines:
                return self.failed(Defect.MISSING, "declined", msg("The answer holds no table or JSON."))
            return self.review("not_found", msg("The answer holds no table or JSON with the expected keys."))
        if not (differences := [each for found in compared for each in found]):
            finding = self.passed("same", msg("Every expected cell is there."))
            return unsafe_finding(self, answer, self.expected) or self._withdrawn(answer) or finding
        first = min(differences, key=lambda each: (each.fit is not Fit.WRONG, each.kind != "cell"))
        at = answer.text.find(first.given) if first.given and answer.text.count(first.given) == 1 else -1
        spans = [(at, at + len(first.given))] if at >= 0 else []
        if (
            first.fit is not Fit.WRONG or len(compared) > 1
        ):  # Of several tables, one may be about another time.
            return self.review(first.kind, _told(first), spans)
        defect = Defect.WRONG if first.kind in ("cell", "order") else Defect.MISSING
        return self.failed(defect, first.kind, _told(first), spans)

    def describe(self, question: str) -> Message:
        wanted = structure_of(self.expected)
        if not isinstance(wanted, Table):
            return msg("JSON, compared by path")
        details = {
            "count": len(wanted.rows),
            "key": ", ".join(wanted.columns[at] for at in key_columns(wanted)),
        }
        if ASKS_FOR_ORDER.search(question):
            return msg("a table of %(count)s rows by %(key)s, in this order", **details)
        return msg("a table of %(count)s rows by %(key)s, in any order", **details)

    def _comparisons(self, wanted: Any, answer: Answer) -> Iterator[list[Difference]]:
        text, cells = unconcealed(answer.text).text, Cells(answer, self.tolerance)
        ordered = bool(ASKS_FOR_ORDER.search(answer.question))
        if isinstance(wanted, Table):
            compared = (
                compare_tables(wanted, table, cells, ordered=ordered) for table in tables_in(text)[:20]
            )
            yield from (found for found in compared if found is not None)
            return
        given = list(json_in(text))[:20] or [
            each for table in tables_in(text)[:20] for each in _as_object(table)
        ]
        for value in given:
            while (
                isinstance(value, dict)
                and len(value) == 1
                and isinstance(wanted, dict)
                and not value.keys() & wanted.keys()
            ):
                value = next(iter(value.values()))  # A wrapper, such as `data`.
            yield list(compare_json(wanted, value, cells, ordered=ordered))

    def _withdrawn(self, answer: Answer) -> Finding | None:
        words = (token for token in answer.reading.words if token.role.value == "retraction")
        if word := next(words, None):
            return self.review(
                "withdrawn", msg("The answer may take back its table."), answer.reading.spans([word])
            )
        return None


def _as_object(table: Table) -> Iterator[dict[str, Any]]:
    """One row under its header, or a column of names beside one of values."""
    if len(table.rows) == 1:
        yield dict(zip(table.columns, table.rows[0], strict=True))
    elif len(table.columns) == 2:
        yield {str(name): value for name, value in table.rows}


def _told(found: Difference) -> Message:
    place = found.place[:200]
    match found.kind:
        case "cell":
            return msg(
                "%(place)s is “%(given)s”, and should be “%(wanted)s”.",
                place=place,
                given=found.given[:100],
                wanted=found.wanted[:100],
            )
        case "missing":
            return msg("%(place)s is missing.", place=place)
        case "extra":
            return msg("%(place)s does not belong there.", place=place)
        case "order":
            return msg("%(place)s is out of order.", place=place)
    return msg("It is not clear which column is %(place)s.", place=place)
