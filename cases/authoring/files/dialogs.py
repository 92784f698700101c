"""The question in a list of chat messages."""

from typing import Any

from audit.messages import msg
from cases.authoring.files import values
from cases.authoring.files.problems import bad_value
from cases.values import Json

_RAGAS_ROLES = {"human": "user", "ai": "assistant", "tool": "tool", "system": "system"}


def chat(value: Any) -> list[Json] | None:
    """The value as a list of chat messages, if it is one or the JSON text of one."""
    messages = values.listed(value)
    if not messages or not all(isinstance(each, dict) for each in messages):
        return None
    messages = [each if "role" in each else _from_ragas(each) for each in messages]
    return messages if all("role" in each for each in messages) else None


def _from_ragas(message: Json) -> Json:
    if not (role := _RAGAS_ROLES.get(str(message.get("type")))) or "content" not in message:
        return message
    asked = (each for each in message.get("tool_calls") or () if isinstance(each, dict))
    calls = [{"function": {"name": each.get("name"), "arguments": each.get("args")}} for each in asked]
    return {"role": role, "content": message["content"], **({"tool_calls": calls} if calls else {})}


def from_prompt(messages: list[Json]) -> Json:
    """The last message is the question. Those before it, examples included, are sent as they are."""
    *context, question = map(_plain, messages)
    if question["role"] == "assistant":
        raise bad_value(msg("The last message must be the question, not an answer."))
    return {"input_text": question["content"], "context": context}


def from_recording(messages: list[Json]) -> Json:
    """Each thing that the user said and the agent answered is a turn. A parting word is not."""
    context: list[Json] = []
    turns: list[str] = []
    waiting: list[str] = []
    for message in messages:
        if message["role"] == "user":
            waiting.append(_plain(message)["content"])
        elif message["role"] in ("system", "developer"):
            context.append(_plain(message))
        elif waiting:
            turns.append("\n".join(waiting))
            waiting = []
    *earlier, question = turns or ["\n".join(waiting)]
    return {"input_text": question, "context": context, "turns": [{"input_text": said} for said in earlier]}


def _plain(message: Json) -> Json:
    role, content = message["role"], message.get("content")
    if isinstance(content, list):
        parts = [part.get("text") if isinstance(part, dict) else part for part in content]
        if None in parts:
            raise bad_value(
                msg("A message holds something other than text, which cannot be sent to an agent.")
            )
        content = "\n".join(map(values.text, parts))
    return {"role": "system" if role == "developer" else role, "content": values.text(content)}
