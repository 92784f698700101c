"""The quantities that an answer gives as so, and which of them are worded as readings."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from cases.scoring.claims import Claim, Fit, Mention, Subject, claims_in
from cases.scoring.claims.advice import is_advice
from cases.scoring.claims.qualifiers import asked, bound_of, negated
from cases.scoring.process.evidence import approximate
from cases.scoring.reading import Clause, Quantity, Reading, Role, Token, read
from cases.scoring.reading.roles import BOUNDS, MODALS, TERMS
from cases.scoring.slots.quantities import with_unit

_ROUGHLY = re.compile(
    r"约|左右|[接将]近|大致|~|≈|\b(?:about|around|roughly|approx\w*|nearly|almost|some)\b", re.I
)
_GUESSING = frozenset(
    {
        Role.HEDGE,
        Role.CONDITION,
        Role.FUTURE,
        Role.DECLINE,
        Role.NEGATION,
        Role.ASK,
        Role.UNKNOWN,
        Role.AFTER,
        Role.MUST,
        Role.FROM,
        Role.PAST,
        Role.APOLOGY,
    }
)
_UNSURE = ("new", "新", "standard", "close")


@dataclass
class Stated:
    """One number that an answer states. A range states each of its ends."""

    claim: Claim
    quantity: Quantity
    value: float

    def says(self, group: str, *scopes: list[Token]) -> bool:
        """Whether one of a group's meanings stands in its own words, or in the given ones."""
        meanings = self.claim.reading.vocabulary.groups[group]
        return any(t.meaning in meanings or t.text in meanings for t in chain(*scopes or [self.claim.words]))

    @cached_property
    def sentence(self) -> list[Token]:
        claim = self.claim
        return [t for c in claim.reading.sentences[claim.clause.sentence][:30] for t in c.tokens[:60]]

    @cached_property
    def parameter(self) -> Token | None:
        scopes = (reversed(self.claim.before), reversed(self.claim.lead), self.claim.after[:3])
        return next((token for token in chain(*scopes) if token.role is Role.PARAMETER), None)

    @cached_property
    def as_reading(self) -> bool:
        """Such as `pressure was 4.2 mTorr` or `实测 4.2 mTorr`."""
        claim = self.claim
        is_relative = bound_of(claim) or any(
            t.role in BOUNDS or t.meaning in ("increment", "high", "low") for t in claim.after[:1]
        )
        is_named = self.parameter or self.says("observed", claim.before)
        is_gap = self.says("comparing", claim.before[-1:]) and claim.before[-1].meaning != "abnormal"
        return bool(is_named) and not (is_relative or is_gap)

    @cached_property
    def plainly(self) -> bool:
        """The same, in words that leave no room for a guess, an aim or a calculation."""
        claim = self.claim
        if not self.as_reading or self.quantity.high is not None or is_advice(claim.clause, claim.reading):
            return False
        familiar = claim.reading.vocabulary.groups["of_a_run"]
        around = chain(claim.lead, claim.before, *claim.context[-1:])
        if any(
            t.role in _GUESSING
            or (t.role in TERMS and t.role is not Role.PARAMETER and t.meaning not in familiar)
            or t.text in _UNSURE
            for t in around
        ):
            return False
        happened = self.says("observed", claim.before) or all(t.text != "is" for t in claim.before)
        goes_on = any(t.role in MODALS for t in claim.after) or claim.reading.text.startswith(
            " 即可", claim.last.end
        )
        if goes_on and not self.says("observed", claim.before):
            return False  # `Pressure at 5.5 mTorr is the point where …`
        clauses = claim.reading.clauses[max(0, claim.clause.index - 12) : claim.clause.index + 4]
        return happened and not self.says("estimating", *(clause.tokens for clause in clauses))

    def slack(self, rough: bool = False) -> float:
        """Half of the last digit that was written. In a rough figure, zeros at the end are not digits."""
        if not 0 < abs(self.value) < math.inf:
            return 0
        written = re.findall(r"\d[\d,]*(?:\.\d+)?", self.quantity.text) or [f"{self.value:g}"]
        is_far_end = self.value != approximate(self.quantity.value)
        digits = re.sub(r"\D", "", written[-1 if is_far_end else 0]).lstrip("0")
        first, text = self.claim.first, self.claim.reading.text
        rough = rough or bool(_ROUGHLY.search(text, max(0, first.start - 15), first.end + 5))
        count = len(digits.rstrip("0") if rough else digits)
        return 10.0 ** (math.floor(math.log10(abs(self.value))) - max(count, 1) + 1) / 2


def stated_in(reading: Reading) -> Iterator[Stated]:
    def mentions_in(clause: Clause) -> list[Mention]:
        return [
            Mention(at, at + 1, Fit.RIGHT, quantity=with_unit(at, clause, reading, rates=False))
            for at, token in enumerate(clause.tokens)
            if token.role is Role.QUANTITY
        ]

    for claim in claims_in(reading, Subject(read("", reading.vocabulary)), mentions_in):
        for quantity in (mention.quantity for mention in claim.mentions if mention.quantity):
            ends = (
                Stated(claim, quantity, approximate(end))
                for end in (quantity.value, quantity.high)
                if end is not None
            )
            yield from filter(_is_stated, ends)


def _is_stated(stated: Stated) -> bool:
    """What an answer proposes, supposes or denies is not stated. Nor is a count, or `300 mm wafer`."""
    claim, quantity = stated.claim, stated.quantity
    following = claim.clause.tokens[claim.mentions[-1].end :][:2]
    noun = following[0] if following and following[0].start - claim.last.end < 3 else None
    if not quantity.readings and not (
        stated.says("defects", claim.after[:1]) or "颗" in claim.reading.text[quantity.end : quantity.end + 2]
    ):
        counts = noun is not None and noun.role in (Role.THING, Role.UNKNOWN, Role.GENERAL)
        if counts or not stated.parameter or not (quantity.value > 20 or "." in quantity.text):
            return False
    denial = negated.test(claim)
    if (
        asked.test(claim)
        or (denial and not stated.says("observed", claim.before[-1:]))
        or (
            noun and stated.says("sized", following[: 1 if claim.find({Role.PARAMETER}, claim.before) else 2])
        )
    ):
        return False
    is_supposed = any(t.role is Role.CONDITION or t.meaning == "usually" for t in claim.before)
    is_supposed |= any(t.role is Role.FUTURE for t in chain(claim.before[-2:], *claim.context[-1:]))
    is_observed = stated.says("observed", claim.before[-4:], claim.after[:3]) or any(
        t.role is Role.FROM for t in claim.before[-1:]
    )
    is_observed = is_observed or (
        claim.clause.aside and any(token.meaning == "lot" for token in claim.before)
    )
    if is_supposed or (claim.find({Role.CONDITION}, claim.lead) and not is_observed):
        return False
    return is_observed or not (
        is_advice(claim.clause, claim.reading)
        or (stated.says("opinions", claim.before, claim.after[:1]) and not stated.as_reading)
    )
