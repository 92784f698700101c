"""A claim is a value, or a list of values, with the words that an answer puts around it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import chain

from cases.scoring.claims.rule import Objection
from cases.scoring.claims.subject import Subject, SubjectMatch
from cases.scoring.reading import Clause, Quantity, Reading, Role, Span, Token
from cases.scoring.reading.visible import CELL

REACH = 6  # How many clauses of its sentence, on either side, bear on a claim.
_LISTING = frozenset({Role.JOINT, Role.ALTERNATIVE})
_PARTING = _LISTING | {Role.WITH, Role.THEN}


class Fit(Enum):
    RIGHT = auto()
    WRONG = auto()
    UNSURE = auto()  # It has another reading, is right but for rounding, or is a part of what is expected.
    BARE = auto()  # It lacks a unit that it needs.
    UNLIKE = auto()  # It is of another kind, or only repeats the question.


@dataclass(slots=True, eq=False)
class Mention:
    start: int  # Among its clause's tokens.
    end: int
    fit: Fit
    part: int = 0  # Which of several expected names it is.
    quantity: Quantity | None = None
    is_compatible: bool = False  # It is not the value, but agrees with it: a window around it.


@dataclass(slots=True, eq=False)
class Claim:
    reading: Reading
    subject: Subject
    clause: Clause
    mentions: list[Mention]
    before: list[Token]  # Its own words.
    after: list[Token]
    lead: list[Token] = field(default_factory=list)  # Earlier words of its sentence that hold no value.
    tail: list[Token] = field(default_factory=list)  # Later ones.
    remarks: list[Token] = field(default_factory=list)  # What is said of it in brackets.
    context: list[list[Token]] = field(default_factory=list)  # What it stands under, nearest first.
    roles: set[Role] = field(default_factory=set)  # Of all those words, so that a rule can return early.
    objection: Objection | None = None
    _match: SubjectMatch | None = None

    @property
    def words(self) -> list[Token]:
        return self.before + self.after

    @property
    def first(self) -> Token:
        return self.clause.tokens[self.mentions[0].start]

    @property
    def last(self) -> Token:
        return self.clause.tokens[self.mentions[-1].end - 1]

    @property
    def text(self) -> str:
        return self.reading.quote(self.first, self.last)

    @property
    def spans(self) -> list[Span]:
        tokens = self.clause.tokens
        return [self.reading.span(tokens[each.start], tokens[each.end - 1]) for each in self.mentions]

    @property
    def statement(self) -> Span:
        sentence = self.reading.sentences[self.clause.sentence]
        return self.reading.span(sentence[0].tokens[0], max((c.tokens[-1] for c in sentence), key=_end))

    @property
    def match(self) -> SubjectMatch:
        if self._match is None:
            self._match = self.subject.match(self.words, self.lead, self.context)
        return self._match

    @property
    def is_emphasised(self) -> bool:
        return self.reading.is_bold(self.first) or self.reading.is_bold(self.last)

    @property
    def is_lead(self) -> bool:
        """Whether no more than a greeting or a word on the source comes before its sentence."""
        earlier = self.reading.clauses[: min(self.clause.index, 30)]
        sentences = {c.sentence for c in earlier if not c.place.is_title and c.tokens[-1].text != ":"}
        return len(sentences - {self.clause.sentence}) <= 2 and self.clause.index < 30

    @property
    def is_set_aside(self) -> bool:
        return self.objection is not None and self.objection.rule.certain

    def objection_is(self, *rules: str) -> bool:
        return self.objection is not None and self.objection.rule.name in rules

    def has(self, fit: Fit) -> bool:
        return any(mention.fit is fit for mention in self.mentions)

    def find(self, roles: Collection[Role], *scopes: Sequence[Token]) -> Token | None:
        """The first word with one of the roles that the question does not have too."""
        if self.roles.isdisjoint(roles):
            return None
        asked = self.subject.meanings
        return next((t for t in chain(*scopes) if t.role in roles and t.meaning not in asked), None)


def _end(token: Token) -> int:
    return token.end


def claims_in(
    reading: Reading, subject: Subject, mentions_in: Callable[[Clause], list[Mention]]
) -> list[Claim]:
    mentions = [mentions_in(clause) for clause in reading.clauses]
    valued = [
        any(each.fit is not Fit.UNLIKE or each.quantity is not None for each in found) for found in mentions
    ]
    claims = []
    for clause, found in zip(reading.clauses, mentions, strict=True):
        if found and (own := list(_cut(reading, subject, clause, found))):
            _surround(own, valued)
            claims += own
    return claims


def _cut(reading: Reading, subject: Subject, clause: Clause, mentions: list[Mention]) -> Iterator[Claim]:
    """`Cl2 is 80 sccm and BCl3 is 40 sccm` is two claims, and `K1, K2 and K3` is one."""
    tokens = clause.tokens
    lists = [[mentions[0]]]
    for mention in mentions[1:]:
        between = tokens[lists[-1][-1].end : mention.start]
        if between and all(token.role in _LISTING for token in between):
            lists[-1].append(mention)
        else:
            lists.append([mention])
    relevant = [any(mention.fit is not Fit.UNLIKE for mention in each) for each in lists]
    start, waiting = 0, None
    for at, listed in enumerate(lists):
        if at:
            gap = range(listed[0].start - 1, lists[at - 1][-1].end - 1, -1)
            joint = next((place for place in gap if tokens[place].role in _PARTING), None)
            if joint is not None or (waiting and relevant[at]):
                end = waiting[-1].end if joint is None and waiting else joint or 0
                if waiting:
                    yield from _claims_of(reading, subject, clause, waiting, start, end)
                start, waiting = end, None
        waiting = listed if relevant[at] else waiting
    if waiting:
        yield from _claims_of(reading, subject, clause, waiting, start, len(tokens))


def _claims_of(
    reading: Reading, subject: Subject, clause: Clause, listed: list[Mention], start: int, end: int
) -> Iterator[Claim]:
    tokens = clause.tokens
    before, after = tokens[start : listed[0].start], tokens[listed[-1].end : end]
    earlier = [tokens[max(0, start - 30) : start]] if start else []
    names = coordinated(before) if len(listed) > 1 else []
    if len(names) == len(listed) and (listed[0].quantity or Role.RESPECTIVELY in clause.roles):
        for name, mention in zip(names, listed, strict=True):  # `Cl2 and BCl3 are 80 and 40 sccm`
            if mention.fit is not Fit.UNLIKE:
                yield Claim(reading, subject, clause, [mention], name, after, context=[before, *earlier])
        return
    mentions = [mention for mention in listed if mention.fit is not Fit.UNLIKE]
    yield Claim(reading, subject, clause, mentions, before, after, context=earlier)


def coordinated(tokens: Sequence[Token]) -> list[list[Token]]:
    """The parts of `A, B and C`."""
    parts: list[list[Token]] = [[]]
    for token in tokens:
        if token.role is not Role.JOINT:
            parts[-1].append(token)
        elif parts[-1]:
            parts.append([])
    return [part for part in parts if part]


def _surround(claims: list[Claim], valued: list[bool]) -> None:
    """Give the claims of one clause the rest of their sentence, and their headings."""
    reading, clause = claims[0].reading, claims[0].clause
    lead, context = _earlier(reading, clause, valued)
    context += ([t for each in line for t in each.tokens] for line in reading.headings(clause))
    tail: list[Token] = []
    remarks: list[Token] = []
    for other in reading.clauses[clause.index + 1 : clause.index + 1 + REACH]:
        if other.sentence != clause.sentence or (
            valued[other.index] and not other.aside and other.item != CELL
        ):
            break
        if not valued[other.index]:
            (remarks if other.aside and not tail else tail).extend(cell_of(other))
    roles = clause.roles.union(token.role for token in chain(lead, tail, remarks, *context))
    for claim in claims:
        claim.lead = lead if not claim.context else []
        claim.context += [lead, *context] if claim.context and lead else context
        claim.tail, claim.remarks, claim.roles = tail, remarks, roles


def _earlier(reading: Reading, clause: Clause, valued: list[bool]) -> tuple[list[Token], list[list[Token]]]:
    """The words that lead up to a clause, and those of its sentence that are further off.

    A cell is led by the first of its row. `According to the SOP, …` names a source and no subject.
    """
    sentence = reading.sentences[clause.sentence]
    lead: list[Token] = []
    context: list[list[Token]] = []
    is_near = Role.CONTRAST not in clause.roles
    for other in reversed(reading.clauses[max(sentence[0].index, clause.index - REACH) : clause.index]):
        if clause.item == CELL:
            leads = other is sentence[0]
        else:
            leads = is_near and not (
                valued[other.index] or other.aside or other.tokens[0].meaning == "according"
            )
        if leads:
            lead[:0] = cell_of(other)
        else:
            context.append(cell_of(other))
        is_near = is_near and Role.CONTRAST not in other.roles and (other.aside or not valued[other.index])
    return lead, context


def cell_of(clause: Clause) -> list[Token]:
    """A cell without its column's heading, which says nothing of the other cells in its row."""
    tokens = clause.tokens
    if clause.item != CELL:
        return tokens
    colon = next((at for at, token in enumerate(tokens) if token.text == ":"), -1)
    return tokens[colon + 1 :]
