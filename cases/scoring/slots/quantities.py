"""A value, a window or a limit."""

from __future__ import annotations

import re
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from audit.messages import Message, msg
from cases.scoring.claims import Claim, Fit, Mention, Subject
from cases.scoring.claims.qualifiers import bound_of
from cases.scoring.claims.subject import EXTREMES
from cases.scoring.reading import Clause, Quantity, Reading, Role, Token
from cases.scoring.reading.cells import unit_of_row
from cases.scoring.reading.visible import CELL
from cases.scoring.slots.slot import Slot
from cases.scoring.window import Window

_ASKS_FOR_COUNT = re.compile(r"how many|number of|几|多少[个片次台批颗]|数量|[片次个]数", re.I)
_ARTICLES = ("一", "one", "One")
_MARGIN_SIGN = re.compile(r"(?:±|\+/?-|正负|plus or minus) ?$")
_PER = re.compile(r"每|\bper\b(?! the)|\beach\b|\bevery\b")
_SCALES = tuple(Fraction(10) ** power for power in range(-9, 10, 3))
_SHARING = frozenset({Role.JOINT, Role.ALTERNATIVE})


class Amount(Slot):
    kind = "quantity"

    def __init__(self, subject: Subject, window: Window, label: str = "", place: tuple[int, int] = (0, 1)):
        super().__init__(subject, str(window))
        self.window, self.label = window, label
        self.has_unit = bool(window.readings)
        self.is_margin = False  # Whether the expected answer is a margin alone, as `±45 nm` is.
        self.place, self.alike = place  # Which it is, of how many expected values of its kind.
        self.counts = not window.readings and bool(_ASKS_FOR_COUNT.search(subject.question.text))
        if window.readings:  # The unit already tells most parameters apart.
            subject.kinds.discard("parameter")
        asked = [direction for direction, extreme in EXTREMES.items() if extreme in subject.meanings]
        asked += [1] * (Role.ABOVE in subject.roles) + [-1] * (Role.BELOW in subject.roles)
        if not subject.meanings.isdisjoint(("q_time", "peak")):
            asked = asked or [-1]
        self.end = window.bound or (asked[0] if len(set(asked)) == 1 else 0)
        self.asks_for_limit = bool(asked) or subject.asks("limits")
        if window.high is not None:
            subject.figures.update(["range", "limit", "deviation"])
            subject.bounds.add(-1)  # `within 45–55`
        elif self.end or self.asks_for_limit:
            subject.allow_bounds(*([self.end] if self.end and not window.bound else EXTREMES))
        if subject.asks("readings") or not subject.asks("settings"):
            subject.figures.update(["actual"] if subject.figures else ["actual", "average"])
        if "lifetime" in subject.meanings:
            subject.figures.add("capacity")

    def describe(self) -> Message:
        window = self.window
        if window.bound:
            what = msg("a limit, %(value)s", value=window)
        elif window.high is not None:
            what = msg("a window, %(value)s", value=window)
        else:
            what = msg("a value, %(value)s", value=window)
        return msg("%(what)s, for “%(label)s”", what=what, label=self.label) if self.label else what

    def mentions_in(self, clause: Clause, reading: Reading) -> list[Mention]:
        if Role.QUANTITY not in clause.roles and Role.LABEL not in clause.roles:
            return []
        return [
            Mention(at, at + 1, self._fit(token, quantity, clause, reading), quantity=quantity)
            for at, token in enumerate(clause.tokens)
            if token.quantity and (quantity := with_unit(at, clause, reading, rates=self.window.is_rate))
        ]

    def _fit(self, token: Token, quantity: Quantity, clause: Clause, reading: Reading) -> Fit:
        window, fit = self.window, self.window.fit(quantity)
        if token.role is Role.LABEL:  # `Which slot?`, or a ratio to one.
            asked = token.kinds[0] in (*self.subject.meanings, "ratio") and not self.counts
            return (
                fit
                if asked and not window.readings and token.meaning not in self.subject.meanings
                else Fit.UNLIKE
            )
        if fit is Fit.BARE:
            if window.holds(quantity.value):
                return fit
            # `Make it 1800` and `it is due at 2,000` have no word that could make it another kind of number.
            is_alone = Role.ANAPHOR in clause.roles and not any(map(self.subject.is_foreign, clause.tokens))
            is_alone = is_alone or reading.text.endswith(("到了 ", "到 ", " to "), 0, token.start)
            return Fit.UNSURE if is_alone and token is clause.tokens[-1] else Fit.UNLIKE
        if quantity.readings and not window.readings and self._repeats_question(quantity):
            return Fit.UNLIKE
        if fit is Fit.UNLIKE or (self.counts and quantity.readings and quantity.unit not in ("years", "岁")):
            return Fit.UNLIKE
        if fit is not Fit.RIGHT and (token.meaning in _ARTICLES or self._repeats_question(quantity)):
            return Fit.UNLIKE
        if fit is Fit.WRONG and window.high is None and self.end and window.is_an_end_of(quantity, self.end):
            return Fit.UNSURE
        return Fit.UNSURE if is_margin(token, reading) != self.is_margin else fit

    def _repeats_question(self, quantity: Quantity) -> bool:
        return Role.ALTERNATIVE not in self.subject.roles and any(
            asked and (asked.value, asked.readings) == (quantity.value, quantity.readings)
            for asked in self.subject.quantities
        )

    def claims(self, reading: Reading) -> list[Claim]:
        claims = super().claims(reading)
        if self.window.high is not None:
            self._join_halves(claims)
        for claim in claims:
            self._read_ranges(claim)
            if not self.window.readings and claim.after and self._counts_another(claim):
                claim.mentions[-1].is_compatible = True
            if self.window.bound and claim.has(Fit.RIGHT):
                claim.mentions[0].fit = self._fit_of_limit(claim)
        return self._by_place(claims) if self.alike > 1 else claims

    def _counts_another(self, claim: Claim) -> bool:
        """`412 lots` is no rival of a Cpk."""
        noun = claim.after[0]
        return (
            noun.role in (Role.THING, Role.UNKNOWN)
            and noun.start - claim.last.end < 3
            and noun.meaning not in self.subject.meanings
        )

    def _read_ranges(self, claim: Claim) -> None:
        """`raised from 1200 to 1350 W` is no range, and a window around the value does not contradict it."""
        for mention in claim.mentions:
            quantity = mention.quantity
            if not quantity or quantity.high is None or self.window.high is not None:
                continue
            is_from = bool(claim.before) and claim.before[-1].role is Role.FROM
            if is_from and Role.CHANGE in claim.clause.roles:
                mention.quantity = replace(quantity, value=quantity.high, high=None)
                mention.fit, claim.before = self.window.fit(mention.quantity), claim.before[:-1]
            elif is_from and any(self.window.is_an_end_of(quantity, end) for end in EXTREMES):
                mention.fit = Fit.UNSURE  # Any verb may make it a change.
            elif mention.fit is not Fit.RIGHT and self.window.lies_in(quantity):
                mention.is_compatible = True

    def _join_halves(self, claims: list[Claim]) -> None:
        """`350 °C, give or take ±5` and `at least 345 and at most 355` each give one window."""
        for one, two in pairwise(claims):
            first, second = one.mentions[-1], two.mentions[0]
            a, b = first.quantity, second.quantity
            if not (a and b) or a.high or b.high or a.margin or two.clause.sentence > one.clause.sentence + 4:
                continue
            whole = replace(a, text=f"{a.text} … {b.text}")
            if is_margin(two.first, two.reading):
                whole.margin = b
            elif {_side_of(one), _side_of(two)} == {1, -1} and (far := b.in_unit_of(a)) is not None:
                whole.value, whole.high = sorted((a.value, far), reverse=_side_of(one) < 0 and a.value < far)
                one.before = [t for t in one.before if not _is_side(t)]
            else:
                continue
            first.quantity, first.fit, second.is_compatible = whole, self.window.fit(whole), True
        for mention in (mention for claim in claims for mention in claim.mentions):
            mention.is_compatible |= mention.fit is Fit.UNSURE and not (
                mention.quantity and mention.quantity.high
            )

    def _fit_of_limit(self, claim: Claim) -> Fit:
        side = _side_of(claim)
        if side == -self.window.bound:  # `Above 30, the tool is held` gives the same limit.
            is_plain = not (
                claim.tail or claim.match.foreign or len(claim.after) > 1 or Role.STATE in claim.clause.roles
            )
            return Fit.WRONG if is_plain else Fit.UNSURE
        limits = self.subject.vocabulary.groups["limits"]
        named = any(token.meaning in limits for token in (*claim.lead, *claim.words))
        return claim.mentions[0].fit if side or named or self.asks_for_limit else Fit.UNSURE

    def _by_place(self, claims: list[Claim]) -> list[Claim]:
        """In a bare list such as `80 / 40 sccm`, a value is known by its place."""
        mentions = [(claim, mention) for claim in claims for mention in claim.mentions]
        labelled = any(
            claim.match.rival or claim.match.foreign or claim.match.named & self.subject.own
            for claim in claims
        )
        if labelled or len(mentions) != self.alike:
            return claims
        claim, mention = mentions[self.place]
        claim.mentions, claim.match.covered = [mention], claim.match.covered | self.subject.own
        return [claim]

    def may_be_unread(self, reading: Reading) -> bool:
        window, quantities = self.window, [token.quantity for token in reading.words if token.quantity]
        if window.low == 0 or (window.low == 1 and not window.unit):  # `None`, `a single lot`.
            return not any(window.fit(quantity) is Fit.WRONG for quantity in quantities) or any(
                Role.NEGATION in clause.roles for clause in reading.clauses[:1]
            )
        if (window.is_rate or "/" in window.unit) and _PER.search(reading.text):
            return True
        labels = (token.quantity for token in reading.words if token.role is Role.LABEL and token.quantity)
        return any(window.holds(label.value) for label in labels) or any(
            window.is_confusable(quantity)
            or not quantity.sure
            or (not quantity.readings and any(window.holds(quantity.value * scale) for scale in _SCALES))
            for quantity in quantities
            if window.fit(quantity) is not Fit.RIGHT
        )

    def quote(self, claim: Claim) -> str:
        quantities = [mention.quantity for mention in claim.mentions if mention.quantity]
        return self.window.describe(quantities[0]) if len(quantities) == 1 else claim.text


