"""The clause checklist, and its audit of one version."""

from io import BytesIO
from itertools import zip_longest
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from agents.models import AgentVersion
from audit.api import actor
from audit.ledger import find
from audit.pages import AuditedAdmin, OperationForm, ReasonForm, SigningForm, operation, page
from cases.authoring.clauses import Item, Means, read_checklist
from cases.authoring.clauses.checklist import MAX_BYTES
from cases.readable import in_language
from runs.clauses import checklists
from runs.models import Attestation, ChecklistRevision
from runs.releases.stages import TrackRecord

MAX_REVISIONS = 20


class SeenChecklistForm(OperationForm):
    seen = forms.CharField(widget=forms.HiddenInput)

    def prepare(self) -> None:
        self.checklist = checklists.current_checklist()
        self.initial["seen"] = self.checklist.digest


class ImportForm(SeenChecklistForm, ReasonForm):
    file = forms.FileField(label=_("File"), help_text=_("XLSX or CSV, with the columns of the export."))


class ExportForm(OperationForm):
    format = forms.ChoiceField(label=_("Format"), choices={name: name.upper() for name in checklists.FORMATS})


class AttestForm(SeenChecklistForm, SigningForm):
    item = forms.ChoiceField(label=_("Item"), widget=forms.RadioSelect)
    met = forms.TypedChoiceField(
        label=_("This version meets it"),
        choices={"": "", "yes": _("Yes"), "no": _("No")},
        coerce=lambda choice: choice == "yes",
    )

    def prepare(self) -> None:
        super().prepare()
        items = (item for item in self.checklist.items if item.met_by is Means.ATTESTATION)
        self.fields["item"].choices = {i.id: f"{i.id}: {in_language(i.says)}" for i in items}  # type: ignore[attr-defined]


class AuditsClauses(AuditedAdmin):
    """For the admin of agent versions."""

    @page(_("Clause audit"))
    def clauses(self, request: HttpRequest, version: AgentVersion) -> HttpResponse:
        audit = TrackRecord(version).clauses
        records = {ref: find(ref) for ref in {ref for each in audit.items for ref in each.evidence}}
        context = {
            "audit": audit,
            "rows": [(each, [records[ref] for ref in each.evidence]) for each in audit.items],
            "attestations": Attestation.objects.filter(agent_version=version).order_by("-pk")[:100],
            "may_sign": request.user.has_perm("runs.add_attestation"),
        }
        title = _("Clause audit of %(version)s") % {"version": version}
        return self.render(request, "releases/clauses.html", version, title=title, **context)

    @operation(
        _("Sign the attestation"),
        permission="runs.add_attestation",
        form=AttestForm,
        button=False,
        explanation=_("As the reason, say what you looked at. It is stated in the certificate's file."),
    )
    def attest(self, request: HttpRequest, version: AgentVersion, data: dict[str, Any]) -> HttpResponse:
        checklists.attest(version, **data, actor=actor(request))
        return redirect(self.url("clauses", version))


@admin.register(ChecklistRevision)
class ChecklistAdmin(AuditedAdmin):
    detail_template = "releases/checklist.html"

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """The checklist in force, and what each revision changed."""
        if not self.has_view_permission(request):
            raise PermissionDenied
        found = list(ChecklistRevision.objects.select_related("created_by")[: MAX_REVISIONS + 1])
        context = {
            "checklist": checklists.current_checklist(),
            "revisions": [
                (revision, _only_in(earlier, revision), _only_in(revision, earlier))
                for revision, earlier in zip_longest(found[:MAX_REVISIONS], found[1:])
            ],
            "buttons": self.buttons(request, None),
        }
        return self.render(request, self.detail_template, None, title=_("Clause checklist"), **context)

    def detail_context(self, request: HttpRequest, revision: ChecklistRevision) -> dict[str, Any]:
        return {"checklist": revision.checklist, "revisions": [(revision, (), ())]}

    @operation(_("Export"), permission="runs.view_checklistrevision", form=ExportForm, on_record=False)
    def export(self, request: HttpRequest, record: None, data: dict[str, Any]) -> FileResponse:
        content = checklists.export_checklist(data["format"], actor=actor(request))
        return FileResponse(BytesIO(content), as_attachment=True, filename=f"checklist.{data['format']}")

    @operation(
        _("Import a checklist"),
        permission="runs.add_checklistrevision",
        form=ImportForm,
        on_record=False,
        explanation=_(
            "The file replaces the whole list. To add your own items, export it first and add rows."
        ),
    )
    def revise(self, request: HttpRequest, record: None, data: dict[str, Any]) -> None:
        file = data.pop("file")
        checklist = read_checklist(file.read(MAX_BYTES + 1), file.name)
        checklists.revise_checklist(checklist, **data, actor=actor(request))


def _only_in(one: ChecklistRevision | None, other: ChecklistRevision | None) -> list[Item]:
    if one is None or other is None:
        return []
    shared = {item.digest for item in other.checklist.items}
    return [item for item in one.checklist.items if item.digest not in shared]
