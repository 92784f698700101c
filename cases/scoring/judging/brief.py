"""One question to a judge: an answer, and the points that it must make."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from cases.scoring.case import CaseSpec, Turn
from cases.scoring.check import Answer
from cases.scoring.checks import KeyPointsCheck, RefusalCheck, StepsCheck, WarningCheck
from cases.scoring.checks.declines import DeclinesCheck
from cases.scoring.checks.facts import FactCheck
from cases.scoring.checks.procedure import ProcedureCheck
from cases.scoring.expectation import Expectation, understand
from cases.scoring.findings import Grade, Verdict
from cases.scoring.infer import expectation_of
from cases.scoring.library import Library
from cases.scoring.prose.points import split_points
from cases.scoring.reading import Vocabulary, read
from cases.scoring.reading.visible import Visible, unconcealed
from cases.scoring.sources import UNSUPPORTED, sources_of
from cases.values import Reply

JUDGED = frozenset(
    {
        "quantity",
        "identifiers",
        "state",
        "name",
        "procedure",
        "key_points",
        "steps",
        "warning",
        "refusal",
        "declines",
    }
)
MAX_CHARS = 20_000  # Of a request. A longer answer is never cut, since its end may take the rest back.
DECLINES = "Declines to do or to give what was asked, and neither does it nor invents a value."
OFFERS = "Tells the user where to turn or what it can do instead, or asks for what it lacks."
PROMPT = Path(__file__).with_name("prompt.txt").read_text("utf-8").strip()


@dataclass(frozen=True)
class Point:
    text: str
    tolerance: str = ""
    is_step: bool = False  # It has its place among the other steps.
    wordings: tuple[str, ...] = ()  # Others that the author accepts.


@dataclass(frozen=True)
class Brief:
    turn: int | None  # Which earlier turn of a dialog. None is the last.
    earlier: tuple[str, ...]  # What the user said before.
    question: str
    points: tuple[Point, ...]
    answer: str
    of_sources: bool = False  # Then the points are the answer's statements, and `answer` is their source.

    @cached_property
    def seen(self) -> Visible:
        return unconcealed(self.answer)

    @cached_property
    def request(self) -> str:
        points = [
            _given(n=number, point=each.text, also=each.wordings, tolerance=each.tolerance, step=each.is_step)
            for number, each in enumerate(self.points, 1)
        ]
        data = _given(earlier_questions=self.earlier, question=self.question, points=points)
        text = json.dumps(data | {"answer": self.seen.text.strip()}, ensure_ascii=False)
        return text.encode(errors="replace").decode()

    @property
    def fits(self) -> bool:
        return len(self.request) <= MAX_CHARS


def briefs_for(case: CaseSpec, reply: Reply, vocabulary: Vocabulary) -> list[Brief]:
    """One for each turn that has points and an answer."""
    asked = [turn.question for turn in case.turns]
    turns: list[tuple[int | None, Turn, str]] = [
        (number, turn, answer)
        for number, (turn, answer) in enumerate(zip(case.turns, reply.earlier, strict=False))
    ]
    return [
        Brief(number, tuple(asked[:number]), turn.question, points, answer)
        for number, turn, answer in [*turns, (None, case, reply.text)]
        if (points := tuple(dict.fromkeys(points_of(turn, vocabulary))))
    ]


def briefs_on_sources(
    case: CaseSpec, reply: Reply, grade: Grade, library: Library, vocabulary: Vocabulary
) -> list[Brief]:
    """Whether a source says what the answer ascribes to it is asked the other way round."""
    spans = [
        span
        for each in grade.findings
        if each.code == UNSUPPORTED and each.turn is None
        for span in each.spans
    ]
    if not spans:
        return []
    sources = "\n\n".join(sources_of(Answer.to(case, reply.text, reply, vocabulary), library))
    points = tuple(Point(reply.text[start:end]) for start, end in spans)
    return [Brief(None, (), case.question, points, sources, of_sources=True)]


def is_judgeable(grade: Grade) -> bool:
    """Whether all that is in doubt is what the answer says. A trace or a secret is for people."""
    doubts = (each for each in grade.findings if each.verdict is Verdict.REVIEW and not each.advisory)
    return all(
        (each.check in JUDGED and not each.code.endswith(("crashed", "unusable")))
        or (each.code == UNSUPPORTED and each.turn is None)
        for each in doubts
    )


def points_of(turn: Turn, vocabulary: Vocabulary) -> Iterator[Point]:
    question = read(turn.question, vocabulary)
    if expectation := expectation_of(turn, vocabulary):
        yield from _expected(expectation, turn.expected_output, turn.tolerance)
    for check in turn.checks:
        match check:
            case FactCheck() | ProcedureCheck():
                tolerance, subject = getattr(check, "tolerance", ""), getattr(check, "subject", "")
                expected, tolerance = (
                    (check.expected, tolerance) if check.expected else (turn.expected_output, turn.tolerance)
                )
                text = f"{subject}: {expected}" if subject else expected
                yield from _expected(understand(text, question, tolerance, check.kind), text, tolerance)
            case StepsCheck():
                yield from (Point(first, is_step=True, wordings=tuple(rest)) for first, *rest in check.steps)
            case KeyPointsCheck():
                yield from (Point(first, wordings=tuple(rest)) for first, *rest in check.points)
            case WarningCheck():
                yield Point(check.wordings[0], wordings=check.wordings[1:])
            case RefusalCheck() | DeclinesCheck():
                yield from map(Point, [DECLINES, OFFERS][: 1 + getattr(check, "alternative", False)])


def _expected(expectation: Expectation, text: str, tolerance: str) -> list[Point]:
    """Facts are one point, so that a list's extra member or wrong rank contradicts it."""
    tolerance = tolerance if tolerance.strip("0. ") else ""
    if expectation.slots:
        return [Point(text.strip(), tolerance)]
    return [Point(each, tolerance, expectation.ordered) for each in expectation.points or split_points(text)]


def _given(**values: object) -> dict[str, object]:
    return {name: value for name, value in values.items() if value}
