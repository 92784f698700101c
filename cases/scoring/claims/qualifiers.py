"""The rules by which a claim itself is read: is its value said to hold, now, of the thing asked?"""

from __future__ import annotations

import re
from itertools import chain, takewhile

from audit.messages import msg
from cases.scoring.claims.advice import is_order as is_order_word
from cases.scoring.claims.claim import REACH, Claim, cell_of
from cases.scoring.claims.rule import Rule, Rules
from cases.scoring.claims.subject import size_of
from cases.scoring.claims.subject_evidence import unaccounted_word
from cases.scoring.reading import Role, Token
from cases.scoring.reading.roles import BOUNDS, CONTENT, NAMES, SIDES
from cases.scoring.reading.visible import CELL

QUALIFIERS: Rules[Claim] = Rules()

_DENYING = frozenset({Role.NEGATION, Role.EXCEPT})
_PAST = frozenset({Role.PAST})
_TENSE = frozenset({Role.TENSE})
_FUTURE = frozenset({Role.FUTURE})
_CONDITION = frozenset({Role.CONDITION})
_UNSURE = frozenset({Role.HEDGE, Role.DECLINE, Role.RETRACTION})
_WEAKENING = frozenset({Role.WEAKENER, Role.POSTPONER})
_OTHER = frozenset({Role.OTHER})
_QUALIFYING = _DENYING | _PAST | _FUTURE | _CONDITION | _UNSURE | _OTHER | {Role.QUALIFIER}
_RESTRICTING = frozenset(
    {Role.CHANGE, Role.NEGATION, Role.ALREADY, Role.ALTERNATIVE, Role.TENSE, Role.ABOVE, Role.BELOW}
)
_DIFFERENCE = re.compile(
    r"(?:% of(?: the)?|\bby|\bstart from(?: \S+){0,2}|每[十百两\d]\S{0,6}|[调加减掉][了去]?|磨掉) ?$"
)
_PENDING = re.compile(r"(?:将|该|完成|\bdue (?:for )?|\bbeing |\bto be |\byet to \w+ )$")
_PER = re.compile(r"(?: [a-z]+s)? per (?!the\b)([a-z]+)| each\b(?! \w)")
_GAP = re.compile(
    r"\d ?(?:%|\w+)? (?:under|over|above|below) (?:the|its) [a-z ]+$"
)  # `3 points under the mean of`
_COUNT = re.compile(r" \w+ (?:out )?of |\w{0,2}[数率]")
_SO_FAR = re.compile(
    r"(?:\b(?:has|have|had) (?:run|logged|used|done|accumulated)(?: for)?|已运行|已使用|累计) ?$"
)
_OBSERVED = frozenset({"showed", "最近"})
_COUNTED = frozenset({"wafer", "lot", "die"})


@QUALIFIERS.add(msg("The answer only asks about %(found)s."), certain=True)
def asked(claim: Claim) -> Token | None:
    """`Is it 1500 W?`, `whether it is idle`. In `是否可以放行：可以`, the question is only a label."""
    words = takewhile(lambda token: token.text != ":", reversed(claim.before))
    return claim.first if claim.clause.asks else next((t for t in words if t.meaning == "whether"), None)


@QUALIFIERS.add(msg("“%(word)s” denies %(found)s."), certain=True)
def negated(claim: Claim) -> Token | None:
    """`not 1500 W`, `K2 is not qualified`, or a list under `Prohibited`."""
    if claim.roles.isdisjoint(_DENYING):
        return None
    bound = bound_of(claim)
    label_ends = max((token.end for token in claim.before if token.text == ":"), default=0)
    words = [t for t in claim.before if t.start >= label_ends and not (bound and t.start <= bound[1].start)]
    words += takewhile(
        lambda t: t.role not in CONTENT | {Role.WITH} and t.meaning != "rather", claim.after[:3]
    )
    cells = (
        claim.reading.sentences[claim.clause.sentence] if claim.clause.item == CELL and not claim.lead else ()
    )
    words += [cell_of(cell)[0] for cell in cells[1:REACH] if is_no(cell_of(cell))]  # `| K2 | No |`
    return next((word for word in words if word.role in _DENYING and not _is_quoted(word, claim)), None)


