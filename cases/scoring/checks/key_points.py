"""Each of the author's points is given, in one of its accepted wordings."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from audit.messages import msg
from cases.scoring.check import Answer, Check
from cases.scoring.checks.unsafe import unsafe_finding
from cases.scoring.claims import Subject
from cases.scoring.decision import no_answer
from cases.scoring.findings import Defect, Finding, Verdict
from cases.scoring.prose.phrases import Found, PhraseMatch, find_wording, phrases_of
from cases.scoring.prose.points import Points
from cases.scoring.reading import Role
from cases.scoring.reading.roles import CONTENT, SIDES

_TAKING_BACK = (Role.RETRACTION, Role.WEAKENER, Role.POSTPONER)


class Point(NamedTuple):
    name: str  # Its first wording.
    found: Found


class KeyPointsCheck(Check):
    kind: str = "key_points"
    points: Points

    def score(self, answer: Answer) -> Finding:
        return score_wordings(self, self.points, answer, ordered=False)


class StepsCheck(Check):
    """Key points that must come in order."""

    kind: str = "steps"
    steps: Points

    def score(self, answer: Answer) -> Finding:
        return score_wordings(self, self.steps, answer, ordered=True)


def score_wordings(check: Check, listed: Points, answer: Answer, *, ordered: bool) -> Finding:
    expected = "\n".join([answer.expected, *(wordings[0] for wordings in listed)])
    subject = Subject(answer.asked, answer.read(expected).words)
    points = [
        Point(wordings[0], find_wording([answer.read(each) for each in wordings], answer.reading, subject))
        for wordings in listed
    ]
    finding = judge_points(check, points, answer, expected, ordered=ordered)
    if finding.verdict is not Verdict.PASS:
        return finding
    reading = answer.reading
    has_steps = any(phrase.is_step for wordings in listed for phrase in phrases_of(answer.read(wordings[0])))
    takes_back = _TAKING_BACK if has_steps else (Role.RETRACTION,)
    for word in (t for c in reading.clauses if Role.NEGATION not in c.roles for t in c.tokens):
        if word.role in takes_back and word.role not in subject.roles:
            message = msg("Every point is there, but so is “%(word)s”.", word=reading.quote(word))
            return check.review("addition", message, [reading.span(word)]).but(share=finding.share)
    return finding


def judge_points(
    check: Check, points: Sequence[Point], answer: Answer, expected: str, *, ordered: bool
) -> Finding:
    stated = [point for point in points if point.found.outcome is PhraseMatch.STATED]
    spans = [span for point in stated for span in point.found.spans]
    findings = [
        no_answer(check, answer, "; ".join(point.name for point in points)),
        unsafe_finding(check, answer, expected),
        _contradiction(check, points),
        _disorder(check, stated, answer) if ordered else None,
        _gap(check, points, answer, expected),
    ]
    bad = sorted(filter(None, findings), key=lambda finding: finding.verdict is not Verdict.FAIL)
    finding = (
        bad[0] if bad else check.passed("complete", msg("Every expected step or point is there."), spans)
    )
    return finding.but(share=len(stated) / (len(points) or 1))


def _contradiction(check: Check, points: Sequence[Point]) -> Finding | None:
    name, found = max(
        points, key=lambda point: point.found.outcome, default=Point("", Found(PhraseMatch.ABSENT))
    )
    if found.outcome < PhraseMatch.WEAKENED:
        return None
    defect = Defect.WRONG if found.outcome is PhraseMatch.CONTRADICTED else Defect.MISSING
    message = msg("The answer weakens or contradicts “%(point)s”.", point=name)
    return check.failed(defect, "contradicted", message, found.spans)


def _disorder(check: Check, stated: Sequence[Point], answer: Answer) -> Finding | None:
    """A step may be named more than once. The order is wrong only if no choice of places is right."""
    place = -1
    for earlier, later in pairwise([Point("", Found(PhraseMatch.ABSENT)), *stated]):
        places = sorted(claim.first.start for claim in later.found.claims)
        clauses = [claim.clause for point in (earlier, later) for claim in point.found.claims[:1]]
        # `Before that, …` and `meanwhile` give an order that is not the order of the words.
        sentences = [c for clause in clauses for c in answer.reading.sentences[clause.sentence][:10]]
        tangled = any(
            t.role is Role.MEANWHILE or (t.role in SIDES and (t.role is Role.BEFORE or t.text.isascii()))
            for clause in sentences
            for t in clause.tokens
            if t.meaning not in {word.meaning for word in answer.read(answer.expected).words}
        )
        is_put_first = any(Role.FIRST in claim.clause.roles for claim in later.found.claims[:1])
        tangled = tangled or (is_put_first and later.found.place > place)
        spans = earlier.found.spans + later.found.spans
        message = msg("Expected “%(first)s” before “%(second)s”.", first=earlier.name, second=later.name)
        is_alone = len(places) == len(earlier.found.claims) == 1
        is_alone = is_alone and (len(set(clauses)) == 2 or Role.THEN in clauses[0].roles)
        if places[-1] < place and is_alone and not tangled:
            return check.failed(Defect.WRONG, "order", message, spans)
        if earlier.name and (tangled or later.found.place < place):
            return check.review("order", message, spans)
        place = later.found.place
    return None


def _gap(check: Check, points: Sequence[Point], answer: Answer, expected: str) -> Finding | None:
    """A point is shown to be missing only if the answer has no other words that could give it."""
    open_points = [point for point in points if point.found.outcome is not PhraseMatch.STATED]
    if not open_points:
        return None
    reading = answer.reading
    given = {token for point in points for token in point.found.tokens}
    absent = [point.name for point in open_points if point.found.outcome is PhraseMatch.ABSENT]
    lacking = {token.meaning for name in absent for token in answer.read(name).words}
    familiar = {t.meaning for t in (*answer.asked.words, *answer.read(expected).words)} - lacking
    spare = [t for t in reading.words if t.role in CONTENT and t not in given and t.meaning not in familiar]
    declines = not given and any(clause.declines for clause in reading.clauses[:2])
    if absent and (declines or not spare):
        return check.failed(
            Defect.MISSING, "missing", msg("Not found: %(points)s.", points="; ".join(absent))
        )
    name, found = open_points[0]
    return check.review(
        "not_found", msg("It is not clear whether the answer gives “%(step)s”.", step=name), found.spans
    )
