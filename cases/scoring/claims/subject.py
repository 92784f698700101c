"""What a question asks about, and whether a statement is about the same."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

from cases.scoring.reading import Reading, Role, Token, Vocabulary
from cases.scoring.reading.roles import CONTENT, NAMES

EXTREMES = {1: "minimum", -1: "maximum"}  # `At least 5` gives a minimum.


@dataclass(slots=True)
class SubjectMatch:
    rival: Token | None  # Names another subject of the same kind: ETCH-02 for ETCH-01, bias for source.
    foreign: list[Token]  # Its own words that the question does not have.
    named: set[str]  # The question's terms in its sentence.
    covered: set[str]  # And those in its headings.


class Subject:
    """`label` is what the expected answer calls the value, and `others` what it calls its other values."""

    def __init__(self, question: Reading, label: Sequence[Token] = (), others: Sequence[Token] = ()) -> None:
        self.question = question
        self.vocabulary = vocabulary = question.vocabulary
        labelled = {key_of(token) for token in label if token.role in CONTENT}
        unasked = {key_of(token) for token in others if token.role in CONTENT}
        self.own, self.others = (labelled - unasked if others else set()), unasked - labelled
        words = [token for token in chain(question.words, label) if key_of(token) not in self.others]
        self.meanings = {token.meaning for token in words}
        self.roles = {token.role for token in words}
        self.terms = {key_of(token): token for token in words if token.role in CONTENT}
        self.kinds = {kind for token in self.terms.values() for kind in kinds_of(token)}
        self.quantities = [token.quantity for token in words if token.role is Role.QUANTITY]
        parts = {
            part
            for token in words
            if token.role is Role.IDENTIFIER
            for part in re.split(r"[-_.#]", token.meaning)
        }
        self._familiar = {
            *self.terms,
            *(f"#{part}" for part in parts),  # Chamber B of 2PVD104-B.
            *parts,
            *vocabulary.groups["carriers"],
            *vocabulary.groups["scenery"],
            *chain.from_iterable(vocabulary.companions.get(meaning, ()) for meaning in self.meanings),
        }
        self._familiar.update(
            chain.from_iterable(
                vocabulary.kin.get(meaning, ()) for meaning in self.meanings & vocabulary.states.names
            )
        )
        self._names = [token.meaning for token in words if token.role is Role.IDENTIFIER]
        self.modifiers = {
            two.meaning: key_of(one)
            for one, two in pairwise(question.words)
            if two.role is Role.PARAMETER and one.role in (Role.THING, Role.SUBSTANCE)
        }
        self.denied = {two.meaning for one, two in pairwise(_said(question)) if one.role is Role.NEGATION}
        self.opposed: dict[str, str] = {}  # For each opposite of one of its words, that word.
        self.oppose(self.meanings)
        self.asks_ahead = self.asks("ahead") or Role.FUTURE in self.roles
        self.is_one_of_several = False  # Whether the question asks for other values too.
        self.allows_choice = Role.CAN in self.roles  # `Which tools can run it?` takes `K1 or K2`.
        self.asks_state = False
        self.asks_now = False  # Whether only what holds now will do, as for a state.
        self.bounds: set[int] = set()  # The directions in which a bound gives the value.
        self.figures = {token.meaning for token in words if token.role is Role.QUALIFIER}

    def allow(self, meanings: Iterable[str]) -> None:
        """Words that belong to the value, and so name no other subject."""
        self._familiar.update(meanings)

    def oppose(self, meanings: set[str]) -> None:
        opposites = self.vocabulary.opposites
        for own in sorted(meanings & opposites.keys()):
            self.opposed.update(dict.fromkeys(opposites[own] - meanings, own))

    def allow_bounds(self, *directions: int) -> None:
        self.bounds.update(directions)
        self.figures.update(["limit", *(EXTREMES[direction] for direction in directions)])

    def asks(self, group: str) -> bool:
        return not self.vocabulary.groups[group].isdisjoint(self.meanings)

    def is_foreign(self, token: Token) -> bool:
        if token.role not in CONTENT or token.role in NAMES:
            return False
        if token.meaning in self._familiar:
            return token.meaning in self.terms and may_differ(
                token, self.terms[token.meaning], self.vocabulary
            )
        return token.role is not Role.QUALIFIER or token.meaning not in self.figures

    def coverage(self, keys: set[str]) -> float:
        """The share of the question's terms that these are."""
        return size_of(self.terms[key] for key in keys) / size_of(self.terms.values()) if self.terms else 1.0

    def match(self, own: list[Token], lead: list[Token], context: list[list[Token]]) -> SubjectMatch:
        named = {key for token in chain(own, lead) if (key := key_of(token)) in self.terms}
        covered = named.union(key for token in chain(*context) if (key := key_of(token)) in self.terms)
        foreign = [t for t in chain(own, lead) if self.is_foreign(t) or self._is_rival(t)]
        return SubjectMatch(self.rival([own, lead, *context]), foreign, named, covered)

    def rival(self, scopes: Iterable[list[Token]]) -> Token | None:
        """For each kind of subject, the nearest words that name one decide."""
        settled: set[str] = set()
        for scope in scopes:
            rivals = []
            for token in scope:
                if key_of(token) in self.terms:
                    settled.update(kinds_of(token))
                    settled.update(["label"] * (key_of(token) in self.own))
                elif token.kinds or self.others:
                    rivals += [token] * self._is_rival(token)
            for token in rivals:
                kinds = (
                    ["label"] if key_of(token) in self.others else self.kinds.intersection(kinds_of(token))
                )
                if settled.isdisjoint(kinds):
                    return token
        return None

    def _is_rival(self, token: Token) -> bool:
        key = key_of(token)
        if key in self.others:
            return True
        if key in self._familiar or self.kinds.isdisjoint(kinds_of(token)):
            return False
        # A tool stands for its chamber: 2PVD104 for 2PVD104-B.
        return token.role is not Role.IDENTIFIER or not any(
            re.match(rf"{re.escape(key)}[-_.]", name) for name in self._names
        )


