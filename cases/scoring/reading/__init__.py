"""Reads a text: what is visible of it, then its tokens, then its clauses."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property, lru_cache

from cases.scoring.reading.clauses import Clause, split_clauses
from cases.scoring.reading.numerals import spell
from cases.scoring.reading.quantities import Quantity
from cases.scoring.reading.roles import Role
from cases.scoring.reading.tokens import Token, Tokenizer
from cases.scoring.reading.visible import Span, visible
from cases.scoring.reading.vocabulary import Vocabulary, shipped_vocabulary

__all__ = ["Clause", "Quantity", "Reading", "Role", "Span", "Token", "Vocabulary", "read", "spell"]

MAX_HEADINGS = 4
_BOLD = re.compile(r"\*\*[^\n]{1,300}?\*\*|\\boxed\{[^\n]{1,100}")
_SPACING = re.compile(r"\s")


class Reading:
    """One text, as the grader understands it. It is shared, so nothing may change it."""

    def __init__(self, given: str, vocabulary: Vocabulary) -> None:
        self.given = given
        self.vocabulary = vocabulary
        self.visible = visible(given)
        self.text = self.visible.text  # What the user sees, narrow and in simplified Chinese.
        self.tokens = Tokenizer(self.text, vocabulary).run()
        self.clauses = split_clauses(self.tokens, self.text, self.visible.lines)
        mark = Role.MARK
        self.words = [token for token in self.tokens if token.role is not mark]

    @property
    def quantities(self) -> list[Quantity]:
        """Every number with its unit and span, in order. Identifiers, dates and list markers hold none.

        `quantity.in_unit_of(other)` converts one to the unit of another.
        """
        found = []
        for token in self.tokens:
            if token.role is Role.QUANTITY and token.quantity:
                token.quantity.span = self.span(token)
                found.append(token.quantity)
        return found

    @cached_property
    def sentences(self) -> dict[int, list[Clause]]:
        sentences: dict[int, list[Clause]] = {}
        for clause in self.clauses:
            sentences.setdefault(clause.sentence, []).append(clause)
        return sentences

    @cached_property
    def _last_sentences(self) -> dict[int, list[Clause]]:
        return {sentence[-1].line: sentence for sentence in self.sentences.values()}

    def clause_at(self, place: int) -> Clause | None:
        """The clause of the first word that ends after a place in the visible text."""
        at = bisect_right(self._placed, place, key=lambda pair: pair[0])
        return self._placed[at][1] if at < len(self._placed) else None

    @cached_property
    def _placed(self) -> list[tuple[int, Clause]]:
        pairs = ((token.end, clause) for clause in self.clauses for token in clause.tokens)
        return sorted(pairs, key=lambda pair: pair[0])

    def headings(self, clause: Clause) -> list[list[Clause]]:
        """What a clause stands under, nearest first: an outer list item, a lead-in, a heading."""
        found: list[list[Clause]] = []
        line = clause.place.parent
        while line is not None and len(found) < MAX_HEADINGS:
            found.append(self._last_sentences.get(line, [])[-MAX_HEADINGS:])
            line = self.visible.lines[line].parent
        return found

    @cached_property
    def _bold(self) -> list[int]:
        return [edge for match in _BOLD.finditer(self.given) for edge in match.span()]

    def is_bold(self, token: Token) -> bool:
        return bisect_right(self._bold, self.span(token)[0]) % 2 == 1

    @property
    def is_blank(self) -> bool:
        """`Good.` is not, though it has only a filler."""
        return not (self.words or any(map(str.isalnum, self.text)))

    def says_the_same_as(self, other: Reading) -> bool:
        """Whether the two differ at most in spacing, closing marks and the case of words."""
        mine, theirs = (_SPACING.sub("", r.text).rstrip(".。!") for r in (self, other))
        if mine == theirs:
            return [t.meaning.replace(" ", "") for t in self.words] == [
                t.meaning.replace(" ", "") for t in other.words
            ]
        return mine.lower() == theirs.lower() and [t.meaning for t in self.words] == [
            t.meaning for t in other.words
        ]

    def span(self, first: Token, last: Token | None = None) -> Span:
        """Where a token, or a run of them, stands in the text as given."""
        return self.visible.origin(first.start, (last or first).end)

    def spans(self, tokens: Iterable[Token]) -> list[Span]:
        return [self.span(token) for token in tokens]

    def quote(self, first: Token, last: Token | None = None) -> str:
        text = self.text[first.start : (last or first).end]
        return text if len(text) <= 100 else f"{text[:100]}…"


def read(text: str, vocabulary: Vocabulary | None = None) -> Reading:
    return (_remembered if len(text) < 2000 else Reading)(text, vocabulary or shipped_vocabulary())


# A case's question and expected answer are read by inference, by each check and by the self-test.
_remembered = lru_cache(maxsize=256)(Reading)
