"""Whether an answer gives the reason that is expected beside a fact. Any wording with its terms will do."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

from cases.scoring.claims import Subject
from cases.scoring.claims.subject import key_of, size_of
from cases.scoring.prose.phrases import gives
from cases.scoring.reading import Clause, Reading, Role, Token
from cases.scoring.reading.roles import BOUNDS, CONTENT, NAMES

MAX_MISSING = 0.5  # Less than this share of its terms may be lacking.
MAX_SENTENCES = 12  # A reason comes with the answer.
Denial = tuple[Token, bool]
_EXACT = NAMES | {Role.QUANTITY, Role.CLOCK}
_UNSAID = frozenset({Role.PAST, Role.DECLINE, Role.RETRACTION, Role.OTHER})


class Reason:
    def __init__(self, clauses: Sequence[Sequence[Token]], expected: Reading, subject: Subject) -> None:
        self.text = ", ".join(expected.quote(tokens[0], tokens[-1]) for tokens in clauses if tokens)
        self.parts = [terms for tokens in clauses if (terms := _terms(tokens, subject))]
        self.bounds = [
            t for tokens in clauses for t, denied in _denials(tokens) if t.role in BOUNDS and not denied
        ]

    def lacking(self, reading: Reading) -> Token | None:
        """A term that the answer does not have, if it lacks too many."""
        sentences = [
            [pair for clause in sentence if _is_said(clause, reading) for pair in _denials(clause.tokens)]
            for sentence in islice(reading.sentences.values(), MAX_SENTENCES)
        ]
        lacks = [
            min((_missing(part, said, reading) for said in sentences), key=size_of, default=[part[0][0]])
            for part in self.parts
        ]
        missing = list(chain(*lacks))
        exact = (
            t
            for t in missing
            if t.role in _EXACT and not any(gives(word, t, reading) for word in reading.words)
        )
        misplaced = (term for part in self.parts if (term := _misplaced(part, reading)))
        unsaid = (lack[0] for lack, part in zip(lacks, self.parts, strict=True) if len(lack) == len(part))
        said = list(chain(*sentences))
        contradicted = (term for part in self.parts for term in _contradicted(part, said, reading))
        turned = (bound for bound in self.bounds if _is_turned(bound, said))
        is_few = size_of(missing) < MAX_MISSING * size_of(term for part in self.parts for term, _ in part)
        objections = chain(exact, misplaced, unsaid, contradicted, turned)
        return next(objections, None) or (None if is_few or not missing else missing[0])


def _contradicted(part: list[Denial], said: list[Denial], reading: Reading) -> Iterator[Token]:
    """`No need to clean it again`, where the reason asks for that."""
    for term, denied in part:
        if term.role not in _EXACT and any(
            was != denied and gives(word, term, reading) for word, was in said
        ):
            yield term


def _is_turned(bound: Token, said: list[Denial]) -> bool:
    """`Two points below the limit`, for two above it."""
    sides = {BOUNDS[word.role] * (-1) ** denied for word, denied in said if word.role in BOUNDS}
    return sides == {-BOUNDS[bound.role]}


def _missing(part: list[Denial], said: list[Denial], reading: Reading) -> list[Token]:
    """The terms of one clause of the reason that one sentence of the answer lacks."""
    return [term for term, denied in part if not any(_agrees(*pair, term, denied, reading) for pair in said)]


def _misplaced(part: list[Denial], reading: Reading) -> Token | None:
    """In `Mo is high, Fe is fine`, the reason `Fe is high` has all its terms and is not given."""
    states = [term for term, _ in part if term.role is Role.STATE]
    for thing in (term for term, _ in part if term.role is Role.SUBSTANCE):
        naming = (c for c in reading.clauses if any(gives(word, thing, reading) for word in c.tokens))
        if not any(all(any(gives(w, state, reading) for w in c.tokens) for state in states) for c in naming):
            return thing
    return None


def _terms(tokens: Sequence[Token], subject: Subject) -> list[Denial]:
    return [
        (token, denied)
        for token, denied in _denials(tokens)
        if token.role in CONTENT | _EXACT
        and key_of(token) not in subject.terms
        and token.meaning not in subject.meanings
    ]


def _denials(tokens: Sequence[Token]) -> list[Denial]:
    """Each token, and whether a negation stands before it in its clause."""
    denied, found = False, []
    for token in tokens:
        denied ^= token.role is Role.NEGATION or token.meaning == "waived"
        found.append((token, denied))
    return found


def _is_said(clause: Clause, reading: Reading) -> bool:
    """`Not because it expired` and `it failed on another lot` give no reason."""
    before = reading.clauses[clause.index - 1]
    is_denied = (
        clause.tokens[0].role is Role.LINK
        and before.tokens[-1].role is Role.NEGATION
        and len(before.tokens) > 1
    )
    return not (
        clause.asks or (is_denied and before.sentence == clause.sentence)
    ) and clause.roles.isdisjoint(_UNSAID)


def _agrees(said: Token, said_denied: bool, term: Token, denied: bool, reading: Reading) -> bool:
    are_states = term.role is said.role is Role.STATE
    if are_states and reading.vocabulary.states.bearing(said.meaning, said_denied, term.meaning) is (
        not denied
    ):
        return True
    return (said_denied == denied or term.role in _EXACT) and gives(said, term, reading)
