"""Which line of a text stands under which: headings, lead-ins, nested lists and tables."""

from __future__ import annotations

import re
from functools import cache
from typing import Any, NamedTuple

_ITEM = re.compile(r" *(?:[-*+•·‣] |\(?\d{1,2}(?:[.)] |[)、]|\.(?=[\u4e00-\u9fff])))")
_TITLE = re.compile(r"\W{0,4}(?:\*\*[^*\n]{1,60}(?<![.。!])\*\*|【[^】\n]{1,30}】)[: ]*")
_LEAD_IN = re.compile(r":[* ]*$")
_PLAIN_TITLE = re.compile(r"[^.。!?;,，:=]{1,40}")
_NO_LEVEL = 7  # A bold line titles what follows, below any real heading.


class Line(NamedTuple):
    parent: int | None = None  # The line that introduces it.
    block: int = 0  # The first line of its paragraph, list or table.
    is_title: bool = False
    is_nested: bool = False


@cache
def _parser() -> Any:
    from markdown_it import MarkdownIt

    # Users see indented text and raw HTML, so neither may hide a list from us.
    unwanted = ["code", "fence", "html_block", "lheading", "reference", "inline", "normalize"]
    return MarkdownIt("commonmark").enable("table").disable(unwanted)


def outline(text: str) -> list[Line]:
    """One entry for each line of a Markdown text."""
    rows = text.split("\n")
    if "\n" not in (written := text.rstrip()):
        is_title = written.startswith("#") and written.endswith(":")
        return [Line(is_title=is_title), *(Line(block=number) for number in range(1, len(rows)))]
    builder = _Outline(rows)
    for token in _parser().parse(text):
        builder.take(token)
    return builder.lines


class _Outline:
    def __init__(self, rows: list[str]) -> None:
        self.rows = rows
        self.lines = [Line(block=number) for number in range(len(rows))]
        self.titles: list[tuple[int, int]] = []  # The open headings, as level and line.
        self.items: list[int] = []  # The open list items.
        self.lead_in: int | None = None
        self.block = 0
        self.level = 0  # Of the heading that is being read.

    def take(self, token: Any) -> None:
        if token.level == 0 and token.map:
            self.block = token.map[0]
        if token.type == "heading_open":
            self.level = int(token.tag[1])
        elif token.type == "list_item_open":
            self.items.append(token.map[0])
        elif token.type == "list_item_close":
            self.items.pop()
        elif token.type == "tr_open":
            self._place(token.map[0])
        elif token.type == "inline" and token.map and "|" not in self.rows[token.map[0]][:1]:
            for number in range(*token.map):
                self._text(number)
        elif token.level == 0 and token.type.endswith(("list_close", "table_close")):
            self.lead_in = None

    def _text(self, number: int) -> None:
        row = self.rows[number]
        level, self.level = self.level or (_NO_LEVEL if not self.items and _TITLE.fullmatch(row) else 0), 0
        if level:
            self.titles = [title for title in self.titles if title[0] < level]
            self.lead_in = None
            self._place(number, is_title=True)
            self.titles.append((level, number))
        elif self.items or _ITEM.match(row) or "|" in row:
            self._place(number)
        else:
            # A lead-in covers the lines of its paragraph, or the next block.
            if self.lead_in is not None and self.lead_in != self._line_above(number):
                self.lead_in = self.lead_in if self.lines[self.lead_in].block == self.block else None
            if _LEAD_IN.search(row) or (_PLAIN_TITLE.fullmatch(row) and self._list_follows(number)):
                self.lead_in = None
                self._place(number)
                self.lead_in = number
            else:
                self._place(number)

    def _place(self, number: int, *, is_title: bool = False) -> None:
        outer = [item for item in self.items[-2:] if item != number]
        above = self.titles[-1][1] if self.titles else None
        parent = outer[-1] if outer else above if self.lead_in is None else self.lead_in
        self.lines[number] = Line(parent, self.block, is_title, bool(outer))

    def _line_above(self, number: int) -> int:
        return number - 1 if self.rows[number - 1].strip() else number - 2

    def _list_follows(self, number: int) -> bool:
        return any(_ITEM.match(row) or row.startswith("|") for row in self.rows[number + 1 : number + 3])
