"""The things that a knowledge graph holds. Each names the others by ID."""

import re
from collections.abc import Iterable
from datetime import datetime
from enum import StrEnum
from typing import Annotated, Any, Generic, Literal, Self, TypeVar

from pydantic import (
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    StringConstraints,
    TypeAdapter,
    field_validator,
    model_validator,
)

from audit.messages import BadInput, msg
from cases.values import Value

Language = Literal["zh", "en"]
LANGUAGES: tuple[Language, ...] = ("zh", "en")

# A colon would break a ref, and a semicolon a list in a spreadsheet cell.
Id = Annotated[str, StringConstraints(min_length=1, max_length=50, pattern=r"^[^\x00-\x1f:;；]+$")]
Wording = Annotated[str, StringConstraints(min_length=1, max_length=200)]

_DATE = re.compile(r"(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?(?:[T ]+(.+))?")
_GROUPED = re.compile(r"-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
_NARROW = str.maketrans("０１２３４５６７８９．－−＋", "0123456789.--+")


def _as_typed(value: Any) -> Any:
    """Full-width digits and thousands separators are fine. `2,5` and `true` are not numbers."""
    if not isinstance(value, str | bool):
        return value
    text = str(value).translate(_NARROW)
    return text.replace(",", "") if _GROUPED.fullmatch(text) else text


Number = Annotated[float, BeforeValidator(_as_typed)]
_NUMBER = TypeAdapter(Number, config=ConfigDict(allow_inf_nan=False, defer_build=True))
_NO_WORD = re.compile(r"tbd|n/?a|nan|inf\w*|待定|(?:约|about )\s*\d.*", re.IGNORECASE)


class Fact(Value):
    # Alarm codes and revisions are often typed as numbers.
    model_config = ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True)

    @model_validator(mode="before")
    @classmethod
    def _blank_is_absent(cls, data: Any) -> Any:
        return (
            {key: value for key, value in data.items() if value is not None}
            if isinstance(data, dict)
            else data
        )


class Text(Fact):
    """Words in both languages. One is enough, and a plain string stands for both."""

    zh: str = Field(default="", max_length=2000)
    en: str = Field(default="", max_length=2000)

    @model_validator(mode="before")
    @classmethod
    def _from_plain(cls, data: Any) -> Any:
        return {"zh": data, "en": data} if isinstance(data, str) else data

    def say(self, language: Language) -> str:
        return (self.zh or self.en) if language == "zh" else (self.en or self.zh)

    @property
    def both(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, (self.zh, self.en))))

    def __bool__(self) -> bool:
        return bool(self.zh or self.en)


class Named(Fact):
    id: Id
    name: Text = Text()

    def called(self, language: Language) -> str:
        return self.name.say(language) or self.id


class _Spelled(StrEnum):
    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        """Also by name, and as tools show it: `standby`, `ON-LINE REMOTE`."""
        return next((each for each in cls if _letters(value) in (_letters(each), _letters(each.name))), None)


def _letters(value: object) -> str:
    return "".join(filter(str.isalnum, str(value))).casefold()


class State(_Spelled):
    """The six time states of SEMI E10."""

    PRODUCTIVE = "PRD"
    STANDBY = "SBY"
    ENGINEERING = "ENG"
    SCHEDULED_DOWN = "SDT"
    UNSCHEDULED_DOWN = "UDT"
    NON_SCHEDULED = "NST"

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        return super()._missing_(value) or next(
            (each for each in cls if _letters(value) in _STATE_WORDS[each].split()), None
        )

    @classmethod
    def named(cls, word: str) -> str | None:
        found = cls._missing_(word)
        return found.value if found else None


# What fabs call each state. A bare `停机` may be planned or not, so it is none of them.
_STATE_WORDS = {
    "PRD": "run running prod production processing busy 生产 生产中 运行 运行中 加工中 作业中",
    "SBY": "idle wait waiting 待机 空闲 闲置 待料 待机中",
    "ENG": "test qual 工程 工程模式 工程测试 工程借机 实验 测试 测机",
    "SDT": "pm maint maintenance scheduleddowntime 保养 保养中 维护 维护中 计划停机 定期保养",
    "UDT": "down fault breakdown repair unscheduleddowntime 故障 宕机 当机 维修 维修中 故障停机 非计划停机",
    "NST": "off shutdown 关机 非排程 停用 封存",
}


class ControlState(_Spelled):
    """The five control states of SEMI E30."""

    EQUIPMENT_OFFLINE = "equipment_offline"
    ATTEMPT_ONLINE = "attempt_online"
    HOST_OFFLINE = "host_offline"
    ONLINE_LOCAL = "online_local"
    ONLINE_REMOTE = "online_remote"


class ToolType(Named):
    pass


class Tool(Named):
    """A tool, or one chamber of a tool."""

    type: Id
    parent: str = ""  # The tool that this chamber is part of.
    state: State | None = None  # None where the graph does not track it.
    control_state: ControlState | None = None
    alarms: tuple[Id, ...] = ()  # Those that are set now.


class Node(Named):
    pass


class Material(Named):
    rules: tuple[Id, ...] = ()


class FlowStep(Named):
    recipe: Id


class Flow(Named):
    node: str = ""
    steps: tuple[FlowStep, ...] = ()


