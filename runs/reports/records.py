"""The JSON shapes of results and runs. The command line, the API and its schema all use these."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Self, cast

from django.conf import settings
from pydantic import BaseModel

from audit.display import say
from cases.scoring import CaseSpec, FailureClass, Finding, Grade, Priority, Verdict
from cases.scoring.findings import Fired
from cases.values import Json, Reply
from runs.analysis import METRIC_LABELS, NOT_MEASURED, Gate, Judgement, Metric, Threshold
from runs.analysis.qualification import JudgeLimits
from runs.figures import Decider
from runs.models import PolicyRevision, Result, ResultQuerySet, Ruling, Run


class Detail(BaseModel):
    check: str
    verdict: Verdict
    code: str
    message: str
    spans: list[tuple[int, int]]
    statement: tuple[int, int] | None
    fired: list[Fired]
    turn: int | None
    share: float | None
    advisory: bool

    @classmethod
    def of(cls, finding: Finding) -> Self:
        return cls(**{**dict(finding), "message": say(finding.message)})


class RulingRecord(BaseModel):
    id: int
    author: str
    reason: str
    made_on: int  # Another result's ID, if the ruling is reused.
    machine_verdict: Verdict


class ResultRecord(BaseModel):
    id: int | None = None
    key: str
    revision: int | None = None
    trial: int = 0
    scenario: str
    priority: Priority
    input_text: str
    expected_output: str
    actual_output: str
    verdict: Verdict
    passed: bool
    score: float
    failure_class: FailureClass | None
    details: list[Detail]
    process: Json | None
    latency_ms: float | None
    throttled_s: list[float]
    grader: str
    ruling: RulingRecord | None = None
    decided_by: Decider | None = None  # None for a review or an error.

    @classmethod
    def graded(cls, case: CaseSpec, reply: Reply, grade: Grade, grader: str) -> Self:
        return cls(
            key=case.key,
            scenario=case.scenario,
            priority=case.priority,
            input_text=case.input_text,
            expected_output=case.expected_output,
            actual_output=reply.text,
            verdict=grade.verdict,
            passed=grade.verdict is Verdict.PASS,
            score=grade.score,
            failure_class=grade.failure_class,
            details=[Detail.of(finding) for finding in grade.findings],
            process=grade.process,
            latency_ms=reply.latency_ms,
            throttled_s=list(reply.throttled_s),
            grader=grader,
            decided_by=Decider.RULE if grade.verdict in (Verdict.PASS, Verdict.FAIL) else None,
        )

    @classmethod
    def stored(cls, result: Result, ruling: Ruling | None) -> Self:
        record = cls.graded(result.revision.case, result.reply, result.grade, result.grader)
        record.id, record.revision, record.trial = result.pk, result.revision.number, result.trial
        if ruling:
            said = ruling.suggestion
            record.decided_by = ruling.decided_by if ruling.verdict != Verdict.REVIEW else None
            record.ruling = RulingRecord(
                id=ruling.pk,
                author=said.model if said else ruling.author.username,
                reason=say(said.opinion.why) if said and said.opinion else ruling.reason,
                made_on=(ruling.follows or ruling).result_id,
                machine_verdict=record.verdict,
            )
            record.verdict = Verdict(ruling.verdict)
            record.failure_class = FailureClass(ruling.failure_class) if ruling.failure_class else None
            record.passed = record.verdict is Verdict.PASS
            record.score = float(record.passed)
        return record

    @property
    def why(self) -> str:
        """The findings that decided the verdict, or the reviewer's reason."""
        if self.ruling:
            return f"{self.ruling.author}: {self.ruling.reason}"
        deciding = (d.message for d in self.details if d.verdict is self.verdict and not d.advisory)
        return " ".join(dict.fromkeys(deciding))


def result_records(results: Iterable[Result]) -> list[ResultRecord]:
    """For a page of results, with their revisions selected."""
    rows = list(results)
    standing = Ruling.objects.filter(withdrawn=False, answer_key__in={row.answer_key for row in rows})
    rulings = {
        ruling.answer_key: ruling for ruling in standing.select_related("author", "suggestion", "follows")
    }
    return [ResultRecord.stored(row, rulings.get(row.answer_key)) for row in rows]


