"""Sentences for people, written by code that knows neither Django nor its reader's language."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from functools import reduce
from typing import Any

from audit.canonical import canonical


@dataclass(frozen=True, slots=True)
class Message:
    """An English template and its values. It is stored as it is, and translated when it is shown."""

    template: str
    params: dict[str, str | Message] = field(default_factory=dict)

    def render(self, translate: Callable[[str], str] = str) -> str:
        values = {
            name: value.render(translate) if isinstance(value, Message) else value
            for name, value in self.params.items()
        }
        return translate(self.template) % values

    def __str__(self) -> str:
        return self.render()


def msg(template: str, /, **params: object) -> Message:
    """Build a message. The template must be a literal, so that it reaches the translation catalogue."""
    return Message(template, {k: v if isinstance(v, Message) else str(v) for k, v in params.items()})


def together(messages: Sequence[Message], most: int = 50) -> Message:
    """One message with a line for each."""
    if len(messages) > most:
        messages = [*messages[: most - 1], msg("… and %(count)s more.", count=len(messages) - most + 1)]
    return reduce(
        lambda first, second: Message("%(first)s\n%(second)s", {"first": first, "second": second}), messages
    )


def dump_messages(messages: Sequence[Message]) -> str:
    """The text of a column that holds messages. It is empty if there are none."""
    return canonical([asdict(message) for message in messages]) if messages else ""


def load_messages(text: str) -> list[Message]:
    def build(data: dict[str, Any]) -> Message:
        params = {k: v if isinstance(v, str) else build(v) for k, v in data["params"].items()}
        return Message(data["template"], params)

    return [build(data) for data in json.loads(text or "[]")]


class Refusal(Exception):
    """Something that cannot be done as things stand. The message says why, and what to do next."""

    def __init__(self, code: str, message: Message) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return str(self.message)


class BadInput(Refusal):
    """A file, field or argument that is wrong in itself."""
