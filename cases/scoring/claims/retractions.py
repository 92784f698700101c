"""The rules by which the rest of an answer narrows a right claim, or takes it back."""

from __future__ import annotations

import re
from collections.abc import Iterator

from audit.messages import msg
from cases.scoring.claims.candidate import Candidate
from cases.scoring.claims.claim import Fit
from cases.scoring.claims.rule import Rules
from cases.scoring.claims.subject import key_of, size_of
from cases.scoring.reading import Clause, Role, Token
from cases.scoring.reading.roles import CONTENT, NAMES, VERBS
from cases.scoring.reading.visible import CELL

RETRACTIONS: Rules[Candidate] = Rules()

MAX_UNREAD = 10  # Words in the claim's paragraph that the question does not account for.
MAX_UNREAD_IF_FRAMED = 3  # Where such words lead up to the claim too.

_PREPOSITION = re.compile(r", (?:at|for|per|on|during)(?: the| an?)? $")
_DEMONSTRATIVES = ("that", "this", "这个", "那个", "这", "那", "该")
_TURNING = frozenset({Role.CONTRAST, Role.ALSO, Role.OTHER, Role.RETRACTION, Role.DECLINE, Role.EXCEPT})
_WITHDRAWING = frozenset({Role.RETRACTION, Role.DECLINE, Role.CONTRAST, Role.ANAPHOR, Role.APOLOGY})


def _with_role(clauses: list[Clause], roles: frozenset[Role] | set[Role]) -> Iterator[tuple[Clause, Token]]:
    return ((c, t) for c in clauses if not c.roles.isdisjoint(roles) for t in c.tokens if t.role in roles)


@RETRACTIONS.add(msg("The sentence that gives %(found)s goes on with “%(word)s”, which may take it back."))
def reservation(candidate: Candidate) -> Token | None:
    """`…, but only on the old tool`, `…, unless it was K2`."""
    roles = _TURNING | {Role.CONDITION}
    if not candidate.is_firm:
        roles |= {Role.CHANGE, Role.HEDGE, Role.THEN, Role.PAST, Role.WEAKENER, Role.NEGATION, Role.ANAPHOR}
    clauses = [clause for clause in candidate.same_sentence if not clause.item]
    bare = candidate.first.subject.asks_state and not (
        candidate.first.is_emphasised or candidate.is_repeated or candidate.first.match.named
    )
    if (
        bare
        and not candidate.has_reason
        and (word := next((t for c in clauses for t in c.tokens if t.role is Role.STATE), None))
    ):
        return word  # `Yes, hydrogen is still flowing.`
    asked = candidate.first.subject.meanings
    words = (word for _, word in _with_role(clauses, roles) if word.meaning not in asked)
    return next((word for word in words if not (word.role is Role.THEN and candidate.ordered)), None)


@RETRACTIONS.add(msg("The sentence that gives %(found)s goes on to say what it is: “%(word)s …”."))
def commented(candidate: Candidate) -> Token | None:
    """`…, which is the old limit`, `…，这是内圈的数`. Any word may follow, so none can be trusted."""
    subject = candidate.first.subject
    for clause in candidate.same_sentence:
        first = clause.tokens[0]
        points_back = first.text in ("which", "meaning", "where") or (
            first.role is Role.ANAPHOR and Role.IS in clause.roles
        )
        is_told = any(map(subject.is_foreign, clause.tokens)) or Role.QUALIFIER in clause.roles
        is_told = is_told and not any(
            t.role is Role.NOW or t.meaning == "out_of_spec" for t in clause.tokens[:4]
        )
        if points_back and is_told and not (candidate.is_repeated or clause.item == CELL):
            return first
    return None


@RETRACTIONS.add(msg("The sentence that gives %(found)s goes on with “%(word)s”, which may narrow it."))
def narrowed(candidate: Candidate) -> Token | None:
    """`…, at idle`, `…, for the test wafers`, `…, well below the real figure`."""
    last, text = candidate.answering[-1], candidate.reading.text
    for clause in candidate.same_sentence[:1] if last.tail and not last.clause.item else ():
        opening = clause.tokens[0]
        is_phrase = _PREPOSITION.search(text, last.last.end, opening.start)
        is_compared = opening.role in (Role.ABOVE, Role.BELOW) and not any(
            token.meaning in ("spec", "limit", "range") for token in clause.tokens
        )
        is_new = any(
            key_of(token) not in last.subject.terms
            for token in clause.tokens
            if token.role in CONTENT - NAMES
        )
        if opening in last.tail and (is_compared or (is_phrase and is_new)):
            return opening
    return None


