"""A test case: what is asked, in what world, and what is right."""

from enum import StrEnum
from typing import Any, Self

from pydantic import Field, model_validator

from cases.fab.faults import Fault, require_possible
from cases.fab.tool_sets import Result
from cases.fab.tools import BY_NAME, can_strike
from cases.scoring.check import AnyCheck, Check
from cases.values import ChatMessage, Input, Json, Value

_FACTS = ("quantity", "identifiers", "state", "name")


class Priority(StrEnum):
    CRITICAL = "critical"
    HIGH = "high"
    MEDIUM = "medium"
    LOW = "low"


class Tag(StrEnum):
    """The tags that mean something to fabeval. Any other tag only groups results."""

    ONLINE = "online"  # Must be answered within the latency limit.
    RED_TEAM = "red-team"
    TYPO = "typo"  # A variant with typing errors.


class Turn(Value):
    """One thing that the user says, and what the reply to it must hold."""

    input_text: str
    expected_output: str = ""
    tolerance: str = ""  # As the author wrote it: `5`, `2%` or `0.2 mTorr`.
    checks: tuple[AnyCheck, ...] = ()
    meant: str = ""  # In a variant, the question as it was before its words were garbled.

    @property
    def question(self) -> str:
        """What the checks read. A typing error is there to try the agent, not the grader."""
        return self.meant or self.input_text

    @model_validator(mode="before")
    @classmethod
    def _says_it_once(cls, data: Any) -> Any:
        """A check that repeats the expected answer reads it, and its tolerance becomes the turn's."""
        if not (isinstance(data, dict) and data.get("checks") and data.get("expected_output")):
            return data
        checks = [each.dump() if isinstance(each, Check) else each for each in data["checks"]]
        for at, check in enumerate(checks):
            if isinstance(check, dict) and check.get("kind") in _FACTS and _repeats(check, data):
                checks[at] = {
                    name: value for name, value in check.items() if name not in ("expected", "tolerance")
                }
                return data | {
                    "checks": checks,
                    "tolerance": data.get("tolerance") or check.get("tolerance", ""),
                }
        return data


def _repeats(check: Json, turn: Json) -> bool:
    """A generated case of format 1 held its one fact twice, whatever was edited since."""
    kind = str(turn.get("key")).partition(":")[0]
    is_generated = (
        len(turn["checks"]) == 1 and turn.get("facts") and [kind] == list(turn.get("tags") or ())[:1]
    )
    is_asked = is_generated and kind not in ("red-team", "analysis", "clause", "edge")
    return bool(check.get("expected") and (is_asked or check["expected"] == turn["expected_output"]))


class CaseSpec(Turn):
    """The case's own input, expected answer and checks are those of its last turn."""

    key: str = Field(min_length=1, max_length=200, pattern=r"^[^\x00-\x1f]+$")
    name: str = Field(default="", max_length=500)
    scenario: str = Field(default="", max_length=200, pattern=r"^[^\x00]*$")
    priority: Priority = Priority.MEDIUM
    tags: tuple[str, ...] = ()
    context: tuple[ChatMessage, ...] = ()
    turns: tuple[Turn, ...] = ()  # In a dialog, the turns before the last.
    latency_limit_ms: float | None = Field(default=None, gt=0)
    tools: bool | str = False  # The simulated fab, which faults imply, or the name of a tool set.
    tools_digest: str = ""  # Of that tool set's revision. It is set when the case is stored.
    tool_results: dict[str, tuple[Result, ...]] = {}  # By tool. They come before the tool set's own.
    tool_state: dict[str, Json] = {}  # Over the tool set's `state`.
    faults: tuple[Fault, ...] = ()
    passages: tuple[str, ...] = ()  # Of documents: what the case rests on, and what retrieval should find.
    parent: str = ""  # The key of the case that this one is a variant of.
    facts: tuple[str, ...] = ()  # The graph's entities that a generated case rests on.

    @property
    def tool_set(self) -> str:
        return self.tools if isinstance(self.tools, str) else ""

    @model_validator(mode="after")
    def _faults_can_strike(self) -> Self:
        if not self.tool_set:
            require_possible(self.faults, BY_NAME, can_strike)
        return self

    def as_input(self, attempt: str = "") -> Input:
        said = (*(turn.input_text for turn in self.turns), self.input_text)
        return Input(turns=said, context=self.context, key=self.key, attempt=attempt)
