"""Finds the slots in an expected answer, as an engineer typed it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property

from cases.scoring.claims import Claim, Fit, Mention, Subject, claims_in
from cases.scoring.claims.claim import coordinated
from cases.scoring.claims.qualifiers import bound_of
from cases.scoring.claims.subject import key_of, size_of
from cases.scoring.prose.points import is_sequence, numbered
from cases.scoring.prose.reasons import Reason
from cases.scoring.reading import Clause, Reading, Role, Token, read
from cases.scoring.reading.roles import CONTENT, NAMES, VERBS
from cases.scoring.slots.dates import Date
from cases.scoring.slots.names import Names
from cases.scoring.slots.quantities import Amount, is_margin, with_unit
from cases.scoring.slots.slot import Slot
from cases.scoring.slots.states import State, YesNo, is_denied, is_polar
from cases.scoring.window import read_tolerance, window_for

MAX_NAMES = 200
_ASKS_FOR_PROSE = re.compile(
    r"怎么(?!样)|(?<!状态)(?<!结果)(?<!情况)如何|怎样|为什么|为何|步骤是|哪些步骤|流程是|区别|作用|注意什么|做什么|特点"
    r"|\b(?:how (?:do|does|should|to|can)|why|steps|difference|explain|describe"
    r"|what (?:should|do) (?:i|we|you) do)\b",
    re.I,
)
_ASKS_FOR_CODE = re.compile(
    r"代码|编号|代号|号码|[批料单]号|报警[码号]|错误码|哪|\b(?:codes?|ids?|ceid|alid|svid|which)\b", re.I
)
_ASKS_FOR_NAME = re.compile(r"哪|谁|排序|排名|什么(?![?？]|$)|\b(?:which|who|rank)\b", re.I)
_ASKS_FOR_AMOUNT = re.compile(
    r"\b(?:how (?:many|much|long)|values?|amount|calculate|compute)\b|值|多少(?![?？]|$)|(?<!哪)几", re.I
)
ASKS_FOR_ORDER = re.compile(
    r"顺序|排序|排名|依次|先后|[从由按][高低大小先长短多少早晚新旧][到至]|[升降]序"
    r"|\b(?:rank\w*|order|sequence|sort\w*|ascending|descending|\w+est first)\b",
    re.I,
)
_PARTING = frozenset({Role.JOINT, Role.THEN, Role.ABOVE, Role.BELOW})
_MAX_LABEL = 5  # Words of its own beside a value. With more, an expected answer is prose.


class SlotParser:
    """Each reader returns its slots, and leaves in `rest` the words that they do not cover."""

    def __init__(self, text: str, question: Reading, tolerance: str, subject: str, *, forced: bool) -> None:
        self.text, self.question, self.tolerance, self.forced = text, question, tolerance, forced
        self.expected = read("\n".join(numbered(text)) or text, question.vocabulary)
        self.clauses = [
            clause for clause in self.expected.clauses if not clause.aside
        ] or self.expected.clauses
        self.label = read(subject, question.vocabulary).words
        self.asked = {key_of(token) for token in question.words}
        self.asks_for_prose = not forced and bool(_ASKS_FOR_PROSE.search(question.text))
        self.asks_for_name = bool(_ASKS_FOR_NAME.search(question.text))
        self.rest: list[Sequence[Token]] = []

    @cached_property
    def subject(self) -> Subject:
        """The question's, to read the expected answer by. Each slot gets one of its own."""
        return Subject(self.question)

    @property
    def describes_each_name(self) -> bool:
        """`LP1 up, LP2 down` is no list with a reason: which state goes with which name is the point."""
        named = [item for item in self._items() if any(token.role in NAMES for token in self._new(item))]
        states = {frozenset(t.meaning for t in item if t.role is Role.STATE) for item in named}
        return len(states) > 1 and all(item[0].role in NAMES for item in named) and not self.forced

    def reason(self) -> Reason | None:
        reason = Reason(self.rest, self.expected, self.subject) if any(self.rest) else None
        return reason if reason and reason.parts else None

    def _new(self, tokens: Sequence[Token]) -> list[Token]:
        return [token for token in tokens if token.role in CONTENT and key_of(token) not in self.asked]

    def _size(self, tokens: Sequence[Token]) -> float:
        return size_of(self._new(tokens))

    def yes_or_no(self) -> list[Slot]:
        first = self.clauses[0]
        is_bare = len(first.tokens) == 1 and first.roles <= {Role.YES, Role.NEGATION, Role.IS}
        is_choice = (
            any(token.text in ("还是", "or") for token in self.question.words) and Role.STATE in first.roles
        )
        if not (is_bare or is_polar(self.question)) or is_choice or (self.asks_for_prose and not is_bare):
            return []
        probe = YesNo(Subject(self.question), holds=True)
        if not (mentions := probe.mentions_in(first, self.expected)):
            return []
        said = mentions[0]
        is_restated = (
            said.end - said.start < len(first.tokens)
            or first.roles.isdisjoint(CONTENT)
            or first.tokens[-1].meaning in probe.states
        )
        self.rest = [first.tokens[: said.start] + first.tokens[said.end :] if is_restated else first.tokens]
        for clause in self.clauses[1:]:  # `No, it failed` only says no again.
            again = [each for each in probe.mentions_in(clause, self.expected) if each.fit is said.fit]
            restated = {
                t for each in again for t in clause.tokens[each.start : each.end] if probe.restates(t)
            }
            self.rest.append([token for token in clause.tokens if token not in restated])
        return [probe if said.fit is Fit.RIGHT else YesNo(Subject(self.question), holds=False)]

    def codes(self) -> list[Slot]:
        """Numbers that name something: an alarm code, a slot."""
        numbers = [token for clause in self.clauses for token in clause.tokens if token.quantity]
        if not numbers or any(t.role is Role.QUANTITY and not t.meaning.isdigit() for t in numbers):
            return []
        question = self.question.text
        is_asked = _ASKS_FOR_CODE.search(question) and not _ASKS_FOR_AMOUNT.search(question)
        is_code = is_asked or self.forced or re.search(r"(?<![\d.,:])0\d|#\d", self.expected.text)
        others = [t for clause in self.clauses for t in self._new(clause.tokens) if not t.quantity]
        if not is_code or self.tolerance.strip("0. ") or self._size(others) > 1:
            return []
        if any(token.role in NAMES for token in others) and len(numbers) > 1:
            return []
        self.rest = [[token for token in others if token.role in NAMES]]
        return [self._names([[token] for token in numbers], others)]

    def amounts(self) -> list[Slot]:
        if not any(Role.QUANTITY in clause.roles for clause in self.clauses):
            return []
        claims = claims_in(self.expected, self.subject, self._amounts_in)
        values = [(claim, mention) for claim in claims for mention in claim.mentions]
        if not values or not (self.forced or self._is_of_values(claims)):
            return []
        slack = read_tolerance(self.tolerance, self.question.vocabulary)
        windows = [
            window_for(m.quantity, slack, self.question, (bound_of(c) or (0,))[0])
            for c, m in values
            if m.quantity
        ]
        labels = self._labels([claim.lead * (len(values) > 1) + claim.words for claim, _ in values])
        slots: list[Slot] = []
        for at, (window, label) in enumerate(zip(windows, labels, strict=True)):
            alike = [n for n, other in enumerate(windows) if other.is_like(window)]
            others = [token for n in alike if n != at for token in labels[n]]
            terms = [token for token in label if token.role in CONTENT] if len(values) > 1 else []
            name = (
                self.expected.quote(terms[0], terms[-1]) if terms and terms[0] in self.expected.words else ""
            )
            subject = Subject(self.question, [*label, *self.label], others)
            subject.is_one_of_several = len(values) > 1
            subject.oppose({token.meaning for token in values[at][0].remarks})
            slots.append(amount := Amount(subject, window, name, (alike.index(at), len(alike))))
            amount.is_margin = is_margin(values[at][0].first, self.expected)
            subject.bounds.update([-1] * amount.is_margin)
        valued = {claim.clause for claim in claims}
        self.rest = [
            [t for t in c.tokens if t.role in NAMES] if c in valued else c.tokens for c in self.clauses
        ]
        return slots

    def _amounts_in(self, clause: Clause) -> list[Mention]:
        given = {token.meaning for token in self.question.words if token.quantity}
        several = sum(token.role is Role.QUANTITY for token in self.expected.words) > 1
        return [
            Mention(at, at + 1, Fit.RIGHT, quantity=with_unit(at, clause, self.expected))
            for at, token in enumerate(clause.tokens)
            if token.role is Role.QUANTITY
            and clause in self.clauses
            and not (several and token.meaning in {*given, "一"})
            and not re.match(" ?(?:σ|sigma)", self.expected.text[token.end : token.end + 6])
        ]

    def _is_of_values(self, claims: list[Claim]) -> bool:
        valued = {claim.clause for claim in claims}
        first = self.clauses[0]
        if first not in valued and not any(t.kinds == ("ratio",) for t in first.tokens):
            return False
        words = [token for clause in self.clauses for token in self._new(clause.tokens)]
        if self.asks_for_prose and any(token.role in VERBS or token.role is Role.UNKNOWN for token in words):
            return False
        deeds = [
            clause
            for clause in self.clauses
            if any(t.role is Role.ACTION for t in self._new(clause.tokens[:1]))
        ]
        if len(deeds) > 1 or (numbered(self.text) and len(numbered(self.text)) > len(valued)):
            return False  # Steps that hold a number are still steps.
        denied = any(Role.NEGATION in claim.clause.roles and not bound_of(claim) for claim in claims)
        return (
            not denied
            and len(self.clauses) <= len(valued) + 2
            and all(self._size(c.words) <= _MAX_LABEL for c in claims)
        )

    def _labels(self, labels: list[list[Token]]) -> list[list[Token]]:
        """What tells several values apart: the words beside each, or else its place in the question."""
        names = coordinated(self.question.words)
        if len(labels) < 2 or len(names) != len(labels) or (labels[0] and labels[0][0].role in CONTENT):
            return labels
        terms = [[token for token in name if token.role in CONTENT] for name in names]
        shared = set.intersection(*({token.meaning for token in name} for name in terms))
        terms = [[token for token in name if token.meaning not in shared] for name in terms]
        terms[0], terms[-1] = terms[0][-1:], terms[-1][:1]
        return [label + name for label, name in zip(labels, terms, strict=True)]

    def date(self) -> list[Slot]:
        first = self.clauses[0]
        clocks = [token for token in first.tokens if token.role is Role.CLOCK]
        if (
            not clocks
            or self.asks_for_prose
            or self._size(first.tokens) > _MAX_LABEL
            or len({t.kinds for t in clocks}) < len(clocks)
        ):
            return []
        self.rest = [clause.tokens for clause in self.clauses[1:]]
        return [
            Date(Subject(self.question, first.tokens), token, self.expected.quote(token)) for token in clocks
        ]

    def _items(self) -> list[list[Token]]:
        items: list[list[Token]] = []
        for clause in self.clauses:
            items.append([])
            for token in clause.tokens:
                if token.role in _PARTING:
                    items.append([])
                else:
                    items[-1].append(token)
        return [item for item in items if item]

    def ids(self) -> list[Slot]:
        items = self._items()
        is_choice = any(token.role is Role.ALTERNATIVE for token in self.question.words) or self._is_ranking()
        ids = [
            [t for t in item if t.role in NAMES and (is_choice or key_of(t) not in self.asked)]
            for item in items
        ]
        if not any(ids):
            ids = [item if all(token.role in NAMES for token in item) else [] for item in items]
        count = next((at for at, name in enumerate(ids) if not name or is_denied(items[at])), len(ids))
        words = [token for item in items[:count] for token in item if token.role not in NAMES]
        if (
            not count
            or count > MAX_NAMES
            or self.describes_each_name
            or (not self.forced and self._size(words) > (0 if self.asks_for_prose else 2 + count))
        ):
            return []
        self.rest = [
            *items[count:],
            [token for token in words if token.role in (Role.STATE, Role.QUANTITY, Role.CLOCK)],
        ]
        if self.asks_for_prose and items[count:]:
            return []
        if count == 1:  # `CMP-03 head 2` is two facts.
            return [self._names([[token]], words + [t for t in ids[0] if t is not token]) for token in ids[0]]
        return [
            self._names(
                [
                    item[item.index(name[0]) : item.index(name[-1]) + 1]
                    for item, name in zip(items, ids[:count], strict=False)
                ],
                words,
            )
        ]

    def state(self) -> list[Slot]:
        first = self.clauses[0]
        glosses = [clause for clause in self.expected.clauses[1:2] if clause.aside]
        clause = next((each for each in (first, *glosses) if Role.STATE in each.roles), first)
        states = [token for token in clause.tokens if token.role is Role.STATE]
        if len(states) > 1 and (new := self._new(states)):
            states = new
        others = [token for token in clause.tokens if token.role is not Role.STATE]
        asks_for_state = "status" in self.asked or is_polar(self.question)
        if not states or self.asks_for_prose or (not self.forced and self._size(others) > 3 * asks_for_state):
            return []
        if self.describes_each_name or (len(self.clauses) > 1 and not (asks_for_state or self.forced)):
            return []
        self.rest = [others, *(each.tokens for each in self.clauses[1:])]
        slots: list[Slot] = []
        for token in states[:2]:
            holds = not is_denied(clause.tokens[: clause.tokens.index(token)])
            text = self.expected.quote(token if holds else clause.tokens[0], token)
            slots.append(State(Subject(self.question, self._new(clause.tokens)), token.meaning, holds, text))
        return slots

    def names(self) -> list[Slot]:
        names = []
        for item in self._items():
            terms = [
                t
                for t in item
                if t.role in CONTENT or t.role in (Role.GENERAL, Role.QUANTITY, Role.CLOCK, Role.CHANGE)
            ]
            new = [token for token in terms if key_of(token) not in self.asked] or terms
            new = terms if any(token.role is Role.ALTERNATIVE for token in self.question.words) else new
            name = item[item.index(new[0]) : item.index(new[-1]) + 1] if new else []
            is_deed = len(name) > 1 and name[0].role in VERBS and not self.asks_for_name
            if not name or (
                not self.forced
                and (
                    is_deed
                    or is_denied([token for token in item if token is not name[0]])
                    or self._size(name) > 4
                    or len(item) > len(name) + 3 + 4 * self.asks_for_name
                )
            ):
                return []
            names.append(name)
        is_text = len(self.expected.sentences) > 1 and any(
            clause.roles & {Role.CONDITION, Role.IS} for clause in self.clauses
        )
        if (
            self.asks_for_prose
            or is_text
            or not names
            or len(names) > MAX_NAMES
            or (len(names) > 1 and _is_of_deeds(names) and not self.asks_for_name)
        ):
            return []
        return [self._names(names, [])]

    def _is_ranking(self) -> bool:
        return bool(
            is_sequence(self.text) or ">" in self.expected.text or ASKS_FOR_ORDER.search(self.question.text)
        )

    def _names(self, names: list[list[Token]], label: list[Token]) -> Names:
        subject = Subject(self.question, [*label, *self.label])
        subject.allows_choice |= any(token.role is Role.ALTERNATIVE for token in self.expected.words)
        return Names(subject, names, self.expected, ordered=len(names) > 1 and self._is_ranking())


def _is_of_deeds(names: list[list[Token]]) -> bool:
    return any(len(name) > 1 and any(token.role is Role.STATE for token in name) for name in names)