def results_of(run: Run) -> ResultQuerySet:
    return cast(ResultQuerySet, run.results.select_related("revision").order_by("position"))


def all_result_records(run: Run) -> Iterator[ResultRecord]:
    last = -1
    while page := list(results_of(run).filter(position__gt=last)[:1000]):
        yield from result_records(page)
        last = page[-1].position


class Figure(BaseModel):
    value: float | None
    n: int
    lower: float | None
    upper: float | None

    @classmethod
    def of(cls, metric: Metric) -> Self:
        return cls(value=metric.value, n=metric.n, lower=metric.lower, upper=metric.upper)


class ThresholdRecord(BaseModel):
    metric: str
    limit: float
    tier: int
    scope: Json
    basis: str
    status: str
    measured: Figure
    shown: bool
    more_cases: int | None

    @classmethod
    def of(cls, judgement: Judgement) -> Self:
        return cls(
            **{**dict(judgement.threshold), "scope": judgement.threshold.scope.dump()},
            status=judgement.status,
            measured=Figure.of(judgement.metric),
            shown=judgement.shown,
            more_cases=judgement.more_cases,
        )


class RunRecord(BaseModel):
    id: int
    run_name: str
    agent: str
    agent_status: str
    suite: str | None
    status: str
    total_cases: int
    passed: int
    failed: int
    review: int
    errors: int
    gate: Gate
    summary: str
    policy: int
    regrades: int | None
    pipeline: str
    metrics: dict[str, Figure]
    thresholds: list[ThresholdRecord]
    flips: list[str]
    total_tokens: int | None  # Of the answers that stated theirs.
    total_cost: float | None
    lagged: bool  # Our own event loop was held up, so the latencies are too high.
    second_person: bool  # Whether it takes a second person to lower a class A failure.
    created_at: datetime
    finished_at: datetime | None

    @classmethod
    def of(cls, run: Run) -> Self:
        decision = run.assessment.decision if run.assessment else None
        metrics = decision.metrics if decision else dict.fromkeys(METRIC_LABELS, NOT_MEASURED)
        return cls(
            id=run.pk,
            run_name=run.run_name,
            agent=str(run.agent_version),
            agent_status=run.agent_version.status,
            suite=run.suite.name if run.suite else None,
            status=run.status,
            total_cases=run.total_cases or sum(run.counts.values()),
            passed=run.counts["pass"],
            failed=run.counts["fail"],
            review=run.counts["review"],
            errors=run.counts["error"],
            gate=Gate(run.gate),
            summary=say(run.summary),
            policy=run.policy_id,
            regrades=run.regrades_id,
            pipeline=run.pipeline,
            metrics={name: Figure.of(metric) for name, metric in metrics.items()},
            thresholds=[ThresholdRecord.of(judgement) for judgement in decision.judgements]
            if decision
            else [],
            flips=[flip.key for flip in decision.flips] if decision else [],
            total_tokens=decision and decision.tokens,
            total_cost=decision and decision.cost,
            lagged=bool(run.assessment and run.assessment.lagged),
            second_person=settings.FABEVAL_SECOND_PERSON,
            created_at=run.created_at,
            finished_at=run.finished_at,
        )


class ProgressRecord(BaseModel):
    status: str
    is_over: bool
    gate: Gate
    frozen: bool
    detail: str


class PolicyRecord(BaseModel):
    id: int
    thresholds: list[Threshold]
    judge: JudgeLimits
    created_by: str
    created_at: datetime
    reason: str

    @classmethod
    def of(cls, revision: PolicyRevision) -> Self:
        return cls(
            id=revision.pk,
            thresholds=list(revision.policy.thresholds),
            judge=revision.policy.judge,
            created_by=revision.created_by.username,
            created_at=revision.created_at,
            reason=revision.reason,
        )
