"""The rules by which another value in an answer objects to a right one."""

from __future__ import annotations

import re
from collections import Counter
from itertools import chain, pairwise
from operator import itemgetter

from audit.messages import msg
from cases.scoring.claims.candidate import Candidate, other_value
from cases.scoring.claims.claim import REACH, Fit
from cases.scoring.claims.rule import Rules
from cases.scoring.claims.subject import key_of
from cases.scoring.reading import Role, Token
from cases.scoring.reading.roles import CONTENT, NAMES
from cases.scoring.reading.visible import CELL

OTHER_VALUES: Rules[Candidate] = Rules()

_TELLING_APART = CONTENT | {
    Role.QUANTITY,
    Role.CLOCK,
    Role.TENSE,
    Role.AFTER,
    Role.BEFORE,
    Role.HEDGE,
    Role.NEGATION,
    Role.OTHER,
    Role.ALREADY,
}
_RANGE = re.compile(r" ?(?:to|through|至|到|[~～–]) ?#?")
_ANY_ORDER = re.compile(
    r"\b(?:any|no|what\w*|which\w*)(?: \w+)? (?:order|sequence)\b|不分先后|顺序(?:不限|随意|无所谓)"
)
_ONLY = re.compile(r"\bonly (?:the|\d|one|two|three|four)|(?:只有|仅有|仅)[前后其这那一两三四\d]", re.I)
_EXCLUDING = frozenset({Role.NEGATION, Role.EXCEPT})


@OTHER_VALUES.add(msg("The answer gives “%(word)s” together with %(found)s."), certain=True)
def two_values(candidate: Candidate) -> Token | None:
    """`350 or 400`, and a list with one name too many."""
    return next(filter(None, map(other_value, candidate.answering)), None)


@OTHER_VALUES.add(msg("The answer puts “%(word)s” too early."), certain=True)
def wrong_order(candidate: Candidate) -> Token | None:
    if not candidate.ordered or any(
        claim.find({Role.QUALIFIER, Role.BEFORE, Role.AFTER}, claim.words)
        or any(t.role is Role.THEN for t in claim.after)
        for claim in candidate.answering
    ):
        return None
    return _out_of_order(candidate)


@OTHER_VALUES.add(msg("It is not clear that “%(word)s” has its expected place."))
def unclear_order(candidate: Candidate) -> Token | None:
    """Words such as `lowest` and `before` give an order that need not be that of the names."""
    if not candidate.ordered:
        return None
    is_turned = "<" in candidate.reading.text[candidate.first.first.start : candidate.answering[-1].last.end]
    if is_turned or _ANY_ORDER.search(candidate.reading.text):
        return candidate.first.first
    again = [(m.part, c.first) for c in candidate.others for m in c.mentions if m.fit is Fit.RIGHT]
    if len(again) >= len(candidate.answering[0].mentions) > 1 and again != sorted(again, key=itemgetter(0)):
        return again[0][1]  # It names them all, and then ranks them.
    rows = (candidate.reading.sentences[claim.clause.sentence][:REACH] for claim in candidate.answering)
    ranks = [t for row in rows for c in row if c.item == CELL for t in c.tokens if t.meaning.isdigit()]
    if len(ranks) == len(candidate.answering):  # A column of ranks overrules the order of the rows.
        numbers = [int(rank.meaning) for rank in ranks]
        if numbers != sorted(numbers) == list(range(1, len(ranks) + 1)):
            return ranks[0]
    words = (claim.find({Role.BEFORE, Role.AFTER}, claim.words) for claim in candidate.answering)
    return _out_of_order(candidate) or next(filter(None, words), None)


def _out_of_order(candidate: Candidate) -> Token | None:
    places = {
        mention.part: claim.clause.tokens[mention.start]
        for claim in reversed(candidate.answering)
        for mention in reversed(claim.mentions)
    }
    said = sorted(places, key=lambda part: places[part].start)
    return next((places[one] for one, two in pairwise(said) if one > two), None)


