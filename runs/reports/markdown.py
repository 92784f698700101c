"""An answer as its reader saw it. Links, images and HTML stay text: nothing loads, and nothing hides."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import Any

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from cases.scoring import Finding, Verdict

MAX_CHARS = 50_000  # A longer answer is shown as it was sent.
TONES = ("", Verdict.PASS, Verdict.REVIEW, Verdict.FAIL)  # Where spans overlap, the later of these shows.
_INVISIBLE = re.compile("[\u200b\u202a-\u202e\u2066-\u2069\U000e0000-\U000e007f]")
_RULES = ["table", "code", "fence", "blockquote", "hr", "list", "heading", "newline", "backticks", "emphasis"]


@cache
def _parser() -> Any:
    from markdown_it import MarkdownIt

    return MarkdownIt("zero").enable([*_RULES, "strikethrough"])


def rendered(answer: str, findings: Sequence[Finding] = ()) -> SafeString:
    """With the evidence marked. As plain text where Markdown would drop something, like a surplus cell."""
    if len(answer) <= MAX_CHARS:
        page = _Page(answer, findings)
        html = "".join(page.of(_parser().parse(answer)))
        if not _characters(answer) - _characters("".join(page.shown)):
            return format_html('<div class="markdown">{}</div>', mark_safe(html))
    return format_html('<div class="markdown text">{}</div>', mark_safe(_Page(answer, findings).text(answer)))


def _characters(text: str) -> Counter[str]:
    return Counter(re.sub(r"[\s*_`~|:#>+.)\\\0-]", "", text))


class _Page:
    def __init__(self, source: str, findings: Sequence[Finding]) -> None:
        self.source, self.at, self.shown = source, 0, list[str]()
        self.tones = bytearray(len(source))
        for finding in sorted(
            (f for f in findings if f.verdict in TONES), key=lambda f: TONES.index(f.verdict)
        ):
            for start, end in () if finding.advisory else finding.spans:
                self.tones[start:end] = bytes([TONES.index(finding.verdict)]) * len(self.tones[start:end])

    def of(self, tokens: Sequence[Any]) -> Iterator[str]:
        for token in (token for token in tokens if not token.hidden):
            tag = "h4" if token.type.startswith("heading") else token.tag
            match token.type:
                case "inline":
                    yield from self.of(token.children)
                case "text":
                    yield self.text(token.content)
                case "code_inline":
                    yield f"<code>{self.text(token.content)}</code>"
                case "fence" | "code_block":
                    yield f"<pre><small>{self.text(token.info)}</small>{self.text(token.content)}</pre>"
                case "list_item_open" if token.info:  # It keeps the number that the agent gave it.
                    self.text(token.info)
                    yield f'<li value="{int(token.info)}">'
                case _:
                    yield f"</{tag}>" if token.nesting < 0 else f"<{tag}>"

    def text(self, text: str) -> str:
        """Texts come in the source's order, so each is found after the last."""
        self.shown.append(text)
        pieces = []
        for line in text.splitlines(keepends=True):
            start = self.source.find(line.rstrip("\n"), self.at)
            tones = self.tones[start : start + len(line)] if start >= 0 else b""
            self.at = start + len(line.rstrip("\n")) if start >= 0 else self.at
            for tone, group in groupby(zip(line, tones.ljust(len(line), b"\0"), strict=True), lambda c: c[1]):
                said = escape(_INVISIBLE.sub(lambda m: f"⟨U+{ord(m[0]):X}⟩", "".join(c for c, _ in group)))
                pieces.append(f'<mark class="{TONES[tone]}">{said}</mark>' if tone else said)
        return "".join(pieces)
