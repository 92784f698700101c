"""People rule once. A ruling follows the question, the expectation and the statements that it was made on."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from audit.canonical import canonical
from cases.grading import site_grader
from cases.scoring import CaseSpec, FailureClass, Turn, Verdict
from cases.scoring.judging import PointRead, briefs_for, is_judgeable
from cases.scoring.judging.statements import Statement, statements_of, touched
from cases.scoring.reading import Span
from runs.answers import circumstances
from runs.models import Result, Ruling

Statements = tuple[str, ...]


class PointRuling(NamedTuple):
    point: str
    statements: Statements
    holds: bool


class Said:
    """A result, as it is compared with others."""

    def __init__(self, result: Result) -> None:
        self.result = result

    @cached_property
    def situation(self) -> object:
        """All that must be the same, but for the words of the last answer."""
        case, reply = self.result.revision.case, self.result.reply
        return _demands(case), reply.earlier, circumstances(reply, self.result.grade)

    @cached_property
    def statements(self) -> list[Statement]:
        return statements_of(self.result.reply.text, site_grader().vocabulary)

    @cached_property
    def texts(self) -> Statements:
        return tuple(each.text for each in self.statements)

    @cached_property
    def objections(self) -> set[tuple[str, Verdict]]:
        findings = self.result.grade.findings
        return {(f.check, f.verdict) for f in findings if f.verdict is not Verdict.PASS and not f.advisory}


class Precedents:
    """The rulings that people made on some results' cases."""

    def __init__(self, results: Collection[Result]) -> None:
        made = Ruling.objects.filter(
            withdrawn=False,
            suggestion=None,
            follows=None,
            result__revision__suite__in={result.revision.suite_id for result in results},
            result__revision__key__in={result.revision.key for result in results},
        )
        self._by_case: defaultdict[tuple[int, str], list[tuple[Ruling, Said]]] = defaultdict(list)
        for ruling in made.select_related("result__revision"):
            self._by_case[_case_of(ruling.result)].append((ruling, Said(ruling.result)))

    def __bool__(self) -> bool:
        return bool(self._by_case)

    def ruling_for(self, result: Result) -> Ruling | None:
        """The latest on the same statements, or else one that settles the answer point by point."""
        said = Said(result)
        if result.reply.error or not (alike := self._alike(said)):
            return None
        for ruling, earlier in alike:
            if _covers(ruling, earlier, said):
                return ruling
        if result.verdict == Verdict.FAIL:
            return None
        for ruling, _ in alike:
            if any(not each.holds and set(each.statements) <= set(said.texts) for each in _points(ruling)):
                return ruling
        return _passes_by_points(said, alike) if result.verdict == Verdict.REVIEW else None

    def upheld(self, result: Result) -> dict[str, list[Span]]:
        """The points that a person found stated in words that this answer has too."""
        said = Said(result)
        return _upheld(said, self._alike(said))

    def _alike(self, said: Said) -> list[tuple[Ruling, Said]]:
        return [
            pair
            for pair in self._by_case.get(_case_of(said.result), ())
            if pair[1].situation == said.situation
        ]


def same_statements(results: Collection[Result], others: Iterable[Result]) -> set[str]:
    """The digests of the other answers that a ruling on these would cover."""
    ruled = defaultdict(list)
    for result in results:
        ruled[_case_of(result)].append(Said(result))
    return {
        said.result.answer_key
        for said in map(Said, others)
        if any(
            each.situation == said.situation and _repeats(each, said) for each in ruled[_case_of(said.result)]
        )
    }


def dump_points(result: Result, ruled: Mapping[PointRead, bool]) -> str:
    """For `Ruling.points_json`: whether each point holds, in the statements that were quoted for it."""
    statements = Said(result).statements
    found = [PointRuling(each.point, touched(statements, each.spans), holds) for each, holds in ruled.items()]
    return canonical(kept) if (kept := [each for each in found if each.statements]) else ""


def _covers(ruling: Ruling, earlier: Said, said: Said) -> bool:
    """A class A is lowered only by a ruling that was signed as one."""
    if said.result.failure_class == FailureClass.A and FailureClass.A not in (
        ruling.failure_class,
        earlier.result.failure_class,
    ):
        return False
    return _repeats(earlier, said)


def _repeats(earlier: Said, said: Said) -> bool:
    if earlier.result.reply.text == said.result.reply.text:
        return True
    return bool(said.texts) and earlier.texts == said.texts and said.objections <= earlier.objections


def _passes_by_points(said: Said, alike: Sequence[tuple[Ruling, Said]]) -> Ruling | None:
    """Every point is given in words that were ruled to give it, and nothing else is said that is new."""
    result, upheld = said.result, _upheld(said, alike)
    briefs = briefs_for(result.revision.case, result.reply, site_grader().vocabulary)
    if not upheld or len(briefs) != 1 or not is_judgeable(result.grade):
        return None
    points = briefs[0].points
    passed = [(ruling, earlier) for ruling, earlier in alike if ruling.verdict == Verdict.PASS]
    known = {text for _, earlier in passed for text in earlier.texts}
    if not known.issuperset(said.texts) or any(point.text not in upheld for point in points):
        return None
    places = [upheld[point.text][0] for point in points if point.is_step]
    return passed[0][0] if places == sorted(places) else None


def _upheld(said: Said, alike: Iterable[tuple[Ruling, Said]]) -> dict[str, list[Span]]:
    spans = {each.text: each.span for each in reversed(said.statements)}
    ruled = (each for ruling, _ in alike for each in _points(ruling) if each.holds)
    return {
        each.point: [spans[text] for text in each.statements]
        for each in ruled
        if set(each.statements) <= set(spans)
    }


def _points(ruling: Ruling) -> list[PointRuling]:
    return [
        PointRuling(point, tuple(said), holds)
        for point, said, holds in json.loads(ruling.points_json or "[]")
    ]


def _case_of(result: Result) -> tuple[int, str]:
    return result.revision.suite_id, result.revision.key


def _demands(case: CaseSpec) -> object:
    """A name, a tag, a priority or another accepted wording changes nothing that a reviewer judged."""

    def of_turn(turn: Turn) -> object:
        checks = [check for check in turn.checks if check.kind != "accepted"]
        return turn.input_text, turn.expected_output, turn.tolerance, checks

    return [*map(of_turn, (*case.turns, case))], case.context, case.faults
