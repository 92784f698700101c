from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from agents.models import AgentVersion, Status
from audit.api import actor
from audit.pages import ReasonForm, RecordAdmin, operation
from cases.models import Suite
from runs.operation.schedules import services
from runs.operation.schedules.models import Schedule

CHANGE = "schedules.change_schedule"
MAX_FIRINGS = 100


def _field(name: str) -> Any:
    return Schedule._meta.get_field(name).formfield()  # type: ignore[union-attr]


class ScheduleForm(ReasonForm):
    version = forms.ModelChoiceField(
        AgentVersion.objects.exclude(status=Status.RETIRED).select_related("agent"), label=_("Agent version")
    )
    follow = forms.BooleanField(label=_("Run whichever version of this agent is recommended"), required=False)
    suite = forms.ModelChoiceField(Suite.objects.filter(retired=False), label=_("Suite"))
    every_hours = _field("every_hours")
    starts_at = forms.DateTimeField(
        label=_("First run"),
        required=False,
        widget=forms.DateTimeInput(attrs={"type": "datetime-local"}),
        help_text=_("In your time zone. Leave it empty to start now."),
    )
    concurrency = _field("concurrency")
    repeats = _field("repeats")
    timeout_s = _field("timeout_s")


@admin.register(Schedule)
class ScheduleAdmin(RecordAdmin):
    detail_template = "schedules/schedule.html"
    list_display = ["__str__", "every_hours", "active", "next_run"]
    list_filter = ["active"]
    list_select_related = ["agent", "agent_version__agent", "suite"]

    @admin.display(description=_("next run"))
    def next_run(self, schedule: Schedule) -> Any:
        return schedule.next_due

    def detail_context(self, request: HttpRequest, schedule: Schedule) -> dict[str, Any]:
        version = schedule.agent_version or _("Whichever is recommended")
        firings = schedule.firings.select_related("run__assessment", "run__staleness").defer(
            "run__assessment__figures_json"
        )
        return {
            "facts": {
                **schedule.describe(),
                str(_("agent version")): version,
                _("next run"): schedule.next_due,
            },
            "firings": firings[:MAX_FIRINGS],
        }

    @operation(_("Schedule a run"), permission="schedules.add_schedule", form=ScheduleForm, on_record=False)
    def add(self, request: HttpRequest, record: None, data: dict[str, Any]) -> Schedule:
        version, follow = data.pop("version"), data.pop("follow")
        return services.add_schedule(version.agent, None if follow else version, **data, actor=actor(request))

    @operation(_("Pause"), permission=CHANGE, when=lambda schedule: schedule.active)
    def pause(self, request: HttpRequest, schedule: Schedule, data: dict[str, Any]) -> None:
        services.set_active(schedule.pk, False, **data, actor=actor(request))

    @operation(_("Resume"), permission=CHANGE, when=lambda schedule: not schedule.active)
    def resume(self, request: HttpRequest, schedule: Schedule, data: dict[str, Any]) -> None:
        services.set_active(schedule.pk, True, **data, actor=actor(request))