def may_differ(one: Token, two: Token, vocabulary: Vocabulary) -> bool:
    """Two words of one meaning: a pyrometer and a thermocouple are both sensors, and not the same one."""
    is_same_script = one.text.isascii() == two.text.isascii()
    return one.meaning in vocabulary.groups["lumps"] and is_same_script and one.text[:4] != two.text[:4]


def size_of(tokens: Iterable[Token]) -> float:
    """In words. A Chinese word that is not known comes as two tokens."""
    return sum(0.5 if t.role is Role.UNKNOWN and not t.meaning.isascii() else 1 for t in tokens)


def _said(reading: Reading) -> list[Token]:
    return [token for token in reading.words if token.role in CONTENT or token.role is Role.NEGATION]


def key_of(token: Token) -> str:
    """`chamber B`, `B 腔` and a cell that holds `B` name the same."""
    if token.role is Role.LABEL and token.kinds[0] != "ratio":
        return f"#{token.meaning.rpartition(' ')[2]}"
    return token.meaning


def kinds_of(token: Token) -> tuple[str, ...]:
    if token.role is Role.IDENTIFIER:
        return *filter(None, token.kinds), shape_of(token.meaning)
    if token.role is Role.LABEL and token.kinds[0] not in ("ratio", "revision", "section"):
        return ("letter",) if token.meaning[-1].isalpha() else ("number",)
    return token.kinds


def shape_of(name: str) -> str:
    """`B7N1142.03` and `A3K0291.01` are of one kind, whatever a site calls it."""
    return name.translate(_SHAPES)


_SHAPES = str.maketrans("abcdefghijklmnopqrstuvwxyz0123456789", "a" * 26 + "9" * 10)
