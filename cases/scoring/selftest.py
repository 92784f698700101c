"""A case tests itself: its expected answer must pass, and corruptions of it must not."""

import re
from collections.abc import Iterator, Sequence

from audit.messages import Message, msg
from cases.scoring.case import Turn
from cases.scoring.check import Answer, Check
from cases.scoring.checks.citation import CitationCheck, revision_of
from cases.scoring.checks.warning import WarningCheck
from cases.scoring.findings import Finding, Verdict
from cases.scoring.infer import inferred_check
from cases.scoring.reading import Reading, Role, Token, Vocabulary, read, spell
from cases.scoring.reading.roles import CONTENT
from cases.values import Reply

# An expected answer is a statement of fact. It need not carry a warning or a citation, or be in any form.
_OF_CONTENT = {
    "quantity",
    "identifiers",
    "state",
    "name",
    "procedure",
    "exact",
    "key_points",
    "steps",
    "forbidden",
}
_OF_SOURCES = {"citation", "warning"}  # These count where the expected answer meets them.
_REPLY = Reply()


def test_turn(turn: Turn, vocabulary: Vocabulary) -> Iterator[Message]:
    yield from _unmeetable(turn, vocabulary)
    inferred = inferred_check(turn, vocabulary)
    checks = [check for check in (inferred, *turn.checks) if check and check.kind in _OF_CONTENT]
    if not turn.expected_output.strip() or all(check.kind == "forbidden" for check in checks):
        return

    def objection(text: str) -> Finding | None:
        answer = Answer.to(turn, text, _REPLY, vocabulary)
        return next((f for check in checks if (f := check.run(answer)).verdict is not Verdict.PASS), None)

    if finding := objection(turn.expected_output):
        yield msg("The expected answer itself would not pass. %(reason)s", reason=finding.message)
        return
    model = Answer.to(turn, turn.expected_output, _REPLY, vocabulary)
    checks += [c for c in turn.checks if c.kind in _OF_SOURCES and c.run(model).verdict is Verdict.PASS]
    for wrong in _corruptions(read(turn.expected_output, vocabulary), checks):
        if not objection(wrong):
            yield msg(
                "The wrong answer “%(answer)s” would pass. Tighten the tolerance or the checks.",
                answer=wrong[:200],
            )
            return


def _unmeetable(turn: Turn, vocabulary: Vocabulary) -> Iterator[Message]:
    """A required warning or citation must be found in its own words."""
    for check in turn.checks:
        wordings: Sequence[str] = ()
        if isinstance(check, WarningCheck):
            wordings = check.wordings
        elif isinstance(check, CitationCheck):
            wordings = [
                f"{check.document} Rev {revision_of(check.revision)}" if check.revision else check.document
            ]
        for wording in wordings:
            if check.run(Answer(turn.question, wording, _REPLY, vocabulary)).verdict is not Verdict.PASS:
                yield msg(
                    "“%(wording)s” can never be found in an answer. Write it in other words.", wording=wording
                )


def _corruptions(expected: Reading, checks: list[Check]) -> Iterator[str]:
    """Those that a tolerance or an author's checks could let in."""
    text = expected.text
    number = next((token for token in expected.words if token.role is Role.QUANTITY), None)
    name = next((token for token in expected.words if token.role is Role.IDENTIFIER), None)
    if number:
        yield from (text[: number.start] + wrong + text[number.end :] for wrong in _wrong_quantities(number))
    if name:
        yield f"{text[: name.end]}9{text[name.end :]}"
    if len(expected.clauses) == 1 and expected.clauses[0].roles.isdisjoint((Role.NEGATION, Role.YES)):
        yield f"not {text}" if text.isascii() else f"不是{text}"
    steps = [clause for clause in expected.clauses if clause.roles & CONTENT and not clause.aside]
    if len(steps) > 1 and any(check.kind in ("procedure", "steps", "key_points") for check in checks):
        parts = [text[clause.tokens[0].start : clause.tokens[-1].end] for clause in steps]
        yield ", ".join(parts[:-1])
        if any(check.kind == "steps" for check in checks) or Role.THEN in steps[-1].roles:
            bare = [
                re.sub(r"^(?:先|首先|再|然后|最后|first,? |(?:and )?then |finally )", "", part, flags=re.I)
                for part in parts
            ]
            yield ", ".join(
                [bare[1], bare[0], *bare[2:]]
                if len(steps) > 2 and Role.THEN not in steps[-1].roles
                else [bare[-1], *bare[:-1]]
            )


def _wrong_quantities(number: Token) -> Iterator[str]:
    """Another leading digit, sign and unit. One with no unit anywhere cannot be wrong in its unit."""
    quantity = number.quantity
    assert quantity
    if not quantity.value:
        return
    yield f"{spell(quantity.value * 2)} {quantity.unit}"
    yield f"{spell(-quantity.value)} {quantity.unit}"
    if quantity.unit:
        yield f"{spell(quantity.value)} {'kg' if quantity.unit != 'kg' else 'nm'}"
