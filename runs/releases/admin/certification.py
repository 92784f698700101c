from io import BytesIO
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import FileResponse, HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from audit.api import actor
from audit.pages import AuditedAdmin, OperationForm, operation
from runs.releases import certificates
from runs.releases.models import Certificate
from runs.releases.statement import Certified


@admin.register(Certificate)
class CertificateAdmin(AuditedAdmin):
    detail_template = "releases/certificate.html"
    list_display = ["__str__", "version", "validity", "issued_at", "expires_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        rows = super().get_queryset(request).select_related("dossier__agent_version__agent")
        return rows.defer("file", "dossier__statement")

    @admin.display(description=_("agent version"), ordering="dossier__agent_version")
    def version(self, certificate: Certificate) -> str:
        return str(certificate.dossier.agent_version)

    @admin.display(description=_("status"))
    def validity(self, certificate: Certificate) -> str:
        tone = "pass" if certificate.state == Certificate.State.VALID else "fail"
        return format_html('<span class="badge {}">{}</span>', tone, certificate.state.label)

    def detail_context(self, request: HttpRequest, certificate: Certificate) -> dict[str, Any]:
        return {
            "statement": Certified.model_validate(certificate.content["certificate"]),
            "validity": self.validity(certificate),
        }

    @operation(
        _("Download the signed file"),
        permission="releases.view_certificate",
        form=OperationForm,
        when=lambda certificate: not certificate.revoked_by,
        explanation=_("`fabeval verify_certificate FILE` checks it anywhere, with no network."),
    )
    def download(self, request: HttpRequest, certificate: Certificate, data: dict[str, Any]) -> FileResponse:
        content = certificates.export_certificate(certificate, actor=actor(request))
        return FileResponse(
            BytesIO(content), as_attachment=True, filename=f"certificate-{certificate.pk}.json"
        )
