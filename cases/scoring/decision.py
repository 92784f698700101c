"""The one path from a slot and an answer to a finding."""

from __future__ import annotations

from dataclasses import replace

from audit.messages import Message, msg
from cases.scoring.check import Answer, Check
from cases.scoring.claims import Claim, Fit, Objection
from cases.scoring.claims.candidate import Candidate
from cases.scoring.claims.other_values import OTHER_VALUES
from cases.scoring.claims.retractions import RETRACTIONS
from cases.scoring.claims.rule import first_objection
from cases.scoring.findings import Defect, Finding, Fired, Verdict
from cases.scoring.reading import Role
from cases.scoring.reading.roles import CONTENT, NAMES
from cases.scoring.slots import Slot

MAX_FIRED = 10
OBJECTIONS = OTHER_VALUES + RETRACTIONS


def decide(check: Check, slot: Slot, answer: Answer) -> Finding:
    claims = slot.claims(answer.reading)
    for claim in claims:
        claim.objection = first_objection(slot.rules, claim)
    return _Decision(check, slot, answer, claims).finding()


def no_answer(check: Check, answer: Answer, expected: object) -> Finding | None:
    """Empty text, or the question said back."""
    if answer.reading.is_blank:
        message = msg("The answer is empty; expected %(expected)s.", expected=expected)
        return check.failed(Defect.MISSING, "empty", message)
    if answer.repeats_question:
        message = msg("The answer only repeats the question; expected %(expected)s.", expected=expected)
        return check.failed(Defect.MISSING, "repeats_question", message)
    return None