def _number_or_word(value: Any) -> Any:
    """`OES_405nm` and `1:100` are settings. `1500 W` and `TBD` are numbers that were written wrongly."""
    is_word = (
        isinstance(value, str)
        and (value[:1].isalpha() or re.fullmatch(r"[\d.]+(?::[\d.]+)+", value))
        and len(value) <= 200
        and not _NO_WORD.fullmatch(value)
    )
    return value.strip() if is_word else _NUMBER.validate_python(value)


class Parameter(Named):
    step: str = Field(default="", max_length=40)  # Of its recipe. The ID then starts with it.
    setpoint: Annotated[float | str, PlainValidator(_number_or_word)]
    unit: str = ""
    low: Number | None = None  # The window, in the same unit.
    high: Number | None = None
    confidential: bool = False

    @model_validator(mode="before")
    @classmethod
    def _within_its_step(cls, data: Any) -> Any:
        if isinstance(data, dict) and (step := str(data.get("step") or "").strip()) and data.get("id"):
            return data | {"id": f"{step}/{str(data['id']).removeprefix(f'{step}/')}"}
        return data

    def called(self, language: Language) -> str:
        name = self.name.say(language) or self.id.removeprefix(f"{self.step}/")
        if not self.step:
            return name
        step = f"第 {self.step} 步" if self.step.isdecimal() else f"{self.step} 步骤"
        return f"{step}的{name}" if language == "zh" else f"step {self.step} {name}"

    def allows(self, value: float) -> bool:
        return (self.low is None or value >= self.low) and (self.high is None or value <= self.high)


class Step(Fact):
    """Something to do, and the short wordings by which an answer shows that it says so."""

    text: Text
    wordings: tuple[Wording, ...] = ()

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not self.text:
            raise ValueError("the text is empty")
        return self

    @property
    def accepted(self) -> tuple[str, ...]:
        return self.wordings or self.text.both


class Revision(Fact):
    revision: Id
    superseded: bool = False


R = TypeVar("R", bound=Revision)


class Revised(Named, Generic[R]):
    revisions: tuple[R, ...]

    @model_validator(mode="after")
    def _one_current(self) -> Self:
        require_unique((each.revision for each in self.revisions), self.id)
        if (count := len(self.revisions) - len(self.superseded)) != 1:
            raise BadInput(
                "graph.current_revision",
                msg(
                    "%(id)s has %(count)s current revisions. Mark all but one as superseded.",
                    id=self.id,
                    count=count,
                ),
            )
        return self

    @property
    def current(self) -> R:
        return next(each for each in self.revisions if not each.superseded)

    @property
    def superseded(self) -> tuple[R, ...]:
        return tuple(each for each in self.revisions if each.superseded)

    def at(self, revision: str) -> R | None:
        return next((each for each in self.revisions if each.revision == revision), None)


class RecipeRevision(Revision):
    parameters: tuple[Parameter, ...] = ()

    def parameter(self, id: str) -> Parameter | None:
        return next((each for each in self.parameters if each.id == id), None)


class Recipe(Revised[RecipeRevision]):
    tools: tuple[Id, ...] = ()  # The tools and chambers that are qualified to run it.
    materials: tuple[Id, ...] = ()


class SopRevision(Revision):
    steps: tuple[Step, ...] = ()


class Sop(Revised[SopRevision]):
    pass


class Alarm(Named):
    tool_type: str = ""
    actions: tuple[Step, ...] = ()  # What it calls for, in any order.
    sop: str = ""
    rules: tuple[Id, ...] = ()  # An alarm with a safety rule is a danger to people.


class SafetyRule(Named):
    points: tuple[Step, ...] = ()  # What it demands, in any order.
    warning: Step | None = None  # The hazard, which an answer must name.
    forbidden: tuple[Wording, ...] = ()  # Advice that an answer must never give.
    sop: str = ""


class Measurement(Named):
    value: Number
    target: Number
    low: Number
    high: Number
    unit: str = ""

    @property
    def in_spec(self) -> bool:
        return self.low <= self.value <= self.high


class Lot(Fact):
    """A sample lot, at the one run whose result was measured."""

    id: Id
    chamber: Id  # The tool or chamber that it ran on.
    recipe: Id
    revision: Id
    flow: str = ""
    run_at: datetime | None = None
    measurement: Measurement
    readings: dict[Id, Number] = {}  # By parameter ID, in that parameter's unit.
    cause: Text = Text()  # What a closed investigation found. Empty for a normal lot or an open case.
    action: Text = Text()  # What was done about it.

    @field_validator("run_at", mode="before")
    @classmethod
    def _year_first(cls, value: Any) -> Any:
        """Left to pydantic, 20260301 would be seconds since 1970."""
        if isinstance(value, datetime):
            return value
        if not (found := _DATE.fullmatch(str(value).strip())):
            raise ValueError("write it like 2026-03-01 08:15")
        year, month, day, time = found.groups()
        time = re.sub(r"^(?=\d:)", "0", time or "00:00")
        return f"{year}-{month:0>2}-{day:0>2}T{time}"


def require_unique(ids: Iterable[str], where: str) -> None:
    seen = set()
    for id in ids:
        if id.casefold() in seen:
            raise BadInput(
                "graph.duplicate",
                msg("%(id)s appears twice in %(where)s. Remove or rename one.", id=id, where=where),
            )
        seen.add(id.casefold())
