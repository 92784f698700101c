"""A judge is measured before it may decide, and watched while it does."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery

from audit.canonical import digest
from audit.ledger import Change, audited
from audit.messages import Message, Refusal, msg
from audit.models import User
from audit.signatures import identify, sign
from cases.scoring import FailureClass, Priority, Verdict
from cases.scoring.judging import Opinion
from cases.scoring.judging.brief import JUDGED
from runs import rulings
from runs.alerts.models import Alert
from runs.alerts.outbox import raise_alert
from runs.analysis.qualification import Miss, Report, Source, Tally, Trial, shortfalls
from runs.models import Judge, Qualification, Result, Ruling
from runs.policies import policy_in_force
from runs.triage.judge import deciding, setup
from runs.triage.judge.asking import KeepGoing, Reader
from runs.triage.judge.labelled import Labelled, reference_set

MAX_RULINGS = 2000  # The newest are put to the judge.


def qualify(rows: Sequence[Labelled] = (), *, actor: User, keep_going: KeepGoing) -> Qualification:
    """Replies are kept, so a measurement that was cut short goes on where it stopped."""
    current = setup.load()
    if current.options.use != "chat":
        raise Refusal("judge.embeddings", msg("Embeddings cannot quote an answer, so they cannot qualify."))
    reader = Reader(current, current.judge(actor), actor)
    labelled = {Source.REFERENCE: reference_set(), Source.ROWS: rows}
    ruled = [ruling.result for ruling in _labels().select_related("result__revision")[:MAX_RULINGS]]
    ruled = [result for result in ruled if _is_about_its_words(result)]
    briefs = [brief for part in labelled.values() for row in part for brief in row.briefs]
    reader.ask([*briefs, *(brief for result in ruled for brief in deciding.briefs_of(result))], keep_going)
    if reader.problem:
        raise reader.problem
    deciding.read(reader, [result.pk for result in ruled], lambda done, total: keep_going(total, total))
    opinions = {
        source: [(row, opinion) for row in part if (opinion := reader.opinion(row.briefs))]
        for source, part in labelled.items()
    }
    with audited(actor=actor, reason="Judge measured") as change:
        judge = Judge.objects.get(pk=reader.judge.pk)
        report = _report(judge, opinions, reader)
        qualification = Qualification(judge=judge, report_json=report.to_json(), created_by=actor)
        change.save_all(
            [qualification], action="judge.measured", subject=judge, qualified=not report.shortfalls
        )
        if report.shortfalls:
            _disqualify(change, judge, report.shortfalls[0])
        elif not judge.qualified:
            judge.qualified = True
            change.save(judge, action="judge.qualified")
    return qualification


def record_of(judge: Judge) -> Report | None:
    """Its latest measurement, with the rulings and the limits as they stand now."""
    latest = judge.qualifications.first()
    if latest is None:
        return None
    report, ruled = latest.report, list(_ruled(judge))
    misses = [miss for miss in report.misses if miss.source is not Source.RULINGS]
    return report.but(
        limits=policy_in_force().judge,
        tallies=report.tallies | {Source.RULINGS: Tally.of(trial for _, trial in ruled)},
        misses=(*misses, *_ruled_misses(judge, ruled)),
    )


def watch(change: Change, answer_keys: Collection[str] | None) -> None:
    """After a ruling or a change of the policy."""
    judges = Judge.objects.filter(qualified=True)
    for judge in (
        judges if answer_keys is None else judges.filter(suggestions__answer_key__in=answer_keys).distinct()
    ):
        if (record := record_of(judge)) and (found := shortfalls(record.tallies, record.limits)):
            _disqualify(change, judge, found[0])


def allow_critical(judge_id: int, *, password: str, actor: User, reason: str) -> None:
    signer = identify(actor, password)
    with audited(actor=actor, reason=reason) as change:
        judge = Judge.objects.get(pk=judge_id)
        if not judge.qualified:
            raise Refusal("judge.unqualified", msg("This judge is not qualified."))
        judge.decides_critical = True
        change.save(judge, action="judge.critical_allowed")
        sign(change, judge, signer=signer, meaning=msg("Let the judge decide critical cases"))


def forbid_critical(judge_id: int, *, actor: User, reason: str) -> None:
    with audited(actor=actor, reason=reason) as change:
        judge = Judge.objects.get(pk=judge_id)
        judge.decides_critical = False
        change.save(judge, action="judge.critical_forbidden")
        rulings.take_back(change, _passes(judge).filter(result__revision__priority=Priority.CRITICAL.value))


def _disqualify(change: Change, judge: Judge, why: Message) -> None:
    if not judge.qualified:
        return
    judge.qualified = judge.decides_critical = False
    change.save(judge, action="judge.disqualified")
    message = msg(
        "The judge %(judge)s is disqualified, and its passes wait for review. %(why)s", judge=judge, why=why
    )
    raise_alert(change, Alert.Kind.JUDGE, subject=judge, message=message, occasion=str(judge.history.count()))
    rulings.take_back(change, _passes(judge))


def _passes(judge: Judge) -> QuerySet[Ruling]:
    return Ruling.objects.filter(suggestion__judge=judge, withdrawn=False, verdict=Verdict.PASS.value)


def _labels() -> QuerySet[Ruling]:
    """People's own rulings. Class C is about form, which the judge does not read."""
    own = Ruling.objects.filter(withdrawn=False, suggestion=None, follows=None)
    return own.exclude(failure_class=FailureClass.C.value)


