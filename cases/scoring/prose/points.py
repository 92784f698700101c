"""Cuts an expected answer into the points that it makes."""

import re
from itertools import pairwise
from typing import Annotated

from pydantic import Field, StringConstraints

MAX_POINTS = 100

Wording = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2000)]
Wordings = Annotated[tuple[Wording, ...], Field(min_length=1, max_length=100)]
Points = Annotated[tuple[Wordings, ...], Field(min_length=1, max_length=MAX_POINTS)]

_NUMBER = re.compile(r"(?:^|(?<=[\s;；。:：，,]))[(（]?(\d{1,2})(?:[.．](?!\d)|[)）、])\s*")
_BREAK = re.compile(r"[\n;；。]|(?<![A-Z])(?<!\b[ei]\.[ge])(?<!\bRev)(?<!\bNo)[.!] +(?=[A-Z])|→|->|⇒|[①-⑳]")
_THEN = re.compile(
    r"[,，] ?(?=(?:and )?then\b|finally\b|然后|接着|随后|最后|再)|(?<=\w\w)(?<![不后])(?=再[^次生度]|然后)"
)
_SEQUENCE = re.compile(r"→|->|⇒|①|\bthen\b|然后|接着|先.{1,60}再", re.S)


def split_points(text: str) -> list[str]:
    """At numbers, arrows, `then`, and the ends of sentences."""
    parts = (part for item in numbered(text) or [text] for part in _BREAK.split(item))
    points = (point.strip(" \t\r,，.*•").removeprefix("- ") for part in parts for point in _THEN.split(part))
    return [point for point in points if any(map(str.isalnum, point))]


def numbered(text: str) -> list[str]:
    """The items of `1. Hold the lot 2. Measure again`, or nothing if it is no such list."""
    marks: list[re.Match[str]] = []
    for match in _NUMBER.finditer(text):
        marks += [match] * (int(match[1]) == len(marks) + 1)
    if len(marks) < 2:
        return []
    edges = [0, *(edge for mark in marks for edge in mark.span()), len(text)]
    return [item for start, end in list(pairwise(edges))[::2] if (item := text[start:end].strip())]


def is_sequence(text: str) -> bool:
    return bool(_SEQUENCE.search(text) or numbered(text))
