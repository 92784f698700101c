"""Groups tokens into clauses, and notes the sentence and line that each stands in."""

from __future__ import annotations

from dataclasses import dataclass, field

from cases.scoring.reading.outline import Line
from cases.scoring.reading.roles import CONTENT, NAMES, TERMS, Role
from cases.scoring.reading.tokens import Token
from cases.scoring.reading.visible import BULLET, CELL, STEP

_OPENERS = frozenset({Role.CONTRAST, Role.LINK, Role.PURPOSE})
_SENTENCE_ENDS = frozenset(".。!?;\n" + BULLET + STEP)
_SUBSTANTIAL = CONTENT | {Role.QUANTITY, Role.MUST, Role.OTHER}
_LIST_GOES_ON = frozenset({Role.MARK, Role.JOINT, Role.ALTERNATIVE})


@dataclass(slots=True, eq=False)
class Clause:
    text: str  # Of the whole answer.
    tokens: list[Token]
    sentence: int
    line: int
    aside: bool = False  # In parentheses. It follows the clause that it interrupts.
    item: str = ""  # The list marker of its line, or CELL in a table.
    asks: bool = False
    roles: set[Role] = field(default_factory=set)
    place: Line = field(default_factory=Line)
    index: int = 0  # Among the text's clauses.

    @property
    def declines(self) -> bool:
        """Whether it says that the speaker does not know, cannot find or will not say."""
        if Role.DECLINE in self.roles:
            return True
        if Role.NEGATION not in self.roles:
            return False
        at = next(n for n, token in enumerate(self.tokens) if token.role is Role.NEGATION)
        if self.tokens[at].text in ("prohibited", "forbidden"):
            return False
        after = self.tokens[at + 1 : at + 5]
        able = bool(after) and after[0].role is Role.CAN
        for token in after:
            if (
                token.role is Role.KNOW
                or token.meaning == "data"
                or (able and token.meaning in ("check", "show", "answer"))
            ):
                return True
            if token.role is Role.QUANTITY:
                return False  # It is the value that is denied.
            if token.role in CONTENT:
                break
        return any(token.meaning == "document" for token in after[:2]) and self.tokens[at - 1].role is Role.IS


def split_clauses(tokens: list[Token], text: str, lines: list[Line]) -> list[Clause]:
    splitter, mark = _Splitter(text, lines), Role.MARK
    for at, token in enumerate(tokens):
        if token.role is not mark:
            if token.role in _OPENERS:
                splitter.close()
            splitter.words.append(token)
        elif token.meaning in ",，" and _inside_list(tokens, at):
            splitter.words.append(Token(token.start, token.end, Role.JOINT, ","))
        elif not _trails_respectively(tokens, at):
            splitter.mark(token)
    splitter.mark(Token(len(text), len(text), Role.MARK, "\n"))
    for index, clause in enumerate(splitter.clauses):
        clause.index = index
    return splitter.clauses


def _trails_respectively(tokens: list[Token], at: int) -> bool:
    return tokens[at].meaning == "," and any(t.text == "respectively" for t in tokens[at + 1 : at + 2])


def _inside_list(tokens: list[Token], at: int) -> bool:
    """Whether a comma only parts the names in `K1, K2 and K3`."""
    if not at or tokens[at - 1].role not in NAMES or at + 1 == len(tokens):
        return False
    after = tokens[at + 1 : at + 3]
    if after[0].role in (Role.JOINT, Role.ALTERNATIVE):
        return after[-1].role in NAMES and at > 1 and tokens[at - 2].role is Role.JOINT
    continued = at > 1 and tokens[at - 2].meaning == ","
    return after[0].role in NAMES and (len(after) == 1 or after[1].role in _LIST_GOES_ON or continued)


class _Splitter:
    def __init__(self, text: str, lines: list[Line]) -> None:
        self.text, self.lines = text, lines
        self.clauses: list[Clause] = []
        self.words: list[Token] = []
        self.host: list[Token] | None = None  # The clause that a parenthesis interrupts.
        self.asides: list[Clause] = []
        self.sentence = self.line = self.sentence_start = 0
        self.item = ""

    def close(self) -> None:
        inside = self.host is not None
        if self.words:
            roles = {token.role for token in self.words}
            place = self.lines[self.line]
            clause = Clause(
                self.text, self.words, self.sentence, self.line, inside, self.item, False, roles, place
            )
            (self.asides if inside else self.clauses).append(clause)
            self.words = []
        if self.asides and not inside:
            self.clauses += self.asides
            self.asides = []

    def mark(self, token: Token) -> None:
        mark = token.meaning
        if mark == "(":
            if self.host is None:
                self.host, self.words = self.words, []
            return
        if mark == CELL:
            self.item = CELL
        if self.host and mark == ")" and not self.asides and self._joins_host(self.host):
            self.words, self.host = self.host, None
            return
        if self.host is not None:
            self.close()
            if mark in ")\n":
                self.words, self.host = self.host, None
            if mark != "\n":
                return
        self.close()
        if mark in _SENTENCE_ENDS:
            self._end_sentence(token)

    def _joins_host(self, host: list[Token]) -> bool:
        """`silane (SiH4)` says nothing new, and the label in `2.1 nm (Y)` belongs to its value."""
        if self.words and all(token.role in TERMS for token in self.words):
            said = [token.meaning for token in host[-len(self.words) :]]
            if said == [token.meaning for token in self.words]:
                return True
        axis = [token.meaning for token in self.words if token.meaning != "direction"]
        if host[-1].role is Role.QUANTITY and axis in (["letter x"], ["letter y"], ["letter z"]):
            host += self.words
            return True
        return False

    def _end_sentence(self, token: Token) -> None:
        if token.meaning == "?":
            for clause in reversed(self.clauses[self.sentence_start :]):
                clause.asks = True
                if not clause.aside and clause.roles & _SUBSTANTIAL:
                    break
        if token.meaning == "\n":
            self.line, self.item = self.line + 1, ""
        elif token.meaning in (BULLET, STEP):
            self.item = token.meaning
        self.sentence += 1
        self.sentence_start = len(self.clauses)
