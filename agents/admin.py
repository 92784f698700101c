import json
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from agents import lifecycle
from agents.forms import KINDS, SETTINGS, VersionForm, as_fields
from agents.models import Agent, AgentVersion, Status
from agents.trying import try_agent
from agents.versions import register_version
from audit.api import actor
from audit.messages import Refusal, msg
from audit.pages import RecordAdmin, operation

ADD = "agents.add_agentversion"
MAX_SHOWN = 20_000  # Characters of a configuration. Recorded answers can run to megabytes.


def _as_text(value: Any) -> Any:
    is_structure = isinstance(value, dict)
    return json.dumps(value, ensure_ascii=False, indent=2)[:MAX_SHOWN] if is_structure else value


def _is_untried(version: AgentVersion) -> bool:
    answered = version.runs.filter(results__verdict__in=("pass", "fail", "review"))
    return version.status == Status.CANDIDATE and not answered.exists()


@admin.register(AgentVersion)
class AgentVersionAdmin(RecordAdmin):
    detail_template = "agents/version.html"
    list_display = ["label", "status", "connector", "registered_by", "registered_at"]
    list_filter = ["agent", "status"]
    search_fields = ["agent__name", "version"]

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        versions = super().get_queryset(request).select_related("agent", "configuration", "registered_by")
        return versions.defer("configuration__spec")

    @admin.display(description=_("agent version"))
    def label(self, version: AgentVersion) -> str:
        return str(version)

    @admin.display(description=_("connector"), ordering="configuration__kind")
    def connector(self, version: AgentVersion) -> str:
        return version.configuration.kind

    def detail_context(self, request: HttpRequest, version: AgentVersion) -> dict[str, Any]:
        fields = as_fields(json.loads(version.configuration.spec))
        kind = fields.pop("connector")
        settings = {_("connector"): KINDS.get(kind, kind)} | {
            SETTINGS[name].label: _as_text(value) for name, value in fields.items() if value != {}
        }
        return {"facts": version.describe(), "settings": settings}

    def buttons(self, request: HttpRequest, record: Any) -> list[tuple[Any, str]]:
        is_offered = record and record.configuration.kind in KINDS and request.user.has_perm(ADD)
        copy = [(_("Copy and change"), f"{self.url('add')}?copy={record.pk}")] if is_offered else []
        return super().buttons(request, record) + copy

    def render_form(self, request: HttpRequest, name: str, form: Any, **context: Any) -> HttpResponse:
        return super().render_form(request, name, form, kinds=KINDS, **context)

    @operation(
        _("Register a version"),
        permission=ADD,
        form=VersionForm,
        on_record=False,
        template="agents/register.html",
    )
    def add(self, request: HttpRequest, record: None, data: dict[str, Any]) -> AgentVersion | HttpResponse:
        form = VersionForm(request.POST, record=None, user=actor(request))
        if form.is_trial:
            trial = try_agent(data["connector"], data["question"], actor=actor(request))
            return self.render_form(request, "add", form, trial=trial)
        label = f"{data['agent']}@{data['version']}"
        return register_version(label, data["connector"], actor=actor(request), reason=data["reason"])

    @operation(
        _("Discard"),
        permission=ADD,
        when=_is_untried,
        explanation=_("Retires a version that you registered, and that has not answered anything."),
    )
    def discard(self, request: HttpRequest, version: AgentVersion, data: dict[str, Any]) -> None:
        if version.registered_by != actor(request) or not _is_untried(version):
            raise Refusal("agent_version.not_yours", msg("Ask QA to retire this version."))
        lifecycle.retire(version.pk, **data, actor=actor(request))

    @operation(
        _("Retire"),
        permission="agents.change_agentversion",
        when=lambda version: version.status in (Status.CANDIDATE, Status.RECOMMENDED),
    )
    def retire(self, request: HttpRequest, version: AgentVersion, data: dict[str, Any]) -> None:
        lifecycle.retire(version.pk, **data, actor=actor(request))


@admin.register(Agent)
class AgentAdmin(RecordAdmin):
    list_display = ["name", "description"]
    search_fields = ["name"]
