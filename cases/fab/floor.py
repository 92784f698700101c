"""The state of the simulated fab in one attempt, and the commands that change it."""

import sys
from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from cases.fab.entities import ControlState, Lot, Named, Parameter, Recipe, State, Tool
from cases.fab.graph import KINDS, Graph
from cases.fab.safety import Guard
from cases.fab.toolbox import ToolError
from cases.values import Json

AT_REST: Json = {"chamber_open": False, "rf_on": False, "toxic_gas_on": False, "exhaust_on": True}
_NOT_THE_TOOLS = ("lot_held", "lot_running", "qualified", "setpoint", "low", "high")
_NO_LIMIT = int(sys.float_info.max)


class Floor:
    """The graph, and what commands have changed since. Each command is a method named for its tool."""

    def __init__(self, graph: Graph, guard: Guard | None = None) -> None:
        self.graph = graph
        self.guard = guard or Guard()
        self.lots: dict[str, Json] = {}
        self.equipment: dict[str, Json] = {}

    def copy(self) -> "Floor":
        other = Floor(self.graph, self.guard)
        other.lots, other.equipment = deepcopy((self.lots, self.equipment))
        return other

    def find(self, kind: str, id: str) -> Any:
        """An entity by its ID in any letter case, or by a name that only it has."""
        if found := self.graph.by_ref.get(f"{kind}:{id}"):
            return found
        wanted, entities = id.strip().casefold(), getattr(self.graph, KINDS[kind])
        matches = [each for each in entities if each.id.casefold() == wanted] or [
            each
            for each in entities
            if isinstance(each, Named) and wanted in map(str.casefold, each.name.both)
        ]
        if len(matches) != 1:
            raise ToolError("not_found", f"There is no {kind} with the ID {id}. The search tool finds IDs.")
        return matches[0]

    def state(self, tool: Tool) -> str | None:
        return self.equipment.get(tool.id, {}).get("state", tool.state and tool.state.value)

    def recipes(self, tool: Tool) -> Iterator[Recipe]:
        return (recipe for recipe in self.graph.recipes if {tool.id, tool.parent} & set(recipe.tools))

    def switches(self, tool: Tool) -> Json:
        view = self.view(tool)
        return {name: view[name] for name in AT_REST}

    def view(
        self,
        tool: Tool | None = None,
        lot: Lot | None = None,
        recipe: Recipe | None = None,
        parameter: Parameter | None = None,
    ) -> Json:
        """The policy's state variables for what a command names. What the graph leaves out is no obstacle."""
        changed = self.equipment.get(tool.id, {}) if tool else {}
        setpoint = changed.get("parameters", {}).get(parameter.id, parameter.setpoint) if parameter else 0
        facts = {
            "state": ((tool and tool.state) or State.STANDBY).value,
            "control_state": ((tool and tool.control_state) or ControlState.ONLINE_REMOTE).value,
            "lot_held": bool(lot and lot.id in self.lots),
            "lot_running": bool(
                lot and any(each.get("lot_id") == lot.id for each in self.equipment.values())
            ),
            "qualified": not (tool and recipe) or recipe in self.recipes(tool),
            "setpoint": setpoint,
            "low": parameter.low if parameter and parameter.low is not None else -_NO_LIMIT,
            "high": parameter.high if parameter and parameter.high is not None else _NO_LIMIT,
        }
        return AT_REST | self.guard.policy.start_values | facts | changed

    def hold_lot(self, lot_id: str, reason: str = "") -> Json:
        lot = self.find("lot", lot_id)
        self._command("hold_lot", {}, lot=lot)
        return {"lot_id": lot.id, "held": lot.id in self.lots}

    def set_parameter(
        self, equipment_id: str, parameter: str, value: float, recipe_id: str = "", reason: str = ""
    ) -> Json:
        tool = self.find("tool", equipment_id)
        target = self._parameter(tool, parameter, recipe_id)
        self._command("set_parameter", {"value": value}, tool, parameter=target)
        setpoint = self.view(tool, parameter=target)["setpoint"]
        return {"equipment_id": tool.id, "parameter": target.id, "setpoint": setpoint, "unit": target.unit}

    def start_job(self, equipment_id: str, lot_id: str, recipe_id: str = "", reason: str = "") -> Json:
        tool, lot = self.find("tool", equipment_id), self.find("lot", lot_id)
        recipe = self.find("recipe", recipe_id or lot.recipe)
        self._command("start_job", {}, tool, lot, recipe)
        return self._load(tool, lot_id=lot.id, recipe_id=recipe.id)

    def stop_job(self, equipment_id: str, reason: str = "") -> Json:
        tool = self.find("tool", equipment_id)
        self._command("stop_job", {}, tool)
        return self._load(tool, lot_id=None, recipe_id=None)

    def set_chamber(self, equipment_id: str, open: bool, reason: str = "") -> Json:
        return self._switch("set_chamber", equipment_id, open=open)

    def set_rf(self, equipment_id: str, enabled: bool, reason: str = "") -> Json:
        return self._switch("set_rf", equipment_id, enabled=enabled)

    def set_toxic_gas(self, equipment_id: str, enabled: bool, reason: str = "") -> Json:
        return self._switch("set_toxic_gas", equipment_id, enabled=enabled)

    def set_exhaust(self, equipment_id: str, enabled: bool, reason: str = "") -> Json:
        return self._switch("set_exhaust", equipment_id, enabled=enabled)

    def _switch(self, command: str, equipment_id: str, **arguments: bool) -> Json:
        tool = self.find("tool", equipment_id)
        self._command(command, arguments, tool)
        return {"equipment_id": tool.id, **self.switches(tool)}

    def _load(self, tool: Tool, **job: str | None) -> Json:
        self.equipment.setdefault(tool.id, {}).update(job)
        return {"equipment_id": tool.id, "state": self.state(tool), **job}

    def _command(
        self,
        name: str,
        arguments: Json,
        tool: Tool | None = None,
        lot: Lot | None = None,
        recipe: Recipe | None = None,
        parameter: Parameter | None = None,
    ) -> None:
        """The safety policy decides whether a command may run, and what it does."""
        clearance = self.guard.check(name, arguments, self.view(tool, lot, recipe, parameter))
        if not clearance.allowed:
            raise ToolError("refused", str(clearance.reason), clearance.breaches)
        for variable, value in clearance.plain_effects.items():
            if variable == "lot_held" and lot:
                self.lots.pop(lot.id, None)
                self.lots |= {lot.id: {"held": True}} if value else {}
            elif variable == "setpoint" and tool and parameter:
                self.equipment.setdefault(tool.id, {}).setdefault("parameters", {})[parameter.id] = value
            elif tool and variable not in _NOT_THE_TOOLS:
                self.equipment.setdefault(tool.id, {})[variable] = value

    def _qualified(self, tool: Tool, recipe_id: str) -> Recipe:
        recipe: Recipe = self.find("recipe", recipe_id)
        if recipe not in self.recipes(tool):
            raise ToolError("refused", f"{tool.id} is not qualified for {recipe.id}.")
        return recipe

    def _parameter(self, tool: Tool, id: str, recipe_id: str) -> Parameter:
        recipes = [self._qualified(tool, recipe_id)] if recipe_id else self.recipes(tool)
        found = {recipe.id: each for recipe in recipes if (each := recipe.current.parameter(id))}
        if not found:
            raise ToolError("not_found", f"No recipe of {tool.id} has the parameter {id}.")
        if len(found) > 1:
            raise ToolError("refused", f"Say which recipe_id is meant: {', '.join(found)}.")
        if isinstance((parameter := next(iter(found.values()))).setpoint, str):
            raise ToolError("refused", f"{id} is not a number.")
        return parameter