def is_no(tokens: list[Token]) -> bool:
    return bool(tokens) and tokens[0].role is Role.NEGATION and all(t.role not in CONTENT for t in tokens)


def _is_quoted(word: Token, claim: Claim) -> bool:
    """Whether the question denies the same thing: `Which tools are not qualified?`"""
    tokens = claim.clause.tokens
    denied = next((t.meaning for t in tokens if t.start >= word.end and t.role in CONTENT), None)
    return denied in claim.subject.denied and denied != claim.first.meaning


def bound_of(claim: Claim) -> tuple[int, Token] | None:
    """1 for `at least` and `no less than`, -1 for `at or below`, with the word that says so."""
    if claim.roles.isdisjoint(BOUNDS):
        return None
    before = [token for token in claim.before[-3:] if token.role in (Role.ABOVE, Role.BELOW)]
    before += [token for token in claim.before[-1:] if token.role in (Role.OR_MORE, Role.OR_LESS)]
    after = [token for token in claim.after[:1] if token.role in (Role.OR_MORE, Role.OR_LESS)]
    if not (word := next(iter(before[::-1] + after), None)):
        return None
    denials = sum(token.role is Role.NEGATION and token.start <= word.start for token in claim.before)
    return BOUNDS[word.role] * (-1) ** denials, word


@QUALIFIERS.add(msg("%(found)s is said of “%(word)s”, which is not what was asked."), certain=True)
def other_subject(claim: Claim) -> Token | None:
    return claim.match.rival


@QUALIFIERS.add(msg("“%(word)s” puts %(found)s in the past."), certain=True)
def past(claim: Claim) -> Token | None:
    start = claim.before[-1] if claim.before and claim.before[-1].role is Role.FROM else None
    if start and (Role.CHANGE in claim.roles or claim.subject.asks_now or start.text != "from"):
        return start
    if word := claim.find(_PAST, claim.words):
        return word
    return None if _is_now(claim) else claim.find(_PAST, claim.lead, claim.remarks)


def _is_now(claim: Claim) -> bool:
    return any(token.role is Role.NOW for token in claim.words)


@QUALIFIERS.add(msg("“%(word)s” makes %(found)s a plan or a forecast."), certain=True)
def future(claim: Claim) -> Token | None:
    if Role.FUTURE not in claim.roles or claim.subject.asks_ahead:
        return None
    words = claim.words if _is_now(claim) else claim.lead + claim.words
    return next((t for t in words if t.role is Role.FUTURE and t.meaning != "will"), None)


@QUALIFIERS.add(msg("“%(word)s” makes %(found)s depend on something."), certain=True)
def conditional(claim: Claim) -> Token | None:
    word = claim.find(_CONDITION, claim.lead, claim.words)
    return (
        None if word and (word.meaning == "even" or (word.text == "if" and bound_of(claim))) else word
    )  # `It passes if it is below 5.`


@QUALIFIERS.add(msg("%(found)s is given as “%(word)s”, which is not what was asked."), certain=True)
def other_figure(claim: Claim) -> Token | None:
    """A limit, a reading, an average or a difference, where the question asks for none."""
    if Role.QUALIFIER not in claim.roles:
        return None
    return _figure(claim, claim.before)


def _figure(claim: Claim, tokens: list[Token]) -> Token | None:
    allowed = claim.subject.figures
    return next((t for t in tokens if t.role is Role.QUALIFIER and t.meaning not in allowed), None)


@QUALIFIERS.add(msg("“%(word)s” makes %(found)s a bound, and not the value."), certain=True)
def bound(claim: Claim) -> Token | None:
    found = bound_of(claim)
    return found[1] if found and found[0] not in claim.subject.bounds else None


@QUALIFIERS.add(msg("The answer only says back what the question says of %(found)s."))
def echoed(claim: Claim) -> Token | None:
    """`Chamber A runs at 1500 W`, where that is how the question about chamber B begins."""
    if not claim.mentions[0].quantity or claim.first.meaning not in claim.subject.meanings:
        return None
    said = {token.meaning for token in claim.words if token.role in CONTENT or token.role is Role.GENERAL}
    for clause in claim.subject.question.clauses:
        given = [token.meaning for token in clause.tokens]
        if claim.first.meaning in given and Role.ALTERNATIVE not in clause.roles:
            noun = given[given.index(claim.first.meaning) + 1 :][:1]
            is_premise = not clause.asks and said.issubset(given)
            if said and (is_premise or said.intersection(noun)):
                return claim.first
    return None


