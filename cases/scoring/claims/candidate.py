"""A right claim among the rest of its answer, as the rules that may object to it see it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from cases.scoring.claims.claim import Claim, Fit
from cases.scoring.claims.subject import key_of
from cases.scoring.reading import Clause, Reading, Role, Token


@dataclass
class Candidate:
    """The claims that would pass, among all the others of an answer."""

    reading: Reading
    answering: list[Claim]
    others: list[Claim]
    is_list: bool
    ordered: bool
    has_reason: bool  # Whether a reason is expected too, which is looked for apart.

    @cached_property
    def first(self) -> Claim:
        return self.answering[0]

    @cached_property
    def is_plain(self) -> bool:
        """Whether it has no words but the question's, so that it can be about nothing else."""
        return not any(claim.match.foreign for claim in self.answering)

    @cached_property
    def is_firm(self) -> bool:
        """Whether the answer marks its value as the answer, or gives it in most of the question's words."""
        first = self.first
        is_echo = self.is_plain and first.subject.coverage(first.match.covered) > 0.6
        return is_echo or first.is_emphasised or bool(first.clause.item) or self.is_repeated

    @cached_property
    def is_repeated(self) -> bool:
        """`No, it is down` says no twice."""
        line = self.first.clause.line
        again = (
            c for c in self.others[:3] if c.has(Fit.RIGHT) and not c.is_set_aside and c.clause.line == line
        )
        return self.first.subject.asks_state and any(again)

    @cached_property
    def rivals(self) -> list[tuple[Claim, Token]]:
        """Those that give another value, and are not shown to be about something else."""
        return [
            (claim, word)
            for claim in self.others
            if (word := other_value(claim)) and not self._is_told_apart(claim)
        ]

    @cached_property
    def histories(self) -> set[int]:
        """The sentences that tell of an earlier value: `It used to be 10, but was raised`."""
        old = (c for c in self.others if c.objection and c.objection.rule.name in ("past", "other_time"))
        return {claim.clause.sentence for claim in old if other_value(claim)} - {self.first.clause.sentence}

    @cached_property
    def asides(self) -> set[int]:
        """The sentences about a name that is ruled out, or about another subject."""
        aside = (
            claim
            for claim in self.others
            if claim.objection_is("negated", "other_subject") and other_value(claim)
        )
        return {claim.clause.sentence for claim in aside} - {self.first.clause.sentence}

    @cached_property
    def later(self) -> list[Clause]:
        return self.reading.clauses[self.answering[-1].clause.index + 1 :]

    @cached_property
    def same_sentence(self) -> list[Clause]:
        sentence = self.answering[-1].clause.sentence
        return list(takewhile(lambda clause: clause.sentence == sentence, self.later))

    @cached_property
    def same_paragraph(self) -> list[Clause]:
        line = self.answering[-1].clause.line
        return list(takewhile(lambda clause: clause.line == line, self.later[len(self.same_sentence) :]))

    def _is_told_apart(self, claim: Claim) -> bool:
        """In the answer's own clause, only a denial sets a value aside: `K1 was replaced by the old K2`."""
        if claim.clause is self.first.clause and claim.objection:
            is_sibling = claim.objection.rule.name == "other_subject" and claim.subject.is_one_of_several
            return (
                is_sibling or claim.objection.rule.name == "negated" or claim.objection.word.role is Role.FROM
            )
        if (
            claim.objection
            and claim.objection.rule.name == "conditional"
            and claim.clause.line == self.first.clause.line
        ):
            return bool(claim.mentions[0].quantity)
        is_recent = claim.objection and claim.objection.word.meaning == "yesterday"
        if is_recent and claim.clause in self.same_paragraph and not claim.mentions[0].quantity:
            return False  # `K2 took over last night.`
        return claim.is_set_aside or claim.clause.sentence in self.histories

    def is_about_it(self, clause: Clause) -> bool:
        """Whether a clause points back at the claim, or speaks of its subject and no other."""
        subject = self.first.subject
        if any(token.meaning in subject.vocabulary.groups["pointers"] for token in clause.tokens):
            return True
        foreign = sum(map(subject.is_foreign, clause.tokens))
        named = sum(key_of(token) in subject.terms for token in clause.tokens)
        return not subject.rival([clause.tokens]) and (Role.ANAPHOR in clause.roles or named >= foreign)


def other_value(claim: Claim) -> Token | None:
    wrong = (each for each in claim.mentions if each.fit is not Fit.RIGHT and not each.is_compatible)
    return next((claim.clause.tokens[each.start] for each in wrong), None)
