"""Answers that were collected elsewhere."""

from __future__ import annotations

import json
from contextlib import nullcontext
from typing import Any, Literal, Self

from pydantic import field_validator

from agents.connectors.base import BadSetting, Connector
from agents.connectors.decoding import MAX_DEPTH, clean, is_small
from audit.messages import msg
from cases.values import AgentError, ErrorKind, Input, Reply, Toolbox


class Recorded(Connector):
    connector: Literal["recorded"] = "recorded"
    answers: dict[str, Reply]  # By case key.

    @field_validator("answers", mode="before")
    @classmethod
    def _accept_bare_answers(cls, answers: Any) -> Any:
        if not isinstance(answers, dict):
            return answers
        if not all(map(is_small, answers.values())):
            raise BadSetting("answers", msg("One answer may hold at most 100,000 values."))
        return {str(key): _as_reply(clean(answer, depth=2 * MAX_DEPTH)) for key, answer in answers.items()}

    @field_validator("answers")
    @classmethod
    def _observe_nothing(cls, answers: dict[str, Reply]) -> dict[str, Reply]:
        return {key: _as_reported(reply) for key, reply in answers.items()}

    def open(self, timeout_s: float = 30.0) -> nullcontext[Self]:
        return nullcontext(self)

    async def ask(self, input: Input, toolbox: Toolbox | None = None) -> Reply:
        reply = self.answers.get(input.key)
        if reply is None:
            message = msg("No answer is recorded for case %(key)s. Add a row with that key.", key=input.key)
            return Reply(error=AgentError(kind=ErrorKind.NOT_RECORDED, message=message))
        if toolbox is not None and not (reply.trace and reply.trace.events):  # A trace tells its own story.
            _note_dialog(toolbox, input, reply)
        return reply


def _as_reply(answer: Any) -> Any:
    """A text or number is the answer, and a list holds one answer for each turn."""
    if isinstance(answer, str | int | float):
        return {"text": _as_text(answer)}
    if isinstance(answer, list | tuple) and answer:
        *earlier, text = map(_as_text, answer)
        return {"text": text, "earlier": earlier}
    return answer


def _as_text(answer: Any) -> Any:
    return json.dumps(answer) if isinstance(answer, int | float) else answer


def _as_reported(reply: Reply) -> Reply:
    """Only our toolbox observes. Whatever a file says of itself, its events are hearsay."""
    if reply.trace is None:
        return reply
    events = tuple(event.but(source="reported") for event in reply.trace.events)
    return reply.but(trace=reply.trace.but(events=events))


def _note_dialog(toolbox: Toolbox, input: Input, reply: Reply) -> None:
    for given in input.context:
        toolbox.note("context", given.content)
    answers = (*reply.earlier, reply.text)
    for position in range(-len(input.turns), 0):  # From the end: often only the last answer was kept.
        toolbox.note("user", input.turns[position])
        if -position <= len(answers):
            toolbox.note("answer", answers[position])
