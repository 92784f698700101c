"""The base of all checks, and the registry that rebuilds one from its kind and arguments."""

from __future__ import annotations

import logging
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any, ClassVar

from pydantic import BeforeValidator, SerializeAsAny, SerializerFunctionWrapHandler, model_serializer

from audit.messages import Message, Refusal, msg
from cases.scoring.findings import Defect, FailureClass, Finding, Verdict
from cases.scoring.reading import Reading, Role, Vocabulary, read
from cases.scoring.reading.visible import Span
from cases.scoring.reading.vocabulary import shipped_vocabulary
from cases.values import Json, Reply, Value

MAX_SPANS = 20

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Answer:
    """One turn's answer, as a check sees it."""

    question: str
    text: str
    reply: Reply
    vocabulary: Vocabulary = field(default_factory=shipped_vocabulary, repr=False)
    expected: str = ""  # The turn's expected answer. What it says itself is never held against an answer.
    tolerance: str = ""

    @classmethod
    def to(cls, turn: Any, text: str, reply: Reply, vocabulary: Vocabulary) -> Answer:
        return cls(turn.question, text, reply, vocabulary, turn.expected_output, turn.tolerance)

    @cached_property
    def reading(self) -> Reading:
        return Reading(self.text, self.vocabulary)

    @cached_property
    def asked(self) -> Reading:
        return self.read(self.question)

    @property
    def repeats_question(self) -> bool:
        if not any(clause.asks or Role.ASK in clause.roles for clause in self.reading.clauses):
            return False
        said, asked = (
            [t.meaning for t in r.words if t.role is not Role.ASK] for r in (self.reading, self.asked)
        )
        return len(asked) > 1 and said[-len(asked) :] == asked and len(said) < len(asked) + 8

    def read(self, text: str) -> Reading:
        """Read any other text with the vocabulary that the answer is read with."""
        return read(text, self.vocabulary)


class Check(Value):
    """A subclass registers itself by giving `kind` a default."""

    registry: ClassVar[dict[str, type[Check]]] = {}

    kind: str
    failure_class: FailureClass | None = None  # Replaces the class that a failure would have.

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        if isinstance(kind := cls.model_fields["kind"].default, str):
            Check.registry[kind] = cls

    @model_serializer(mode="wrap")
    def _with_kind(self, serialize: SerializerFunctionWrapHandler) -> Json:
        return {"kind": self.kind, **serialize(self)}

    def score(self, answer: Answer) -> Finding:
        raise NotImplementedError

    def run(self, answer: Answer) -> Finding:
        """Score the answer. A check that cannot do so leaves it to a person."""
        try:
            finding = Finding.model_validate(self.score(answer))
        except Refusal as refusal:
            return self.review("unusable", refusal.message)
        except Exception as error:  # A site's own check may raise anything.
            logger.exception("The check %s raised", self.kind)
            return self.review(
                "crashed", msg("The check could not be run: %(error)s", error=type(error).__name__)
            )
        return finding.but(failure_class=self.failure_class) if self.failure_class else finding

    def passed(self, code: str, message: Message, spans: Iterable[Span] = ()) -> Finding:
        return self.finding(Verdict.PASS, None, code, message, spans)

    def review(self, code: str, message: Message, spans: Iterable[Span] = ()) -> Finding:
        return self.finding(Verdict.REVIEW, None, code, message, spans)

    def failed(self, defect: Defect, code: str, message: Message, spans: Iterable[Span] = ()) -> Finding:
        return self.finding(Verdict.FAIL, defect, code, message, spans)

    def finding(
        self,
        verdict: Verdict,
        defect: Defect | None,
        code: str,
        message: Message,
        spans: Iterable[Span],
        **more: Any,
    ) -> Finding:
        return Finding(
            check=self.kind,
            verdict=verdict,
            code=f"{self.kind}.{code}",
            message=message,
            defect=defect,
            spans=tuple(dict.fromkeys(spans))[:MAX_SPANS],
            **more,
        )


def worst(findings: list[Finding]) -> Finding:
    """One finding for a check with several parts: the worst, or if all pass, all their evidence."""
    bad = [finding for finding in findings if finding.verdict is not Verdict.PASS]
    if bad:
        return min(bad, key=lambda f: (f.verdict is not Verdict.FAIL, f.defect is not Defect.WRONG))
    merged = findings[0]
    for finding in findings[1:MAX_SPANS]:
        message = msg("%(first)s %(second)s", first=merged.message, second=finding.message)
        merged = merged.but(
            message=message, spans=merged.spans + finding.spans, fired=merged.fired + finding.fired
        )
    return merged


def build_check(data: Any) -> Any:
    if not isinstance(data, dict):
        return data
    kind = data.get("kind")
    if not isinstance(kind, str) or kind not in Check.registry:
        raise ValueError(f"unknown check {kind!r}; known: {', '.join(sorted(Check.registry))}")
    return Check.registry[kind].model_validate(data)


AnyCheck = Annotated[SerializeAsAny[Check], BeforeValidator(build_check)]
