"""From a reply to the columns of its result. It knows no Django, and is also the grading process.

That process reads a `RunGrader` and then lists of answers, and answers each list with its results.
"""

import gc
import os
from dataclasses import dataclass
from queue import SimpleQueue
from typing import Any, NamedTuple

from cases.scoring import CaseSpec, Grader, Verdict
from cases.scoring.library import Library
from cases.values import Reply
from runs.analysis import Outcome
from runs.answers import answer_key
from runs.execution.children import connect

WORST_FIRST = ("A", "B", "C", Verdict.ERROR, Verdict.REVIEW, Verdict.PASS)

Columns = dict[str, Any]


class Ungraded(NamedTuple):
    position: int
    trial: int
    revision_id: int
    revision_digest: str
    spec: str
    reply: Reply
    started_s: float | None


@dataclass(frozen=True)
class RunGrader:
    grader: Grader
    library: Library
    under_load: bool

    def grade(self, answer: Ungraded) -> Columns:
        case, reply = CaseSpec.model_validate_json(answer.spec), answer.reply
        grade = self.grader.grade(case, reply, self.library)
        outcome = Outcome.of(
            case,
            reply,
            grade,
            trial=answer.trial,
            started_s=answer.started_s,
            under_load=self.under_load,
            revision=answer.revision_digest[:16],
            grader=self.grader,
        )
        return {
            "position": answer.position,
            "trial": answer.trial,
            "verdict": grade.verdict.value,
            "failure_class": str(grade.failure_class or ""),
            "severity": WORST_FIRST.index(grade.failure_class or grade.verdict),
            "answer_key": answer_key(answer.revision_id, reply, grade),
            "grader": self.grader.version,
            "reply_json": reply.to_json(),
            "grade_json": grade.to_json(),
            "outcome_json": outcome.to_json(),
        }


def serve() -> None:
    if hasattr(os, "nice"):
        os.nice(10)  # The process that times the agent must never wait for this one.
    gc.set_threshold(20_000)
    inbox: SimpleQueue[Any] = SimpleQueue()
    send = connect(inbox.put)
    grader: RunGrader = inbox.get()
    while True:
        if isinstance(message := inbox.get(), list):
            send([grader.grade(answer) for answer in message])
        else:
            grader = message


if __name__ == "__main__":
    serve()
