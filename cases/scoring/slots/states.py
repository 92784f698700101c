"""A state, or a yes or no."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

from audit.messages import Message, msg
from cases.scoring.claims import Claim, Fit, Mention, Subject
from cases.scoring.claims.qualifiers import qualifiers_but
from cases.scoring.claims.subject import key_of
from cases.scoring.reading import Clause, Reading, Role, Token
from cases.scoring.reading.roles import BOUNDS, CONTENT, LIGHT, MODALS, NAMES, SIDES
from cases.scoring.slots.slot import Slot

_POLAR = re.compile(
    r"吗|是否|能否|可否|能不能|有没有|要不要|可不可以|需不需要|会不会|是不是|有无|与否|对不对"
    r"|(?:^|[.?!,;:] )"
    r"(?:is|are|was|were|do|does|did|can|could|may|must|should|has|have|will|would|am)(?:n't)? ",
    re.I,
)
_CONFIRMING = ([Role.ANAPHOR, Role.IS], [Role.ANAPHOR, Role.HAVE], [Role.ANAPHOR, Role.CAN])  # `It is.`
_BARE = LIGHT | {Role.YES, Role.NEGATION, Role.CONTRAST, Role.LINK, Role.APOLOGY, Role.FUTURE}


def is_polar(question: Reading) -> bool:
    return bool(_POLAR.search(question.text))


class State(Slot):
    kind = "state"
    rules = qualifiers_but("negated", "bound", "other_figure")  # A denial is part of what is said of a state.

    def __init__(self, subject: Subject, state: str, holds: bool, text: str) -> None:
        super().__init__(subject, text)
        self.states, self.holds = [state], holds
        subject.figures.update(["actual", "limit", "range"])
        states = subject.vocabulary.states
        subject.asks_now = Role.TENSE not in subject.roles and state not in states.events
        subject.asks_state = True
        subject.allow(states.names)

    def describe(self) -> Message:
        return msg("a state, %(value)s", value=self.text)

    def mentions_in(self, clause: Clause, reading: Reading) -> list[Mention]:
        found: list[Mention] = []
        if Role.STATE not in clause.roles:
            return found
        for at, token in enumerate(clause.tokens):
            if token.role is Role.STATE and not _is_a_time(clause.tokens, at):
                start, end = _with_denial(clause.tokens, at, found[-1].end if found else 0)
                holds = self._bearing(token, is_denied(clause.tokens[start:end]), reading)
                if holds is not None:
                    found.append(Mention(start, end, Fit.RIGHT if holds == self.holds else Fit.WRONG))
        return found

    def claims(self, reading: Reading) -> list[Claim]:
        """States are common words. Past the lead, one counts only as plainly said of the subject."""
        claims = super().claims(reading)
        for claim in claims:
            is_dated = Role.TENSE in claim.clause.roles or (Role.CLOCK in claim.roles and claim.clause.item)
            is_dated = is_dated and Role.THEN not in claim.clause.roles
            is_rule = not claim.clause.roles.isdisjoint(SIDES) or (
                claim.clause.item and bool(claim.match.foreign or claim.lead)
            )
            is_object = (
                claim.mentions[0].end < len(claim.clause.tokens)
                and claim.after
                and claim.after[0].role is Role.STATE
            )
            if (
                claim is not claims[0]
                and not claims[0].clause.item
                and Role.NOW not in claim.clause.roles
                and (is_dated or is_rule or is_object)
            ):
                for mention in claim.mentions:
                    mention.is_compatible = True
        return [
            claim
            for claim in claims
            if claim.is_lead or claim.is_emphasised or claim.has(Fit.WRONG) or claim.match.named
        ]

    def _bearing(self, token: Token, denied: bool, reading: Reading) -> bool | None:
        bearings = (reading.vocabulary.states.bearing(token.meaning, denied, state) for state in self.states)
        return next((bearing for bearing in bearings if bearing is not None), None)


class YesNo(State):
    """The answer says yes or no, repeats the question's verb, or gives a state that settles it."""

    def __init__(self, subject: Subject, holds: bool) -> None:
        super().__init__(subject, "", holds, "yes" if holds else "no")
        clauses = [clause for clause in subject.question.clauses if not clause.aside]
        asking = [c for c in clauses if c.asks or Role.ASK in c.roles][:1] or clauses[-1:]
        words = [token for clause in asking for token in clause.tokens]
        self.modal = next((t.role for t in words if t.role in (Role.CAN, Role.MUST)), None)
        if any(token.text in ("能否", "可否", "能不能", "可不可以", "may") for token in words):
            self.modal = Role.CAN
        elif any(token.text in ("要不要", "需不需要") for token in words):
            self.modal = Role.MUST
        self.predicate = [key_of(t) for t in words if t.role in CONTENT - NAMES] or [
            t.meaning for t in words if t.role is Role.NOW
        ]
        self.is_denied = self._asks_in_the_negative(words)
        self.bounds = _bounds_in(words)
        self.states = self._asked_states(words)
        subject.asks_now = subject.asks_now and subject.vocabulary.states.events.isdisjoint(self.states)

    def _asks_in_the_negative(self, words: list[Token]) -> bool:
        """`Can wafers that are not clean go in?` denies something, but not what it asks."""
        pairs = pairwise(token.role for token in words)
        if self.modal:
            return any({one, two} == {Role.NEGATION, self.modal} for one, two in pairs)
        return any(token.role is Role.NEGATION for token in words)

    def _asked_states(self, words: list[Token]) -> list[str]:
        states = [
            token.meaning
            for at, token in enumerate(words)
            if token.role is Role.STATE and not _is_a_time(words, at) and words[at - 1].role is not Role.FROM
        ]
        if words and words[-1].role is Role.ACTION and words[-1].text.endswith("ed"):
            return []  # `Was the cause of the excursion confirmed?` asks about no state.
        if self.modal is Role.CAN and not {"running", "available", "producing"}.isdisjoint(states):
            return ["available"]
        if self.modal or self.is_denied:
            return []
        return states[-1:]

    def describe(self) -> Message:
        return msg("the answer yes") if self.holds else msg("the answer no")

    def mentions_in(self, clause: Clause, reading: Reading) -> list[Mention]:
        tokens = clause.tokens
        if (said := self._bare(clause)) is not None:
            return [Mention(0, len(tokens), self._fit(said))]
        if tokens[0].role is Role.YES and clause.index == 0 and tokens[0].text.isalpha():
            return [Mention(0, 1, self._fit(True))]
        return self._echo(clause, reading) or super().mentions_in(clause, reading)

    def restates(self, word: Token) -> bool:
        """Whether a word is the asked state or its opposite, and so no reason for either."""
        states = self.subject.vocabulary.states
        return any(
            word.meaning in (state, states.opposite.get(state)) or (word.meaning, state) == ("active", "on")
            for state in self.states
        )

    def _fit(self, said: bool) -> Fit:
        return Fit.RIGHT if said == self.holds else Fit.WRONG

    def _bare(self, clause: Clause) -> bool | None:
        """`No.`, `可以`, `Not at the moment`."""
        if not clause.roles <= _BARE or (
            clause.place.is_title and Role.NEGATION not in clause.roles and Role.YES not in clause.roles
        ):
            return None
        if Role.NEGATION in clause.roles:
            return not is_denied(clause.tokens)
        if Role.YES in clause.roles:
            return True
        if clause.index == 0 and [token.role for token in clause.tokens] in _CONFIRMING:
            return True
        last = clause.tokens[-1]
        echoes = last.meaning in self.subject.meanings or last.role in MODALS
        return True if echoes and last.text != ":" and clause.index < 2 and not last.text.isascii() else None

    def _echo(self, clause: Clause, reading: Reading) -> list[Mention]:
        tokens = clause.tokens
        places = [at for at, token in enumerate(tokens) if key_of(token) in self.predicate]
        if self.modal:
            modals = [at for at, token in enumerate(tokens) if self._is_modal(token)]
            refuses = clause.sentence <= first_statement(clause, reading) and is_denied(tokens)
            is_echo = (
                clause.sentence <= first_statement(clause, reading)
                or len(places) * 2 >= len(self.predicate)
                or Role.CONDITION in clause.roles
            )
            if not modals or not (
                (places and is_echo) or refuses or (clause.roles.isdisjoint(CONTENT) and is_echo)
            ):
                return []
            at = modals[0]
        elif (
            self.states
            or not places
            or {key_of(tokens[at]) for at in places} < set(self.predicate[-2:])
            or key_of(tokens[at := places[-1]]) != self.predicate[-1]
        ):
            return []
        if (clause.place.is_title and Role.NEGATION not in clause.roles) or tokens[-1].text == ":":
            return []
        if [token.role for token in tokens[at + 1 : at + 3]] == [Role.IS, Role.QUANTITY]:
            return []  # `The window is 22–24 °C` does not say what is in it.
        denied = is_denied(tokens) or tokens[at].meaning == "waived"
        if not self.modal and _bounds_in(tokens) != self.bounds:
            # `Above the window` is not within it. `Below the spec` may be.
            if self.bounds or tokens[at].meaning != "range":
                return []
            denied = not denied
        return [Mention(at, at + 1, self._fit(denied == self.is_denied))]

    def _is_modal(self, token: Token) -> bool:
        if self.modal is Role.CAN:
            return token.role is Role.CAN or token.meaning == "never"
        return token.role is Role.MUST or token.meaning == "waived"