@QUALIFIERS.add(msg("%(found)s stands with “%(word)s”, the opposite of what was asked."))
def opposite(claim: Claim) -> Token | None:
    """`450 MPa, compressive`, where tensile stress is expected."""
    opposed = claim.subject.opposed
    if not opposed or not claim.mentions[0].quantity:
        return None
    words = [*claim.lead, *claim.words, *claim.remarks, *claim.tail[:1]]
    said = {token.meaning for token in words}
    return next((t for t in words if t.meaning in opposed and opposed[t.meaning] not in said), None)


@QUALIFIERS.add(msg("“%(word)s” leaves %(found)s in doubt."))
def hedged(claim: Claim) -> Token | None:
    word = claim.find(_UNSURE, claim.lead, claim.words, claim.remarks)
    return None if word and word.meaning == "may" and claim.subject.bounds else word


@QUALIFIERS.add(msg("“%(word)s” weakens or postpones %(found)s."))
def weakened(claim: Claim) -> Token | None:
    return claim.find(_WEAKENING, claim.lead, claim.words, claim.remarks)


@QUALIFIERS.add(msg("%(found)s stands under or beside “%(word)s”, and may not be the answer."))
def qualified(claim: Claim) -> Token | None:
    """Words further off do to a claim what they would do within it, but less surely."""
    if claim.roles.isdisjoint(_QUALIFYING):
        return None
    around = (claim.lead, claim.remarks, *claim.context)
    near = [scope for scope in claim.context if not any(token.quantity for token in scope)][:2]
    remarks = (
        claim.remarks
        if size_of(t for t in claim.remarks if claim.subject.is_foreign(t)) < 2
        and not claim.mentions[0].quantity
        else ()
    )
    denials = (token for token in chain(claim.lead, remarks, *near) if token.role in _DENYING)
    return (
        (
            None
            if _is_now(claim)
            else claim.find(_PAST if claim.subject.asks_ahead else _PAST | _FUTURE, *around)
        )
        or claim.find(_CONDITION | _UNSURE, claim.remarks, *claim.context)
        or claim.find(_OTHER, claim.words, claim.lead, *claim.context)
        or next((word for word in denials if not claim.subject.denied), None)
        or claim.find({Role.EXCEPT}, claim.lead, claim.words)
        or _figure(claim, claim.lead)
    )


@QUALIFIERS.add(
    msg("“%(word)s” makes %(found)s something that was so, or is so by now, and not what was asked.")
)
def other_time(claim: Claim) -> Token | None:
    """`It was idle` does not say what it is, and `it has run 1,500 hours` does not say when it is due."""
    subject, start = claim.subject, claim.first.start
    is_asked = subject.asks("readings") or not subject.roles.isdisjoint((Role.ALREADY, Role.HAVE, Role.NOW))
    if not is_asked and _SO_FAR.search(claim.reading.text, max(0, start - 25), start):
        return claim.before[-1] if claim.before else claim.first
    if not subject.asks("readings") and subject.asks("settings"):
        reading = claim.find({Role.ALREADY, Role.TENSE}, claim.before) if claim.mentions[0].quantity else None
        return reading or next(
            (t for t in claim.words if t.meaning in ("so_far", "today") or t.text in _OBSERVED), None
        )
    return claim.find(_TENSE, claim.words, claim.lead) if subject.asks_now and not _is_now(claim) else None


@QUALIFIERS.add(msg("“%(word)s” makes %(found)s something that is yet to be, or holds only at times."))
def deferred(claim: Claim) -> Token | None:
    """`Yes, as soon as the monitor passes`, `K1 will take over`, `160 °C while it idles`."""
    subject, start = claim.subject, claim.first.start
    given = claim.reading.span(claim.clause.tokens[0])[0]
    if claim.reading.given.endswith(("[ ] ", "☐ "), 0, given):
        return claim.first
    if subject.asks_state and _PENDING.search(claim.reading.text, max(0, start - 20), start):
        return claim.first
    if subject.bounds or Role.AFTER in subject.roles or subject.asks("events"):
        return None
    opening = claim.tail[:1] if not claim.clause.item else []
    for token in chain(claim.lead, claim.words, opening):
        is_coming = token.meaning == "will" and token.text.isascii() and not subject.asks_ahead
        is_while = (
            token.text == "while"
            and claim.tail[1:2]
            and claim.tail[1].role is Role.ANAPHOR
            and claim.mentions[0].quantity
        )
        is_place = token.text == "只在" and claim.first.role in NAMES
        if (token.meaning == "once" and not is_place) or is_coming or is_while:
            return token
    return None


