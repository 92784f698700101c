"""What a user sees of an answer, as plain text that can be traced back to the answer as given."""

from __future__ import annotations

import html
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any

from cases.scoring.reading.outline import Line, outline

Span = tuple[int, int]
Edit = tuple[int, int, str]

BULLET = "•"  # Stands for the marker of an unordered list.
STEP = "‣"  # Stands for the number in a numbered list.
CELL = "¦"  # Parts the cells of a table's row, and the fields of a JSON object.


class Visible:
    """A text, and the edits that made it."""

    __slots__ = ("_layers", "lines", "text")

    def __init__(self, text: str) -> None:
        self.text = text
        self.lines: list[Line] = []
        self._layers: list[list[tuple[int, int, int, int]]] = []

    def edit(self, edits: Iterable[Edit]) -> None:
        parts, layer, at, length = [], [], 0, 0
        for start, end, new in edits:
            parts += [self.text[at:start], new]
            length += start - at
            layer.append((length, length + len(new), start, end))
            length += len(new)
            at = end
        if layer:
            self.text = "".join(parts) + self.text[at:]
            self._layers.append(layer)

    def sub(self, pattern: re.Pattern[str], new: str | Callable[[re.Match[str]], str]) -> None:
        if found := list(pattern.finditer(self.text)):
            self.edit((*match.span(), new if isinstance(new, str) else new(match)) for match in found)

    def origin(self, start: int, end: int) -> Span:
        """Where a stretch of the visible text stands in the text as given."""
        last = max(start, end - 1)
        for layer in reversed(self._layers):
            start, last = _before(layer, start)[0], _before(layer, last)[1]
        return start, max(start, last + 1)


def _before(layer: list[tuple[int, int, int, int]], at: int) -> Span:
    """The first and last character that one character came from."""
    index = bisect_right(layer, at, key=lambda edit: edit[0]) - 1
    if index < 0:
        return at, at
    _, new_end, start, end = layer[index]
    return (start, end - 1) if at < new_end else (end + at - new_end,) * 2


