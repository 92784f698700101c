"""A graph's entities as pages show them, and what differs between two graphs."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from cases.fab.entities import Text
from cases.fab.graph import Graph
from cases.graphs import changed_refs
from cases.readable import compare, in_language
from cases.values import Json

KIND_LABELS = {
    "tool_type": _("Tool types"),
    "tool": _("Tools and chambers"),
    "node": _("Process nodes"),
    "material": _("Materials"),
    "flow": _("Process flows"),
    "recipe": _("Recipes"),
    "alarm": _("Alarms"),
    "rule": _("Safety rules"),
    "sop": _("SOP documents"),
    "lot": _("Sample lots"),
}
_LABELS = {
    "action": pgettext_lazy("alarm", "action"),
    "actions": _("actions"),
    "alarms": _("alarms"),
    "cause": _("cause"),
    "chamber": _("chamber"),
    "confidential": _("confidential"),
    "control_state": _("control state"),
    "flow": _("process flow"),
    "forbidden": _("advice never to give"),
    "high": _("upper limit"),
    "id": _("ID"),
    "low": _("lower limit"),
    "materials": _("materials"),
    "measurement": _("measurement"),
    "name": _("name"),
    "node": _("process node"),
    "notice": _("notice"),
    "parameters": _("parameters"),
    "parent": _("part of"),
    "points": _("points"),
    "readings": _("readings"),
    "recipe": _("recipe"),
    "revision": _("revision"),
    "revisions": _("revisions"),
    "rules": _("safety rules"),
    "run_at": _("time"),
    "setpoint": _("setpoint"),
    "sop": _("SOP document"),
    "state": _("state"),
    "step": _("step"),
    "steps": _("steps"),
    "superseded": _("superseded"),
    "target": _("target"),
    "text": _("text"),
    "tool_type": _("tool type"),
    "tools": _("qualified tools"),
    "type": _("tool type"),
    "unit": _("unit"),
    "value": _("value"),
    "warning": _("warning"),
    "wordings": _("wordings"),
}


def label(name: str) -> str:
    return str(_LABELS.get(name, name))


def lay_out(fields: Json) -> tuple[dict[str, object], list[dict[str, Any]]]:
    """An entity's plain facts, and a table for each part of it that is nested."""
    facts: dict[str, object] = {}
    tables: list[dict[str, Any]] = []
    for name, value in fields.items():
        if name == "revisions":
            tables += map(_revision, sorted(value, key=lambda each: each.get("superseded", False)))
        elif name == "readings":
            tables.append(_table(label(name), [{"id": id, "value": read} for id, read in value.items()]))
        elif _is_nested(value):
            tables.append(_table(label(name), value if isinstance(value, list) else [value]))
        else:
            facts[label(name)] = _cell(value)
    return facts, tables


def graph_differences(before: Graph, after: Graph) -> Iterator[dict[str, Any]]:
    if found := compare(*(_flat(graph.model_dump(include={"name", "notice"})) for graph in (before, after))):
        yield {"ref": gettext("Knowledge graph"), "differences": found}
    for ref in changed_refs(before, after):
        old, new = before.by_ref.get(ref), after.by_ref.get(ref)
        found = compare(_flat(old.dump()), _flat(new.dump())) if old and new else []
        yield {"ref": ref, "added": not old, "removed": not new, "differences": found}


def _revision(revision: Json) -> dict[str, Any]:
    table = _table(
        f"{label('revision')} {revision['revision']}", revision.get("parameters") or revision.get("steps", [])
    )
    return table | {"superseded": revision.get("superseded", False)}


def _table(title: str, rows: list[Json]) -> dict[str, Any]:
    names = list(dict.fromkeys(name for row in sorted(rows, key=len, reverse=True) for name in row))
    cells = [[_cell(row.get(name, "")) for name in names] for row in rows]
    return {"title": title, "columns": list(map(label, names)), "rows": cells}


def _is_text(value: Any) -> bool:
    return isinstance(value, dict) and value.keys() <= Text.model_fields.keys()


def _is_nested(value: Any) -> bool:
    return isinstance(value[0] if isinstance(value, list) else value, dict) and not _is_text(value)


def _cell(value: Any) -> object:
    if _is_text(value):
        return in_language(Text(**value))
    if isinstance(value, list):
        return ", ".join(value)
    return repr(value).removesuffix(".0") if isinstance(value, float) else value


def _flat(value: Any, path: tuple[str, ...] = ()) -> dict[str, object]:
    """Every plain value, by its path. An item goes by its ID, so one insertion does not shift the rest."""
    if isinstance(value, dict):
        return {k: v for name, each in value.items() for k, v in _flat(each, (*path, label(name))).items()}
    if not isinstance(value, list) or not _is_nested(value):
        return {" › ".join(path): _cell(value)}
    items = {
        each.get("id") or each.get("revision") or str(place): each for place, each in enumerate(value, 1)
    }
    parts = (_flat(each, (*path, name)) for name, each in items.items())
    return {" › ".join(path): ", ".join(items)} | {k: v for part in parts for k, v in part.items()}