def with_unit(at: int, clause: Clause, reading: Reading, *, rates: bool = True) -> Quantity | None:
    """A bare number takes its unit from the rest of its list, or from its label: `Flow (sccm): 80`."""
    tokens, text, units = clause.tokens, reading.text, reading.vocabulary.units
    token, quantity = tokens[at], tokens[at].quantity
    if quantity is None or token.role is Role.LABEL:
        return quantity
    if quantity.readings:
        return _per(token, quantity, reading) if rates and "每" in text else quantity
    for joint, other in zip(tokens[at + 1 : at + 20 : 2], tokens[at + 2 : at + 21 : 2], strict=False):
        if joint.role not in _SHARING or not other.quantity:
            break
        if other.quantity.readings:
            return replace(quantity, unit=other.quantity.unit, readings=other.quantity.readings)
    unit, readings = units.in_label(text, token.start, token.end)
    if not readings and clause.item == CELL:
        unit, readings = unit_of_row(text, token.start, units)
    if not readings and clause.place.parent is not None and (heading := reading.headings(clause)[0]):
        unit, readings = units.in_label(text, *[heading[-1].tokens[-1].end] * 2)
    return replace(quantity, unit=unit, readings=readings) if readings else quantity


def _per(token: Token, quantity: Quantity, reading: Reading) -> Quantity:
    """`每分钟沉积 300 纳米`."""
    text, units = reading.text, reading.vocabulary.units
    at = text.rfind("每", max(0, token.start - 12), token.start)
    if at < 0 or "/" in quantity.unit or (end := units.read(text, at + 1)[1]) == at + 1:
        return quantity
    unit = f"{quantity.unit}/{text[at + 1 : end]}"
    return replace(quantity, unit=unit, readings=units.named(unit) or quantity.readings)


def is_margin(token: Token, reading: Reading) -> bool:
    return bool(_MARGIN_SIGN.search(reading.text, max(0, token.start - 15), token.start))


def _is_side(token: Token) -> bool:
    return token.role in (Role.ABOVE, Role.BELOW, Role.NEGATION) or token.meaning in EXTREMES.values()


def _side_of(claim: Claim) -> int:
    """1 where the claim gives a lower limit, -1 for an upper one."""
    if bound := bound_of(claim):
        return bound[0]
    said = {token.meaning for token in claim.words}
    return sum(side for side, extreme in EXTREMES.items() if extreme in said)
