"""Importing a list in the site: a preview in which each column's meaning can be corrected."""

from io import BytesIO
from typing import Any

from django import forms
from django.contrib import messages
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from audit.api import actor
from audit.display import say
from audit.messages import Refusal
from audit.pages import AuditedAdmin, OperationForm, operation, page
from cases import lists
from cases.admin.entities import graph_differences
from cases.admin.previews import excerpt
from cases.admin.uploads import ConfirmForm, Upload
from cases.authoring.generation.equipment import STATE_NAMES
from cases.authoring.lists.layout import KINDS, NO_STATE, headers_for, template
from cases.models import Suite
from cases.readable import in_language, language

ADD = "cases.add_graphrevision"
KIND_NAMES = {
    "tools": _("Equipment"),
    "parameters": _("Recipe parameters"),
    "alarms": _("Alarms"),
    "rules": _("Safety rules"),
}


class ListForm(OperationForm):
    file = forms.FileField(label=_("File"))
    kind = forms.ChoiceField(
        label=_("It lists"), choices={"": _("Tell from its columns"), **KIND_NAMES}, required=False
    )

    def prepare(self) -> None:
        url = reverse("admin:cases_graphrevision_template")
        links = format_html_join(
            " · ", '<a href="{}?kind={}">{}</a>', ((url, *each) for each in KIND_NAMES.items())
        )
        self.fields["file"].help_text = format_html(
            "{} {}", _("XLSX or CSV, as it was exported. Templates:"), links
        )


class ImportsLists(AuditedAdmin):
    @operation(
        _("Import a list"),
        permission=ADD,
        form=ListForm,
        on_record=False,
        explanation=_(
            "An equipment list, a recipe export, an alarm list or safety rules. It is merged into the graph."
        ),
    )
    def upload_list(self, request: HttpRequest, record: None, data: dict[str, Any]) -> HttpResponse:
        upload = Upload.of(data["file"])
        found = lists.preview_list(upload.data, upload.name, kind=data["kind"] or None)
        return self._preview(
            request, upload.keep(), found, gettext("Imported from %(file)s") % {"file": upload.name}
        )

    @operation(_("Import"), permission=ADD, form=ConfirmForm, on_record=False, button=False)
    def confirm_list(self, request: HttpRequest, record: None, data: dict[str, Any]) -> HttpResponse:
        """Only what the preview showed is stored. After a correction, the preview is shown again."""
        shown, posted = data["previewed"], request.POST
        upload, was = Upload.kept(**shown["file"]), shown["layout"]
        columns = {
            h: posted.get(f"column{at}", field)
            for at, (h, field) in enumerate(was.get("columns", {}).items())
        }
        states = {
            w: posted.get(f"state{at}", state) for at, (w, state) in enumerate(was.get("states", {}).items())
        }
        try:
            found = lists.preview_list(
                upload.data, upload.name, kind=was["kind"], columns=columns, states=states
            )
            if found.layout.dump() != was or found.merged.graph is None:
                return self._preview(request, shown["file"], found, data["reason"])
            revision = lists.store_list(
                found, seen=shown["seen"], actor=actor(request), reason=data["reason"]
            )
        except Refusal as refusal:
            messages.error(request, say(refusal.message))
            found = lists.preview_list(
                upload.data,
                upload.name,
                kind=was["kind"],
                columns=was.get("columns"),
                states=was.get("states"),
            )
            return self._preview(request, shown["file"], found, data["reason"])
        messages.success(request, gettext("Stored as graph revision %(number)s.") % {"number": revision.pk})
        return redirect(self.url("outdated" if Suite.objects.exists() else "changelist"))

    @page(_("Download a template"), on_record=False, button=False)
    def template(self, request: HttpRequest, record: None) -> FileResponse:
        kind = request.GET.get("kind", "tools")
        if kind not in KINDS:
            raise Http404
        return FileResponse(BytesIO(template(kind, language())), as_attachment=True, filename=f"{kind}.xlsx")

    def _preview(
        self, request: HttpRequest, file: dict[str, str], found: lists.ListImport, reason: str
    ) -> HttpResponse:
        layout, merged = found.layout, found.merged
        states = {state.value: in_language(name) for state, name in STATE_NAMES.items()}
        return self.render(
            request,
            "cases/list_import.html",
            None,
            title=f"{file['name']} · {KIND_NAMES[layout.kind]}",
            form=ConfirmForm.of({"file": file, "layout": layout.dump(), "seen": found.seen}, reason),
            columns=[
                (header, field, found.listing.samples(header)) for header, field in layout.columns.items()
            ],
            fields={field: names[language() == "zh"] for field, names in headers_for()[layout.kind].items()},
            words=layout.states,
            states=states | {NO_STATE: _("Says nothing of the state")},
            problems=excerpt(merged.remarks.problems),
            notes=[note.describe() for note in merged.remarks.notes],
            differences=merged.graph and excerpt(graph_differences(found.before, merged.graph)),
        )
