"""A result turn by turn."""

from typing import NamedTuple

from cases.scoring import Finding, Turn
from runs.models import Result


class AnsweredTurn(NamedTuple):
    turn: Turn
    answer: str
    findings: list[Finding]


def exchanges(result: Result) -> list[AnsweredTurn]:
    case, reply = result.revision.case, result.reply
    earlier = dict(enumerate(reply.earlier))

    def exchange(number: int | None, turn: Turn, answer: str) -> AnsweredTurn:
        findings = [finding for finding in result.grade.findings if finding.turn == number]
        return AnsweredTurn(turn, answer, findings)

    dialog = [exchange(number, turn, earlier.get(number, "")) for number, turn in enumerate(case.turns)]
    return [*dialog, exchange(None, case, reply.text)]
