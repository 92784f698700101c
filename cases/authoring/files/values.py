"""A cell or a JSON value as the text, list, number or word that a field needs."""

import ast
import json
import math
import re
import unicodedata
from contextlib import suppress
from itertools import pairwise
from typing import Any

from audit.messages import BadInput, msg
from cases.authoring.files.documents import parse_json
from cases.authoring.files.problems import bad_value, excerpt
from cases.scoring import Priority
from cases.values import Json

_PLACEHOLDERS = frozenset(
    {"[]", "-", "--", "—", "–", "/", "n/a", "na", "none", "null", "nan", "无", "無", "不适用"}
)
_YES = frozenset({"true", "yes", "y", "1", "是", "需要", "✓", "√"})
_NO = frozenset({"false", "no", "n", "0", "否", "不需要"})
_PRIORITIES = {
    word: priority
    for priority, words in {
        Priority.CRITICAL: "critical p0 blocker urgent highest 关键 致命 严重 紧急 最高 极高 關鍵 嚴重 緊急",
        Priority.HIGH: "high p1 major 高 重要 较高",
        Priority.MEDIUM: "medium p2 normal med 中 中等 一般 普通",
        Priority.LOW: "low p3 minor 低 次要 较低",
    }.items()
    for word in words.split()
}
HALF_A_CHARACTER = msg("The text holds half of a Unicode character. Delete it, or type it again.")
_SURROGATE = re.compile(r"[\ud800-\udfff]")
_ITEM_BREAK = re.compile(r"[\n;；]")
_INLINE_MARK = re.compile(r"(?<![^\s，,。])[(（]?(\d{1,2})(?:[.．](?!\d|$)|[、)）])|[①-⑳]")
_LIST_MARK = re.compile(r"^(?:\d{1,2}(?:[.．](?!\d)|[、)）])|[(（]\d{1,2}[)）]|[①-⑳•·]|[-*]\s(?!\d))\s*")


def is_blank(value: Any) -> bool:
    """Zero and false are values."""
    return value is None or value == ""


def is_placeholder(value: Any) -> bool:
    """Whether this is a way to write "nothing" in a column where nothing is a likely thing to say."""
    return value == [] or (isinstance(value, str) and (not value.strip() or _word(value) in _PLACEHOLDERS))


def is_whole_text(value: Any) -> bool:
    """JSON can spell half of a surrogate pair, which no database can store."""
    written = value if isinstance(value, str) else text(value)
    return written.isascii() or not _SURROGATE.search(written)


def text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bool | dict | list):
        return json.dumps(value, ensure_ascii=False)
    return "" if value is None else str(value)


def structure(value: Any) -> Any:
    """JSON data, whether it came as such or as the text of a cell."""
    return parse_json(value) if isinstance(value, str) else value


def objects(value: Any) -> list[Json]:
    """A JSON object or a list of them, always as a list."""
    if isinstance(value, str) and value.lstrip().startswith(("[", "{")):
        value = parse_json(value)
    found = value if isinstance(value, list) else [value]
    if not all(isinstance(item, dict) for item in found):
        raise bad_value(msg("This column holds a JSON list of objects, not plain text."))
    return found


def listed(value: Any) -> list[Any] | None:
    """The value as a list, if it is one or the JSON text of one."""
    if isinstance(value, str) and value.startswith("[") and value.endswith("]"):
        try:
            value = parse_json(value)
        except BadInput:
            return None
    return value if isinstance(value, list) else None


def python_list(value: Any) -> list[Any] | None:
    """pandas writes a list into a CSV cell as Python does."""
    if isinstance(value, str) and value.startswith("[") and len(value) < 1_000_000:
        with suppress(ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
            found = json.loads(json.dumps(ast.literal_eval(value), allow_nan=False))
            return found if isinstance(found, list) else None
    return None


def passages(value: Any) -> list[str]:
    """A list, or text with `|` between its items, as DeepEval writes it."""
    if listed(value) == []:
        return []
    given = (
        listed(value) or python_list(value) or ([value] if "\n|" in text(value) else text(value).split("|"))
    )
    return [said for each in given if (said := text(each).strip())]


def items(value: Any, separator: re.Pattern[str] = _ITEM_BREAK) -> list[Any]:
    """A list as it is, or text cut into its items, without their numbers or bullets."""
    if (given := listed(value)) is not None:
        return given
    parts = [part.strip() for part in separator.split(text(value))]
    if len(parts) == 1:
        parts = _numbered(parts[0])
    return [item for part in parts if (item := _LIST_MARK.sub("", part))]


def _numbered(line: str) -> list[str]:
    """`1. Vent 2. Purge` as two items. A number starts an item only if it is the next in order."""
    starts: list[int] = []
    for mark in _INLINE_MARK.finditer(line):
        if (int(mark[1]) if mark[1] else unicodedata.numeric(mark[0])) == len(starts) + 1:
            starts.append(mark.start())
    if starts[:1] != [0]:
        return [line]
    return [line[start:end].strip(" ，,。") for start, end in pairwise([*starts, len(line)])]


def wordings(value: Any) -> list[str]:
    """The ways of saying one thing: a list, or text with `|` between them."""
    if isinstance(value, list):
        return [text(wording) for wording in value]
    return [wording for part in re.split("[|｜]", text(value)) if (wording := part.strip())]


def tags(value: Any) -> list[str]:
    if (given := listed(value)) is not None:
        return [text(tag) for tag in given]
    parts = re.split(r"(?<!\\),|[;，；、|\n]", text(value))  # promptfoo writes a comma within a tag as `\,`.
    return [tag for part in parts if (tag := part.strip().replace("\\,", ","))]


def yes_or_no(value: Any) -> bool | None:
    word = _word(text(value))
    return True if word in _YES else False if word in _NO else None


def priority(value: Any) -> Priority:
    written = text(value)
    if written in _PRIORITIES:
        return _PRIORITIES[written]
    words = re.findall(r"[a-z0-9]+|[一-鿿]+", re.sub(r"priority|优先级|優先級|级|級", "", _word(written)))
    meant = {_PRIORITIES.get(word) for word in words}
    if len(meant) == 1 and (found := meant.pop()):
        return found
    raise bad_value(
        msg(
            "“%(value)s” is not one priority. Write critical, high, medium or low, or P0 to P3.",
            value=excerpt(written),
        )
    )


def milliseconds(value: Any) -> float:
    written = _word(text(value)).removesuffix("ms")
    try:
        number = float(re.sub(r",(?=\d{3}(?!\d))", "", written))
    except ValueError:
        number = math.nan
    if not 0 <= number < math.inf:
        raise bad_value(
            msg(
                "“%(value)s” is not a time in milliseconds. Write a number such as 500.",
                value=excerpt(written),
            )
        )
    return number


def _word(value: str) -> str:
    return unicodedata.normalize("NFKC", value).strip().casefold()
