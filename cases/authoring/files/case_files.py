"""Whole files of cases and of recorded answers."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from audit.messages import BadInput, Message, msg
from cases.authoring.files import values
from cases.authoring.files.columns import QUESTION_FIELDS, Column, lay_out
from cases.authoring.files.keys import assign_keys, question_key
from cases.authoring.files.plain_columns import in_columns
from cases.authoring.files.problems import Problem, Remarks, excerpt, names
from cases.authoring.files.questions import question_of, reply_of
from cases.authoring.files.records import Table, read_tables
from cases.authoring.files.row import Row
from cases.authoring.files.specs import FLAT_FIELDS, as_row, case_of
from cases.authoring.files.tables import Format, write_table
from cases.scoring import CaseSpec, Priority
from cases.scoring.reading import Vocabulary
from cases.values import Json, Reply


@dataclass(frozen=True, slots=True)
class CaseRow:
    place: Message
    case: CaseSpec
    reply: Reply | None = None


@dataclass(frozen=True)
class CaseFile:
    rows: list[CaseRow]  # The sound rows, in the file's order.
    problems: list[Problem]  # If there is any, store nothing.
    notes: list[Problem]


def read_cases(data: bytes, filename: str, *, vocabulary: Vocabulary | None = None) -> CaseFile:
    """Raises BadInput only if the file as a whole is of no use. `vocabulary` adds a site's own units."""
    remarks = Remarks()
    found: dict[str, CaseRow] = {}
    places: dict[str, Message] = {}
    for place, row, key, asked in _keyed_rows(data, filename, remarks, wants_answers=False):
        reply = reply_of(row)
        case = case_of(row, key, asked, vocabulary, answered=reply is not None)
        first = places.setdefault(key, place)
        if first is place:
            if case:
                found[key] = CaseRow(place, case, reply)
        elif "key" in row.cells:
            row.problem("key", _used_twice(key, first))
        elif case and key in found and found[key].case == case and found[key].reply == reply:
            row.note("", msg("The row repeats %(first)s, and was read once.", first=first))
        elif case:
            row.problem(
                "input_text",
                msg(
                    "The same question is in %(first)s. Merge the rows, or give each its own key.",
                    first=first,
                ),
            )
    return CaseFile(list(found.values()), remarks.problems, remarks.notes)


def read_answers(data: bytes, filename: str) -> dict[str, Reply]:
    """Recorded replies, by the key of the case that each answers."""
    remarks = Remarks()
    replies: dict[str, Reply] = {}
    places: dict[str, Message] = {}
    for place, row, key, asked in _keyed_rows(data, filename, remarks, wants_answers=True):
        reply = reply_of(row)
        if "key" not in row.cells and not asked["input_text"]:
            row.problem("key", msg("The row has neither a key nor a question."))
        elif (first := places.setdefault(key, place)) is not place:
            row.problem("key", _used_twice(key, first))
        elif reply is None:
            row.problem("actual_output", msg("The row holds no answer. Give actual_output or messages."))
        else:
            replies[key] = reply
    if remarks.problems:
        raise BadInput("answers.invalid", remarks.problems[0].describe())
    return replies


def match_answers(answers: dict[str, Reply], cases: Iterable[CaseSpec]) -> tuple[dict[str, Reply], list[str]]:
    """The answers by their cases' keys, and the keys that fit no case. A row may name a question."""
    keys: dict[str, list[str]] = defaultdict(list)
    for case in cases:
        asked = {"input_text": case.input_text, "context": [], "turns": []} | case.dump()
        for key in {case.key, question_key(asked), question_key(asked | {"context": []})}:
            keys[key].append(case.key)
    by_question = {own: reply for key, reply in answers.items() for own in keys.get(key, ())}
    if not by_question:
        problem = msg("No row answers one of these cases. Give each row its case's key, or its question.")
        raise BadInput("answers.unmatched", problem)
    strays = {key: reply for key, reply in answers.items() if key not in keys}
    by_key = {key: reply for key, reply in answers.items() if key in by_question}
    return by_question | by_key | strays, list(strays)


def write_cases(cases: Iterable[CaseSpec], format: Format) -> bytes:
    """A file from which `read_cases` gives the same cases."""
    rows = map(as_row, cases) if format == "jsonl" else map(_for_a_sheet, cases)
    return write_table({"cases": rows}, format, columns=FLAT_FIELDS, exact=True)


