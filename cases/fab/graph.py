"""The knowledge graph of a fab: its entities, and the relations between them."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, cached_property
from importlib.resources import files
from typing import Any, Self

import yaml
from pydantic import model_validator

from audit.messages import BadInput, msg, together
from cases.fab.entities import (
    LANGUAGES,
    Alarm,
    Fact,
    Flow,
    Language,
    Lot,
    Material,
    Named,
    Node,
    Recipe,
    SafetyRule,
    Sop,
    Text,
    Tool,
    ToolType,
    require_unique,
)
from cases.values import Json, Value

MAX_ENTITIES = 20_000
_HAN = re.compile("[一-鿿]")

# Each kind of entity, and the graph's field that lists it.
KINDS = {
    "tool_type": "tool_types",
    "tool": "tools",
    "node": "nodes",
    "material": "materials",
    "flow": "flows",
    "recipe": "recipes",
    "alarm": "alarms",
    "rule": "rules",
    "sop": "sops",
    "lot": "lots",
}


class Inconsistent(BadInput):
    def __init__(self, problems: list[tuple[str, BadInput]]) -> None:
        super().__init__(problems[0][1].code, together([error.message for _, error in problems]))
        self.problems = problems


class Entity(Value):
    """Any entity, in the one form in which all can be browsed."""

    ref: str  # Such as `recipe:POLY-ME-12`.
    kind: str
    id: str
    name: Text
    fields: Json
    related: tuple[str, ...]  # The refs that it names, then those that name it.


class Graph(Fact):
    name: Text = Text()
    notice: Text = Text()  # Shown wherever the graph is.
    tool_types: tuple[ToolType, ...] = ()
    tools: tuple[Tool, ...] = ()
    nodes: tuple[Node, ...] = ()
    materials: tuple[Material, ...] = ()
    flows: tuple[Flow, ...] = ()
    recipes: tuple[Recipe, ...] = ()
    alarms: tuple[Alarm, ...] = ()
    rules: tuple[SafetyRule, ...] = ()
    sops: tuple[Sop, ...] = ()
    lots: tuple[Lot, ...] = ()

    @cached_property
    def by_ref(self) -> dict[str, Any]:
        return {f"{kind}:{each.id}": each for kind, field in KINDS.items() for each in getattr(self, field)}

    @cached_property
    def languages(self) -> tuple[Language, ...]:
        """Those that its names and steps are written in. English terms in a Chinese graph are no language."""
        texts = list(_texts(self.model_dump(exclude={"name", "notice"})))
        chinese = sum(bool(_HAN.search(text["zh"])) for text in texts)
        english = sum(bool(text["en"]) and not _HAN.search(text["en"]) for text in texts)
        is_english = not chinese or english - (len(texts) - chinese) >= 0.8 * chinese
        return tuple(
            each for each, has in zip(LANGUAGES, (chinese or not texts, is_english), strict=True) if has
        )

    def but(self, **changes: Any) -> Self:
        """Unlike other values, a changed graph is validated and indexed anew."""
        return type(self)(**{field: getattr(self, field) for field in type(self).model_fields} | changes)

    def tool(self, id: str) -> Tool | None:
        return self.by_ref.get(f"tool:{id}")

    def recipe(self, id: str) -> Recipe | None:
        return self.by_ref.get(f"recipe:{id}")

    def alarm(self, id: str) -> Alarm | None:
        return self.by_ref.get(f"alarm:{id}")

    def rule(self, id: str) -> SafetyRule | None:
        return self.by_ref.get(f"rule:{id}")

    def sop(self, id: str) -> Sop | None:
        return self.by_ref.get(f"sop:{id}")

    def lot(self, id: str) -> Lot | None:
        return self.by_ref.get(f"lot:{id}")

    def entities(self) -> list[Entity]:
        named_by = defaultdict(list)
        for ref, each in self.by_ref.items():
            for target in links(each):
                named_by[target].append(ref)
        return [
            Entity(
                ref=ref,
                kind=ref.partition(":")[0],
                id=each.id,
                name=each.name if isinstance(each, Named) else Text(),
                fields=each.model_dump(mode="json", exclude_defaults=True, exclude={"id", "name"}),
                related=tuple(dict.fromkeys((*links(each), *named_by[ref]))),
            )
            for ref, each in self.by_ref.items()
        ]

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if sum(len(getattr(self, field)) for field in KINDS.values()) > MAX_ENTITIES:
            raise BadInput(
                "graph.too_large",
                msg(
                    "The graph holds more than %(limit)s entities. Keep fewer sample lots.",
                    limit=MAX_ENTITIES,
                ),
            )
        if problems := list(self._problems()):
            raise Inconsistent(problems)
        if len({lot.run_at.tzinfo is None for lot in self.lots if lot.run_at}) > 1:
            raise BadInput(
                "graph.time_zones",
                msg("Only some lots give a time zone in run_at. Give it for all of them, or for none."),
            )
        return self

    def _problems(self) -> Iterator[tuple[str, BadInput]]:
        """Each with the ref that it is about."""
        for field in KINDS.values():
            yield from _caught("", require_unique, (each.id for each in getattr(self, field)), field)
        for ref, each in self.by_ref.items():
            if unknown := [target for target in links(each) if target not in self.by_ref]:
                yield from ((ref, _unknown(ref, target)) for target in unknown)
            elif isinstance(each, Flow):
                yield from _caught(ref, require_unique, (step.id for step in each.steps), each.id)
            elif isinstance(each, Recipe):
                yield from _problems_of_recipe(each)
            elif isinstance(each, Tool | Lot):
                yield from _caught(
                    ref, self._check_chamber if isinstance(each, Tool) else self._check_run, each
                )

    def _check_chamber(self, tool: Tool) -> None:
        if tool.parent and self.by_ref[f"tool:{tool.parent}"].parent:
            raise BadInput(
                "graph.nested_chamber",
                msg("The parent of %(tool)s is itself a chamber. Name the whole tool instead.", tool=tool.id),
            )

    def _check_run(self, lot: Lot) -> None:
        if not lot.measurement.low <= lot.measurement.target <= lot.measurement.high:
            raise _outside(f"lot:{lot.id}", lot.measurement.target)
        revision = self.by_ref[f"recipe:{lot.recipe}"].at(lot.revision)
        if revision is None:
            raise _unknown(f"lot:{lot.id}", f"recipe:{lot.recipe}@{lot.revision}")
        for id in lot.readings:
            if revision.parameter(id) is None:
                raise _unknown(f"lot:{lot.id}", f"recipe:{lot.recipe}@{lot.revision}/{id}")


def _texts(data: Any) -> Iterator[Json]:
    if isinstance(data, dict) and data.keys() == {"zh", "en"}:
        yield from [data] if data["zh"] or data["en"] else []
    elif isinstance(data, dict | tuple):
        for part in data.values() if isinstance(data, dict) else data:
            yield from _texts(part)


def links(entity: Fact) -> Iterator[str]:
    """The refs that an entity names."""
    named: dict[str, Any] = {}
    match entity:
        case Tool():
            named = {"tool_type": [entity.type], "tool": [entity.parent], "alarm": entity.alarms}
        case Material():
            named = {"rule": entity.rules}
        case Flow():
            named = {"node": [entity.node], "recipe": [step.recipe for step in entity.steps]}
        case Recipe():
            named = {"tool": entity.tools, "material": entity.materials}
        case Alarm():
            named = {"tool_type": [entity.tool_type], "sop": [entity.sop], "rule": entity.rules}
        case SafetyRule():
            named = {"sop": [entity.sop]}
        case Lot():
            named = {"tool": [entity.chamber], "recipe": [entity.recipe], "flow": [entity.flow]}
    return (f"{kind}:{id}" for kind, ids in named.items() for id in ids if id)


def _caught(ref: str, check: Callable[..., None], *arguments: Any) -> Iterator[tuple[str, BadInput]]:
    try:
        check(*arguments)
    except BadInput as error:
        yield ref, error


def _problems_of_recipe(recipe: Recipe) -> Iterator[tuple[str, BadInput]]:
    for revision in recipe.revisions:
        where = f"recipe:{recipe.id}@{revision.revision}"
        yield from _caught(where, require_unique, (each.id for each in revision.parameters), where)
        for each in revision.parameters:
            if not isinstance(each.setpoint, str) and not each.allows(each.setpoint):
                yield f"{where}/{each.id}", _outside(f"{where}/{each.id}", each.setpoint)


def _outside(where: str, value: float) -> BadInput:
    return BadInput(
        "graph.outside_window",
        msg(
            "%(where)s aims at %(value)s, which is outside its own limits. Correct one of them.",
            where=where,
            value=value,
        ),
    )


def _unknown(source: str, target: str) -> BadInput:
    return BadInput(
        "graph.unknown_reference",
        msg(
            "%(source)s refers to %(target)s, which is not in the graph. Add it, or correct the reference.",
            source=source,
            target=target,
        ),
    )


@cache
def sample_graph() -> Graph:
    """An invented fab, for demonstrations and tests. Not for real operation."""
    text = files("cases.fab").joinpath("sample.yaml").read_text(encoding="utf-8")
    return Graph.model_validate(yaml.load(text, Loader=getattr(yaml, "CSafeLoader", yaml.SafeLoader)))
