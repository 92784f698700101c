"""Verdicts, gates and metrics, as every page shows them."""

from collections.abc import Sequence
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.translation import gettext as _

from audit.display import say
from runs.analysis import Metric, Status, format_value
from runs.analysis.qualification import percent
from runs.models import GATES, VERDICTS, Run
from runs.reports import thresholds

register = template.Library()
register.filter(thresholds.bounds)
register.filter(percent)


@register.filter
def verdict_label(verdict: str) -> str:
    return str(VERDICTS[verdict])


@register.simple_tag
def verdict_badge(verdict: str, failure_class: str | None = None) -> str:
    tone = "fail fatal" if failure_class == "A" else verdict
    return format_html(
        '<span class="badge {}">{}</span>', tone, f"{VERDICTS[verdict]} {failure_class or ''}".strip()
    )


@register.simple_tag
def gate_badge(run: Run) -> str:
    if run.status != Run.Status.COMPLETED:
        return format_html('<span class="badge">{}</span>', run.get_status_display())
    badge = format_html('<span class="badge {}">{}</span>', run.gate, GATES[run.gate])
    return format_html("{} <small>{}</small>", badge, _("load test")) if run.is_load else badge


@register.simple_tag
def status_badge(status: Status) -> str:
    return format_html('<span class="badge {}">{}</span>', status, say(thresholds.STATUSES[status]))


@register.filter
def valued(name: str, value: Metric | float | None) -> str:
    """A value of the metric of this name, in its unit."""
    return say(format_value(name, value))


@register.filter
def shared_cause(group: Sequence[Any]) -> str:
    """What holds of every failure in a group."""
    reasons = {member.result.why for member in group}
    return reasons.pop()[:120] if len(reasons) == 1 else _("Similar answers, which failed the same rule")
