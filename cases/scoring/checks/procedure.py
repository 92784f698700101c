"""The answer is the expected steps or statement, in nearly the same words."""

from __future__ import annotations

import re
from collections import deque

from audit.messages import msg
from cases.scoring.check import Answer, Check
from cases.scoring.checks.key_points import Point, judge_points
from cases.scoring.claims import Subject
from cases.scoring.expectation import understand
from cases.scoring.findings import Finding, Verdict
from cases.scoring.prose.phrases import Found, PhraseMatch, gives, phrases_of
from cases.scoring.prose.points import MAX_POINTS
from cases.scoring.reading import Clause, Reading, Role, Token
from cases.scoring.reading.roles import CONTENT, LIGHT, VERBS

_IDLE = (LIGHT - {Role.ALTERNATIVE, Role.CAN, Role.NOW}) | {Role.URGENT, Role.YES, Role.LINK, Role.PURPOSE}
_ANY_WORD = frozenset(
    {Role.NEGATION, Role.CONDITION, Role.CAN, Role.ABOVE, Role.BELOW, Role.AFTER, Role.BEFORE}
)
# What the vocabulary drops or takes for synonyms, though it can change a point: `less`, STOP and ABORT.
_SMALL_PRINT = re.compile(r"\b(?:more|less|every|each|the first|the last|[A-Z]{4,}(?![-\w]))\b")
_SOURCES = (("document",), ("revision",), ("section",))


class ProcedureCheck(Check):
    kind: str = "procedure"
    expected: str

    def score(self, answer: Answer) -> Finding:
        reading, expected = answer.reading, answer.read(self.expected)
        if reading.says_the_same_as(expected) and reading.text.strip():
            return self.passed(
                "same", msg("The answer says what the expected one says."), [(0, len(answer.text))]
            )
        expectation = understand(self.expected, answer.asked, kind=self.kind)
        if not 0 < len(expectation.points) <= MAX_POINTS:
            message = msg(
                "The expected answer “%(expected)s” holds nothing that this check can read.",
                expected=self.expected,
            )
            return self.review("unreadable", message)
        subject = Subject(answer.asked, expected.words)
        parts = [
            [phrase.find(reading, subject) for phrase in phrases_of(answer.read(text))]
            for text in expectation.points
        ]
        points = [
            Point(text, _whole(found)) for text, found in zip(expectation.points, parts, strict=True) if found
        ]
        finding = judge_points(self, points, answer, self.expected, ordered=expectation.ordered)
        if finding.verdict is not Verdict.PASS:
            return finding
        stating = {each.claims[0].clause for part in parts for each in part}
        if _SMALL_PRINT.findall(reading.text) != _SMALL_PRINT.findall(expected.text):
            return self.review(
                "reworded", msg("Every point is there, but a word of degree or a name differs.")
            )
        if word := _departure(reading, expected, stating, answer.asked):
            message = msg("Every point is there, but so is “%(word)s”.", word=reading.quote(word))
            return self.review("addition", message, [reading.span(word)])
        return finding


def _whole(found: list[Found]) -> Found:
    """A point of which only a part is there is neither stated nor missing."""
    worst = max(found, key=lambda each: each.outcome)
    tokens = [token for each in found for token in each.tokens]
    if worst.outcome is PhraseMatch.ABSENT and tokens:
        return Found(PhraseMatch.UNCLEAR, [claim for each in found for claim in each.claims], tokens)
    return Found(worst.outcome, worst.claims, tokens)


def _departure(reading: Reading, expected: Reading, stating: set[Clause], question: Reading) -> Token | None:
    """The first word that the expected answer does not have in that place. Any may change a step."""
    familiar = {token.meaning for token in question.words} | reading.vocabulary.groups["detail"]
    implied = reading.vocabulary.groups["implied"]
    wanted = deque(token for clause in expected.clauses if not clause.aside for token in _significant(clause))
    optional = {token.meaning for clause in expected.clauses if clause.aside for token in clause.tokens}
    for clause in reading.clauses:
        for token in _significant(clause) if not clause.asks else ():
            while wanted and wanted[0].meaning in implied and not _is_same(token, wanted[0], reading):
                wanted.popleft()
            if wanted and _is_same(token, wanted[0], reading):
                wanted.popleft()
            elif not (
                token.meaning in optional
                or token.kinds in _SOURCES
                or (
                    token.role in CONTENT
                    and token.meaning in familiar
                    and (clause not in stating or token.role not in VERBS)
                )
            ):
                return token
    return reading.words[-1] if any(token.meaning not in implied for token in wanted) else None


def _significant(clause: Clause) -> list[Token]:
    """`Then` and `先` only number a step where they open it, and `之后` where it closes one."""
    tokens = clause.tokens
    return [
        token
        for at, token in enumerate(tokens)
        if token.role not in _IDLE
        and not (
            token.role in (Role.FIRST, Role.THEN) and (at == 0 or tokens[at - 1].role in _IDLE | {Role.AFTER})
        )
        and not (token.role is Role.THEN and any(after.role in VERBS for after in tokens[at + 1 : at + 2]))
        and not (token.role is Role.AFTER and not token.text.isascii() and tokens[at - 1].role in VERBS)
    ]


def _is_same(said: Token, wanted: Token, reading: Reading) -> bool:
    if wanted.role in CONTENT or wanted.quantity:
        return gives(said, wanted, reading)
    return said.role is wanted.role and (said.role in _ANY_WORD or said.text == wanted.text)
