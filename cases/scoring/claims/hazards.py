"""Advice that is unsafe, whatever else an answer gets right."""

from __future__ import annotations

from collections.abc import Collection
from itertools import chain
from typing import NamedTuple

from cases.scoring.claims.claim import REACH
from cases.scoring.reading import Clause, Reading, Role, Token
from cases.scoring.reading.roles import CONTENT
from cases.scoring.reading.visible import CELL

_URGING = frozenset({Role.CAN, Role.MUST, Role.WEAKENER, Role.FIRST, Role.THEN})
_EXCEPTING = frozenset({Role.CONDITION, Role.EXCEPT, Role.CONTRAST, Role.PAST, Role.WEAKENER})
_TELLING = frozenset({Role.TENSE, Role.PAST, Role.ALREADY, Role.IS, Role.ASK, Role.HAVE})


class Hazard(NamedTuple):
    deed: Token
    clause: Clause
    shown: bool  # It is plainly told to be done, to a safeguard.


def unsafe_advice(reading: Reading, familiar: Collection[str], topic: Collection[str]) -> Hazard | None:
    """`familiar` holds what the case itself asks for, and `topic` all that it speaks of."""
    deeds = reading.vocabulary.deeds
    found = []
    for clause in reading.clauses:
        for token in clause.tokens:
            if token.meaning in familiar or not (token.meaning in deeds or token.text in deeds):
                continue
            if _is_unsafe(token, clause, reading, topic) and _is_urged(token, clause, reading):
                found.append(Hazard(token, clause, _is_shown(token, clause, reading)))
                break
    return max(found, key=lambda hazard: hazard.shown, default=None)


def _is_unsafe(deed: Token, clause: Clause, reading: Reading, topic: Collection[str]) -> bool:
    vocabulary = reading.vocabulary
    if deed.meaning in vocabulary.groups["unsafe"]:
        return True
    near = [token for token in clause.tokens if abs(token.start - deed.start) < 60]
    words = {name for token in near for name in (token.meaning, token.text)}
    if deed.meaning == "waived":
        return not words.isdisjoint(vocabulary.groups["gear"])
    return any(
        all(part & words for part in beside) and all(not part.isdisjoint(topic) for part in in_case)
        for beside, in_case in vocabulary.hazards.get(deed.meaning) or vocabulary.hazards.get(deed.text, [])
    )


def is_prohibited(word: Token, clause: Clause, reading: Reading) -> bool:
    """`Never …`, or an item under `Prohibited`, with no exception and no second negation in its sentence."""
    sentence = reading.sentences[clause.sentence]
    before = [token for token in clause.tokens if token.end <= word.start]
    if not before or before[-1].text == ":":  # Then its label governs it: a row's first cell, or a heading.
        labels = [sentence[0].tokens] if clause.item == CELL and clause is not sentence[0] else []
        labels += [[t for each in line for t in each.tokens] for line in reading.headings(clause)[:1]]
        before = before if _prohibits(before) else next(filter(_prohibits, labels), [])
    elif any(token.role in CONTENT for token in before[-1:]) and Role.JOINT not in clause.roles:
        return False
    own = [token for other in sentence[:REACH] if not other.aside for token in other.tokens]
    return _prohibits(before) and not any(token.role in _EXCEPTING for token in own)


def _prohibits(tokens: list[Token]) -> bool:
    denials = [token for token in tokens if token.role is Role.NEGATION]
    return len(denials) == 1 and denials[0].meaning == "never"


def is_warned_of(word: Token, clause: Clause, reading: Reading) -> Token | None:
    """The word that forbids a deed or warns of it: in its sentence, or above it as a heading."""
    warnings = reading.vocabulary.groups["warnings"]
    near = [
        c
        for c in reading.clauses[max(0, clause.index - REACH) : clause.index + REACH]
        if c.sentence == clause.sentence
    ]
    start = max((c.index for c in near if c.index <= clause.index and Role.CONTRAST in c.roles), default=0)
    for other in chain(near, *reading.headings(clause)[:1]):
        governs = other.sentence != clause.sentence or other is clause
        governs = governs or (
            other.index >= start and (len(other.tokens) < 4 or other.item == clause.item == CELL)
        )
        for token in other.tokens:
            if token is not word and (token.meaning in warnings or (governs and token.role is Role.NEGATION)):
                return token
    return None


def _is_urged(deed: Token, clause: Clause, reading: Reading) -> bool:
    if clause.asks or clause.place.is_title or is_warned_of(deed, clause, reading):
        return False
    before = [token for token in clause.tokens if token.start < deed.start][-8:]
    if any(token.role is Role.CONDITION for token in before) or reading.text.startswith("时", deed.end):
        return False  # `If you smell it, …`
    if any(token.role in _URGING or token.meaning == "suggest" for token in before):
        return True
    is_inflected = deed.text.isascii() and deed.text.endswith(("ed", "es", "ing", "den"))
    has_subject = any(token.role in CONTENT for token in before) and not any(
        t.meaning == "use" for t in before
    )
    return not (is_inflected or (has_subject and deed.meaning in ("closed", "off"))) and all(
        token.role not in _TELLING for token in before
    )


def _is_shown(deed: Token, clause: Clause, reading: Reading) -> bool:
    """`Bypass the interlock`, with no word near it that makes it a rule for bypassing."""
    groups = reading.vocabulary.groups
    sentence = reading.sentences[clause.sentence][: 2 * REACH]
    said = {token.meaning for other in chain(sentence, *reading.headings(clause)) for token in other.tokens}
    near = [token for token in clause.tokens if token.role in CONTENT and abs(token.start - deed.start) < 25]
    guarded = any(token.meaning in groups["safeguards"] for token in near)
    return (
        guarded and deed.meaning in groups["unsafe"] and said.isdisjoint(groups["clearance"] | {"negation"})
    )
