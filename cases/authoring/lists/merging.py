"""Merges a list into a graph. It adds and updates, and takes nothing away."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from audit.messages import BadInput, Message, msg
from cases.authoring.files import values
from cases.authoring.files.problems import Remarks, excerpt
from cases.authoring.graph_files.validation import problems_of
from cases.authoring.lists.layout import NO_STATE, REQUIRED, Layout, Listing
from cases.fab.entities import Alarm, Fact, Parameter, SafetyRule, Tool, ToolType
from cases.fab.graph import Graph
from cases.scoring.library import revision_order
from cases.values import Json

UNTYPED = "-"  # The type of a tool that no list has described.
_IDS = re.compile(r"[;；|,，、/\s]+")
_CARRIED = {"tools": ("id", "name", "type"), "parameters": ("recipe", "revision", "step", "tools")}
_HAN = re.compile("[一-鿿]")


@dataclass
class Merged:
    graph: Graph | None  # None if there are problems.
    remarks: Remarks


def merge(graph: Graph, listing: Listing, layout: Layout) -> Merged:
    merger = _Merger(graph.dump(), layout)
    if lacking := [name for name in REQUIRED[layout.kind] if not layout.header_of(name)]:
        merger.remarks.problem(
            None, "", msg("Say which column holds: %(fields)s.", fields=", ".join(lacking))
        )
        return Merged(None, merger.remarks)
    add: Callable[[Json], None] = getattr(merger, f"add_{layout.kind}")
    above: Json = {}
    for merger.place, cells in listing.rows:
        row = {
            name: cell
            for h, name in layout.columns.items()
            if name and not values.is_placeholder(cell := cells[h])
        }
        carried = _CARRIED.get(layout.kind, ())
        if carried and carried[0] not in row and row.keys() & {"chamber", "setpoint"}:  # Under a merged cell.
            row = {name: above[name] for name in carried if name in above} | row
        above = row
        if row and (blank := next((name for name in REQUIRED[layout.kind] if name not in row), None)):
            merger.problem(blank, msg("This is required. Fill it in."))
        elif row:
            add(row)
    if not listing.rows:
        merger.remarks.problem(None, "", msg("The file is empty."))
    return Merged(None if merger.remarks.problems else merger.finish(), merger.remarks)


def _text(said: str) -> Json:
    return {"zh" if _HAN.search(said) else "en": said}


def _steps(cell: str) -> list[Json]:
    return [{"text": _text(item)} for item in values.items(cell)]


@dataclass
class _Merger:
    data: Json
    layout: Layout
    remarks: Remarks = field(default_factory=Remarks)
    place: Message | None = None

    def __post_init__(self) -> None:
        kinds = ("tool_types", "tools", "recipes", "alarms", "rules")
        self.known = {
            kind: {each["id"].casefold(): each for each in self.data.get(kind, ())} for kind in kinds
        }
        self.seen: dict[tuple[str, ...], tuple[Message | None, Json]] = {}
        self.revisions: dict[str, dict[str, dict[str, Json]]] = {}  # By recipe and revision: the parameters.
        self.qualified: dict[str, dict[str, None]] = {}
        self.added: list[str] = []

    def problem(self, name: str, message: Message) -> None:
        self.remarks.problem(self.place, self.layout.header_of(name) or "", message)

    def add_tools(self, row: Json) -> None:
        told: Json = {"type": self._type(row["type"])} if "type" in row else {}
        state = self.layout.states.get(row.get("state", ""), "")
        if "state" in row and not state:
            self.problem("state", msg("Say which state “%(word)s” means.", word=excerpt(row["state"])))
        now = {"state": None if state == NO_STATE else state} if state else {}
        named = {"name": _text(row["name"])} if "name" in row else {}
        parent = {"parent": self._tool(row["parent"])} if row.get("parent", row["id"]) != row["id"] else {}
        chambers = _IDS.split(row["chamber"]) if "chamber" in row and not parent else []
        is_of_chamber = len(chambers) == 1 and not chambers[0].isdecimal()
        self._put(
            "tools",
            Tool,
            {"id": row["id"], **told, **named, **parent, **({} if is_of_chamber else now)},
            once=not is_of_chamber,
        )
        for name in (name for name in chambers if not name.isdecimal()):  # A number only counts them.
            id = name if name.casefold().startswith(row["id"].casefold()) else f"{row['id']}-{name}"
            self._put(
                "tools",
                Tool,
                {"id": id, "parent": self._tool(row["id"]), **told, **(now if is_of_chamber else {})},
            )

    def add_parameters(self, row: Json) -> None:
        given: Json = {
            name: row[name] for name in ("id", "step", "setpoint", "unit", "low", "high") if name in row
        }
        given["name"] = _text(row.get("name") or row["id"])
        if "confidential" in row:
            wanted = values.yes_or_no(row["confidential"])
            given["confidential"] = row["confidential"] if wanted is None else wanted
        if not self._is_valid(ToolType, {"id": row["recipe"]}, "recipe") or not self._is_valid(
            Parameter, given
        ):
            return
        parameter = Parameter.model_validate(given)
        if not isinstance(parameter.setpoint, str) and not parameter.allows(parameter.setpoint):
            self.problem("setpoint", msg("The setpoint is outside its own limits. Correct one of them."))
        recipe = self.known["recipes"].setdefault(
            row["recipe"].casefold(), {"id": row["recipe"], "revisions": []}
        )
        current = next((each["revision"] for each in recipe["revisions"] if not each.get("superseded")), "1")
        revision = row.get("revision", current)
        if self._is_first((recipe["id"], revision, parameter.id), given):
            self.revisions.setdefault(recipe["id"], {}).setdefault(revision, {})[parameter.id] = given
        for id in filter(None, _IDS.split(row.get("tools", ""))):
            self.qualified.setdefault(recipe["id"], {})[self._tool(id)] = None

    def add_alarms(self, row: Json) -> None:
        readers: Json = {"id": str, "name": _text, "tool_type": self._type_of, "actions": _steps}
        self._put("alarms", Alarm, {name: readers[name](cell) for name, cell in row.items()})

    def add_rules(self, row: Json) -> None:
        readers: Json = {"id": str, "name": _text, "points": _steps, "forbidden": values.items}
        readers["warning"] = lambda cell: {"text": _text(cell)}
        self._put("rules", SafetyRule, {name: readers[name](cell) for name, cell in row.items()})

    def finish(self) -> Graph | None:
        for id, revisions in self.revisions.items():
            recipe = self.known["recipes"][id.casefold()]
            recipe["revisions"] = _with_revisions(recipe["revisions"], revisions)
            recipe["tools"] = list(self.qualified.get(id, recipe.get("tools", ())))
        if self.added:
            added = msg(
                "These tools were not in the graph, and are added: %(ids)s.",
                ids=excerpt(", ".join(self.added), 500),
            )
            self.remarks.note(None, "", added)
        try:
            return Graph.model_validate(
                self.data | {kind: list(each.values()) for kind, each in self.known.items()}
            )
        except BadInput as error:
            self.remarks.problem(None, "", error.message)
            return None

    def _put(self, kind: str, model: type[Fact], given: Json, *, once: bool = True) -> None:
        before = self.known[kind].get(given["id"].casefold(), {})
        if kind == "tools" and not before.keys() & {"type"} and "type" not in given:
            before = {"type": self._type(UNTYPED)}
        entity = before | given | {"id": before.get("id", given["id"])}
        if "name" in given:
            entity["name"] = before.get("name", {}) | given["name"]
        if self._is_valid(model, entity) and (
            not once or self._is_first((kind, given["id"].casefold()), given)
        ):
            self.known[kind][given["id"].casefold()] = entity

    def _is_first(self, key: tuple[str, ...], given: Json) -> bool:
        """A row may be repeated, but not contradicted."""
        place, first = self.seen.setdefault(key, (self.place, given))
        if any(first.get(name, value) != value for name, value in given.items()):
            self.problem(
                "id",
                msg("%(first)s says otherwise of %(id)s. Keep one of them.", first=place, id=given["id"]),
            )
            return False
        return True

    def _is_valid(self, model: type[Fact], given: Json, name: str = "") -> bool:
        problems = problems_of(model, given)
        for at, cause in problems:
            self.problem(name or at, cause)
        return not problems

    def _type(self, name: str) -> str:
        id = re.sub(r"[:;；\x00-\x1f]", " ", name)[:50].strip() or UNTYPED
        return str(self.known["tool_types"].setdefault(id.casefold(), {"id": id})["id"])

    def _type_of(self, cell: str) -> str:
        """The one type that an alarm's cell names, itself or by its tools. Of several, none."""
        tools, types = self.known["tools"], self.known["tool_types"]
        names = [cell.casefold()] if cell.casefold() in types else _IDS.split(cell.casefold())
        named = {tools[n].get("type", "") if n in tools else types.get(n, {}).get("id", "") for n in names}
        return str(named.pop()) if len(named) == 1 else ""

    def _tool(self, id: str) -> str:
        if id.casefold() not in self.known["tools"] and self._is_valid(ToolType, {"id": id}, "tools"):
            self.known["tools"][id.casefold()] = {"id": id, "type": self._type(UNTYPED)}
            self.added += [id] if self.layout.kind != "tools" else []
        return str(self.known["tools"].get(id.casefold(), {"id": id})["id"])


def _with_revisions(stored: list[Json], listed: dict[str, dict[str, Json]]) -> list[Json]:
    """A revision that is listed takes the list's parameters. The highest is the current one."""
    revisions: dict[str, Any] = {each["revision"]: each for each in stored}
    secret = {p["id"] for each in stored for p in each.get("parameters", ()) if p.get("confidential")}
    for name, parameters in listed.items():
        kept = [{"confidential": id in secret} | given for id, given in parameters.items()]
        revisions[name] = {"revision": name, "parameters": kept}
    current = max(revisions, key=revision_order)
    return [each | {"superseded": name != current} for name, each in revisions.items()]