@RETRACTIONS.add(msg("The answer goes on to say what %(found)s is: “%(word)s …”."))
def redefined(candidate: Candidate) -> Token | None:
    """`That was before the ECN`, `that figure belongs to the oxide`."""
    subject = candidate.first.subject
    for clause in candidate.same_paragraph:
        opening, *rest = clause.tokens
        if opening.text not in _DEMONSTRATIVES or not rest or clause.sentence in candidate.histories:
            continue
        is_named = rest[0].meaning in ("value", "status", "record") and any(map(subject.is_foreign, rest))
        if is_named or (rest[0].meaning == "was" and Role.TENSE not in subject.roles):
            return opening
    return None


@RETRACTIONS.add(msg("%(found)s is given for one time, and the answer goes on to “%(word)s”."))
def overtaken(candidate: Candidate) -> Token | None:
    """A log of later events may end in another state, in words that are not known."""
    first = candidate.first
    if not first.subject.asks_now or Role.NOW in first.roles or first.subject.asks_ahead:
        return None
    times = [t for clause, t in _with_role(candidate.later, {Role.CLOCK}) if clause.item]
    return times[-1] if len(times) > 2 else None


@RETRACTIONS.add(msg("“%(word)s” may take %(found)s back."))
def withdrawn(candidate: Candidate) -> Token | None:
    """`Scratch that`, `however`, `that figure is a misprint`."""
    first, sentences = candidate.first, candidate.reading.sentences
    for clause, word in _with_role(candidate.later, _WITHDRAWING):
        opens = word is sentences[clause.sentence][0].tokens[0]
        if word.meaning == "recant" or (
            word.meaning == "correction"
            and (word is clause.tokens[0] or word.text != "correction")
            and not clause.item
        ):
            return word
        if word.role is Role.DECLINE and len(clause.tokens) == 1 and not clause.item:
            return word
        if word.role is Role.ANAPHOR:  # `Only the first two`, `the line above`.
            if (
                word.meaning == "pick"
                and not clause.item
                and (candidate.is_list or first.subject.is_one_of_several)
            ):
                return word
        elif (
            word.meaning in first.subject.meanings
            or clause.sentence in candidate.histories
            or word.text == "instead"
        ) or (word.role is Role.CONTRAST and clause.sentence in candidate.asides):
            continue
        elif clause.line == candidate.answering[-1].clause.line and not (
            candidate.is_plain and candidate.is_firm
        ):
            return word
        elif _tells(clause) and (word.role is not Role.RETRACTION or Role.NEGATION not in clause.roles):
            is_next = clause.place.parent == first.clause.place.parent and word.role is not Role.RETRACTION
            if (is_next and (opens or not candidate.is_plain)) or candidate.is_about_it(clause):
                return word
    return None


@RETRACTIONS.add(msg("“%(word)s” says that %(found)s may hold no longer."))
def changed_since(candidate: Candidate) -> Token | None:
    """`That is the old figure`, `the current revision adds 10`, `it has since been halved`."""
    asked = candidate.first.subject.meanings
    pointers = candidate.reading.vocabulary.groups["pointers"]
    for clause in candidate.later:
        if not _tells(clause) or clause.sentence in candidate.histories or Role.NEGATION in clause.roles:
            continue
        words = [
            t
            for t in clause.tokens
            if t.role in (Role.PAST, Role.CHANGE) or t.meaning in ("increment", "add")
        ]
        word = next((each for each in words if each.meaning not in asked), None)
        if (
            not word
            or not candidate.is_about_it(clause)
            or any(
                t.role in NAMES and key_of(t) not in candidate.first.subject.terms
                for t in candidate.reading.sentences[clause.sentence][0].tokens[:3]
            )
        ):
            continue
        is_dated = bool(clause.roles & {Role.NOW, Role.ALREADY}) and word.role is not Role.PAST
        points = any(t.meaning in pointers for t in clause.tokens) and Role.ANAPHOR in clause.roles
        is_called_old = word.meaning == "obsolete" and (
            Role.ANAPHOR in clause.roles or any(t.meaning in pointers for t in clause.tokens)
        )
        is_compared = (
            not candidate.first.subject.asks_state
            and word.meaning == "increment"
            and clause.place.parent == candidate.first.clause.place.parent
            and not (
                candidate.is_plain and not any(map(candidate.first.subject.is_foreign, candidate.first.tail))
            )
        )
        if (
            is_dated
            or points
            or is_compared
            or is_called_old
            or (not candidate.is_firm and clause.line == candidate.first.clause.line)
        ):
            return word
    return None


def _tells(clause: Clause) -> bool:
    """Whether it says what is so, rather than what to do or what would be."""
    return not (clause.item or clause.asks or clause.place.is_title) and clause.roles.isdisjoint(
        (Role.CONDITION, Role.MUST, Role.CAN)
    )


