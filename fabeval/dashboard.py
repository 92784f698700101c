"""The first screen. A panel is a function from the viewer to its template and context, or to None."""

from collections.abc import Callable
from typing import Any

from django.db.models import F, Q, Window
from django.db.models.functions import RowNumber
from django.http import HttpRequest
from django.template.loader import render_to_string

from agents.models import AgentVersion, Status
from audit.api import actor
from audit.models import User
from cases.models import TestCase
from runs.alerts.outbox import failing
from runs.models import Failure, Run
from runs.operation.schedules.dashboard import drifting
from runs.releases.models import Canary
from runs.releases.serving import split_of
from runs.releases.standing import summaries
from runs.reviews.dashboard import blind_reviews
from runs.triage.queue import waiting

Panel = tuple[str, dict[str, Any]] | None

VERSIONS_PER_AGENT = 4
MAX_VERSIONS = 40
MAX_RUNS = 6


def first_steps(user: User) -> Panel:
    if not user.has_perm("runs.view_run") or Run.objects.exists():
        return None
    done = {"has_cases": TestCase.objects.exists(), "has_version": AgentVersion.objects.exists()}
    return "admin/dashboard/first_steps.html", done


def undelivered_alerts(user: User) -> Panel:
    if not user.has_perm("alerts.view_alert") or not (count := failing().count()):
        return None
    return "alerts/undelivered.html", {"count": count}


def waiting_for_me(user: User) -> Panel:
    if not user.has_perm("runs.add_run"):
        return None
    mine = Failure.objects.filter(owner=user, state=Failure.State.OPEN).count()
    queue = waiting() if user.has_perm("runs.add_ruling") else None
    drafts = TestCase.objects.filter(status=TestCase.Status.DRAFT).count()
    return "admin/dashboard/waiting.html", {"queue": queue, "mine": mine, "drafts": drafts}


def versions(user: User) -> Panel:
    if not user.has_perm("runs.view_run"):
        return None
    live = AgentVersion.objects.exclude(status=Status.RETIRED)
    aged = live.annotate(age=Window(RowNumber(), partition_by=F("agent"), order_by="-pk"))
    newest = aged.filter(Q(age__lte=VERSIONS_PER_AGENT) | Q(status=Status.RECOMMENDED)).order_by("-pk")
    shown = list(newest.values_list("pk", flat=True)[:MAX_VERSIONS])
    routed = {*Canary.objects.values_list("agent", flat=True).distinct()}
    routed |= {*AgentVersion.history.filter(status=Status.RECOMMENDED).values_list("agent", flat=True)}
    splits = list(filter(None, map(split_of, sorted(routed))))
    serving = summaries([split.stable.pk for split in splits])
    groups: dict[str, Any] = {"recommended": [], "blocked": [], "on_the_way": []}
    others = summaries([pk for pk in shown if pk not in {each.version.pk for each in serving}])
    for each in sorted(others, key=lambda each: each.version.status != Status.FROZEN):
        clear = "recommended" if each.version.status == Status.RECOMMENDED else "on_the_way"
        groups["blocked" if each.obstacles else clear].append(each)
    groups["serving"] = list(zip(splits, serving, strict=True))
    return ("admin/dashboard/versions.html", groups) if shown else None


def latest_runs(user: User) -> Panel:
    if not user.has_perm("runs.view_run"):
        return None
    runs = Run.objects.with_decisions()[:MAX_RUNS]
    return ("admin/dashboard/runs.html", {"runs": runs}) if runs else None


def people(user: User) -> Panel:
    return ("admin/dashboard/people.html", {}) if user.has_perm("audit.add_user") else None


PANELS: list[Callable[[User], Panel]] = [
    first_steps,
    undelivered_alerts,
    drifting,
    waiting_for_me,
    versions,
    blind_reviews,
    latest_runs,
    people,
]


def panels(request: HttpRequest) -> list[str]:
    shown = filter(None, (panel(actor(request)) for panel in PANELS))
    return [render_to_string(template, context, request) for template, context in shown]
