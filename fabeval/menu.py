"""The site by job. Each job has a few pages, of which a person sees those that they may open."""

from typing import Any, NamedTuple

from django.http import HttpRequest
from django.urls import reverse
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

# A model's list, or one of its named pages.
JOBS = {
    _("Cases"): "cases_testcase cases_suite cases_documentrevision cases_graphrevision cases_toolsetrevision "
    "cases_drafting",
    _("Agents"): "agents_agentversion agents_agent gateway_analysis",
    _("Runs"): "runs_run runs_failure schedules_schedule alerts_alert runs_result",
    pgettext_lazy("menu", "Review"): "runs_result:triage runs_ruling reviews_study reviews_flag",
    _("Release"): "agents_agentversion:releases releases_canary releases_certificate releases_exchange",
    _("Audit"): "audit_ledgerentry audit_signature",
    _("Settings"): "runs_policyrevision runs_safetypolicyrevision runs_checklistrevision runs_judge "
    "audit_user audit_apitoken audit_project",
}


class Link(NamedTuple):
    label: Any
    url: str
    is_current: bool


def menu(request: HttpRequest, admins: dict[str, Any]) -> dict[str, list[Link]]:
    """The jobs, and the pages of the one at hand. `admins` are by `app_model`."""
    pages = {
        job: [_page(request, admins, entry) for entry in entries.split()] for job, entries in JOBS.items()
    }
    here = max(
        (url for each in pages.values() for _l, url in each if request.path.startswith(url)), default=""
    )
    jobs, tabs = [], []
    for job, each in pages.items():
        if links := [Link(label, url, url == here) for label, url in each if label]:
            jobs.append(Link(job, links[0].url, any(url == here for _l, url in each)))
            tabs += links if jobs[-1].is_current else []
    return {"jobs": jobs, "tabs": tabs}


def _page(request: HttpRequest, admins: dict[str, Any], entry: str) -> tuple[Any, str]:
    """It has no label if it is not to be offered."""
    model, _colon, name = entry.partition(":")
    admin, url = admins[model], reverse(f"admin:{model}_{name or 'changelist'}")
    if name:
        route = getattr(admin, name).route
        return admin.may(request, route) and route.label, url
    return admin.has_module_permission(request) and capfirst(admin.opts.verbose_name_plural), url