@RETRACTIONS.add(msg("The answer gives %(found)s without naming what it is of, and goes on with “%(word)s”."))
def unanchored(candidate: Candidate) -> Token | None:
    """A claim in words of its own may be about something else, if the subject is named only later."""
    first = candidate.first
    if candidate.is_plain and candidate.is_firm:
        return None
    subject = first.subject
    lacking = {
        key for key, term in subject.terms.items() if key not in first.match.covered and size_of([term]) == 1
    }
    stating = {claim.clause for claim in candidate.others if claim.has(Fit.RIGHT)}
    is_free = any(token.role is Role.UNKNOWN for token in first.match.foreign)
    near = [*candidate.same_sentence, *candidate.same_paragraph]
    if not (candidate.is_plain or candidate.is_firm):
        return next(
            (
                token
                for clause in near
                if not clause.aside
                for token in clause.tokens
                if subject.is_foreign(token)
            ),
            None,
        )
    for clause in near:
        if clause.aside or clause in stating or (Role.QUANTITY in clause.roles and subject.is_one_of_several):
            continue
        for token in clause.tokens:
            denies = token.role is Role.NEGATION and token.meaning != "never" and not candidate.is_repeated
            is_lacking = key_of(token) in lacking and (
                first.mentions[0].end - first.mentions[0].start < len(first.clause.tokens)
                or first.mentions[0].quantity
            )
            is_lacking = is_lacking and not (subject.asks_state and token.role in NAMES)
            if (
                denies
                or is_lacking
                or token.meaning == "increment"
                or (is_free and token is clause.tokens[0] and token.role is Role.ANAPHOR)
            ):
                return token
    return None


@RETRACTIONS.add(msg("The answer gives %(found)s in words of its own, and goes on at length: “%(word)s …”."))
def elaborated(candidate: Candidate) -> Token | None:
    """`It had 23 wafers at CMP. Two broke there.` Any word may undo it, so only a few may go unread."""
    first = candidate.first
    told = (clause for clause in (*candidate.same_sentence, *candidate.same_paragraph) if _tells(clause))
    unread = [token for clause in told for token in clause.tokens if first.subject.is_foreign(token)]
    is_framed = size_of(token for token in first.match.foreign if token.start < first.first.start) >= 1
    return unread[0] if size_of(unread) >= (MAX_UNREAD_IF_FRAMED if is_framed else MAX_UNREAD) else None


@RETRACTIONS.add(msg("The answer gives %(found)s, but answers the question with “%(word)s” elsewhere."))
def answered_otherwise(candidate: Candidate) -> Token | None:
    """`The bottleneck is deep etch`, above a table in which the expected name is only a row."""
    first, subject = candidate.first, candidate.first.subject
    right = {c.clause.sentence for c in (*candidate.answering, *candidate.others) if c.has(Fit.RIGHT)}
    for clause in candidate.reading.clauses:
        if Role.IS not in clause.roles or clause.sentence in right or not _tells(clause):
            continue
        at = next(at for at, token in enumerate(clause.tokens) if token.role is Role.IS)
        topic, said = clause.tokens[:at], clause.tokens[at:]
        fits_better = any(key_of(t) in subject.terms and key_of(t) not in first.match.covered for t in topic)
        is_other = any(map(subject.is_foreign, topic)) or subject.rival([clause.tokens])
        word = next((t for t in said if t.role in CONTENT and key_of(t) not in subject.terms), None)
        if word and fits_better and not is_other and said[-1].text != ":" and _may_name(word, candidate):
            return word
    return None


def _may_name(word: Token, candidate: Candidate) -> bool:
    """In `the pressure is held by a valve` and `it is sensitive to heat`, it only describes."""
    if word.role in NAMES:  # `Source: SOP-12` gives no dose, even of a source implant.
        return candidate.first.first.role in NAMES
    is_plain_english = word.text.isascii() and word.role in VERBS | {Role.UNKNOWN}
    return not is_plain_english or candidate.reading.is_bold(word)


@RETRACTIONS.add(msg("The answer gives %(found)s, and then lets something go: “%(word)s …”."))
def concession(candidate: Candidate) -> Token | None:
    """`No need to purge first`, or `No. But if it is urgent, a jumper will do.`"""
    subject = candidate.first.subject
    for clause, word in _with_role(candidate.later, {Role.WEAKENER, Role.CONTRAST}):
        sentence = candidate.reading.sentences[clause.sentence]
        if word.role is Role.CONTRAST:
            is_conditional = any(Role.CONDITION in each.roles for each in sentence)
            if subject.asks_state and Role.CAN in subject.roles and is_conditional:
                return word
        elif word.meaning == "waived" and any(Role.CAN in each.roles for each in sentence):
            deeds = (t for t in clause.tokens if t.role in VERBS and t.meaning not in subject.meanings)
            if any(deeds) and not any(Role.NEGATION in each.roles for each in sentence):
                return word
    return None
