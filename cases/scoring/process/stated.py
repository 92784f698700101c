"""The quantities that an answer gives as so, and which of them are worded as readings."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import chain, takewhile

from cases.scoring.claims import Claim, Fit, Mention, Subject, claims_in
from cases.scoring.claims.advice import is_advice
from cases.scoring.claims.qualifiers import asked, bound_of, negated
from cases.scoring.process import cues
from cases.scoring.process.evidence import approximate
from cases.scoring.process.labels import Labels, labels_of
from cases.scoring.reading import Clause, Quantity, Reading, Role, Token, read
from cases.scoring.reading.roles import BOUNDS, MODALS, NAMES, TERMS
from cases.scoring.reading.units import TIME
from cases.scoring.reading.visible import CELL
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


@dataclass(eq=False)
class Stated:
    """One number that an answer states. A range states each of its ends."""

    claim: Claim
    quantity: Quantity
    exact: Fraction

    @cached_property
    def value(self) -> float:
        return approximate(self.exact)

    @cached_property
    def is_checked(self) -> bool:
        return _is_stated(self)

    @property
    def is_listed(self) -> bool:
        return bool(self.claim.clause.item)

    @cached_property
    def phrase(self) -> str:
        """Its own words. In a table, those of its column and its row."""
        claim, text = self.claim, self.claim.reading.text
        tokens = claim.clause.tokens
        places = [at for at, token in enumerate(tokens) if token.role is Role.QUANTITY and _is_amount(token)]
        first, last = claim.mentions[0].start, claim.mentions[-1].end
        start = max((tokens[at].end for at in places if at < first), default=tokens[0].start - 4)
        end = min((tokens[at].start for at in places if at >= last), default=tokens[-1].end + 4)
        around = [*claim.lead[-12:], *claim.remarks[:6]]
        said = (text[max(start, 0) : end], *(text[token.start : token.end] for token in around))
        return " ".join(said)

    def cues(self, kind: str) -> bool:
        return bool(cues.CUES[kind].search(self.phrase)) or (
            kind in ("difference", "share") and self._is_a_gap
        )

    @cached_property
    def _is_a_gap(self) -> bool:
        claim, text = self.claim, self.claim.reading.text
        return bool(
            self.quantity.text[0] in "+-±"
            or text.endswith(("+", "±"), 0, claim.first.start)
            or cues.BEFORE_A_GAP.search(text[max(0, claim.first.start - 30) : claim.first.start].lower())
            or cues.AFTER_A_GAP.match(text, claim.last.end)
        )

    @cached_property
    def may_be_worked_out(self) -> bool:
        """From the numbers beside it: its sentence or row has some word of arithmetic."""
        text = self.claim.reading.text[self.sentence[0].start : self.sentence[-1].end + 1]
        return (
            self._is_a_gap or bool(cues.CONSEQUENCE.search(text)) or any(map(self.cues, cues.OF_ARITHMETIC))
        )

    @property
    def is_of_a_part(self) -> bool:
        return self.cues("part") or any(token.role in NAMES for token in self.sentence) or self.is_listed

    @property
    def is_an_outlook(self) -> bool:
        """A time to come, as in `enough for about 5 days`."""
        text = self.claim.reading.text[self.sentence[0].start : self.sentence[-1].end]
        return bool(cues.OUTLOOK.search(text)) and not self.says("sensed")

    @property
    def is_worked_out(self) -> bool:
        return any(map(self.cues, ("mean", "total", "spread", "forecast")))

    @cached_property
    def scopes(self) -> list[Labels]:
        """The words that may say whose it is, the nearest first."""
        claim = self.claim
        row = [
            t
            for t in claim.lead
            if claim.clause.item == CELL and t.quantity and t.quantity.value.denominator == 1
        ]
        after = takewhile(lambda token: token.role not in (Role.JOINT, Role.WITH), claim.after)
        near = labels_of([*claim.before, *after, *claim.lead, *claim.remarks], claim.reading)
        serials = {f"#{token.quantity.value}" for token in row if token.quantity}
        opening = [token for clause in claim.reading.clauses[:2] for token in clause.tokens]
        named = (token for token in opening if token.role in NAMES and token.start < claim.first.start)
        run_together = re.findall(r"[a-z\d]+", re.sub(r"(?<=\w)[()_-]", "", self._row_text.lower()))
        near |= (
            {word for word in run_together if len(word) > 1 and word.isalpha()} if self.is_listed else set()
        )
        marks = re.findall(r"#0?(\d{1,2})\b|^\W*([A-Z])(?= ?[腔区槽:])", self._line, re.ASCII)
        serials |= {f"#{(number or letter).lower()}" for number, letter in marks[:1] if self.is_listed}
        if self.cues("part") or self.cues("contrast") or self.quantity.high is not None:
            return [near | serials]
        far = (
            labels_of((t for t in words if t.role in NAMES), claim.reading)
            for words in (*claim.context, named)
        )
        return [near | serials, *far]

    @property
    def _line(self) -> str:
        """As written, up to the number."""
        text, start = self.claim.reading.text, self.claim.first.start
        return text[text.rfind("\n", max(0, start - 200), start) + 1 : start]

    @property
    def _row_text(self) -> str:
        """The label of a line's first number: `He`, `VCE(sat)`."""
        return "" if any(map(str.isdigit, re.sub(r"[A-Za-z]\w*", "", self._line))) else self._line

    @cached_property
    def digits(self) -> int:
        return len(f"{abs(self.value):.12e}".partition("e")[0].replace(".", "").rstrip("0"))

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


def _is_amount(token: Token) -> bool:
    """No small count, such as the `two` of `the other two`."""
    quantity = token.quantity
    return bool(quantity and (quantity.readings or quantity.value > 12 or quantity.value.denominator > 1))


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
                Stated(claim, quantity, end) for end in (quantity.value, quantity.high) if end is not None
            )
            yield from ends


def _is_stated(stated: Stated) -> bool:
    """What an answer proposes, supposes or denies is not stated. Nor is a small count, or `300 mm wafer`."""
    claim, quantity = stated.claim, stated.quantity
    following = claim.clause.tokens[claim.mentions[-1].end :][:2]
    noun = following[0] if following and following[0].start - claim.last.end < 3 else None
    is_counted = stated.says("defects", claim.after[:1]) or "颗" in claim.reading.text[quantity.end :][:2]
    is_tabled = (
        claim.clause.item == CELL and claim.clause is not claim.reading.sentences[claim.clause.sentence][0]
    )
    is_in_words = not any(map(str.isdigit, quantity.text))
    if re.fullmatch(r"(?:[1-9]|1[012]) ?月", quantity.text) or (
        is_in_words and (not quantity.readings or quantity.readings[0].kind == TIME)
    ):
        return False
    if not (quantity.readings or is_counted or is_tabled or quantity.value > 12 or "." in quantity.text):
        return False
    if (
        is_counted
        and claim.find({Role.CONDITION}, claim.before) is None
        and not is_advice(claim.clause, claim.reading)
    ):
        return True
    if cues.NOTICE.search(stated.phrase) and not stated.says("aims"):
        return True
    denial = negated.test(claim)
    if (
        asked.test(claim)
        or (denial and not stated.says("observed", claim.before[-1:]))
        or (
            noun
            and quantity.readings
            and stated.says("sized", following[: 1 if claim.find({Role.PARAMETER}, claim.before) else 2])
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