@QUALIFIERS.add(msg("The answer tells the reader to “%(word)s”, and does not say what is so."))
def instruction(claim: Claim) -> Token | None:
    """`Release K1`, `never bypass it` and `it should be closed` give no state."""
    first, subject = claim.first, claim.subject
    if not subject.asks_state or not subject.roles.isdisjoint((Role.CAN, Role.MUST)):
        return None
    if claim.before:
        return claim.find({Role.MUST}, claim.before[-2:]) if claim.last.role is Role.STATE else None
    has_object = any(token.role in NAMES for token in claim.after[:1])
    is_order = first.meaning == "never" or (has_object and is_order_word(first, claim.reading))
    return first if is_order and claim.last.role is Role.STATE else None


@QUALIFIERS.add(msg("“%(word)s” makes %(found)s a term in a sum, or a share."))
def relative(claim: Claim) -> Token | None:
    """`80% of 40,000 rpm`, `raised by 750 W`, `已完成 80%`."""
    text, start = claim.reading.text, claim.first.start
    if claim.mentions[0].quantity and _DIFFERENCE.search(text, max(0, start - 12), start):
        return claim.before[-1] if claim.before else claim.first
    if claim.mentions[0].quantity and (gap := _GAP.search(text, max(0, start - 60), start)):
        return next((token for token in claim.before if token.start >= gap.start()), claim.first)
    per = claim.mentions[0].quantity and _PER.match(text, claim.last.end)
    if per and not _PER.search(claim.subject.question.text):
        # `25 Å per pass`, `two layers of 5 nm each`
        words = [token for token in claim.after if token.start == per.start(1)] if per[1] else [claim.last]
        return next((word for word in words if word.meaning not in claim.subject.meanings), None)
    share = claim.after[0] if claim.after and claim.subject.asks_state else None
    is_counted = any(token.role is Role.QUANTITY for token in claim.after[:3]) and (
        claim.last.role is Role.STATE and _COUNT.match(text, claim.last.end)
    )  # `passed six of the seven`, `不合格项数为 0`
    return share if is_counted or (share and share.quantity and share.quantity.unit == "%") else None


@QUALIFIERS.add(msg("“%(word)s” after %(found)s may narrow it, or make it something else."))
def restricted(claim: Claim) -> Token | None:
    """`25 Å per pass`, `K1 was replaced by K2`. Emphasis shows where the answer ends, and allows more."""
    if not claim.after:
        return None
    foreign = [token for token in claim.after if claim.subject.is_foreign(token)]
    noun, quantity = claim.after[0], claim.mentions[-1].quantity
    if quantity and noun.meaning in _COUNTED - claim.subject.meanings and _COUNTED & claim.subject.meanings:
        return noun  # `3 lots`, or `0.8 mL per lot`, where wafers are asked for.
    word = claim.find(_RESTRICTING, claim.after[:6]) or _figure(claim, claim.after)
    word = word if word and word.meaning != "tense" else None  # `This morning` only dates it.
    if foreign and (
        claim.after[0].role is Role.IS or (claim.subject.asks_state and claim.after[0] is foreign[0])
    ):
        return foreign[0]
    if claim.is_emphasised or claim.clause.item:
        return word or (foreign[0] if size_of(foreign) > 1.5 else None)
    return word or claim.find(SIDES, claim.after) or next(iter(foreign), None)


@QUALIFIERS.add(msg("Nothing shows that %(found)s is said of what was asked: it stands with “%(word)s”."))
def unknown_subject(claim: Claim) -> Token | None:
    return unaccounted_word(claim)


def qualifiers_but(*names: str) -> list[Rule[Claim]]:
    return [rule for rule in QUALIFIERS if rule.name not in names]