def _for_a_sheet(case: CaseSpec) -> Json:
    row = as_row(case)
    if case.checks:
        row = {name: value for name, value in row.items() if name != "checks"} | in_columns(case.checks)
        row |= {} if case.input_text.strip() else {"checks": row.get("checks", [])}
    if case.faults:
        row["faults"] = "\n".join(map(str, case.faults))
    if "latency_limit_ms" in row:  # As text, because a number cell keeps only 15 digits.
        row["latency_limit_ms"] = repr(row["latency_limit_ms"]).removesuffix(".0")
    return row | {field: _tag_cell(row[field]) for field in ("tags", "facts") if field in row}


def _tag_cell(tags: list[str]) -> Any:
    joined = ", ".join(tags)
    return joined if values.tags(joined) == tags else tags


def _used_twice(key: str, first: Message) -> Message:
    return msg("The key %(key)s is also in %(first)s. Give each row its own.", key=excerpt(key), first=first)


def _keyed_rows(
    data: bytes, filename: str, remarks: Remarks, *, wants_answers: bool
) -> list[tuple[Message, Row, str, Json]]:
    """The rows of every table that has a question column or, for answers, a key column."""
    needed = QUESTION_FIELDS | {"key"} if wants_answers else QUESTION_FIELDS
    tables = read_tables(data, filename, remarks)
    rows: list[tuple[Message, Row, Json]] = []
    usable = False
    for table in tables:
        layout = lay_out(table.headers, wants_answers=wants_answers)
        if needed.isdisjoint(column.field for column in layout.values()):
            remarks.note(table.place, "", msg("The sheet has no question column, so it was not read."))
            continue
        usable = True
        layout |= _unnamed_priority(table, layout)
        _note_columns(table, layout, remarks)
        for place, record in table.records:
            row = Row(place, record, layout, remarks)
            rows.append((place, row, question_of(row)))
        table.records.clear()
    if not rows:
        raise _nothing_read(tables, remarks, usable)
    keys = assign_keys([(row, asked) for _, row, asked in rows])
    return [(place, row, key, asked) for (place, row, asked), key in zip(rows, keys, strict=True)]


def _unnamed_priority(table: Table, layout: dict[str, Column]) -> dict[str, Column]:
    """A column of priorities with a critical one among them is read under any header: only those freeze."""
    if any(column.field == "priority" for column in layout.values()):
        return {}
    cells = defaultdict(set)
    for _, record in table.records:
        for header, value in record:
            if header not in layout and isinstance(value, str) and not values.is_blank(value):
                cells[header].add(value)
    for header, written in cells.items():
        with suppress(BadInput):
            if Priority.CRITICAL in {values.priority(value) for value in written}:
                return {header: Column("priority", rank=0, guessed=True)}
    return {}


def _note_columns(table: Table, layout: dict[str, Column], remarks: Remarks) -> None:
    filled = {header for _, record in table.records for header, value in record if not values.is_blank(value)}
    if unread := [header for header in table.headers if header in filled and header not in layout]:
        remarks.note(table.place, "", msg("These columns were not read: %(columns)s.", columns=names(unread)))
    for header, column in layout.items():
        if column.guessed and column.field == "expected_output":
            remarks.note(table.place, header, msg("This column was read as the expected answer."))
        elif column.guessed and column.field == "priority":
            remarks.note(table.place, header, msg("This column was read as the priority."))
        elif column.guessed:
            remarks.note(table.place, header, msg("This column was read as the agent's answer."))


def _nothing_read(tables: list[Table], remarks: Remarks, usable: bool) -> BadInput:
    headers = [header for table in tables for header in table.headers]
    if headers and not usable:
        return BadInput(
            "file.no_questions",
            msg(
                "No column holds the questions. Head one input_text, question, 问题 or 输入. "
                "Found: %(columns)s.",
                columns=names(headers),
            ),
        )
    if said := remarks.problems or remarks.notes:
        return BadInput("file.empty", msg("The file holds no cases. %(cause)s", cause=said[0].describe()))
    return BadInput("file.empty", msg("The file holds no cases."))
