"""What gateway/trace.html needs to show a reply and its process figures."""

from django import template

from cases.scoring.process.steps import events_of
from cases.values import Json, Reply
from runs.gateway import timeline

MAX_EVENTS = 1000

register = template.Library()
register.filter("figure_groups", timeline.groups)
register.filter("pretty_json", timeline.pretty)


@register.simple_tag
def trace_lines(reply: Reply, process: Json | None) -> dict[str, object]:
    events = events_of(reply)
    return {"shown": timeline.lines(events[:MAX_EVENTS], process), "more": len(events[MAX_EVENTS:])}