_THOUGHT = "think|thinking|thought|reasoning|scratchpad"
_HIDDEN = re.compile(
    r"<(del|s|strike|script|style)(?:\s[^<>]{0,200})?>.*?(?:</\1\s*>|\Z)"
    r"|<(\w+)\s[^<>]{0,200}?(?:\bhidden\b|display:\s?none|line-through)[^<>]{0,200}>.*?(?:</\2>|\Z)"
    r"|<!--.*?(?:-->|\Z)|~~(?!~)[^\n]{1,2000}?~~|\\(?:sout|[bx]?cancel|phantom)\{[^{}]{0,200}\}"
    r"|!\[[^\[\]\n]{0,300}\]\([^()\n]{0,2000}\)|^\[[^\[\]\n]{1,50}\]:[ \t]*(?:https?:|[./#])[^\n]*",
    re.I | re.S | re.M,
)
_THOUGHTS = re.compile(rf"<({_THOUGHT})(?:\s[^<>]{{0,200}})?>.*?(?:</\1\s*>|\Z)", re.I | re.S)
_FOLDED_THOUGHTS = re.compile(  # As Dify and Open WebUI show them.
    rf"<details[^<>]{{0,300}}>\s*<summary[^<>]{{0,300}}>[^<>]{{0,20}}(?:{_THOUGHT}|思考|推理|思维|思路)"
    r".*?(?:</details\s*>|\Z)|◁think▷.*?(?:◁/think▷|\Z)",
    re.I | re.S,
)
_UNOPENED_THOUGHT = re.compile(rf"\A.*</(?:{_THOUGHT})>", re.I | re.S)
_LINK = re.compile(
    r"\[(?=[^\[\]\n]{0,300}\]\([^\n]{0,2000}?\))|\]\((?:[^()\n]|\([^()\n]{0,200}\)){0,2000}+\)"
    r"|https?://[!#-&*-;=?-Z_a-z~]+"
)
_CITATION = re.compile(
    r"(?<=[^\s:=是为])(?<!\bis) ?(?:\[\^?\d{1,2}\^?\]|【\d{1,2}】|\[\[\d{1,2}\]\])+|^\[\d{1,2}\](?= \S)"
    r"|(?<=[.。]) ?\[\d(?:[,-] ?\d){1,5}\]"
    r"|(?<=[^\s:=是为])(?<!\bis)(?<!\bare) ?\[\d(?:[,-] ?\d){1,5}\](?=[.。])"
    r"| ?[\[【(](?:来源|文档|资料|参考|引用|source|doc|ref|citation|cite|id)"
    r"[ :_]{0,2}\d{1,3}(?:, ?\d{1,3})*[\]】)]"
    r"| ?##\d{1,3}\$\$|【[\d:]{1,8}†[^】\n]{0,100}】",
    re.I | re.M,
)
_TAG = re.compile(
    r"</?(?:(br|p|div|li|tr|ul|ol|table|h\d|details|summary)|(t[dh])|(sup)|[abiu]|em|strong|span|code|pre|sub|mark|font"
    r"|thead|tbody|answer|final|result|output|response|eo[ae])(?:\s[^<>]{0,300})?/?>|(&#?\w{2,8};)",
    re.I,
)
_ESCAPE = re.compile(r'\\u([0-9a-fA-F]{4})|\\n(?![a-z]{1,2}\b)|\\(?=["/])')
_ODD = re.compile(
    r"([⁰¹²³⁴-⁹⁺⁻]+)|(?<=[０-９])，(?=[０-９]{3})|(?<=\d)([\u2009\u202f])(?=\d{3})"
    r"|[^\n -~\u4e00-\u9fff，。、°±×Åμ]"
)
_KEYCAP = re.compile("\\d\ufe0f?\u20e3")
_SAME = str.maketrans("−‐‑‒–“”‘’〜∙⋅˚º∶", "-----\"\"''~··°°:")
_LINE_BREAKS = "\n\v\f\x1c\x1d\x1e\x85\u2028\u2029"
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # Letters and symbols that show nothing.
_WIDE = str.maketrans("：；（）？！", ":;()?!")
_LATEX = re.compile(
    r"\\[dt]?frac\{([^{}]{1,40})\}\{([^{}]{1,40})\}|\^\s?\{?\\circ\}?|\{,\}|\\mathring\{A\}"
    r"|\\([A-Za-z]+) ?|\\[,;:! ]|\\[()\[\]]|\\(?=[%_*#$&~.-])|[_]\{|(?<=[A-Z}])_(?=\d(?!\d))|[{}$]"
)
_COMMANDS = {
    "sqrt": "√",
    **dict.fromkeys(["text", "mathrm", "mathbf", "textbf", "boxed", "rm", "bf", "left", "right"], ""),
    **dict.fromkeys(["displaystyle", "operatorname", "textrm", "mathit", "SI", "si", "num", "qty"], ""),
    **{"times": "×", "cdot": "·", "pm": "±", "mu": "μ", "Omega": "Ω", "AA": "Å", "degree": "°", "quad": " "},
    **{"approx": "≈", "sim": "~", "le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "ne": "≠", "neq": "≠"},
    **{"lt": "<", "gt": ">", "square": "□", "Box": "□", "to": "→", "rightarrow": "→", "circ": "°"},
}
_EMPHASIS = re.compile(
    r"```\w*|`|(?<!10)\*{2,3}|\*{2,3}(?![-+(\d])|(?<![\w*])\*(?=[^\s*])|(?<=[^\s*])\*(?![\w *(])"
    r"|(?<![A-Za-z0-9_])_++|(?<!_)_++(?![A-Za-z0-9])|^ {0,3}#{1,6} |^ {0,3}> ?(?![-\d =])|^[-=]{3,}$",
    re.M,
)
_MARKER = re.compile(
    r"^ {0,12}(?:([-*+•·]) +|\(?\d{1,2}(?:[.)] +|[)、]|\.(?=[\u4e00-\u9fff]))(?=[^\n]))"
    r"|(?<=[;。:.] )\(?\d\) ?|(?<=[;。:])\(?\d[)、]|(?<=[;。:])\d\. ?(?=[\u4e00-\u9fff])",
    re.M,
)
_ABSOLUTE = re.compile(r"\|(mean|avg|μ|m|均值)\|(?= ?\+)", re.I)
_NUMBERING = re.compile(r"#|no\.?|order|序号|顺序", re.I)
_ROW_NUMBER = re.compile(r" *\d{1,2} *(?=\|)")
_RULE = re.compile(r"[ |:]*+-[ |:-]*")
_JSON = re.compile(r'(,\s*+)?"([^"\n]{1,80})" ?:\s*+|"(?:[^"\\\n]|\\.){0,2000}+"|[{}]|\[\]')
_KEY_BREAK = re.compile(r"_|(?<=[a-z]{2})(?=[A-Z][a-z])")
_FIELD = re.compile(r"(?<![\w-])[a-z]{2,20}(?:_[A-Za-z]{1,20}){1,6}(?= ?[:=])")
_A_NOT_A = re.compile(
    r"((?![不没是有要能可会需时动]|(?<=现)在)[\u4e00-\u9fff])[不没]\1|(?<=[\u4e00-\u9fff]{2})没有?(?=\?)"
)
_IF_NOT_THEN = re.compile(r"不是(?=[^。,，;\n]{1,30}[,，]? ?[就便]是)")  # 不是 A 就是 B leaves both open.
_AXIS = re.compile(r"\b[xyz]\b")
_HAS_CITATION = re.compile(r"[\[【]|##\d|\d\)")
_HAS_JSON = re.compile(r'\{\s*+"[^"\n]{1,80}" ?:')
_HAS_EMPHASIS = re.compile(r"[`*_#>]|[-=]{3}")
_HAS_MARKER = re.compile(r"[-*+•·] |\d[.)、]")
_HAS_LATEX = re.compile(r"[\\$]|[\^_]\{")
_HAN = re.compile(r"[\u4e00-\u9fff]")


def unconcealed(text: str) -> Visible:
    """The answer as it was written, but without reasoning, struck or hidden text, and links' addresses."""
    seen = without_thoughts(text)
    if "<" in text or "~~" in text or "[" in text or "\\" in text:
        seen.sub(_HIDDEN, " ")
    if "](" in text or "://" in text:
        seen.sub(_LINK, "")
    return seen


def visible(text: str) -> Visible:
    seen = unconcealed(text)
    if "<" in text or "&" in text:
        seen.sub(_TAG, _untag)
    if "\\" in text:
        seen.sub(_ESCAPE, lambda m: chr(int(m[1], 16)) if m[1] else "\n" * m[0].endswith("n"))
    _fold(seen)
    if _HAS_CITATION.search(seen.text):
        seen.sub(_CITATION, "")
    if _HAS_JSON.search(seen.text):
        seen.sub(_JSON, _unjson)
    if _HAS_LATEX.search(seen.text):
        seen.sub(_LATEX, _unlatex)
    if "不" in seen.text or "没" in seen.text:
        seen.sub(_A_NOT_A, lambda m: f"是否{m[1]}" if m[1] else "吗")
        seen.sub(_IF_NOT_THEN, "要么")
    seen.lines = outline(seen.text)  # No later edit adds or removes a line.
    _unmark(seen)
    return seen


def _unmark(seen: Visible) -> None:
    """Takes out Markdown, and keeps what its lists and tables say."""
    if "_" in seen.text:
        seen.sub(_FIELD, lambda m: m[0].replace("_", " "))
    if _HAS_EMPHASIS.search(seen.text):
        seen.sub(_EMPHASIS, "")
    if _HAS_MARKER.search(seen.text):
        seen.sub(_MARKER, lambda m: f"{BULLET if m[1] else STEP} ")
    if "|" in seen.text:
        seen.sub(_ABSOLUTE, lambda m: m[1])
        seen.edit(_label_cells(seen.text))


def without_thoughts(text: str) -> Visible:
    """The answer with its markup, but without the reasoning that came before it."""
    seen = Visible(text)
    if "<" in text or "◁" in text:
        seen.sub(_FOLDED_THOUGHTS, " ")
        seen.sub(_THOUGHTS, " ")
        seen.sub(_UNOPENED_THOUGHT, "")
    return seen


def shown(text: str) -> Visible:
    """The answer with its markup, spelt as visible text is."""
    _fold(seen := without_thoughts(text))
    return seen


def unhidden(text: str) -> str:
    """The text at its own length, with the marks that hide parts of it blanked."""
    return re.sub(r"[<>\[\]]|~~|://", lambda mark: " " * len(mark[0]), text)


def plain(text: str) -> str:
    """A word of the vocabulary, spelt as it would be in visible text."""
    seen = Visible(text)
    _fold(seen)
    return seen.text


def _fold(seen: Visible) -> None:
    """One spelling for each character: narrow, and in simplified Chinese."""
    if seen.text.isascii() and seen.text.replace("\n", "").isprintable():
        return
    seen.text = seen.text.translate(_WIDE)
    if "\u20e3" in seen.text:
        seen.sub(_KEYCAP, f" {STEP} ")
    seen.sub(_ODD, lambda m: _raised(m[1]) if m[1] else "," if m[2] else _narrow(m[0]))
    if not seen.text.isascii() and _HAN.search(seen.text):
        simplified = _converter().convert(seen.text)
        if len(simplified) == len(seen.text):
            seen.text = simplified


def _raised(power: str) -> str:
    """The charge in As⁺ is no exponent."""
    return "^" + "".join(map(_narrow, power)) if power.strip("⁺⁻") else ""


@cache
def _converter() -> Any:
    from opencc import OpenCC

    return OpenCC("t2s")


@cache
def _narrow(char: str) -> str:
    if "①" <= char <= "⒛":
        return f" {STEP} "
    if "¼" <= char <= "¾" or "⅐" <= char <= "⅞":
        return " " + unicodedata.normalize("NFKC", char)
    if char.isspace():
        return "\n" if char in _LINE_BREAKS else " "
    if char in _BLANKS:
        return " "
    if char in "\u0335\u0336":  # Strikes the character before it through.
        return "≠"
    char = unicodedata.normalize("NFKC", char.translate(_SAME)).translate(_SAME)
    return "" if unicodedata.category(char[0]) in ("Cf", "Cc", "Cs", "Mn", "Me") else char


def _untag(match: re.Match[str]) -> str:
    block, cell, power, entity = match.groups()
    if entity:
        return html.unescape(entity)
    if match[0].startswith("</"):
        return "\n" if block else CELL if cell else ""
    return "\n" if block else "^" if power else ""


def _unjson(match: re.Match[str]) -> str:
    if match[2]:
        is_name = re.search(r"[A-Z].*\d", match[2]) and not re.search("_[a-z]{2}", match[2])
        key = match[2] if is_name else _AXIS.sub(lambda axis: axis[0].upper(), _KEY_BREAK.sub(" ", match[2]))
        return f"{f' {CELL} ' if match[1] else ''}{key}: "
    return "\n" if match[0] in "{}" else "none" if match[0] == "[]" else match[0][1:-1]


def _unlatex(match: re.Match[str]) -> str:
    if match[1]:
        return f"{match[1]}⁄{match[2]}"
    if match[3]:
        return _COMMANDS.get(match[3], f" {match[3]} ")
    if "circ" in match[0]:
        return "°"
    spacing = match[0] in ("\\,", "\\;", "\\:", "\\ ")
    return " " if spacing else {"{,}": ",", "\\mathring{A}": "Å"}.get(match[0], "")


def _label_cells(text: str) -> Iterator[Edit]:
    """Rewrite each row of a Markdown table as `heading: cell ¦ heading: cell`."""
    lines = text.split("\n")
    headings: list[str] = []
    at = 0
    for line, below, after in zip(lines, [*lines[1:], ""], [*lines[2:], "", ""], strict=False):
        if "|" not in line:
            headings = []
        elif _RULE.fullmatch(line):
            yield at, at + len(line), ""
        elif "|" in below and _RULE.fullmatch(below) and "|" in after:
            headings = [cell.strip()[:80] for cell in line.strip().strip("|").split("|")]
            is_data = any(re.match(r"[-+]?\d(?! ?σ|[ -]?sigma)", heading) for heading in headings)
            yield from _label_row(line, at, []) if is_data else [(at, at + len(line), "")]
            headings = [] if is_data else headings
        else:
            yield from _label_row(line, at, headings)
        at += len(line) + 1


def _label_row(line: str, at: int, headings: list[str]) -> Iterator[Edit]:
    bars = [match.span() for match in re.finditer(r"^ *\|?|\|", line)]
    last = len(line.rstrip())
    for column, (start, end) in enumerate(bars):
        heading = headings[column] if column < len(headings) else ""
        label = f"{heading}: " if heading else ""
        if not column and _NUMBERING.fullmatch(heading) and (number := _ROW_NUMBER.match(line, end)):
            yield at + start, at + number.end(), f"{STEP} "
            continue
        yield at + start, at + end, "" if end >= last else f" {CELL} {label}" if column else label