def _bounds_in(tokens: Sequence[Token]) -> set[int]:
    return {BOUNDS[token.role] for token in tokens if token.role in BOUNDS}


def first_statement(clause: Clause, reading: Reading) -> int:
    return next((each.sentence for each in reading.clauses[:10] if not each.place.is_title), 0)


def is_denied(tokens: Sequence[Token]) -> bool:
    return sum(token.role is Role.NEGATION for token in tokens) % 2 == 1


def _with_denial(tokens: list[Token], at: int, floor: int) -> tuple[int, int]:
    """A state with the negation that governs it: `not yet been released`, `Alarms: none`."""
    start = at
    for place in range(at - 1, max(floor, at - 8) - 1, -1):
        if tokens[place].role is Role.NEGATION:
            start = place
        elif tokens[place].role in (Role.JOINT, Role.WITH) or tokens[place].text == ":":
            break
    rest = [token.role for token in tokens[at + 1 : at + 5] if token.role not in LIGHT]
    return start, len(tokens) if rest == [Role.NEGATION] and len(tokens) < at + 5 else at + 1


def _is_a_time(tokens: list[Token], at: int) -> bool:
    """In `after the PM` and `保养前`, a state only dates something else."""
    before, after = tokens[at - 1 : at], tokens[at + 1 : at + 2]
    return any(t.role in SIDES and t.text.isascii() for t in before) or any(
        t.role in SIDES and not t.text.isascii() for t in after
    )
