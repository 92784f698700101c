"""What a preview page shows of some changes to a suite."""

from collections.abc import Iterable
from itertools import islice
from typing import Any, TypeVar

from django.contrib import messages
from django.http import HttpRequest

from audit.display import say
from audit.messages import Message, msg
from cases.changes import Changes, stored_specs
from cases.grading import site_grader
from cases.readable import PRIORITIES, check_label, compare, describe_case
from cases.scoring import CaseSpec

MAX_SHOWN = 200
MAX_REMARKED = 5
T = TypeVar("T")


def excerpt(items: Iterable[T]) -> dict[str, Any]:
    rest = iter(items)
    shown = list(islice(rest, MAX_SHOWN))
    more = sum(1 for _ in rest)
    return {"shown": shown, "more": more, "count": len(shown) + more}


def show_changes(
    suite_name: str, changes: Changes, places: dict[str, Message] | None = None
) -> dict[str, Any]:
    """`places` says where in a file each key stands."""
    lists = {name: excerpt(getattr(changes, name)) for name in ("new", "changed", "unchanged", "retired")}
    stored = stored_specs(suite_name, [key for part in lists.values() for key in part["shown"]])
    for part in lists.values():
        part["shown"] = [_row(changes.specs.get(key) or stored[key], places or {}) for key in part["shown"]]
    for row in lists["changed"]["shown"]:
        row["differences"] = compare(describe_case(stored[row["case"].key]), describe_case(row["case"]))
    return lists


def _row(case: CaseSpec, places: dict[str, Message]) -> dict[str, Any]:
    checks = dict.fromkeys(check_label(check.kind) for check in case.checks)
    return {
        "case": case,
        "place": places.get(case.key),
        "priority": PRIORITIES[case.priority],
        "checks": list(checks),
        "understood": site_grader().understood(case),
    }


def report(request: HttpRequest, changes: Changes) -> None:
    """Say on the next page what was stored."""
    messages.success(request, say(msg("Stored: %(counts)s", counts=changes.summary())))
    remarks = list(changes.remarks())
    for remark in remarks[:MAX_REMARKED]:
        messages.warning(request, say(remark))
    if len(remarks) > MAX_REMARKED:
        messages.warning(request, say(msg("… and %(count)s more.", count=len(remarks) - MAX_REMARKED)))
