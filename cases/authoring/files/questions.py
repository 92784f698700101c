"""What a row asks, and the reply that it records."""

import string
from typing import Any

from audit.messages import msg
from cases.authoring.files import dialogs, values
from cases.authoring.files.problems import bad_value
from cases.authoring.files.promptfoo import question_from
from cases.authoring.files.row import Row
from cases.scoring.process import reply_from_messages
from cases.values import Json, Passage, Reply


def question_of(row: Row) -> Json:
    """The fields `input_text`, `context` and `turns`, as plain data."""
    asked: Json = {"input_text": "", "context": [], "turns": []}
    if "input_text" in row.cells:
        # Under its own name a question is always text, even if it looks like a list of messages.
        literal = row.headers["input_text"] == "input_text" and isinstance(row.cells["input_text"], str)
        asked |= {"input_text": row.text("input_text")} if literal else row.read("input_text", _input) or {}
    elif messages := row.read("messages", _messages):
        read = dialogs.from_recording if is_recording(row) else dialogs.from_prompt
        asked |= row.attempt("messages", read, messages) or {}
    if "turns" in row.cells:
        asked["turns"] = row.read("turns", _turns) or []
    if context := dialogs.chat(row.cells.get("context")):
        asked["context"] = context + asked["context"]
    if "system" in row.cells:
        asked["context"] = [{"role": "system", "content": row.text("system")}, *asked["context"]]
    if "choices" in row.cells:
        choices = values.items(row.cells["choices"])
        letters = string.ascii_uppercase if len(choices) <= 26 else range(1, len(choices) + 1)
        asked["input_text"] += "".join(
            f"\n{a}) {values.text(b)}" for a, b in zip(letters, choices, strict=False)
        )
    return asked


def reply_of(row: Row) -> Reply | None:
    if is_recording(row):
        reply = row.read("messages", reply_from_messages) or Reply()
        reply = reply.but(text=row.text("actual_output") or reply.text)
    elif "actual_output" in row.headers:
        reply = Reply(text=row.text("actual_output"))
    else:
        return None
    if found := row.read("retrieved", values.passages):
        reply = reply.but(retrieved=tuple(Passage(document="", text=text) for text in found))
    latency = row.read("latency_ms", values.milliseconds)
    return reply if latency is None else reply.but(latency_ms=latency)


def is_recording(row: Row) -> bool:
    """Whether `messages` is a conversation that took place, and not a prompt with worked examples."""
    if "messages" not in row.cells:
        return False
    messages = dialogs.chat(row.cells["messages"])
    if not messages:
        return "input_text" in row.cells  # So that it is read, and refused, as one.
    if not any(message["role"] == "assistant" for message in messages):
        return False
    from_another_tool = row.headers.get("expected_output", "").lower() in ("ideal", "target", "response")
    return messages[-1]["role"] != "user" or not from_another_tool


def _input(value: Any) -> Json:
    if messages := dialogs.chat(value.get("messages") if isinstance(value, dict) else value):
        return dialogs.from_prompt(messages)
    if isinstance(value, list):
        raise bad_value(msg("A question must be text, or a list of messages that each have a role."))
    return {"input_text": question_from(value) if isinstance(value, dict) else values.text(value)}


def _messages(value: Any) -> list[Json]:
    if messages := dialogs.chat(values.structure(value)):
        return messages
    raise bad_value(msg("A question must be text, or a list of messages that each have a role."))


def _turns(value: Any) -> list[Json]:
    turns = values.structure(value)
    if not isinstance(turns, list) or not all(isinstance(turn, dict | str) for turn in turns):
        raise bad_value(msg("The earlier turns must be a list, each with input_text."))
    texts = ("input_text", "expected_output", "tolerance")
    return [
        {"input_text": turn}
        if isinstance(turn, str)
        else {name: values.text(given) if name in texts else given for name, given in turn.items()}
        for turn in turns
    ]
