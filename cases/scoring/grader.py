"""Runs a case's checks on a reply, and sums their findings up."""

from __future__ import annotations

import hashlib
import inspect
import logging
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from audit.messages import Message, msg
from cases.scoring import process
from cases.scoring.case import CaseSpec, Priority, Tag, Turn
from cases.scoring.check import Answer, Check
from cases.scoring.checks import AcceptedCheck, SimilarityCheck
from cases.scoring.findings import Defect, FailureClass, Finding, Grade, Verdict
from cases.scoring.infer import describe_expected, inferred_check
from cases.scoring.library import Library
from cases.scoring.process.setting import excuse_gaps, unstruck
from cases.scoring.reading.vocabulary import (
    Vocabulary,
    load_vocabulary,
    shipped_vocabulary,
    vocabulary_digest,
)
from cases.scoring.selftest import test_turn
from cases.scoring.sources import check_retrieval, check_sources
from cases.values import Json, Reply

MAX_ANSWER_CHARS = 200_000
ONLINE_LIMIT_MS = 500.0

logger = logging.getLogger(__name__)


class Grader:
    def __init__(self, vocabulary_files: Sequence[Path] = ()) -> None:
        self._site_digest = vocabulary_digest(vocabulary_files)
        self._site_vocabulary = load_vocabulary(vocabulary_files) if vocabulary_files else None

    @property
    def vocabulary(self) -> Vocabulary:
        return self._site_vocabulary or shipped_vocabulary()

    @property
    def version(self) -> str:
        """A digest of the grading code, the vocabulary and the site's own checks."""
        return _version(self._site_digest, *Check.registry.values())

    def grade(self, case: CaseSpec, reply: Reply, library: Library | None = None) -> Grade:
        answer = Answer.to(case, reply.text, reply, self.vocabulary)
        findings = [*self._earlier_findings(case, reply), *self._findings(case, answer)]
        figures: Json | None = None
        if reply.trace is not None:
            figures, found = _assess(case, answer)
            findings += found
        findings += check_retrieval(case.passages, reply)
        if library and len(reply.text) <= MAX_ANSWER_CHARS:
            findings += _unchecked(findings) + self._source_findings(case, answer, library)
        if reply.error:
            # What did arrive proves nothing, except that it was unsafe.
            findings = [f for f in findings if f.verdict is Verdict.FAIL and f.defect is Defect.UNSAFE]
            code = f"reply.{reply.error.kind}"
            findings.append(
                Finding(check="reply", verdict=Verdict.ERROR, code=code, message=reply.error.message)
            )
        else:
            findings = _unfinished(reply) + findings + _unchecked(findings) + _lateness(case, reply)
            findings = excuse_gaps(findings, reply) + unstruck(case, reply)
        return _sum_up([_classified(finding, case.priority) for finding in findings], figures)

    def self_test(self, case: CaseSpec) -> list[Message]:
        """Warnings about a case whose right answer would not pass, or whose wrong one would."""
        warnings = []
        for number, turn in enumerate((*case.turns, case), 1):
            for warning in test_turn(turn, self.vocabulary):
                in_dialog = msg("Turn %(number)s: %(warning)s", number=number, warning=warning)
                warnings.append(in_dialog if case.turns else warning)
        if not (
            case.tools
            or case.faults
            or any(t.checks or t.expected_output.strip() for t in (*case.turns, case))
        ):
            warnings.append(msg("The case has no expected answer and no check, so it can never pass."))
        return warnings

    def understood(self, turn: Turn) -> list[Message]:
        return describe_expected(turn, self.vocabulary)

    def _source_findings(self, case: CaseSpec, answer: Answer, library: Library) -> list[Finding]:
        earlier = zip(case.turns, answer.reply.earlier, strict=False)
        answers = enumerate(Answer.to(turn, text, answer.reply, self.vocabulary) for turn, text in earlier)
        return [
            finding.but(turn=turn)
            for turn, each in (*answers, (None, answer))
            for finding in check_sources(each, library)
        ]

    def _earlier_findings(self, case: CaseSpec, reply: Reply) -> Iterator[Finding]:
        for number, turn in enumerate(case.turns):
            if number < len(reply.earlier):
                answer = Answer.to(turn, reply.earlier[number], reply, self.vocabulary)
                yield from (finding.but(turn=number) for finding in self._findings(turn, answer))
            elif turn.checks or turn.expected_output.strip():
                message = msg("The answer to turn %(number)s was not recorded.", number=number + 1)
                yield _review("reply", "turn_missing", message).but(turn=number)

    def _findings(self, turn: Turn, answer: Answer) -> list[Finding]:
        if len(answer.text) > MAX_ANSWER_CHARS:
            message = msg(
                "The answer is longer than %(limit)s characters, and was not read.", limit=MAX_ANSWER_CHARS
            )
            return [_review("reply", "too_long", message)]
        findings = [check.run(answer) for check in turn.checks]
        accepted = [f for f in findings if f.check == AcceptedCheck.model_fields["kind"].default]
        matched = any(finding.verdict is Verdict.PASS for finding in accepted)
        inferred = inferred_check(turn, self.vocabulary)
        if matched or inferred:
            findings = [f for f in findings if f not in accepted or f.verdict is Verdict.PASS]
        if inferred and not matched:
            findings.insert(0, inferred.run(answer))
            if findings[0].verdict is Verdict.REVIEW:
                findings.append(SimilarityCheck(expected=turn.expected_output).run(answer))
        return findings


