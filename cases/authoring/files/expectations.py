"""What a row holds to be right: its expected answer, tolerance and checks."""

import re
import unicodedata
from typing import Any

from audit.messages import msg
from cases.authoring.files import assertions, values
from cases.authoring.files.check_columns import CHECK_FIELDS, checks_from
from cases.authoring.files.columns import LIST_FIELDS
from cases.authoring.files.problems import bad_value, excerpt
from cases.authoring.files.row import Row
from cases.scoring import Check, FailureClass
from cases.scoring.check import build_check
from cases.scoring.checks import ManualCheck
from cases.values import Json

_ANY_OF = ("target", "ideal")  # In Inspect and OpenAI Evals a list holds alternatives, not parts.
_NUMBERS = re.compile(r"(?:[-+−±~～–<>≤≥\d.,．，＋－\s×^⁺⁻⁰¹²³⁴⁵⁶⁷⁸⁹]|(?<=\d)[eEx*](?=[-+\d]))+")
_ROUGHLY = re.compile(r"^(?:about|approx\.?|大?约|大?約|≈)", re.IGNORECASE)
_CHECK_FIELDS = frozenset(CHECK_FIELDS)


def expectations_of(row: Row) -> Json:
    """The fields `expected_output`, `tolerance` and `checks`, and any latency limit that is asserted."""
    found: Json = {"expected_output": "", "tolerance": row.text("tolerance"), "checks": []}
    if (unit := row.unit_in_header("tolerance")) and _is_bare(found["tolerance"]):
        found["tolerance"] = _join(found["tolerance"], unit)
    _read_expected(row, found)
    for field in filter(_CHECK_FIELDS.__contains__, row.cells):
        cells = row.cells[field] if field in LIST_FIELDS else [row.cells[field]]
        _add(row, field, row.attempt(field, checks_from, field, cells, row.cells), found)
    found["checks"].sort(key=lambda check: check.kind)  # Moving a column changes nothing.
    if "revision" in row.cells and "citation" not in row.headers:
        row.note_on_column(
            "revision", msg("This column was not read, because no column names a document to cite.")
        )
    elif "revision" in row.cells and "citation" not in row.cells:
        row.problem("revision", msg("A revision needs the document that must be cited."))
    for cell in row.cells.get("assertions", ()):
        for given in cell if isinstance(cell, list) else [cell]:
            row.attempt("assertions", _read_assertion, row, given, found)
    _add(row, "checks", row.read("checks", values.objects), found)
    if failure_class := row.read("failure_class", _failure_class):
        found["checks"] = [c.but(failure_class=c.failure_class or failure_class) for c in found["checks"]]
        if not found["checks"]:
            row.note(
                "failure_class", msg("A failure class applies only to added checks, and this row has none.")
            )
    return found


def _add(row: Row, field: str, checks: list[Json] | None, found: Json) -> None:
    built: list[Check | None] = [row.attempt(field, build_check, check) for check in checks or ()]
    found["checks"] += filter(None, built)


def _read_expected(row: Row, found: Json) -> None:
    expected = row.cells.get("expected_output")
    if row.headers.get("expected_output", "").lower() in _ANY_OF:
        if isinstance(expected, str) and expected.startswith('["'):  # A list in a cell, unlike `[80]`.
            expected = values.listed(expected) or expected
        if isinstance(expected, list) and len(expected) > 1 and "choices" not in row.cells:
            _add(row, "expected_output", [{"kind": "accepted", "wordings": values.wordings(expected)}], found)
            return
    if isinstance(expected, list) and expected and all(_is_wordings(part) for part in expected):
        parts = list(map(values.wordings, expected))  # Each part may be said in any of its wordings.
        check = (
            {"kind": "key_points", "points": parts}
            if len(parts) > 1
            else {"kind": "accepted", "wordings": parts[0]}
        )
        _add(row, "expected_output", [check], found)
        expected = [wordings[0] for wordings in parts]
    is_flat = isinstance(expected, list) and not any(isinstance(part, dict | list) for part in expected)
    text = ", ".join(map(values.text, expected or ())) if is_flat else values.text(expected)
    unit = row.text("unit").strip() or row.unit_in_header("expected_output")
    found["expected_output"] = (row.attempt("unit", _with_unit, row, text, unit) or text) if unit else text


def _is_wordings(part: Any) -> bool:
    return isinstance(part, list) and bool(part) and all(isinstance(each, str) for each in part)


def _with_unit(row: Row, expected: str, unit: str) -> str:
    if _is_bare(_ROUGHLY.sub("", expected)):
        return _join(expected, unit)
    plain = unicodedata.normalize("NFKC", expected)
    if not re.search(r"\d", expected) or _NUMBERS.sub("", plain) == _NUMBERS.sub(
        "", unicodedata.normalize("NFKC", unit)
    ):
        return expected
    row.note(
        "unit" if "unit" in row.cells else "expected_output",
        msg(
            "The unit “%(unit)s” was not added, because “%(expected)s” is not a bare number.",
            unit=excerpt(unit),
            expected=excerpt(expected),
        ),
    )
    return expected


def _is_bare(text: str) -> bool:
    return len(text) < 100 and bool(_NUMBERS.fullmatch(text) and re.search(r"\d", text))


def _join(number: str, unit: str) -> str:
    return f"{number.strip()}{'' if unit == '%' else ' '}{unit}"


def _read_assertion(row: Row, given: Any, found: Json) -> None:
    assertion = assertions.parse(given)
    if assertion is None and not found["expected_output"]:
        found["expected_output"] = values.text(given)
    elif assertion is None:
        _add(row, "assertions", [{"kind": "exact", "expected": values.text(given)}], found)
    elif assertions.is_latency_limit(assertion):
        limit = values.milliseconds(assertion["threshold"])
        found["latency_limit_ms"] = min(limit, found.get("latency_limit_ms", limit))
    elif checks := assertions.as_checks(assertion):
        _add(row, "assertions", checks, found)
    else:
        _leave_to_a_person(row, given, found)


def _leave_to_a_person(row: Row, requirement: Any, found: Json) -> None:
    found["checks"].append(ManualCheck(requirement=values.text(requirement)))
    row.note(
        "assertions",
        msg(
            "The assertion “%(assertion)s” cannot be carried over, "
            "so the case passes only when a person rules on it.",
            assertion=excerpt(values.text(requirement), 120),
        ),
    )


def _failure_class(value: Any) -> FailureClass:
    letter = re.sub(r"CLASS|[\s类類级級]", "", unicodedata.normalize("NFKC", values.text(value)).upper())
    if letter not in FailureClass.__members__:
        raise bad_value(msg("A failure class is A, B or C."))
    return FailureClass(letter)
