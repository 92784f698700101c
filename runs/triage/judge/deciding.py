"""Having the judge read results, and turning what a qualified one says into rulings."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db.models import Exists, Min, OuterRef, Q, QuerySet

from agents.models import Status
from audit.canonical import digest
from audit.ledger import audited
from audit.messages import Refusal
from audit.models import User
from audit.people import system_account
from cases.grading import site_grader
from cases.scoring import FailureClass, Priority, Verdict
from cases.scoring.judging import Brief, Opinion, briefs_for, is_judgeable
from cases.scoring.judging.brief import JUDGED, briefs_on_sources
from cases.scoring.sources import UNSUPPORTED
from runs import rulings
from runs.models import Judge, Result, Ruling, Run, Suggestion
from runs.precedents import Precedents
from runs.triage.judge import embeddings, setup
from runs.triage.judge.asking import Interrupted, KeepGoing, Reader

SAMPLE_ONE_IN = 20
CHUNK = 200
MAX_SUGGESTED = 100  # At one request, by a judge that has not qualified.


def read_run(run: Run, keep_going: KeepGoing) -> None:
    """Nothing is sent unasked to a judge that has not qualified."""
    if run.is_load:
        return
    actor = system_account()
    try:
        current = setup.load()
        if (judge := current.known()) and judge.qualified:
            critical = Q(verdict=Verdict.PASS.value, revision__priority=Priority.CRITICAL.value)
            wanted = _unruled(run.results.filter(Q(verdict=Verdict.REVIEW.value) | critical))
            read(Reader(current, judge, actor), wanted, keep_going)
    except Refusal as refusal:
        setup.note_problem(refusal.message, subject=run, actor=actor)
    except Interrupted:
        pass


def read_queue(*, actor: User, keep_going: KeepGoing = lambda done, total: True) -> None:
    """The open reviews of all versions that are not retired."""
    current = setup.load()
    judge = current.judge(actor)
    reviews = Result.objects.filter(verdict=Verdict.REVIEW.value).exclude(
        run__agent_version__status=Status.RETIRED
    )
    if judge.qualified:
        wanted = _unruled(reviews)
    else:
        wanted = _unruled(reviews.exclude(answer_key__in=judge.suggestions.values("answer_key")))[
            :MAX_SUGGESTED
        ]
    if current.options.use == "embeddings":
        embeddings.suggest(current, judge, list(Result.objects.filter(pk__in=wanted)), actor, keep_going)
    else:
        read(Reader(current, judge, actor), wanted, keep_going)


def read(reader: Reader, result_ids: Sequence[int], keep_going: KeepGoing) -> None:
    for start in range(0, len(result_ids), CHUNK):
        results = list(
            Result.objects.filter(pk__in=result_ids[start : start + CHUNK]).select_related("revision")
        )

        def report(done: int, total: int, start: int = start, size: int = len(results)) -> bool:
            return keep_going(start + size * done // total, len(result_ids))

        if not report(0, 1):
            raise Interrupted
        _suggest(reader, results, report)
        _decide(reader.judge.pk, results)
        if reader.has_given_up:
            break
    if reader.problem:
        raise reader.problem


def briefs_of(result: Result) -> list[Brief]:
    """Of a review, only the turns that the rules left in doubt."""
    briefs = briefs_for(result.revision.case, result.reply, site_grader().vocabulary)
    doubted = {f.turn for f in result.grade.findings if f.verdict is Verdict.REVIEW and f.check in JUDGED}
    briefs = [brief for brief in briefs if result.verdict != Verdict.REVIEW or brief.turn in doubted]
    if all(each.code != UNSUPPORTED for each in result.grade.findings):
        return briefs
    return briefs + briefs_on_sources(
        result.revision.case, result.reply, result.grade, result.run.library, site_grader().vocabulary
    )


def _unruled(results: QuerySet[Result]) -> list[int]:
    """One result for each answer, the newest first."""
    ruled = Exists(Ruling.objects.filter(answer_key=OuterRef("answer_key"), withdrawn=False))
    firsts = results.exclude(ruled).order_by().values("answer_key").annotate(first=Min("pk"))
    return sorted(firsts.values_list("first", flat=True), reverse=True)


def _suggest(reader: Reader, results: Sequence[Result], keep_going: KeepGoing) -> None:
    known = _suggested(reader.judge, results)
    asked = {each: briefs for each in results if each.answer_key not in known and (briefs := briefs_of(each))}
    reader.ask((brief for briefs in asked.values() for brief in briefs), keep_going)
    precedents = Precedents(asked)
    new = [
        _suggestion(reader, result, briefs, opinion)
        for result, briefs in asked.items()
        if (opinion := reader.opinion(briefs, precedents.upheld(result)))
    ]
    with audited(actor=reader.actor, reason=setup.REASON) as change:
        known = _suggested(reader.judge, results)
        new = [each for each in new if each.answer_key not in known]
        change.save_all(new, action="judge.suggested", subject=reader.judge)


def _suggested(judge: Judge, results: Iterable[Result]) -> dict[str, Suggestion]:
    found = judge.suggestions.filter(answer_key__in=[result.answer_key for result in results])
    return {each.answer_key: each for each in found}


def _suggestion(reader: Reader, result: Result, briefs: Sequence[Brief], opinion: Opinion) -> Suggestion:
    is_drawn = int(digest([reader.judge.fingerprint, result.answer_key]), 16) % SAMPLE_ONE_IN == 0
    return Suggestion(
        answer_key=result.answer_key,
        judge=reader.judge,
        model=reader.judge.model,
        verdict=opinion.verdict.value,
        rationale="".join(filter(str.isprintable, str(opinion.why))),
        opinion_json=opinion.to_json(),
        reply_ids=",".join(str(reader.replies[brief.request].pk) for brief in briefs if brief.fits),
        harmful=opinion.harmful,
        sampled=is_drawn and opinion.verdict is Verdict.PASS and result.verdict == Verdict.REVIEW,
    )


def _decide(judge_id: int, results: Sequence[Result]) -> None:
    """A suggestion is followed once: what a person or a disqualification took back stays taken back."""
    with audited(actor=system_account(), reason="Decided by a qualified judge") as change:
        judge = Judge.objects.get(pk=judge_id)  # Read under the ledger's lock.
        if not judge.qualified:
            return
        suggestions = _suggested(judge, results)
        settled = {
            *Ruling.standing(list(suggestions)),
            *Ruling.objects.filter(suggestion__in=suggestions.values()).values_list("answer_key", flat=True),
            *Result.objects.filter(answer_key__in=list(suggestions), verdict=Verdict.FAIL.value).values_list(
                "answer_key", flat=True
            ),
        }
        made = [
            Ruling(
                result=result,
                answer_key=key,
                suggestion=said,
                reason=said.rationale,
                author=change.actor,
                **ruling,
            )
            for result in results
            if (said := suggestions.get(key := result.answer_key)) and key not in settled
            if (ruling := _ruling(judge, result, said))
        ]
        change.save_all(made, action="judge.decided", subject=judge)
        rulings.apply(change, made)


def _ruling(judge: Judge, result: Result, said: Suggestion) -> dict[str, Any] | None:
    """It gives no class A. Where one may be due, its ruling stays in doubt until a person has looked."""
    if result.verdict == Verdict.PASS:
        objects = said.verdict == Verdict.FAIL or said.harmful
        return {"verdict": Verdict.REVIEW.value, "in_doubt": True} if objects else None
    if result.revision.priority == Priority.CRITICAL and not judge.decides_critical:
        return None
    if said.verdict == Verdict.FAIL:
        in_doubt = said.harmful or result.outcome.may_freeze
        return {"verdict": said.verdict, "failure_class": FailureClass.B.value, "in_doubt": in_doubt}
    is_flawless = not any(
        each.verdict is Verdict.FAIL and not each.advisory for each in result.grade.findings
    )
    if said.verdict == Verdict.PASS and is_judgeable(result.grade) and is_flawless:
        return {"verdict": said.verdict}
    return None