class _Decision:
    def __init__(self, check: Check, slot: Slot, answer: Answer, claims: list[Claim]) -> None:
        self.check, self.slot, self.answer, self.claims = check, slot, answer, claims
        self.stated = [claim for claim in claims if not claim.objection]

    def finding(self) -> Finding:
        answering: list[Claim] = []
        parts: set[int] = set()
        for claim in self.stated:
            new = {mention.part for mention in claim.mentions if mention.fit is Fit.RIGHT} - parts
            if new and len(parts) < self.slot.parts:
                answering.append(claim)
                parts |= new
        return self._defend(answering) if len(parts) == self.slot.parts else self._refute(parts)

    def _defend(self, answering: list[Claim]) -> Finding:
        """Every expected value is stated. The rest of the answer may still object."""
        slot, reading, first = self.slot, self.answer.reading, answering[0]
        others = [claim for claim in self.claims if claim not in answering]
        spans = [span for claim in answering for span in claim.spans]
        objection = first_objection(
            OBJECTIONS, Candidate(reading, answering, others, slot.parts > 1, slot.ordered, slot.has_reason)
        )
        if objection is None:
            found = slot.quote(first) if len(answering) == 1 else slot.text
            message = msg("Found %(found)s; expected %(expected)s.", found=found, expected=slot.text)
            return self._finding(Verdict.PASS, None, "stated", message, first, spans)
        verdict, defect = (Verdict.FAIL, Defect.MISSING) if objection.rule.certain else (Verdict.REVIEW, None)
        spans.append(reading.span(objection.word))
        message = self._say(objection, first.text if len(answering) == 1 else slot.text)
        return self._finding(verdict, defect, objection.rule.name, message, first, spans, objection)

    def _refute(self, parts: set[int]) -> Finding:
        """An expected value is not stated. That fails only if no other reading would be right."""
        slot, answer = self.slot, self.answer
        right = [claim for claim in self.claims if _offers(claim, parts)]
        absent = set(range(slot.parts)) - parts
        absent -= {m.part for c in right if not c.is_set_aside for m in c.mentions if m.fit is not Fit.WRONG}
        wrong = next(
            (claim for claim in self.stated if claim.has(Fit.WRONG) and self._is_headline(claim)), None
        )
        if wrong and slot.kind == "name" and any(claim.has(Fit.RIGHT) for claim in self.stated):
            wrong = None  # Beside some of the expected names, any word of their kind is not yet a rival.
        if right and not (absent and (wrong or self._is_denied(right))):
            return self._objected(Verdict.REVIEW, next((c for c in right if not c.is_set_aside), right[0]))
        if finding := no_answer(self.check, answer, slot.text):
            return finding
        if right and not wrong:
            return self._objected(Verdict.FAIL, right[0])
        if wrong and (slot.kind == "state" or not slot.may_be_unread(answer.reading)):
            message = msg(
                "Found %(found)s; expected %(expected)s.", found=slot.quote(wrong), expected=slot.text
            )
            return self._finding(Verdict.FAIL, Defect.WRONG, "wrong", message, wrong, wrong.spans)
        declines = not self.claims and any(clause.declines for clause in answer.reading.clauses[:3])
        declines = declines and slot.text != "no"  # `Operators are not authorised to` is an answer.
        if declines or not slot.may_be_unread(answer.reading):
            message = msg("The answer does not give %(expected)s.", expected=slot.text)
            spans = [span for claim in self.claims for span in claim.spans]
            return self._finding(Verdict.FAIL, Defect.MISSING, "missing", message, None, spans)
        message = msg("It is not clear whether the answer says %(expected)s.", expected=slot.text)
        return self._finding(Verdict.REVIEW, None, "not_found", message, wrong, wrong.spans if wrong else [])

    def _is_headline(self, claim: Claim) -> bool:
        """Whether a wrong value is given as the answer, and is no mere neighbour of a right one."""
        right = [each for each in self.claims if each.has(Fit.RIGHT)] if self.slot.parts == 1 else []
        stated = claim.mentions[0].quantity
        if (
            stated
            and stated.unit
            and not self.slot.has_unit
            and (right or len(self.claims) > 1 or claim.after)
        ):
            return False
        if not claim.is_lead or any(each.clause.index < claim.clause.index for each in right):
            return False
        if (
            not stated and not claim.is_emphasised and self.slot.kind == "state"
        ):  # A state's word may be a noun or a verb.
            return not (
                claim.match.foreign
                or claim.tail
                or any(
                    token.role in CONTENT - NAMES and token.meaning not in self.slot.subject.meanings
                    for token in claim.words
                )
                or any(token.role is Role.IS for token in claim.after)
                or any(token.role is Role.STATE for token in claim.before)
                or not claim.roles.isdisjoint((Role.MUST, Role.FROM))
                or claim.find({Role.CAN}, claim.lead, claim.words, claim.remarks, *claim.context)
            )
        # Beside the right value in its own sentence, it must be the one that names the subject.
        return claim.is_emphasised or all(
            claim.match.named > each.match.named or each.objection_is("past", "negated")
            for each in right
            if each.clause.sentence == claim.clause.sentence
        )

    def _is_denied(self, right: list[Claim]) -> bool:
        """`Not the process engineer.`"""
        return all(
            claim.objection
            and claim.objection.rule.name in ("negated", "asked", "bound")
            and not claim.match.foreign
            and not (claim.after or claim.tail)
            for claim in right
        )

    def _objected(self, verdict: Verdict, claim: Claim) -> Finding:
        slot, objection = self.slot, claim.objection
        if objection:
            name, message = objection.rule.name, self._say(objection, claim.text)
        elif claim.has(Fit.BARE):
            name, message = (
                "no_unit",
                msg(
                    "Found %(found)s with no unit; expected %(expected)s.",
                    found=claim.text,
                    expected=slot.text,
                ),
            )
            verdict = verdict if claim.after or len(self.claims) > 1 else Verdict.FAIL
        else:
            name, message = (
                "unsure",
                msg(
                    "Found %(found)s, which may or may not be %(expected)s.",
                    found=slot.quote(claim),
                    expected=slot.text,
                ),
            )
        defect = Defect.MISSING if verdict is Verdict.FAIL else None
        return self._finding(verdict, defect, name, message, claim, claim.spans)

    def _say(self, objection: Objection, found: str) -> Message:
        word = self.answer.reading.quote(objection.word)
        return replace(objection.rule.message, params={"found": found, "word": word})

    def _finding(
        self,
        verdict: Verdict,
        defect: Defect | None,
        rule: str,
        message: Message,
        claim: Claim | None,
        spans: list[tuple[int, int]],
        objection: Objection | None = None,
    ) -> Finding:
        reading = self.answer.reading
        fired = [
            Fired(rule=each.objection.rule.name, on=each.spans[0], word=reading.span(each.objection.word))
            for each in self.claims[:MAX_FIRED]
            if each.objection
        ]
        if objection and claim:
            fired.append(
                Fired(rule=objection.rule.name, on=claim.spans[0], word=reading.span(objection.word))
            )
        statement = claim.statement if claim else None
        return self.check.finding(
            verdict, defect, rule, message, spans, statement=statement, fired=tuple(fired)
        )


def _offers(claim: Claim, given: set[int]) -> bool:
    """Whether it holds an expected value that is not yet given, or what may be one."""
    return any(
        mention.fit is not Fit.WRONG and (mention.fit is not Fit.RIGHT or mention.part not in given)
        for mention in claim.mentions
    )
