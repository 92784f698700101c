"""Grading a batch of replies, and storing each result exactly once."""

from collections.abc import Sequence

from audit.ledger import Change
from cases.grading import site_grader
from cases.models import CaseRevision
from cases.scoring import Verdict
from runs import failures, rulings
from runs.analysis import Outcome
from runs.answers import answer_key
from runs.execution.event_loop import Answered
from runs.models import Result, Run

WORST_FIRST = ("A", "B", "C", Verdict.ERROR, Verdict.REVIEW, Verdict.PASS)


def graded(run: Run, revision: CaseRevision, answered: Answered) -> Result:
    grader, reply, trial = site_grader(), answered.reply, run.plan.trial(answered.position)
    grade = grader.grade(revision.case, reply, run.library)
    outcome = Outcome.of(
        revision.case,
        reply,
        grade,
        trial=trial,
        started_s=answered.started_s,
        under_load=run.is_load,
        revision=revision.digest[:16],
        grader=grader,
    )
    return Result(
        run=run,
        position=answered.position,
        trial=trial,
        revision=revision,
        verdict=grade.verdict.value,
        failure_class=str(grade.failure_class or ""),
        severity=WORST_FIRST.index(grade.failure_class or grade.verdict),
        answer_key=answer_key(revision, reply, grade),
        grader=grader.version,
        reply_json=reply.to_json(),
        grade_json=grade.to_json(),
        outcome_json=outcome.to_json(),
    )


def store(change: Change, run: Run, results: Sequence[Result]) -> None:
    if results:
        change.save_all(results, action="results.stored", subject=run)
        rulings.meet(change, results)
        failures.open_failures(change, run, results)
