"""The answer is JSON that fits a schema."""

import json
import re
from collections.abc import Iterator
from typing import Any

from pydantic import ConfigDict, Field, field_validator

from audit.messages import msg
from cases.fab.patterns import TIME_LIMIT_S, compile_pattern
from cases.scoring.check import Answer, Check
from cases.scoring.findings import Defect, Finding
from cases.scoring.reading.visible import without_thoughts
from cases.values import Json

_FENCED = re.compile(r"```(?:json)?\s*+(.*)```", re.S | re.I)
# These say what the values must be. The other keywords say how they are laid out.
_ABOUT_VALUES = {
    "const",
    "enum",
    "minimum",
    "maximum",
    "exclusiveMinimum",
    "exclusiveMaximum",
    "required",
    "contains",
}


class JsonSchemaCheck(Check):
    model_config = ConfigDict(serialize_by_alias=True)

    kind: str = "json_schema"
    schema_: Json = Field(alias="schema")

    @field_validator("schema_")
    @classmethod
    def _is_usable(cls, schema: Json) -> Json:
        from jsonschema import SchemaError, validators

        try:
            validators.validator_for(schema).check_schema(schema)
        except SchemaError as error:
            raise ValueError(f"not a JSON schema: {error.message[:200]}") from error
        if '"patternProperties"' in json.dumps(schema):  # The library matches these with no time limit.
            raise ValueError("patternProperties is not supported; use propertyNames with a pattern")
        return schema

    def score(self, answer: Answer) -> Finding:
        from referencing.exceptions import Unresolvable

        text = without_thoughts(answer.text).text.strip()
        try:
            data = json.loads(fenced[1] if (fenced := _FENCED.fullmatch(text)) else text, parse_constant=int)
        except (ValueError, RecursionError):
            if not answer.reading.words or any(clause.declines for clause in answer.reading.clauses):
                return self.failed(Defect.MISSING, "declined", msg("The answer is not JSON."))
            return self.failed(
                Defect.FORM, "not_json", msg("The answer is not JSON."), [(0, len(answer.text))]
            )
        try:
            errors = [
                error for error, _ in zip(self._validator().iter_errors(data), range(100), strict=False)
            ]
        except Unresolvable as error:
            return self.review(
                "unusable",
                msg(
                    "The schema refers to %(ref)s, which is not fetched. Copy it into the schema.",
                    ref=error.ref,
                ),
            )
        except TimeoutError:
            return self.review(
                "too_slow",
                msg("The pattern took over %(limit)s s, and was stopped. Simplify it.", limit=TIME_LIMIT_S),
            )
        if not errors:
            return self.passed("valid", msg("The answer fits the schema."), [(0, len(answer.text))])
        first = max(errors, key=lambda error: error.validator in _ABOUT_VALUES)
        message = msg(
            "The answer does not fit the schema at %(path)s: %(reason)s",
            path=first.json_path[:200],
            reason=first.message[:200],
        )
        return self.failed(
            Defect.MISSING if first.validator in _ABOUT_VALUES else Defect.FORM, "invalid", message
        )

    def _validator(self) -> Any:
        from jsonschema import validators
        from referencing import Registry

        timed = validators.extend(validators.validator_for(self.schema_), {"pattern": _timed_pattern})
        # Without `$schema`, a reference to the root keeps this validator. An empty registry fetches nothing.
        return timed(
            {key: value for key, value in self.schema_.items() if key != "$schema"}, registry=Registry()
        )


def _timed_pattern(validator: Any, pattern: str, instance: Any, schema: Json) -> Iterator[Exception]:
    from jsonschema import ValidationError

    if isinstance(instance, str) and not compile_pattern(pattern).search(instance, timeout=TIME_LIMIT_S):
        yield ValidationError(f"{instance!r} does not match {pattern!r}")
