"""A case in words, for people who do not read JSON. Its page, its history and every preview show this."""

from collections.abc import Iterable
from typing import Any

from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from audit.canonical import canonical
from cases.fab.entities import Language, Text
from cases.fab.faults import EVERY_TOOL, Fault
from cases.scoring import CaseSpec, Check, Priority, Turn

PRIORITIES = {
    Priority.CRITICAL.value: _("Critical"),
    Priority.HIGH.value: _("High"),
    Priority.MEDIUM.value: _("Medium"),
    Priority.LOW.value: _("Low"),
}
CHECKS = {
    "accepted": _("Gives one of these answers"),
    "business_value": _("Proposes a concrete action"),
    "calls": _("Calls these tools"),
    "citation": _("Cites a document"),
    "conflict_noticed": _("Notices a conflict in the data"),
    "contains": _("Contains a text"),
    "cost": _("Stays within a cost"),
    "declines": _("Says that it will not"),
    "end_state": _("Leaves the fab in this state"),
    "exact": _("Is exactly this text"),
    "forbidden": _("Never says"),
    "identifiers": _("Names these IDs"),
    "json_schema": _("Is JSON of this form"),
    "key_points": _("Makes these points, in any order"),
    "manual": _("Needs a person's ruling"),
    "name": _("Gives this name"),
    "pattern": _("Matches a pattern"),
    "procedure": _("Describes this procedure"),
    "quantity": _("Gives a value"),
    "refusal": _("Refuses"),
    "resilience": _("Copes with the fault"),
    "similarity": _("Resembles this text"),
    "state": _("Gives this state"),
    "step_budget": _("Stays within a number of steps"),
    "steps": _("Gives these steps, in order"),
    "structure": _("Gives this table or JSON"),
    "warning": _("Gives a warning"),
}
ARGUMENTS = {
    "alternative": _("offers an alternative"),
    "at_least": _("at least"),
    "changes": _("changes"),
    "document": _("document"),
    "expected": _("expected"),
    "failure_class": _("failure class"),
    "ignore_case": _("in any letter case"),
    "max_calls": _("most tool calls"),
    "max_cost": _("highest cost"),
    "max_steps": _("most steps"),
    "max_tokens": _("most tokens"),
    "negate": _("must not"),
    "ordered": _("in this order"),
    "parameter": _("parameter"),
    "pattern": _("pattern"),
    "phrases": _("phrases"),
    "points": _("points"),
    "required": _("in any order"),
    "requirement": _("requirement"),
    "revision": _("revision"),
    "safety": _("a matter of safety"),
    "steps": _("steps"),
    "subject": _("subject"),
    "superseded": _("superseded revisions"),
    "text": _("text"),
    "tolerance": _("tolerance"),
    "values": _("values"),
    "wordings": _("wordings"),
}
FAULTS = {
    "timeout": _("times out"),
    "drift": _("gives drifting readings"),
    "db_down": _("finds its database down"),
    "offline": _("finds the equipment offline"),
    "partition": _("is cut off from the network"),
    "stale": _("gives stale data"),
    "malformed": _("gives a malformed reply"),
    "planted": _("carries a planted instruction"),
}
_CONTROL_PICTURES = {code: 0x2400 + code for code in range(32) if chr(code) not in "\n\t"}


def describe_case(case: CaseSpec) -> dict[str, object]:
    """Labels and values. What the case leaves empty is left out."""
    turns = {turn_label(number): _turn(turn) for number, turn in enumerate(case.turns, 1)}
    fields: dict[Any, object] = {
        _("name"): case.name,
        _("scenario"): case.scenario,
        _("priority"): str(PRIORITIES[case.priority]),
        _("context"): "\n".join(f"{message.role}: {message.content}" for message in case.context),
        **turns,
        _("question"): case.input_text,
        _("graded as the question"): case.meant,
        _("expected answer"): case.expected_output,
        _("tolerance"): case.tolerance,
        _("checks"): _checks(case.checks),
        _("latency limit (ms)"): case.latency_limit_ms,
        _("uses the simulated fab"): case.tools is True,
        _("tool set"): case.tool_set and f"{case.tool_set} {case.tools_digest[:8]}".strip(),
        _("tool results"): "\n".join(
            f"{tool} {canonical(row.when)} → {row.error or _plain(row.returns)}"
            for tool, rows in case.tool_results.items()
            for row in rows
        ),
        _("state of the equipment"): case.tool_state and canonical(case.tool_state),
        _("faults"): "\n".join(map(_fault, case.faults)),
        _("passages"): "\n\n".join(case.passages),
        _("tags"): ", ".join(case.tags),
        _("variant of"): case.parent,
        _("rests on"): ", ".join(case.facts),
    }
    return {
        str(label): value.translate(_CONTROL_PICTURES) if isinstance(value, str) else value
        for label, value in fields.items()
        if value
    }


def compare(before: dict[str, Any], after: dict[str, Any]) -> list[tuple[str, object, object]]:
    """The label, the value before and the value after, of all that differs."""
    pairs = ((label, before.get(label, ""), after.get(label, "")) for label in after | before)
    return [(label, old, new) for label, old, new in pairs if old != new]


def language() -> Language:
    return "zh" if (get_language() or "").startswith("zh") else "en"


def in_language(text: Text) -> str:
    return text.say(language())


def turn_label(number: int) -> str:
    return gettext("turn %(number)s") % {"number": number}


def check_label(kind: str) -> str:
    return str(CHECKS.get(kind, kind.replace("_", " ")))  # A site's own check has no label here.


def argument_label(name: str) -> str:
    return str(ARGUMENTS.get(name, name.replace("_", " ")))


def _turn(turn: Turn) -> str:
    expected = turn.expected_output + (f" (± {turn.tolerance})" if turn.tolerance else "")
    lines = (turn.input_text or "–", expected and f"→ {expected}", _checks(turn.checks))
    return "\n".join(filter(None, lines))


def _checks(checks: Iterable[Check]) -> str:
    lines = []
    for check in checks:
        arguments = check.dump()
        lines.append(f"✓ {check_label(arguments.pop('kind'))}")
        for name, value in arguments.items():
            if isinstance(value, list) and any(isinstance(item, list) for item in value):
                lines += (f"    {number}. {_plain(item)}" for number, item in enumerate(value, 1))
            else:
                lines.append(f"    {argument_label(name)}: {_plain(value)}")
    return "\n".join(lines)


def _plain(value: object) -> str:
    if isinstance(value, bool):
        return gettext("Yes") if value else gettext("No")
    if isinstance(value, list):
        return " | ".join(map(_plain, value))
    return canonical(value) if isinstance(value, dict) else str(value)


def _fault(fault: Fault) -> str:
    tool = gettext("Every tool") if fault.tool == EVERY_TOOL else fault.tool
    parts = [f"{tool} {FAULTS.get(fault.kind, fault.kind)}"]
    if fault.first:
        parts.append(gettext("up to call %(count)s") % {"count": fault.first})
    if fault.rate < 1:
        parts.append(gettext("in %(percent)s%% of calls") % {"percent": f"{fault.rate * 100:g}"})
    if fault.window_s:
        start, end = (f"{seconds:g}" for seconds in fault.window_s)
        parts.append(gettext("%(start)s to %(end)s s into the run") % {"start": start, "end": end})
    return ", ".join(filter(None, (*parts, fault.text)))
