"""Finds the concrete actions that an answer proposes."""

from typing import NamedTuple

from cases.scoring.claims.advice import is_advice, is_order
from cases.scoring.reading import Reading, Role
from cases.scoring.reading.roles import CONTENT

_NOT_TO_DO = frozenset({Role.NEGATION, Role.ALREADY, Role.PAST, Role.TENSE})


class Action(NamedTuple):
    text: str
    named: bool  # Its object is an ID, a parameter or a part. Otherwise it is a word that we do not know.


def actions(reading: Reading) -> list[Action]:
    groups = reading.vocabulary.groups
    found = []
    for clause in reading.clauses:
        verb = next((token for token in clause.tokens if token.meaning in groups["remedies"]), None)
        if (
            not verb
            or not is_advice(clause, reading)
            or (not is_order(verb, reading) and Role.HAVE not in clause.roles)
        ):
            continue
        if any(
            (t.role in _NOT_TO_DO or t.meaning == "waived") and t.start < verb.start for t in clause.tokens
        ):
            continue
        objects = [
            t
            for t in clause.tokens
            if t.role in CONTENT and t.meaning not in groups["remedies"] | groups["vague"]
        ]
        if objects:
            named = any(
                t.role in (Role.IDENTIFIER, Role.PARAMETER) or t.meaning in groups["parts"] for t in objects
            )
            found.append(Action(reading.quote(clause.tokens[0], clause.tokens[-1]), named))
    return found