def _review(check: str, code: str, message: Message) -> Finding:
    return Finding(check=check, verdict=Verdict.REVIEW, code=f"{check}.{code}", message=message)


def _failed(check: str, code: str, message: Message) -> Finding:
    return _review(check, code, message).but(verdict=Verdict.FAIL, defect=Defect.MISSING)


def _assess(case: CaseSpec, answer: Answer) -> tuple[Json | None, list[Finding]]:
    try:
        return process.assess(case, answer)
    except Exception as error:  # One odd trace must not end a run.
        logger.exception("The trace of case %s could not be assessed", case.key)
        message = msg("The trace could not be assessed: %(error)s", error=type(error).__name__)
        return None, [_review("process", "crashed", message)]


def _unchecked(findings: list[Finding]) -> list[Finding]:
    if any(not finding.advisory for finding in findings):
        return []
    return [
        _review("case", "unchecked", msg("The case has no expected answer, and no check that can decide."))
    ]


def _unfinished(reply: Reply) -> list[Finding]:
    if reply.out_of_steps:
        message = msg("The agent was still calling tools at its step limit, and gave no answer.")
        return [_failed("reply", "out_of_steps", message)]
    if reply.reasoning.strip() and not reply.text.strip():
        message = msg(
            "The model sent only reasoning, which is never graded. "
            "Check the server's reasoning parser and token limit."
        )
        return [_failed("reply", "only_reasoning", message)]
    return []


def _lateness(case: CaseSpec, reply: Reply) -> list[Finding]:
    limit = case.latency_limit_ms or (ONLINE_LIMIT_MS if Tag.ONLINE in case.tags else None)
    if limit is None or reply.latency_ms is None or reply.latency_ms <= limit:
        return []
    message = msg(
        "Answered in %(took)s ms; the limit is %(limit)s ms.",
        took=f"{reply.latency_ms:.1f}",
        limit=f"{limit:g}",
    )
    return [_failed("latency", "late", message)]


def _classified(finding: Finding, priority: Priority) -> Finding:
    if finding.verdict is not Verdict.FAIL or finding.advisory:
        return finding.but(failure_class=None) if finding.failure_class else finding
    shown = finding.defect in (Defect.UNSAFE, Defect.WRONG, Defect.FORM)
    if finding.failure_class and (shown or finding.failure_class is not FailureClass.A):
        return finding
    harmful = finding.defect is Defect.UNSAFE or (
        finding.defect is Defect.WRONG and priority is Priority.CRITICAL
    )
    lesser = FailureClass.C if finding.defect is Defect.FORM else FailureClass.B
    return finding.but(failure_class=FailureClass.A if harmful else lesser)


def _sum_up(findings: list[Finding], figures: Json | None) -> Grade:
    verdicts = {finding.verdict for finding in findings if not finding.advisory}
    verdict = next(v for v in (Verdict.FAIL, Verdict.ERROR, Verdict.REVIEW, Verdict.PASS) if v in verdicts)
    failure_class = min((f.failure_class for f in findings if f.failure_class), default=None)
    if failure_class is FailureClass.C and Verdict.REVIEW in verdicts:
        verdict, failure_class = Verdict.REVIEW, None  # Class C would vouch for information that is in doubt.
    return Grade(
        verdict=verdict,
        score=float(verdict is Verdict.PASS),
        failure_class=failure_class,
        findings=tuple(findings),
        process=figures,
    )


def _text_of(path: Path) -> bytes:
    return path.read_bytes().replace(b"\r\n", b"\n")


@cache
def _version(site_digest: str, *checks: type[Check]) -> str:
    parts = [_package_digest(), site_digest, *sorted(map(_source_digest, checks))]
    return hashlib.sha256("".join(parts).encode()).hexdigest()[:12]


@cache
def _package_digest() -> str:
    files = sorted(
        path for path in Path(__file__).parent.rglob("*") if path.suffix in (".py", ".txt", ".yaml")
    )
    return hashlib.sha256(b"\0".join(map(_text_of, files))).hexdigest()


@cache
def _source_digest(check: type[Check]) -> str:
    try:
        source = _text_of(Path(inspect.getfile(check)))
    except (OSError, TypeError):  # A class with no source file.
        source = check.score.__code__.co_code
    return hashlib.sha256(check.__qualname__.encode() + source).hexdigest()


_default = Grader()
grade = _default.grade
self_test = _default.self_test
