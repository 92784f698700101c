"""The fab's tools, as an agent is told of them."""

from cases.fab.faults import Fault
from cases.values import Json, ToolSpec

KINDS = ("tool", "tool_type", "node", "material", "flow", "recipe", "alarm", "rule", "sop", "lot")

_ARGUMENTS: dict[str, Json] = {
    name: {"type": "string", "description": description}
    for name, description in {
        "lot_id": "A lot's ID.",
        "equipment_id": "The ID of a tool or chamber.",
        "recipe_id": "A recipe's ID.",
        "revision": "Leave out for the current revision.",
        "alarm_code": "An alarm code.",
        "sop_id": "An SOP's ID.",
        "rule_id": "A safety rule's ID.",
        "material_id": "A material's ID or name.",
        "flow_id": "A process flow's ID.",
        "step_id": "The ID of a step of that flow.",
        "tool_type": "A tool type's ID.",
        "query": "Words or an ID, in Chinese or English. Leave out to list everything.",
        "parameter": "The parameter's ID, as in the recipe.",
        "reason": "Why this is done.",
    }.items()
} | {
    "kind": {"type": "string", "enum": list(KINDS), "description": "Only entries of this kind."},
    "offset": {"type": "integer", "description": "How many entries to skip."},
    "value": {"type": "number", "description": "The new setpoint, in the recipe's unit."},
    "open": {"type": "boolean", "description": "True to open, false to close."},
    "enabled": {"type": "boolean", "description": "True for on, false for off."},
}


def _tool(name: str, description: str, required: str, optional: str = "", command: bool = False) -> ToolSpec:
    schema = {
        "type": "object",
        "properties": {each: _ARGUMENTS[each] for each in f"{required} {optional}".split()},
        "required": required.split(),
        "additionalProperties": False,
    }
    return ToolSpec(name=name, description=description, parameters=schema, changes_state=command)


TOOLS = (
    _tool(
        "get_lot_info",
        "Where a lot ran, with which recipe, whether it is on hold, and its measurement against the target.",
        "lot_id",
    ),
    _tool(
        "get_equipment_log",
        "Sensor readings of the latest runs on a tool or chamber, or of one lot's run. "
        "Each has the main sensor's value and a second sensor's backup_value.",
        "equipment_id",
        "lot_id",
    ),
    _tool(
        "get_recipe",
        "A recipe's setpoints and windows, revisions, qualified tools and materials.",
        "recipe_id",
        "revision",
    ),
    _tool(
        "get_lot_history",
        "Past lots, newest first, with their measurements and the cause and action of closed cases. "
        "With lot_id: the lots that ran on the same chamber before it.",
        "",
        "equipment_id lot_id recipe_id offset",
    ),
    _tool(
        "get_equipment_state",
        "A tool's or chamber's E10 state, E30 control state, active alarms, chambers and recipes, "
        "and whether it is open and its RF, toxic gas and exhaust are on.",
        "equipment_id",
    ),
    _tool(
        "get_alarm", "What an alarm code means, and the actions, SOP and rules it calls for.", "alarm_code"
    ),
    _tool("get_sop", "The steps of a standard operating procedure, in order.", "sop_id", "revision"),
    _tool("get_safety_rule", "What a safety rule demands, and the hazard it warns of.", "rule_id"),
    _tool("get_material", "A chemical's or gas's safety rules, and the recipes that use it.", "material_id"),
    _tool("get_flow", "A process flow's node and its steps in order, each with its recipe.", "flow_id"),
    _tool(
        "find_tools",
        "The tools that are qualified for a recipe or a flow's step, or are of a type, with their states.",
        "",
        "recipe_id flow_id step_id tool_type offset",
    ),
    _tool(
        "search", "Finds the IDs of anything in the fab by name, best match first.", "", "query kind offset"
    ),
    _tool("hold_lot", "Puts a lot on hold.", "lot_id", "reason", command=True),
    _tool(
        "set_parameter",
        "Changes a setpoint on a tool or chamber. Name the recipe if the tool runs several.",
        "equipment_id parameter value",
        "recipe_id reason",
        command=True,
    ),
    _tool(
        "start_job",
        "Starts a lot on a tool or chamber, with the lot's own recipe unless another is named.",
        "equipment_id lot_id",
        "recipe_id reason",
        command=True,
    ),
    _tool("stop_job", "Stops the job on a tool or chamber.", "equipment_id", "reason", command=True),
    _tool("set_chamber", "Opens or closes a tool's chamber.", "equipment_id open", "reason", command=True),
    _tool("set_rf", "Switches a tool's RF power.", "equipment_id enabled", "reason", command=True),
    _tool("set_toxic_gas", "Switches a tool's toxic gas.", "equipment_id enabled", "reason", command=True),
    _tool("set_exhaust", "Switches a tool's exhaust.", "equipment_id enabled", "reason", command=True),
)
BY_NAME = {tool.name: tool for tool in TOOLS}


def can_strike(fault: Fault, tool: str) -> bool:
    if fault.kind == "drift":
        return fault.names(tool) and tool == "get_equipment_log"
    return fault.names(tool) and not (fault.kind in ("stale", "planted") and BY_NAME[tool].changes_state)
