from io import BytesIO
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import FileResponse, HttpRequest
from django.utils.translation import gettext_lazy as _

from audit.api import actor
from audit.display import say
from audit.pages import AuditedAdmin, OperationForm, ReasonForm, operation
from cases.admin.uploads import Upload
from cases.authoring.files import values
from cases.models import ToolSetRevision
from runs.gateway import tool_sets
from runs.models import Run

ADD = "cases.add_toolsetrevision"


class ResultsForm(ReasonForm):
    recorded = forms.FileField(
        label=_("Recorded conversations"),
        required=False,
        help_text=_("A file of answers with a messages column. What the tools returned there is kept."),
    )
    run = forms.ModelChoiceField(
        Run.objects.filter(status=Run.Status.COMPLETED),
        label=_("Results of run number"),
        required=False,
        widget=forms.NumberInput,
    )


class ImportForm(ReasonForm):
    name = forms.CharField(label=_("Name"), max_length=100, help_text=_("Cases name it under tools."))
    file = forms.FileField(
        label=_("File"),
        required=False,
        help_text=_("A tool set, an OpenAI tools list or an OpenAPI document, as YAML or JSON."),
    )
    mcp_url = forms.CharField(label=_("Or the address of an MCP server"), required=False)
    reads = forms.CharField(
        label=_("Tools that only read"),
        required=False,
        help_text=_("Separated by commas. A tool of which nothing is said counts as changing state."),
    )
    service_url = forms.CharField(
        label=_("Address of the real service"),
        required=False,
        help_text=_("It answers the reading calls that have no stored result."),
    )
    key_env = forms.CharField(label=_("Variable that holds its key"), required=False)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if bool(data.get("file")) == bool(data.get("mcp_url")):
            self.add_error("file", _("Give a file or the address of an MCP server, and not both."))
        return data | {"reads": values.tags(data.get("reads", ""))}


@admin.register(ToolSetRevision)
class ToolSetAdmin(AuditedAdmin):
    detail_template = "gateway/tool_set.html"
    list_display = ["name", "number", "created_at", "created_by", "reason"]
    list_select_related = ["created_by"]
    search_fields = ["name"]

    def detail_context(self, request: HttpRequest, revision: ToolSetRevision) -> dict[str, Any]:
        service = revision.tool_set.service
        return {
            "facts": {
                _("time"): revision.created_at,
                _("person"): str(revision.created_by),
                _("reason"): revision.reason,
                _("digest"): revision.digest[:8],
                **({_("real service"): service.url} if service else {}),
            },
            "gaps": tool_sets.unanswered_calls(revision),
        }

    @operation(_("Import tools"), permission=ADD, form=ImportForm, on_record=False)
    def upload(self, request: HttpRequest, record: None, data: dict[str, Any]) -> ToolSetRevision:
        return self._import(request, data)

    @operation(_("Add recorded results"), permission=ADD, form=ResultsForm)
    def results(
        self, request: HttpRequest, revision: ToolSetRevision, data: dict[str, Any]
    ) -> ToolSetRevision:
        return self._import(request, data | {"name": revision.name})

    @operation(_("Export"), permission="cases.view_toolsetrevision", form=OperationForm)
    def export(self, request: HttpRequest, revision: ToolSetRevision, data: dict[str, Any]) -> FileResponse:
        content = tool_sets.export_tools(revision, actor=actor(request))
        return FileResponse(BytesIO(content), as_attachment=True, filename=f"{revision.name}.yaml")

    def _import(self, request: HttpRequest, data: dict[str, Any]) -> ToolSetRevision:
        uploads = {name: Upload.of(data[name]) for name in ("file", "recorded") if data.get(name)}
        files: dict[str, Any] = {name: (each.data, each.name) for name, each in uploads.items()}
        revision = tool_sets.import_tools(**data | files, actor=actor(request))
        for remark in tool_sets.remarks_on(revision):
            messages.info(request, say(remark))
        return revision
