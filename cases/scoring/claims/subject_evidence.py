"""Whether a claim is shown to be about what was asked."""

from itertools import chain, pairwise

from cases.scoring.claims.claim import Claim
from cases.scoring.claims.subject import key_of
from cases.scoring.reading import Role, Token
from cases.scoring.reading.roles import NAMES

_NAMING = frozenset({Role.PARAMETER, Role.THING, Role.SUBSTANCE, Role.ACTION})


def unaccounted_word(claim: Claim) -> Token | None:
    """A pass needs positive evidence, and more of it where words of its own may name another subject."""
    match, subject = claim.match, claim.subject
    foreign = [token for token in match.foreign if token.start < claim.first.start]
    if subject.own and subject.own.isdisjoint(match.covered):
        return next(iter(foreign), claim.first)
    coverage = subject.coverage(match.covered)
    names = [
        t
        for t in chain(claim.lead, claim.before)
        if t.role in NAMES | {Role.CLOCK} and key_of(t) not in subject.terms
    ]
    if claim.clause.item and subject.asks_state and (foreign or names):
        return (foreign or names)[0]  # A row of a log or a checklist.
    if word := next((token for token in foreign if token.meaning in subject.terms), None):
        return word  # `The day shift`, for the night shift.
    if not claim.is_emphasised and (word := _other_modifier(claim) or _interposed(claim, foreign)):
        return word
    if not foreign:
        is_listed = claim.clause.item or subject.is_one_of_several
        is_shown = claim.is_lead or coverage >= 0.5 or (is_listed and coverage)
        return None if is_shown or claim.is_emphasised else claim.first
    if not claim.is_lead and not (claim.clause.item and subject.coverage(match.named) >= 0.5):
        return foreign[0]
    lacking = {token.role for key, token in subject.terms.items() if key not in match.covered}
    replacing = [token for token in foreign if token.role in lacking and token.role in _NAMING]
    if claim.is_emphasised:
        return replacing[0] if replacing and coverage < 0.4 else None
    return None if coverage >= 0.5 and not replacing else foreign[0]


def _interposed(claim: Claim, foreign: list[Token]) -> Token | None:
    """A word of its own right after the parameter makes it another one: `the RF power loss`."""
    for one, two in pairwise(claim.before):
        is_asked = one.role is Role.PARAMETER and one.meaning in claim.subject.terms
        if (
            is_asked
            and two in foreign
            and ((two.start - one.end < 2 and not two.text.endswith(("s", "ed"))) or not two.text.isascii())
        ):
            return two
    return None


def _other_modifier(claim: Claim) -> Token | None:
    """`The chamber pressure` for the backside pressure, or `胶带厚` for the thickness after grinding."""
    subject, match = claim.subject, claim.match
    for one, two in pairwise(claim.before):
        if two.role is not Role.PARAMETER or two.meaning not in subject.terms or one.meaning in subject.terms:
            continue
        asked = subject.modifiers.get(two.meaning)
        if asked and asked not in match.covered and one.role is Role.THING:
            return one
        asks_for_more = len(subject.terms) > 1 or Role.CHANGE in subject.roles
        is_other = one in match.foreign and one.role is not Role.STATE
        if is_other and asks_for_more and match.covered == {two.meaning}:
            return one
    return None
