from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from audit.api import actor
from audit.pages import AuditedAdmin, ReasonForm, operation
from cases import documents
from cases.admin.filling import suite_field
from cases.admin.previews import excerpt
from cases.admin.uploads import FilesField, Upload
from cases.models import DocumentRevision
from cases.scoring.library import Document


class UploadForm(ReasonForm):
    documents = FilesField(
        label=_("Files"),
        help_text=_(
            "DOCX, PDF, Markdown or text. A name such as “SOP-ET-0142 Rev D.docx” gives ID and revision."
        ),
    )


class DraftForm(ReasonForm):
    suite = suite_field()


def _current(row: DocumentRevision) -> Document | None:
    current = documents.current_library().current[row.code.upper()]
    return current if (current.revision, current.text) == (row.revision, row.text) else None


@admin.register(DocumentRevision)
class DocumentAdmin(AuditedAdmin):
    detail_template = "cases/document.html"
    list_display = ["code", "revision", "title", "is_current", "created_at"]
    search_fields = ["code", "title", "text"]

    @admin.display(description=_("current"), boolean=True)
    def is_current(self, row: DocumentRevision) -> bool:
        return _current(row) is not None

    def detail_context(self, request: HttpRequest, row: DocumentRevision) -> dict[str, Any]:
        current = _current(row)
        facts = {_("title"): row.title, _("file"): row.filename, _("time"): row.created_at}
        return {
            "facts": facts
            | {_("person"): str(row.created_by), _("reason"): row.reason, _("current"): bool(current)},
            "outdated": excerpt(documents.outdated_by(current) if current else ()),
        }

    @operation(
        _("Import documents"), permission="cases.add_documentrevision", form=UploadForm, on_record=False
    )
    def upload(self, request: HttpRequest, record: None, data: dict[str, Any]) -> HttpResponse:
        files = [(each.data, each.name) for each in map(Upload.of, data["documents"])]
        stored = documents.import_documents(files, actor=actor(request), reason=data["reason"])
        messages.success(request, gettext("New documents and revisions: %(count)s.") % {"count": len(stored)})
        for row in stored:
            is_revision = DocumentRevision.objects.filter(code__iexact=row.code).count() > 1
            if is_revision and (current := _current(row)) and (outdated := documents.outdated_by(current)):
                told = gettext("%(name)s outdates %(count)s cases. Its page lists them.")
                messages.warning(
                    request, told % {"name": row, "count": len({case for case, _why in outdated})}
                )
        return redirect(self.url("changelist"))

    @operation(
        _("Draft cases"),
        permission="cases.add_testcase",
        form=DraftForm,
        when=lambda row: _current(row) is not None,
        explanation=_("Numbered steps and parameter tables become drafts, which you then approve."),
    )
    def draft(self, request: HttpRequest, row: DocumentRevision, data: dict[str, Any]) -> HttpResponse:
        return self._draft(request, [row.document], data)

    @operation(
        _("Draft cases from all"),
        permission="cases.add_testcase",
        form=DraftForm,
        on_record=False,
        explanation=_("Numbered steps and parameter tables become drafts, which you then approve."),
    )
    def draft_all(self, request: HttpRequest, record: None, data: dict[str, Any]) -> HttpResponse:
        return self._draft(request, list(documents.current_library().current.values()), data)

    def _draft(self, request: HttpRequest, chosen: list[Document], data: dict[str, Any]) -> HttpResponse:
        drafting = documents.draft_cases(chosen, data["suite"], actor=actor(request), reason=data["reason"])
        return redirect("admin:cases_drafting_approve", drafting.pk)
