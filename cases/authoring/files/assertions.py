"""Other tools' assertions as checks."""

import csv
import re
from typing import Any

from cases.authoring.files import values
from cases.values import Json

_CELL = re.compile(r"([a-z][a-z0-9-]*)(?:\((\d+(?:\.\d+)?)\))?(?::(.*))?", re.DOTALL)
_CODE = ("file://", "package:", "python:", "javascript:", "ruby:", "fn:", "eval:")
# promptfoo's assertion types, by name or by family. Any other text in a cell is the expected answer.
_TYPES = re.compile(
    r"(not-)?(equals|i?contains(-.+)?|regex|starts-with|is-.+|latency|cost|similar(ity)?|grade|llm-.+|model-graded-.+"
    r"|answer-relevance|context-.+|conversation-relevance|factuality|g-eval|pi|classifier|moderation|guardrails"
    r"|levenshtein|rouge-.|bleu|gleu|meteor|perplexity(-score)?|finish-reason|trace-.+|trajectory|tool-call-f1"
    r"|word-count|search-rubric|skill-used|select-best|max-score|human|assert-set|webhook|promptfoo"
    r"|python|javascript|ruby|fn|eval)"
)


def parse(given: Any) -> Json | None:
    """An assertion as promptfoo's YAML has it, or None if this is plain text."""
    if isinstance(given, dict):
        return given
    written = values.text(given)
    if (found := _CELL.fullmatch(written)) and _TYPES.fullmatch(found[1]):
        return {"type": found[1], "threshold": found[2], "value": (found[3] or "").strip() or None}
    return {"value": written} if written.startswith(_CODE) or _is_template(written) else None


def is_latency_limit(assertion: Json) -> bool:
    return assertion.get("type") == "latency" and assertion.get("threshold") is not None


def as_checks(assertion: Json) -> list[Json] | None:
    """Checks that demand at least as much as the assertion does, or None if there are none."""
    name, value = str(assertion.get("type")), assertion.get("value")
    kind, negate = name.removeprefix("not-"), name.startswith("not-")
    if not assertion.keys().isdisjoint({"transform", "postprocess"}):
        return None
    if any(_is_code(part) for part in (value if isinstance(value, list) else [value])):
        return None
    if name == "is-json":
        return [{"kind": "json_schema", "schema": {} if value is None else values.structure(value)}]
    if name == "is-refusal":
        return [{"kind": "refusal", "alternative": False}]
    return None if values.is_blank(value) or isinstance(value, dict) else _text_checks(kind, value, negate)


def _text_checks(kind: str, value: Any, negate: bool) -> list[Json] | None:
    ignore_case = kind.startswith("icontains")
    contains = {"kind": "contains", "negate": negate, "ignore_case": ignore_case}
    pattern = {"kind": "pattern", "negate": negate}
    match kind.removeprefix("i" * ignore_case), negate:
        case "equals", False:
            return [{"kind": "exact", "expected": values.text(value)}]
        case "equals", True:
            return [pattern | {"pattern": rf"\A{re.escape(values.text(value))}\Z"}]
        case "contains", _:
            return [contains | {"text": values.text(value)}]
        case ("contains-all", False) | ("contains-any", True):
            return [contains | {"text": part} for part in _parts(value)] or None
        case "contains-any", False if parts := _parts(value):
            return [pattern | {"pattern": "(?i)" * ignore_case + "|".join(map(re.escape, parts))}]
        case "starts-with", _:
            return [pattern | {"pattern": rf"\A{re.escape(values.text(value))}"}]
        case "regex", _:
            return [pattern | {"pattern": _as_in_javascript(values.text(value))}]
    return None


def _as_in_javascript(pattern: str) -> str:
    """There, words and digits are ASCII, so a Chinese character ends a word."""
    return f"(?a){pattern}" if re.search(r"\\[bBwWdD]", pattern) else pattern


def _parts(value: Any) -> list[str]:
    if isinstance(value, list):
        return [values.text(part) for part in value]
    rows = csv.reader(values.text(value).splitlines(), skipinitialspace=True)
    return [part.strip() for row in rows for part in row if part.strip()]


def _is_code(value: Any) -> bool:
    return isinstance(value, str) and (value.startswith(_CODE) or _is_template(value))


def _is_template(text: str) -> bool:
    return "{{" in text or "{%" in text