@OTHER_VALUES.add(msg("The answer names “%(word)s” too, and does not rule it out."))
def extra_member(candidate: Candidate) -> Token | None:
    """Beside a list, another name of its kind needs a word that leaves it out."""
    if not candidate.is_list:
        return None
    excluding = candidate.reading.vocabulary.groups["unusable"] - candidate.first.subject.meanings
    blocks = {claim.clause.place.block for claim in candidate.answering if claim.clause.item}
    for claim in candidate.others:
        word = other_value(claim)
        is_listed = claim.clause.place.block in blocks and not claim.clause.place.is_nested
        is_added = (
            Role.ALSO in claim.clause.roles
            and claim.objection
            and claim.objection.word.meaning == "yesterday"
        )
        if word and is_added:
            return word
        if not word or (claim.is_set_aside and not (is_listed and claim.remarks and not claim.words)):
            continue
        around = chain(claim.words, claim.lead, claim.remarks, claim.tail, *claim.context[:2])
        is_excluded = any(token.role in _EXCLUDING or token.meaning in excluding for token in around)
        sentence = candidate.reading.sentences[claim.clause.sentence][:REACH]
        if not is_excluded or any(
            Role.ALSO in clause.roles and Role.PAST not in clause.roles for clause in sentence
        ):
            return word
    return None


@OTHER_VALUES.add(msg("The answer gives %(found)s, but also “%(word)s” for what may be the same thing."))
def another_value(candidate: Candidate) -> Token | None:
    """A value of the same kind must be told apart by words of its own: in a table, by those of its row."""
    first = candidate.first
    own = {key_of(token) for token in chain(first.words, first.lead, *first.context)} | first.subject.meanings
    for claim, word in candidate.rivals if not candidate.is_list else ():
        label = [token for token in chain(claim.words, claim.lead) if token.role in _TELLING_APART]
        is_named = bool(claim.clause.item) and any(
            key_of(token) in first.subject.terms for token in claim.lead
        )
        label += chain(claim.remarks, *claim.context[: 0 if is_named else 3 if claim.clause.item else 1])
        label += claim.tail if claim.clause.item == CELL and not claim.lead else ()
        label += (
            claim.tail if Role.CONTRAST in {token.role for token in claim.tail} else ()
        )  # `K2 is qualified, but down`
        is_setpoint = bool(first.subject.bounds) and any(token.meaning == "setting" for token in claim.before)
        if not is_setpoint and not any(
            token.role in _TELLING_APART and key_of(token) not in own for token in label
        ):
            return word
    return None


@OTHER_VALUES.add(msg("The answer gives %(found)s, but “%(word)s” fits the question as well."))
def better_value(candidate: Candidate) -> Token | None:
    """Beside the claim, or in its list, or before it, another value must fit the question less."""
    first = candidate.first
    for claim, word in candidate.rivals if not candidate.is_list else ():
        fits_better = bool(claim.match.named - first.match.covered)
        fits_worse = bool(first.match.named - claim.match.named)
        if claim.clause.item:
            is_beside = bool(first.clause.item) and claim.clause.place.block == first.clause.place.block
            objects = (is_beside and not fits_worse) or (fits_better and not candidate.is_firm)
        elif claim.clause.index < first.clause.index or first.clause.item:
            objects = claim.is_emphasised or fits_better or not (fits_worse or first.is_emphasised)
        elif claim.clause.line == first.clause.line:
            is_labelled = claim.match.foreign or any(
                token.meaning in ("setting", "spec") for token in claim.words
            )
            is_beside = claim.clause.sentence == first.clause.sentence and not (
                fits_worse and is_labelled and (candidate.is_plain or first.is_emphasised)
            )
            is_successor = word.role is Role.IDENTIFIER and claim.clause.sentence != first.clause.sentence
            is_successor = is_successor and all(token.role is not Role.ANAPHOR for token in claim.before)
            is_entangled = claim.clause is first.clause and not first.subject.is_one_of_several
            objects = (
                fits_better
                or is_beside
                or is_successor
                or (is_entangled and claim.clause.roles.isdisjoint((Role.JOINT, Role.WITH, Role.FROM)))
                or not (first.is_emphasised or (fits_worse and candidate.is_plain and claim.match.foreign))
            )
        else:
            objects = fits_better and not candidate.is_firm
        if objects:
            return word
    return None


@OTHER_VALUES.add(msg("The answer gives %(found)s, but sets it aside again with “%(word)s”."))
def denied_later(candidate: Candidate) -> Token | None:
    """`Yes, it is required for TX176` limits the yes. `K2 is not affected` takes K2 off the list."""
    first = candidate.first
    for claim in candidate.others:
        if not (claim.objection and claim.has(Fit.RIGHT) and claim.clause.index > first.clause.index):
            continue
        limits = claim.clause.sentence == first.clause.sentence and claim.objection_is(
            "other_subject", "deferred", "future", "conditional"
        )
        is_undone = claim.objection_is("negated", "past") and not (
            first.subject.asks_state or claim.clause.aside
        )
        if limits or is_undone:
            return claim.objection.word
    return None


