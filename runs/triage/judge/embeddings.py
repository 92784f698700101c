"""An embedding service as a judge. It cannot quote, so it only ever orders the queue."""

import math
from collections.abc import Collection

from agents.connectors import Connector, assistant
from audit.ledger import audited
from audit.models import User
from cases.scoring import Verdict
from runs.models import Judge, Result, Suggestion
from runs.triage.judge.asking import Interrupted, KeepGoing
from runs.triage.judge.setup import REASON, Setup

MAX_CHARS = 4000
ALIKE, UNLIKE = 0.9, 0.6  # Cosine similarities. Between them, it suggests nothing.


def suggest(
    setup: Setup, judge: Judge, results: Collection[Result], actor: User, keep_going: KeepGoing
) -> None:
    for done, result in enumerate(results):
        if not keep_going(done, len(results)):
            raise Interrupted
        verdict, why = _compare(setup.connector, result)
        row = Suggestion(
            answer_key=result.answer_key, judge=judge, model=judge.model, verdict=verdict.value, rationale=why
        )
        with audited(actor=actor, reason=REASON) as change:
            if not judge.suggestions.filter(answer_key=result.answer_key).exists():
                change.save_all([row], action="judge.suggested", subject=result)


def _compare(connector: Connector, result: Result) -> tuple[Verdict, str]:
    texts = [text.strip()[:MAX_CHARS] for text in (result.revision.case.expected_output, result.reply.text)]
    if not all(texts):
        return Verdict.REVIEW, ""
    expected, answer = assistant.embed(connector, texts)
    lengths = math.hypot(*expected) * math.hypot(*answer)
    cosine = sum(a * b for a, b in zip(expected, answer, strict=True)) / (lengths or 1)
    verdict = Verdict.PASS if cosine >= ALIKE else Verdict.FAIL if cosine < UNLIKE else Verdict.REVIEW
    return verdict, f"cos = {cosine:.2f}"
