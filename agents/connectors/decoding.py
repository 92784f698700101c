"""From what a server sent to text and data that are safe to store."""

import json
import math
import re
from typing import Any

from cases.values import Json, Passage, Usage

MAX_DEPTH = 32
MAX_VALUES = 100_000
MAX_TOKENS = 10**9

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def clean(data: Any, secrets: tuple[str, ...] = (), depth: int = MAX_DEPTH) -> Any:
    """The same data without secrets, and without what JSON or a database would refuse."""
    if isinstance(data, str):
        for secret in secrets:
            data = data.replace(secret, "[secret]")
        return _UNSTORABLE.sub("\ufffd", data)
    if isinstance(data, float) and not math.isfinite(data):
        return json.dumps(data)
    if not isinstance(data, dict | list):
        return data
    if depth == 0:
        return "[nested too deeply]"
    if isinstance(data, list):
        return [clean(item, secrets, depth - 1) for item in data]
    return {clean(key, secrets): clean(value, secrets, depth - 1) for key, value in data.items()}


def is_small(data: Any) -> bool:
    """Counts values as they would be sent. Through YAML's anchors, a short file can hold endlessly many."""
    values = [data]
    for value in values:
        if isinstance(value, dict | list):
            values.extend(value.values() if isinstance(value, dict) else value)
        if len(values) > MAX_VALUES:
            return False
    return True


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def join(pieces: list[str]) -> str:
    """A stream's pieces as one text. A server that counts in UTF-16 may split a character between two."""
    return "".join(pieces).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def parse_or_keep(value: Any) -> Any:
    """The data in a JSON string. Anything else stays as it is."""
    try:
        return json.loads(value) if isinstance(value, str) else value
    except (ValueError, RecursionError):
        return value


def read_arguments(raw: Any) -> Json:
    """A tool call's arguments. What is no JSON object is kept whole, for the tool to refuse."""
    if raw is None or raw == "":
        return {}
    arguments = parse_or_keep(raw)
    return arguments if isinstance(arguments, dict) else {"_raw": raw}


def read_content(content: Any) -> str:
    """The text of a message in OpenAI's format, which may be null or a list of parts."""
    if isinstance(content, list):
        return "".join(part["text"] for part in content if part.get("type") == "text")
    return "" if content is None else as_text(content)


def read_usage(usage: Any) -> Usage | None:
    if not isinstance(usage, dict):
        return None
    sent = usage.get("prompt_tokens", usage.get("input_tokens"))
    made = usage.get("completion_tokens", usage.get("output_tokens"))
    if type(sent) is int and type(made) is int and 0 <= sent < MAX_TOKENS and 0 <= made < MAX_TOKENS:
        return Usage(input_tokens=sent, output_tokens=made)
    return None


def split_reasoning(text: str) -> tuple[str, str]:
    """(reasoning, answer). The prompt may have supplied <think>, and a cut-off reply lacks </think>.

    An agent that streams all its rounds, as Dify's do, thinks again in each.
    """
    before, closed, after = text.partition("</think>")
    opened = before.lstrip().startswith("<think>")
    if opened or (closed and "<think>" not in before):
        thoughts, (first, *rounds) = [before.strip().removeprefix("<think>")], after.split("<think>")
        said = [first]
        for each in rounds:
            thought, closed, words = each.partition("</think>")
            thoughts.append(thought if closed else "")
            said.append(words if closed else f"<think>{each}")
        return "\n\n".join(filter(None, map(str.strip, thoughts))), "\n".join(said).strip()
    return "", text


def read_passage(found: Any) -> Passage:
    fields = found if isinstance(found, dict) else {}
    text = next((fields[key] for key in ("text", "content", "page_content") if key in fields), found)
    document = next(
        (fields[key] for key in ("document", "source", "document_name", "title") if key in fields), ""
    )
    return Passage(document=as_text(document), text=as_text(text))
