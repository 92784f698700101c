"""Turns promptfoo's tests into rows: its variables become the question. Nothing in them is run or opened."""

import itertools
import math
import re
from collections.abc import Iterable, Iterator
from typing import Any

from audit.messages import BadInput, Message, msg
from cases.authoring.files import limits, values
from cases.authoring.files.columns import recognise
from cases.authoring.files.problems import Remarks
from cases.values import Json

_VARIABLE = re.compile(r"\{\{\s*(\w+)\s*\}\}")
_OUR_FIELDS = ("key", "expected_output", "actual_output", "tolerance", "priority", "scenario", "tags")


def is_sheet(headers: Iterable[str]) -> bool:
    return any(header.lower().startswith("__expected") for header in headers)


def tests_of(config: Json) -> list[Any]:
    tests = config["tests"]
    if isinstance(tests, list) and not any(isinstance(test, str) for test in tests):
        return tests
    raise BadInput(
        "file.tests_elsewhere", msg("This configuration keeps its tests in other files. Import those files.")
    )


def test_from_cells(cells: Iterable[tuple[str, Any]]) -> Json:
    test: Json = {"vars": {}, "assert": [], "options": {}}
    for header, value in cells:
        if values.is_blank(value):
            if (column := recognise(header)) and column.field == "actual_output":
                test[header] = value  # An empty answer.
        elif is_sheet([header]):
            test["assert"].append(value)
        elif header in ("__prefix", "__suffix"):
            test["options"][header[2:]] = value
        else:
            (test if header.startswith(("__", "#")) else test["vars"])[header] = value
    return test


def rows(tests: list[tuple[Message, Json]], config: Json, remarks: Remarks) -> Iterator[tuple[Message, Json]]:
    default, prompt = _mapping(config.get("defaultTest")), _prompt(config, remarks)
    if isinstance(config.get("defaultTest"), str):
        default = {"assert": [config["defaultTest"]]}
    count = size = 0
    joined = False
    for place, own in tests:
        test = _with_default(own, default)
        choices = [value if _is_strings(value) else [value] for value in test["vars"].values()]
        repeats = math.prod(map(len, choices))  # A list of strings runs the test once for each.
        limits.check_rows(count := count + repeats)
        limits.check_size(size := size + repeats * _largest_size(test, prompt))
        for chosen in itertools.product(*choices):
            variables = dict(zip(test["vars"], chosen, strict=True))
            if any(values.text(value).startswith("file://") for value in chosen):
                remarks.problem(place, "vars", msg("A variable is kept in another file. Put its text here."))
                continue
            row, asked = _row(test, variables, prompt)
            joined = joined or (not prompt and asked > 1)
            yield place, row
    if joined:
        remarks.note(
            None, "", msg("With no prompt to fill in, a question lists its variables as “name: value”.")
        )


def _is_strings(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], str)


def _mapping(value: Any) -> Json:
    return value if isinstance(value, dict) else {}


def _list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _with_default(test: Json, default: Json) -> Json:
    merged = {
        name: _mapping(default.get(name)) | _mapping(test.get(name))
        for name in ("vars", "options", "metadata")
    }
    return test | merged | {"assert": _list(default.get("assert")) + _list(test.get("assert"))}


def _largest_size(test: Json, prompt: str) -> int:
    """About how long a row can get, once every mention of a variable is filled in."""
    whole = prompt + str(test)
    longest = max((len(str(value)) for value in test["vars"].values()), default=0)
    return len(whole) + whole.count("{{") * longest


def _prompt(config: Json, remarks: Remarks) -> str:
    prompts = _list(config.get("prompts"))
    if len(prompts) == 1 and isinstance(prompt := prompts[0], str):
        rest = _VARIABLE.sub("", prompt)
        if rest != prompt and "{{" not in rest and "{%" not in rest:
            return prompt
    if prompts:
        remarks.note(
            None,
            "prompts",
            msg("Only a single prompt with plain variables can be filled in. These were not used."),
        )
    return ""


def _row(test: Json, variables: Json, prompt: str) -> tuple[Json, int]:
    """The test as a row, and the number of variables in its question."""
    row = {name: value for name, value in test.items() if name not in ("vars", "options", "assert")}
    options = test["options"]
    changed = {name: options[name] for name in ("transform", "postprocess") if name in options}
    row["assert"] = [_filled(a | changed if isinstance(a, dict) else a, variables) for a in test["assert"]]
    in_assertions = set(_VARIABLE.findall(str(test["assert"])))
    asked = {}
    for name, value in variables.items():
        field = column.field if (column := recognise(name)) else ""
        if field in _OUR_FIELDS and name not in _VARIABLE.findall(prompt):
            row[name] = value
        elif field == "input_text" or name not in in_assertions:
            asked[name] = value
    if not asked and "input_text" not in row:
        asked = {name: value for name, value in variables.items() if name not in row}
    if question := _filled(prompt, variables) if prompt else question_from(asked):
        row["input_text"] = values.text(options.get("prefix")) + question + values.text(options.get("suffix"))
    return row, len(asked)


def question_from(variables: Json) -> str:
    if len(variables) == 1:
        return values.text(*variables.values())
    return "\n".join(f"{name}: {values.text(value)}" for name, value in variables.items())


def _filled(template: Any, variables: Json) -> Any:
    if isinstance(template, dict):
        return {name: _filled(value, variables) for name, value in template.items()}
    if isinstance(template, list):
        return [_filled(value, variables) for value in template]
    if not isinstance(template, str):
        return template
    return _VARIABLE.sub(lambda found: values.text(variables.get(found[1], found[0])), template)
