"""What an investigation of one lot has gathered, and what it makes of that."""

from enum import StrEnum
from typing import Literal

from cases.values import Json, Value


class Step(StrEnum):
    """The steps that fetch something, each named for its tool. Reflecting and reporting follow them."""

    LOT = "get_lot_info"
    LOG = "get_equipment_log"
    RECIPE = "get_recipe"
    HISTORY = "get_lot_history"


class CaseFile(Value):
    lot_id: str
    lot: Json | None = None
    readings: tuple[Json, ...] = ()  # Of this lot's run.
    parameters: tuple[Json, ...] = ()  # Of the recipe revision that it ran.
    similar: tuple[Json, ...] = ()  # Closed cases, nearest first.
    done: tuple[Step, ...] = ()
    gaps: dict[Step, str] = {}  # Why a step brought nothing.

    @property
    def unknown(self) -> bool:
        return self.gaps.get(Step.LOT) == "not_found"

    @property
    def out_of_spec(self) -> bool:
        return self.lot is not None and not self.lot["measurement"]["in_spec"]


class Deviation(Value):
    parameter: Json
    value: float


class Suggestion(Value):
    action: Literal["hold", "inspect", "restore", "calibrate", "repeat", "review"]
    target: str  # A lot or a tool.
    parameter: Json | None = None
    value: float | None = None  # To set the parameter to.
    remedy: Json | None = None  # What was done in a closed case, in both languages.


class Conclusion(Value):
    basis: Literal["log", "record", "history", "none"]
    deviations: tuple[Deviation, ...] = ()  # The worst first.
    drifting: tuple[Json, ...] = ()  # Readings whose two sensors disagree.
    suggestions: tuple[Suggestion, ...] = ()
