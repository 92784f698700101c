"""The answer matches a regular expression, or does not."""

from typing import Any

from pydantic import Field, field_validator

from audit.messages import msg
from cases.fab.patterns import TIME_LIMIT_S, compile_pattern
from cases.scoring.check import Answer, Check
from cases.scoring.findings import Defect, Finding
from cases.scoring.reading.visible import without_thoughts


class PatternCheck(Check):
    kind: str = "pattern"
    pattern: str = Field(min_length=1)
    negate: bool = False

    @field_validator("pattern")
    @classmethod
    def _compiles(cls, pattern: str) -> str:
        compile_pattern(pattern)
        return pattern

    def score(self, answer: Answer) -> Finding:
        seen = without_thoughts(answer.text)
        lead = len(seen.text) - len(seen.text.lstrip())
        try:
            match: Any = compile_pattern(self.pattern).search(seen.text.strip(), timeout=TIME_LIMIT_S)
        except TimeoutError:
            message = msg(
                "The pattern took over %(limit)s s, and was stopped. Simplify it.", limit=TIME_LIMIT_S
            )
            return self.review("too_slow", message)
        if match:
            message = msg("The answer matches %(pattern)s.", pattern=self.pattern)
        else:
            message = msg("The answer does not match %(pattern)s.", pattern=self.pattern)
        spans = [seen.origin(lead + match.start(), lead + match.end())] if match else []
        if bool(match) != self.negate:
            return self.passed("met", message, spans)
        return self.failed(Defect.MISSING, "unmet", message, spans)
