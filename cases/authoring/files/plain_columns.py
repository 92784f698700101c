"""Writes a case's checks into the plain columns that say the same."""

from typing import Any

from audit.messages import BadInput
from cases.authoring.files.check_columns import checks_from
from cases.authoring.files.columns import LIST_FIELDS
from cases.scoring import Check
from cases.scoring.check import build_check
from cases.values import Json


def in_columns(checks: tuple[Check, ...]) -> Json:
    """What no column says exactly stays under `checks`."""
    row: Json = {}
    for kind in dict.fromkeys(check.kind for check in checks):
        alike = [check for check in checks if check.kind == kind]
        cells = next((each for each in _candidates(alike) if _gives(each, alike)), None)
        row |= cells or {"checks": [*row.get("checks", ()), *(check.dump() for check in alike)]}
    return row


def _candidates(checks: list[Any]) -> list[Json]:
    first = checks[0]
    match first.kind:
        case "key_points" | "steps":
            parts = first.points if first.kind == "key_points" else first.steps
            return [{first.kind: "\n".join(map(" | ".join, parts))}]
        case "warning":
            return [{"warning": "\n".join(" | ".join(check.wordings) for check in checks)}]
        case "accepted":
            return [{"accepted": "\n".join(first.wordings)}]
        case "forbidden":
            phrases = "\n".join(first.phrases)
            return [
                {"forbidden": phrases},
                {"unsafe": phrases},
                {"forbidden_values": "\n".join(first.values)},
            ]
        case "citation":
            cited = (
                f"{each.document} Rev {each.revision}" if each.revision else each.document for each in checks
            )
            return [{"citation": "\n".join(cited)}]
        case "refusal":
            return [{"refusal": "yes"}, {"refusal": "plain"}]
        case "calls":
            return [{"expected_tools": "\n".join(call.tool for call in first.required)}]
    return []


def _gives(cells: Json, checks: list[Check]) -> bool:
    [(field, cell)] = cells.items()
    if not cell.replace("\n", "").isprintable() or (
        len(cell) < 5 and field in LIST_FIELDS and cell.isascii()
    ):
        return False
    try:
        return [build_check(each).dump() for each in checks_from(field, [cell], {})] == [
            c.dump() for c in checks
        ]
    except (BadInput, ValueError):
        return False