@OTHER_VALUES.add(msg("“%(word)s” is named apart from the rest of the list, or in another way."))
def loose_member(candidate: Candidate) -> Token | None:
    """`K1 and K2 are due; K3 is next week`, `K1 to K4`, and a row whose state is not the one asked for."""
    first, states = candidate.first, candidate.reading.vocabulary.states
    asked = [token.meaning for token in first.subject.terms.values() if token.role is Role.STATE]
    spans = [span for claim in candidate.answering for span in claim.spans]
    if not candidate.ordered and any(
        _RANGE.fullmatch(candidate.reading.given, one[1], two[0]) for one, two in pairwise(spans)
    ):
        return candidate.answering[-1].last
    for claim in candidate.answering if candidate.is_list else ():
        inside = claim.clause.tokens[claim.mentions[0].end : claim.mentions[-1].start]
        if not first.subject.allows_choice and (
            word := next((t for t in inside if t.role is Role.ALTERNATIVE), None)
        ):
            return word  # `A or B`, where both must sign.
        said = [
            token for token in (*claim.after, *claim.tail, *claim.remarks)[:2] if token.role is Role.STATE
        ]
        said += [
            token
            for scope in claim.context[-1:]
            if claim.clause.item != CELL
            for token in scope
            if token.role is Role.STATE
        ]
        unasked = [token for token in said if token.meaning not in asked]
        contrary = (t for t in unasked for state in asked if states.bearing(t.meaning, False, state) is False)
        if word := next(contrary, None) if claim.clause.item else None:
            return word
        is_listed = claim.clause.item or claim.clause.place.is_title
        is_bare = claim.remarks or candidate.ordered or claim.is_emphasised or not claim.before
        together = (
            claim.clause.sentence == first.clause.sentence and is_bare and Role.CONTRAST not in claim.roles
        )
        if claim is not first and not (
            is_listed or together or (claim.clause is first.clause and Role.JOINT in claim.clause.roles)
        ):
            return claim.first
    return None


@OTHER_VALUES.add(msg("After the list, “%(word)s” may add to it or take from it."))
def amended_list(candidate: Candidate) -> Token | None:
    """`K9 will do too`, `only the first two fall under it`."""
    if not candidate.is_list:
        return None
    reading, asked = candidate.reading, candidate.first.subject.terms
    listed = {c.clause.tokens[m.start].meaning for c in candidate.answering for m in c.mentions}
    for clause in candidate.later:
        if Role.ALSO in clause.roles:
            sentence = (token for each in reading.sentences[clause.sentence][:REACH] for token in each.tokens)
            names = (t for t in sentence if t.role in NAMES and key_of(t) not in asked)
            if word := next((name for name in names if name.meaning not in listed), None):
                return word
    if only := _ONLY.search(reading.text, candidate.answering[-1].last.end):
        return next((token for token in reading.words if token.end > only.start()), None)
    return None


@OTHER_VALUES.add(msg("The rows say one thing of the other members of the list, and “%(word)s” of one."))
def odd_member(candidate: Candidate) -> Token | None:
    """`K1: affected`, `K2: affected`, `K3: clear`."""
    rows = {
        claim.clause.sentence: candidate.reading.sentences[claim.clause.sentence]
        for claim in (*candidate.answering, *candidate.others)
        if candidate.is_list and claim.clause.item and claim.has(Fit.RIGHT)
    }
    asked = candidate.first.subject.meanings
    said = [
        {t.meaning for clause in row for t in clause.tokens if t.role is Role.STATE or t.meaning in asked}
        for row in rows.values()
    ]
    for meaning, count in Counter(chain(*said)).items():
        if count == len(rows) - 1 > 1:
            return next(
                row[-1].tokens[0] for row, own in zip(rows.values(), said, strict=True) if meaning not in own
            )
    return None


@OTHER_VALUES.add(msg("The answer gives %(found)s, and goes on to “%(word)s”."))
def later_state(candidate: Candidate) -> Token | None:
    """`It is on by default. An engineer switched it off on Monday.`"""
    first = candidate.first
    for claim in candidate.others if first.subject.asks_state else ():
        is_apart = claim.objection_is(
            "other_subject", "conditional", "future", "asked", "past", "instruction"
        )
        is_near = claim.clause in candidate.same_paragraph and not candidate.is_plain
        if is_near and claim.has(Fit.WRONG) and not is_apart:
            return claim.first
    return None
