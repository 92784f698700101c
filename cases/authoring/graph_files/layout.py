"""The sheets and columns of a graph's workbook, derived from the entities' own fields."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, get_args, get_origin

from cases.fab import entities as e
from cases.fab.graph import Graph

ORDER = "order"  # Keeps steps in sequence when someone sorts the sheet.
NOTES = ("note", "notes", "comment", "comments", "remark", "remarks", "备注", "说明")

_CHINESE = {
    "id": "编号 代码",
    "name": "名称",
    "name_zh": "中文名称",
    "name_en": "英文名称",
    "type": "类型",
    "parent": "所属机台",
    "state": "状态",
    "control_state": "控制状态",
    "alarms": "报警",
    "alarm": "报警",
    "rules": "安全规定",
    "rule": "安全规定",
    "node": "节点",
    "flow": "流程",
    "recipe": "配方 PPID",
    "step": "步骤",
    "tools": "机台",
    "materials": "材料",
    "revision": "版本",
    "superseded": "已作废",
    "setpoint": "设定值",
    "unit": "单位",
    "low": "下限",
    "high": "上限",
    "confidential": "机密",
    "tool_type": "机台类型",
    "text": "内容",
    "wordings": "关键词",
    "forbidden": "禁止内容",
    "chamber": "腔室",
    "lot": "批次",
    "parameter": "参数",
    "value": "数值",
    "order": "顺序",
}


class Reading(e.Fact):
    """One entry of a lot's readings, as a row."""

    parameter: e.Id
    value: e.Number


@dataclass(frozen=True)
class Column:
    path: tuple[str, ...]
    type: Any

    @property
    def is_list(self) -> bool:
        return get_origin(self.type) is tuple

    @property
    def separators(self) -> str:
        """A comma can be part of a wording, so it separates only IDs."""
        return ";；|\n" if get_args(self.type)[0] == e.Wording else ";；|\n,，、"


@dataclass(frozen=True)
class Sheet:
    name: str
    chinese: str
    model: type[e.Fact]
    field: str = ""  # The field of the owner's model that its rows fill.
    owner: Sheet | None = None
    label: str = ""  # The column by which other sheets name one of its rows.
    ordered: bool = False

    @property
    def key(self) -> str:
        return "revision" if self.label == "revision" else "id"

    @property
    def owner_columns(self) -> tuple[str, ...]:
        return (*self.owner.owner_columns, self.owner.label) if self.owner else ()

    @cached_property
    def columns(self) -> dict[str, Column]:
        return {"_".join(column.path): column for column in _columns(self.model, ())}

    @cached_property
    def headers(self) -> dict[str, str]:
        """The column for each accepted spelling of a header."""
        names = [*self.owner_columns, *([ORDER] if self.ordered else []), *self.columns]
        return {fold(header): name for name in names for header in (name, *_CHINESE.get(name, "").split())}


def fold(header: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", header)).casefold()


def _columns(model: type[e.Fact], prefix: tuple[str, ...]) -> Iterator[Column]:
    for name, field in model.model_fields.items():
        inner: Any = next(iter(get_args(field.annotation)), field.annotation)
        nested = isinstance(inner, type) and issubclass(inner, e.Fact)
        if get_origin(field.annotation) is dict or (nested and get_origin(field.annotation) is tuple):
            continue  # These have sheets of their own.
        if not nested or inner is e.Text:
            yield Column((*prefix, name), field.annotation)
        if nested:
            yield from _columns(inner, (*prefix, name))


ABOUT = Sheet("graph", "图谱", Graph)
_FLOWS = Sheet("flows", "流程", e.Flow, label="flow")
_RECIPES = Sheet("recipes", "配方", e.Recipe, label="recipe")
_RECIPE_REVISIONS = Sheet("recipe_revisions", "配方版本", e.RecipeRevision, "revisions", _RECIPES, "revision")
_ALARMS = Sheet("alarms", "报警", e.Alarm, label="alarm")
_RULES = Sheet("rules", "安全规定", e.SafetyRule, label="rule")
_SOPS = Sheet("sops", "SOP", e.Sop, label="sop")
_SOP_REVISIONS = Sheet("sop_revisions", "SOP版本", e.SopRevision, "revisions", _SOPS, "revision")
_LOTS = Sheet("lots", "批次", e.Lot, label="lot")
READINGS = Sheet("readings", "读数", Reading, "readings", _LOTS)

# Each comes after its owner.
SHEETS = (
    ABOUT,
    Sheet("tool_types", "机台类型", e.ToolType),
    Sheet("tools", "机台", e.Tool),
    Sheet("nodes", "节点", e.Node),
    Sheet("materials", "材料", e.Material),
    _FLOWS,
    Sheet("flow_steps", "工序", e.FlowStep, "steps", _FLOWS, ordered=True),
    _RECIPES,
    _RECIPE_REVISIONS,
    Sheet("parameters", "参数", e.Parameter, "parameters", _RECIPE_REVISIONS),
    _ALARMS,
    Sheet("alarm_actions", "报警措施", e.Step, "actions", _ALARMS),
    _RULES,
    Sheet("rule_points", "安全要点", e.Step, "points", _RULES),
    _SOPS,
    _SOP_REVISIONS,
    Sheet("sop_steps", "SOP步骤", e.Step, "steps", _SOP_REVISIONS, ordered=True),
    _LOTS,
    READINGS,
)
