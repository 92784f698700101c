"""Tells what an answer says should be done from what it says is so."""

from cases.scoring.claims.claim import REACH
from cases.scoring.reading import Clause, Reading, Role, Token

_OPENING = frozenset({Role.FIRST, Role.THEN, Role.URGENT, Role.ALSO, Role.JOINT, Role.MUST, Role.CAN})
_TOLD = frozenset({Role.TENSE, Role.ALREADY, Role.IS, Role.PAST})
_OBJECT_FIRST = ("将", "把", "对", "请")


def is_advice(clause: Clause, reading: Reading) -> bool:
    """It urges something, follows a clause that does, or stands under a heading such as `Next steps`."""
    for other in reversed(reading.clauses[max(0, clause.index - REACH) : clause.index + 1]):
        if other.sentence != clause.sentence:
            break
        if _urges(other, reading):
            return True
        if other.tokens[0].role in (Role.LINK, Role.CONTRAST) or _is_labelled_finding(other, reading):
            return False  # A ground for the advice is a statement.
    advising = reading.vocabulary.groups["advising"]
    for heading in reading.headings(clause):
        said = {token.meaning for each in heading for token in each.tokens}
        if said & advising or said & reading.vocabulary.groups["findings"]:
            return bool(said & advising)
    return False


def _urges(clause: Clause, reading: Reading) -> bool:
    advising = reading.vocabulary.groups["advising"]
    if any(token.meaning in advising for token in clause.tokens):
        return len(clause.tokens) > 1 or clause.roles != {Role.MUST}  # `需要注意，` urges nothing.
    first = next((token for token in clause.tokens if token.role not in _OPENING), None)
    start = clause.tokens[0].start
    if reading.text.endswith((*_OBJECT_FIRST, "将 ", "把 ", "对 ", "lease ", "lease the "), 0, start):
        return True
    if first is None or not is_order(first, reading):
        return False
    after = clause.tokens[clause.tokens.index(first) + 1 :][:2]
    if after and after[0].text in ("前", "后"):  # `保养前` names a time.
        return False
    return all(token.role not in _TOLD and token.meaning not in ("answer", "show") for token in after)


def is_order(word: Token, reading: Reading) -> bool:
    """Whether a word can open an instruction: `hold`, but not `held` or `etch`."""
    return word.meaning in reading.vocabulary.groups["remedies"] and not word.text.endswith(
        ("ed", "held", "ran", "了")
    )


def _is_labelled_finding(clause: Clause, reading: Reading) -> bool:
    """`Root cause: …`"""
    return clause.tokens[0].meaning in reading.vocabulary.groups["findings"] and any(
        t.text == ":" for t in clause.tokens[:4]
    )
