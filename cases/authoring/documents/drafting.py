"""The cases that a document yields with no model: its numbered steps, and its parameter tables."""

import re
from collections.abc import Iterator
from itertools import groupby

from audit.canonical import sha256
from cases.fab.entities import Language, Text
from cases.scoring import CaseSpec, Priority
from cases.scoring.library import Document
from cases.scoring.reading import read
from cases.scoring.structures.finding import Table, tables_in

ASK_STEPS = Text(
    zh="按 {document}，“{section}”有哪些步骤？请按顺序列出。",
    en="According to {document}, what are the steps of “{section}”, in order?",
)
ASK_VALUE = Text(
    zh="按 {document}，{subject}的{column}是多少？",
    en="According to {document}, what is the {column} of {subject}?",
)
MIN_STEPS = 3
_HEADING = re.compile(
    r"#+ +(.+)|\*\*([^*]{1,40})\*\*"
    r"|((?:\d{1,2}(?:\.\d{1,2})*[.、 ]|[一二三四五六七八九十]+、) *[^，。；;:：,.]{1,25})"
)
_STEP = re.compile(
    r"(?:(?:步骤|[Ss]tep) ?(\d{1,2})[:：.、 ]|[(（](\d{1,2})[)）]"
    r"|(?:\d{1,2}\.)*(\d{1,2})(?:[.、)）]|(?<=\.\d) |(?<=\.\d\d) ))(?!\d) *(.+)"
)
_VALUES = re.compile(
    r"设定|规格|标准|要求|范围|目标|数值|值$|限|value|set|spec|target|range|limit|nominal", re.I
)
_NOT_STEPS = re.compile(  # By a heading's last word: `Safety notes` are no steps, and a `safety check` is.
    r"(?:目的|范围|职责|权限|定义|术语|文件|文档|资料|标准|记录|历史|安全|事项|要求"
    r"|\b(?:purpose|scope|responsibilit(?:y|ies)|references?|documents|definitions?|safety|notes|precautions"
    r"|requirements|records|history))\W*$",
    re.I,
)


def draft_from(document: Document) -> list[CaseSpec]:
    language: Language = "zh" if re.search("[一-鿿]", document.text) else "en"
    name = f"{document.id}《{document.title}》" if language == "zh" and document.title else document.id
    made: dict[str, list[CaseSpec]] = {}
    for section, lines in _sections(document.text):
        for words, expected, passage in (*_steps(section, lines), *_parameters(lines)):
            question = (
                (ASK_STEPS if "section" in words else ASK_VALUE).say(language).format(document=name, **words)
            )
            key = f"{document.id}~{sha256(' '.join(words.values()))[:8]}"
            case = CaseSpec(
                key=key,
                input_text=question,
                expected_output=expected,
                priority=Priority.HIGH,
                scenario="documents",
                tags=(document.id,),
                passages=(passage,),
            )
            made.setdefault(key, []).append(case)
    return [alike[0] for alike in made.values() if len(alike) == 1]  # A question with two answers has none.


def _sections(text: str) -> Iterator[tuple[str, list[str]]]:
    """A short numbered line is a heading, unless it continues a list."""
    title, lines = "", list[str]()
    for line in map(str.strip, text.split("\n")):
        heading, step = _HEADING.fullmatch(line), _STEP.match(line)
        if heading and not (step and lines and _number(line) == _number(lines[-1]) + 1 > 1):
            yield title, lines
            title, lines = (
                re.sub(
                    r"^[\d.、\s]+|^[一二三四五六七八九十]+、", "", heading[heading.lastindex or 0]
                ).strip(),
                [],
            )
        elif (
            lines
            and _number(lines[-1])
            and line
            and not (step or line.startswith(("|", "-")) or lines[-1].endswith(("。", ".", "；", ";")))
        ):
            lines[-1] += line if line[0] > "\u2e80" else f" {line}"  # A step that runs over its line.
        elif line:
            lines.append(line)
    yield title, lines


def _number(line: str) -> int:
    step = _STEP.match(line)
    return int(step[1] or step[2] or step[3]) if step else 0


def _steps(section: str, lines: list[str]) -> Iterator[tuple[dict[str, str], str, str]]:
    numbered = [line for line in lines if _number(line)]
    if (
        section
        and not _NOT_STEPS.search(section)
        and [*map(_number, numbered)] == [*range(1, len(numbered) + 1)]
    ):
        said = [step[4].replace("**", "") for line in numbered if (step := _STEP.match(line))]
        if len(said) >= MIN_STEPS:
            yield (
                {"section": section},
                "\n".join(f"{n}. {each}" for n, each in enumerate(said, 1)),
                "\n".join(numbered),
            )


def _parameters(lines: list[str]) -> Iterator[tuple[dict[str, str], str, str]]:
    spaced = (
        f"| {' | '.join(re.split(r'[ 　]{2,}', line))} |"
        if len(re.split(r"[ 　]{2,}", line)) > 1 and "|" not in line
        else line
        for line in lines
    )
    for is_table, block in groupby(
        zip(spaced, lines, strict=True), key=lambda pair: "|" in pair[0] or "\t" in pair[0]
    ):
        rows = [pair for pair in block if not re.fullmatch(r"[\s|:=+-]*", pair[0])]
        for table in tables_in("\n".join(row for row, _ in rows))[:1] if is_table else ():
            yield from _values_in(table, [written for _, written in rows[1:]])


def _values_in(table: Table, written: list[str]) -> Iterator[tuple[dict[str, str], str, str]]:
    wanted = [at for at, name in enumerate(table.columns) if at and _VALUES.search(name)]
    for row, passage in zip(table.rows, written, strict=False):
        subject = " ".join(dict.fromkeys(c for c in row[: min(wanted, default=0)] if not c.isdecimal()))
        stated = {at: found[0] for at in wanted if len(found := read(row[at]).quantities) == 1}
        units = {quantity.unit for quantity in stated.values()} - {""}
        for at, quantity in stated.items():
            unit = (
                "" if quantity.unit or len(units) != 1 else f" {min(units)}"
            )  # A window beside its setpoint.
            if subject and len(row[at]) < len(quantity.text) + 8:
                yield {"subject": subject, "column": table.columns[at]}, row[at] + unit, passage
