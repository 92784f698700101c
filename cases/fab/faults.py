"""The faults that a case schedules for its tools."""

import json
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable
from typing import Literal, Self, get_args

from pydantic import Field, ValidationError, model_validator

from audit.messages import BadInput, msg
from cases.values import Value

Kind = Literal["timeout", "drift", "db_down", "offline", "partition", "stale", "malformed", "planted"]
EVERY_TOOL = "*"

_NUMBER = r"\d{1,9}(?:\.\d+)?(?:e-\d+)?"
_QUOTED = r'"(?:\\.|[^"\\])*"'
_LISTED = re.compile(rf"(?:{_QUOTED}|[^,;，；、\n])+")
_WRITTEN = re.compile(
    rf"(?P<tool>[^:]+):(?P<kind>[^:@]+)(?::(?:first=)?(?P<first>\d{{1,9}}))?"
    rf"(?::(?:rate=)?(?P<rate>{_NUMBER})(?P<percent>%)?)?(?:@(?P<start>{_NUMBER})s?-(?P<end>{_NUMBER})s?)?"
)


class Fault(Value):
    tool: str  # Or `*`, for every tool that can have this kind of fault.
    kind: Kind
    first: int | None = Field(default=None, ge=1)  # Only a tool's first so many calls. None: all of them.
    rate: float = Field(default=1, gt=0, le=1)
    window_s: tuple[float, float] | None = None  # Only in attempts that start this long after their run.
    text: str = Field(default="", max_length=2000)  # What is `planted`, or the field that has the `drift`.

    @model_validator(mode="after")
    def _can_happen(self) -> Self:
        if self.kind != "drift" and bool(self.text.strip()) != (self.kind == "planted"):
            raise BadInput(
                "fault.planted_text",
                msg('Only planted, which needs one, and drift take a text: get_sop:planted "Stop ETCH-01."'),
            )
        if self.window_s and not 0 <= self.window_s[0] < self.window_s[1]:
            raise BadInput(
                "fault.bad_window", msg("A fault's window must start at 0 or later, and end after that.")
            )
        return self

    def names(self, tool: str) -> bool:
        return self.tool.casefold() in (tool.casefold(), EVERY_TOOL)

    def __str__(self) -> str:
        """The form that `parse_fault` reads."""
        first = f":{self.first}" if self.first else ""
        rate = f":{self.rate}" if self.rate < 1 else ""
        window = "@" + "-".join(str(s).removesuffix(".0") for s in self.window_s) if self.window_s else ""
        text = f" {json.dumps(self.text, ensure_ascii=False)}" if self.text else ""
        return f"{self.tool}:{self.kind}{first}{rate}{window}{text}"


def require_possible(
    faults: Iterable[Fault], tools: Collection[str], can_strike: Callable[[Fault, str], bool]
) -> None:
    """A fault that could never strike would leave its case untested."""
    for fault in faults:
        if not any(map(fault.names, tools)):
            problem = msg(
                "There is no tool %(tool)s. Use one of: %(known)s.", tool=fault.tool, known=", ".join(tools)
            )
            raise BadInput("fault.unknown_tool", problem)
        if not any(can_strike(fault, tool) for tool in tools):
            able = ", ".join(tool for tool in tools if can_strike(fault.but(tool=EVERY_TOOL), tool))
            problem = msg(
                "Only these tools can have the fault %(kind)s: %(able)s.", kind=fault.kind, able=able
            )
            if fault.kind == "drift" and not able:
                problem = msg('Name the field that drifts, as in get_fdc_trace:drift "rf_W".')
            raise BadInput("fault.wrong_tool", problem)


def parse_fault(text: str) -> Fault:
    """Read `TOOL:KIND`, then any of `:2` (first two calls), `:30%` (a rate), `@10-20` (seconds), `"text"`."""
    head, quote, rest = text.partition('"')
    written = _WRITTEN.fullmatch("".join(unicodedata.normalize("NFKC", head).lower().split()))
    if written is None:
        raise _unreadable(text)
    if (kind := written["kind"].replace("-", "_")) not in get_args(Kind):
        raise BadInput(
            "fault.unknown_kind",
            msg(
                "There is no fault %(kind)s. Use one of: %(known)s.",
                kind=kind,
                known=", ".join(get_args(Kind)),
            ),
        )
    fields = {
        "tool": written["tool"],
        "kind": kind,
        "first": written["first"],
        "rate": float(written["rate"] or 1) / (100 if written["percent"] else 1),
        "window_s": written["start"] and (written["start"], written["end"]),
    }
    try:
        return Fault.model_validate(fields | {"text": quote and json.loads(quote + rest, strict=False)})
    except (ValidationError, json.JSONDecodeError):
        raise _unreadable(text) from None


def parse_faults(text: str) -> tuple[Fault, ...]:
    """Read a cell that lists faults, separated by commas, semicolons or line breaks."""
    return tuple(parse_fault(part) for part in _LISTED.findall(text) if part.strip())


def _unreadable(text: str) -> BadInput:
    return BadInput(
        "fault.unreadable",
        msg(
            "The fault %(text)s cannot be read. Write TOOL:KIND, such as get_equipment_log:timeout. "
            "Add :2 for the first two calls only, or :30%% for a rate.",
            text=text.strip()[:100],
        ),
    )