def _is_about_its_words(result: Result) -> bool:
    """A person may have failed it for a call or a source, which the judge was not shown."""
    objections = (f for f in result.grade.findings if f.verdict is not Verdict.PASS and not f.advisory)
    return not result.reply.error and all(each.check in JUDGED for each in objections)


def _ruled(judge: Judge) -> Iterator[tuple[Result, Trial]]:
    said = Subquery(judge.suggestions.filter(answer_key=OuterRef("answer_key")).values("verdict"))
    found: Any = _labels().annotate(said=said).exclude(said=None).select_related("result")
    for ruling in found:
        trial = Trial(right=ruling.verdict == Verdict.PASS, verdict=ruling.said)
        if not trial.is_miss or _is_about_its_words(ruling.result):
            yield ruling.result, trial


def _ruled_misses(judge: Judge, ruled: Sequence[tuple[Result, Trial]]) -> Iterator[Miss]:
    for result, trial in ruled:
        if trial.is_miss and (opinion := judge.suggestions.get(answer_key=result.answer_key).opinion):
            row = Labelled(result.revision.key, deciding.briefs_of(result), trial.right, planted=False)
            yield _miss(Source.RULINGS, row, opinion)


def _report(judge: Judge, opinions: dict[Source, list[tuple[Labelled, Opinion]]], reader: Reader) -> Report:
    """Rows that were given before stay on the record, so that leaving them out mends nothing."""

    def trial(row: Labelled, opinion: Opinion) -> Trial:
        return Trial(right=row.right, verdict=opinion.verdict, planted=row.planted)

    earlier, ruled = judge.qualifications.first(), list(_ruled(judge))
    given = {digest([b.request for b in row.briefs]): trial(row, said) for row, said in opinions[Source.ROWS]}
    rows = (earlier.report.rows if earlier else {}) | given
    misses = [miss for miss in earlier.report.misses if miss.source is Source.ROWS] if earlier else []
    new = (_miss(source, *pair) for source, part in opinions.items() for pair in part if trial(*pair).is_miss)
    replies = reader.replies.values()
    return Report(
        limits=policy_in_force().judge,
        tallies={
            Source.REFERENCE: Tally.of(trial(*pair) for pair in opinions[Source.REFERENCE]),
            Source.RULINGS: Tally.of(each for _, each in ruled),
            Source.ROWS: Tally.of(rows.values()),
        },
        rows=rows,
        misses=(*misses, *(miss for miss in new if miss not in misses), *_ruled_misses(judge, ruled)),
        tokens=sum(reply.tokens or 0 for reply in replies) or None,
        cost=sum(reply.cost or 0 for reply in replies) or None,
    )


def _miss(source: Source, row: Labelled, opinion: Opinion) -> Miss:
    brief = row.briefs[-1]
    expected = "\n".join(point.text for point in brief.points)
    return Miss(
        source=source,
        key=row.key,
        right=row.right,
        question=brief.question,
        expected=expected,
        answer=brief.answer,
        why=opinion.why,
    )
