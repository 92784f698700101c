from typing import Any

from django.db.models import OuterRef, Subquery

from audit.models import User
from runs.operation.schedules.models import Firing, Schedule


def drifting(user: User) -> tuple[str, dict[str, Any]] | None:
    """The active schedules whose latest finished run is not a pass."""
    if not user.has_perm("schedules.view_schedule"):
        return None
    ended = Firing.objects.filter(schedule=OuterRef("pk")).exclude(outcome=Firing.Outcome.OPEN)
    latest = Schedule.objects.filter(active=True).values(latest=Subquery(ended.values("pk")[:1]))
    firings = Firing.objects.filter(pk__in=latest).select_related(
        "schedule__agent", "schedule__agent_version__agent", "schedule__suite", "run__assessment"
    )
    shown = [each for each in firings.defer("run__assessment__figures_json") if each.standing != "pass"]
    return ("schedules/drifting.html", {"firings": shown, "named": True}) if shown else None
