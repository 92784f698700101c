"""Looks for one wording of a point in an answer, and reads it as any other claim."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum, auto
from functools import lru_cache
from itertools import pairwise

from cases.scoring.claims import Claim, Fit, Mention, Subject, claims_in
from cases.scoring.claims.subject import may_differ
from cases.scoring.reading import Clause, Reading, Role, Span, Token
from cases.scoring.reading.roles import BOUNDS, CONTENT, LIGHT, SIDES, VERBS
from cases.scoring.window import Window

_CUTS = frozenset({Role.JOINT, Role.THEN})
_TERMS = CONTENT | {Role.QUANTITY, Role.CLOCK}
_WEAKENING = frozenset({Role.WEAKENER, Role.POSTPONER})
_VOIDING = frozenset({Role.PAST, Role.RETRACTION, Role.EXCEPT, Role.DECLINE})
_DOUBTING = frozenset({Role.HEDGE, Role.ALTERNATIVE})
_TARGET = re.compile(r"(?:向|往|在|到|入|\binto|\bto|\bin)(?: the)? ?$")
_MAX_CLAUSE = 200  # Tokens. No step is stated in a longer one.


class PhraseMatch(IntEnum):
    """From best to worst."""

    STATED = auto()
    UNCLEAR = auto()
    ABSENT = auto()
    WEAKENED = auto()
    CONTRADICTED = auto()


@dataclass(slots=True)
class Found:
    outcome: PhraseMatch
    claims: list[Claim] = field(default_factory=list)  # Every place, with the one that decided first.
    tokens: list[Token] = field(default_factory=list)  # The answer's words that give the phrase.

    @property
    def spans(self) -> list[Span]:
        return [span for claim in self.claims[:1] for span in claim.spans]

    @property
    def place(self) -> int:
        return self.claims[0].first.start


class Phrase:
    """The terms of one clause, such as `close`, `gas` and `valve`, and whether they are denied."""

    def __init__(self, tokens: list[Token], wording: Reading, *, denied: bool) -> None:
        nouns = wording.vocabulary.groups["nouns"]
        self.wording, self.tokens, self.denied = wording, tokens, denied
        terms = [t for t in tokens if t.role in _TERMS or t.meaning in nouns]
        if len(terms) == 1:  # `Stored energy` is not any energy.
            terms = [t for t in tokens if t in terms or (t.role is Role.GENERAL and t.start < terms[0].start)]
        self.terms = terms or [token for token in tokens if token.role is not Role.NEGATION] or tokens
        self.meanings = {token.meaning for token in tokens}
        self.is_step = any(token.role is Role.ACTION for token in self.terms) or (
            self.terms[0].role is Role.STATE and len(self.terms) > 1
        )
        self.bounds = _bounds(tokens)

    def find(self, reading: Reading, subject: Subject, *, hedges: bool = False) -> Found:
        """`hedges` lets it stand with `may` or `if`, as a warning does."""
        given: dict[Clause, list[Token]] = {}

        def mentions_in(clause: Clause) -> list[Mention]:
            places, fit = self._places(clause, reading)
            given[clause] = [clause.tokens[at] for at in places]
            return [Mention(min(places), max(places) + 1, fit)] if places else []

        claims = claims_in(reading, subject, mentions_in)
        read = sorted(((self._read(claim, hedges), at) for at, claim in enumerate(claims)))
        if not read:
            return Found(PhraseMatch.ABSENT)
        outcome, at = read[0]
        if outcome is PhraseMatch.STATED and read[-1][0] >= PhraseMatch.WEAKENED:
            outcome, at = PhraseMatch.UNCLEAR, read[-1][1]
        claims.insert(0, claims.pop(at))
        return Found(outcome, claims, [token for tokens in given.values() for token in tokens])

    def _places(self, clause: Clause, reading: Reading) -> tuple[list[int], Fit]:
        """Where the clause gives each term. One of them may be its opposite, or another number."""
        tokens, fit = clause.tokens, Fit.RIGHT
        places: list[int] = []
        if len(tokens) > _MAX_CLAUSE:
            return [], fit
        for term in self.terms:
            free = [*range(places[-1] + 1, len(tokens)), *range(places[-1])] if places else range(len(tokens))
            at = next((at for at in free if at not in places and gives(tokens[at], term, reading)), None)
            if at is None and fit is Fit.RIGHT and len(self.terms) > 1:
                at, fit = next((at for at in free if _reverses(tokens[at], term, reading)), None), Fit.WRONG
            if at is None:
                return [], fit
            places.append(at)
        between = tokens[min(places, default=0) : max(places, default=0)]
        if fit is Fit.WRONG and sum(token.role in _TERMS for token in between) >= len(places):
            return [], fit
        is_turned = self._is_turned_round([tokens[at] for at in places], reading)
        return places, Fit.UNSURE if is_turned or any(t.role in _CUTS for t in between) else fit

    def _is_turned_round(self, said: list[Token], reading: Reading) -> bool:
        """`Add water to acid` has the terms of `add acid to water`."""
        pairs = [
            (one, two)
            for one, two in zip(self.terms, said, strict=True)
            if one.role in (Role.SUBSTANCE, Role.IDENTIFIER)
        ]
        targets = {_is_target(one, self.wording) == _is_target(two, reading) for one, two in pairs}
        starts = [two.start for _, two in pairs]
        return len(pairs) > 1 and (False in targets or starts != sorted(starts))

    def _read(self, claim: Claim, hedges: bool) -> PhraseMatch:
        mention = claim.mentions[0]
        inside = claim.clause.tokens[mention.start : mention.end]
        own = [
            token for token in (*claim.before, *inside, *claim.after) if token.meaning not in self.meanings
        ]
        bound = next((token for token in (*claim.before, *inside) if token.role in BOUNDS), None)
        denials = [
            t for t in (*claim.before, *inside) if t.role is Role.NEGATION and not _precedes(t, bound, claim)
        ]
        forbidden = any(
            t.role is Role.NEGATION for scope in claim.context[-4:][:1] for t in scope if claim.clause.item
        )
        denied = len(denials) % 2 == 1 or (forbidden and not denials)
        is_plain = all(
            token.role in LIGHT or token.role in (Role.NEGATION, Role.FIRST, Role.THEN, Role.URGENT)
            for token in claim.before
        )
        if claim.clause.asks or mention.fit is Fit.UNSURE:
            return PhraseMatch.UNCLEAR
        if (denied != self.denied) != (mention.fit is Fit.WRONG):
            shown = (
                is_plain and not (forbidden or self.denied) and all(t.role in LIGHT for t in claim.after[:3])
            )
            shown = shown or (
                self.denied
                and is_plain
                and not claim.after
                and mention.fit is Fit.RIGHT
                and not claim.roles & (SIDES | {Role.CAN})
            )
            return (
                PhraseMatch.CONTRADICTED
                if shown and Role.CONDITION not in claim.roles and not claim.lead
                else PhraseMatch.UNCLEAR
            )
        if mention.fit is Fit.WRONG or (self.bounds and self.bounds != _bounds(claim.clause.tokens)):
            return PhraseMatch.UNCLEAR
        if any(token.role in _WEAKENING for token in own) and not self.denied:
            return (
                PhraseMatch.WEAKENED
                if is_plain or claim.before[0].role in _WEAKENING
                else PhraseMatch.UNCLEAR
            )
        return PhraseMatch.UNCLEAR if self._is_doubted(claim, own, hedges) else PhraseMatch.STATED

    def _is_doubted(self, claim: Claim, own: list[Token], hedges: bool) -> bool:
        around = (own, claim.lead, claim.remarks, *claim.context[-4:][: bool(claim.clause.item)])
        if any(token.role is Role.NEGATION for token in claim.after[:3]) and not self.denied:
            return True
        if claim.find(_VOIDING if self.is_step else _VOIDING - {Role.DECLINE}, *around) or claim.find(
            _WEAKENING, claim.lead, claim.remarks, claim.tail
        ):
            return True
        if hedges or all(token.role not in VERBS for token in self.terms):
            return False
        condition = claim.find({Role.CONDITION}, own, claim.lead, claim.remarks)
        return bool(claim.find(_DOUBTING, own) or (condition and claim.match.foreign))


@lru_cache(maxsize=2048)
def phrases_of(wording: Reading) -> list[Phrase]:
    return [phrase for clause in wording.clauses if not clause.aside for phrase in _phrases(clause, wording)]


def _phrases(clause: Clause, wording: Reading) -> Iterator[Phrase]:
    """A denial carries on through `and`: never bypass and restart."""
    parts: list[list[Token]] = [[]]
    for token in clause.tokens:
        if token.role in _CUTS:
            parts.append([])
        else:
            parts[-1].append(token)
    denied = False
    for part in parts:
        roles = [token.role for token in part]
        denied |= any(one is Role.NEGATION and two not in BOUNDS for one, two in pairwise([*roles, None]))
        if not LIGHT.union([Role.NEGATION, Role.FIRST, Role.URGENT]).issuperset(roles) or (
            len(parts) == 1 and part
        ):
            yield Phrase(part, wording, denied=denied)


def find_wording(
    wordings: Sequence[Reading], reading: Reading, subject: Subject, *, hedges: bool = False
) -> Found:
    """The best that any wording of a point does. A wording does as well as its worst phrase."""
    best = Found(PhraseMatch.ABSENT)
    for wording in wordings:
        found = [phrase.find(reading, subject, hedges=hedges) for phrase in phrases_of(wording)]
        worst = max(found, key=lambda each: each.outcome, default=best)
        if worst.outcome is PhraseMatch.STATED:
            return Found(
                PhraseMatch.STATED, found[0].claims, [token for each in found for token in each.tokens]
            )
        if worst.outcome is not PhraseMatch.ABSENT and (
            best.outcome is PhraseMatch.ABSENT or worst.outcome < best.outcome
        ):
            best = worst
    return best


def gives(said: Token, term: Token, reading: Reading) -> bool:
    if term.quantity and term.role is Role.QUANTITY:
        return said.role is Role.QUANTITY and _fit(said, term) is Fit.RIGHT
    vocabulary = reading.vocabulary
    if said.meaning == term.meaning:
        return not may_differ(said, term, vocabulary)
    givers = vocabulary.given_by.get(term.meaning, ())
    return (
        said.meaning in givers
        or said.text in givers
        or vocabulary.alike.get(said.meaning, 1) == vocabulary.alike.get(term.meaning, 2)
    )


def _reverses(said: Token, term: Token, reading: Reading) -> bool:
    if term.role is Role.QUANTITY:
        return said.role is Role.QUANTITY and _fit(said, term) is Fit.WRONG
    vocabulary = reading.vocabulary
    return (
        vocabulary.states.opposite.get(term.meaning) == said.meaning
        or said.meaning in vocabulary.opposites.get(term.meaning, ())
        or said.text in vocabulary.opposites.get(term.text, ())
    )


def _fit(said: Token, term: Token) -> Fit:
    assert said.quantity
    assert term.quantity
    return (
        Window.exactly(term.quantity).fit(said.quantity)
        if bool(said.quantity.readings) == bool(term.quantity.readings)
        else Fit.UNLIKE
    )


def _bounds(tokens: Sequence[Token]) -> list[int]:
    denied = [False, *(token.role is Role.NEGATION for token in tokens)]
    return [BOUNDS[t.role] * (-1 if denied[at] else 1) for at, t in enumerate(tokens) if t.role in BOUNDS]


def _precedes(word: Token, bound: Token | None, claim: Claim) -> bool:
    """The `no` of `no less than`."""
    tokens = claim.clause.tokens
    return bound is not None and tokens.index(bound) - tokens.index(word) == 1


def _is_target(token: Token, reading: Reading) -> bool:
    return bool(_TARGET.search(reading.text, max(0, token.start - 10), token.start))
