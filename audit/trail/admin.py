from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import FileResponse, HttpRequest, HttpResponse
from django.utils.html import format_html
from django.utils.text import capfirst
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from audit import projects
from audit.api import actor
from audit.bundles.download import download
from audit.display import say
from audit.ledger import find
from audit.messages import BadInput
from audit.models import LedgerEntry, Signature, User
from audit.pages import AuditedAdmin, ReasonForm, operation
from audit.roles import Role
from audit.signatures import is_void
from audit.templatetags.shown import shown
from audit.trail.actions import NAMES, action_name
from audit.trail.changes import changes, sealed_keys, subject_of
from audit.trail.details import details_of
from audit.trail.search import find_records, search


def _day(label: Any) -> forms.CharField:
    return forms.CharField(
        label=label, required=False, max_length=50, widget=forms.DateInput({"type": "date"})
    )


def _people() -> list[tuple[str, Any]]:
    return [
        ("", _("Anyone")),
        *((each.username, f"{each} {each.full_name}".strip()) for each in User.objects.all()),
    ]


def _actions() -> list[tuple[str, Any]]:
    return [("", _("Any action")), *sorted(NAMES.items(), key=lambda named: str(named[1]))]


class SearchForm(forms.Form):
    person = forms.ChoiceField(label=_("Person"), required=False, choices=_people)
    record = forms.CharField(
        label=_("Record"),
        required=False,
        max_length=300,
        widget=forms.TextInput({"placeholder": _("A key, a name, “run 3”, or words of a reason")}),
    )
    action = forms.ChoiceField(label=_("Action"), required=False, choices=_actions)
    since = _day(_("From"))
    until = _day(_("Until"))
    before = forms.IntegerField(required=False, min_value=1, max_value=10**18, widget=forms.HiddenInput)

    def entries(self, most: int) -> list[LedgerEntry]:
        """Paged by entry number, so that no page has to count or skip a million rows."""
        if not self.is_valid():
            return []
        asked = dict(self.cleaned_data)
        before = asked.pop("before")
        try:
            found = search(**asked).prefetch_related("actor")
        except BadInput as refusal:
            self.add_error(None, say(refusal.message))
            return []
        return list((found.filter(seq__lt=before) if before else found)[:most])


class ExportForm(ReasonForm):
    agent = forms.CharField(
        label=_("Agent version"),
        required=False,
        max_length=300,
        help_text=_("NAME@VERSION, or empty for all."),
    )
    since = _day(_("From"))
    until = _day(_("Until"))

    def prepare(self) -> None:
        if self.user.role == Role.AUDITOR and projects.are_several():
            self.fields["all_projects"] = forms.BooleanField(
                label=_("All projects, and the accounts"), required=False
            )


@admin.register(LedgerEntry)
class LedgerAdmin(AuditedAdmin):
    detail_template = "audit/entry.html"

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        form = SearchForm(request.GET, label_suffix="")
        found = form.entries(self.list_per_page + 1)
        shown_now = found[: self.list_per_page]
        return self.render(
            request,
            "audit/trail.html",
            None,
            title=capfirst(self.opts.verbose_name_plural),
            buttons=self.buttons(request, None),
            form=form,
            entries=[(entry, action_name(entry.action), subject_of(entry)) for entry in shown_now],
            older=shown_now[-1].seq if len(found) > len(shown_now) else None,
        )

    def detail_context(self, request: HttpRequest, entry: LedgerEntry) -> dict[str, Any]:
        try:
            sought = find_records(request.GET.get("record", "").replace("\0", "").strip()[:300])
        except BadInput:
            sought = []
        rows = Paginator(sealed_keys(entry, sought), self.list_per_page).get_page(request.GET.get("page"))
        return {
            "title": f"#{entry.seq} {action_name(entry.action)}",
            "subject": subject_of(entry),
            "details": details_of(entry.data),
            "rows": rows,
            "batch_size": len(sealed_keys(entry)),
            "changes": changes(entry, list(rows)),
        }

    @operation(
        _("Export"),
        permission="audit.view_ledgerentry",
        form=ExportForm,
        on_record=False,
        explanation=_("A signed ZIP with HTML, CSV and the data that proves them unaltered."),
    )
    def export(self, request: HttpRequest, record: None, data: dict[str, Any]) -> FileResponse:
        return download(**data, actor=actor(request))


@admin.register(Signature)
class SignatureAdmin(AuditedAdmin):
    list_display = ["at", "printed_name", "stands_for", "record", "validity"]
    list_filter = ["at", ("signer", admin.RelatedOnlyFieldListFilter)]
    ordering = ["-pk"]

    @admin.display(description=_("meaning"))
    def stands_for(self, signature: Signature) -> str:
        return gettext(signature.meaning)

    @admin.display(description=_("record"))
    def record(self, signature: Signature) -> object:
        return shown(find(signature.subject))

    @admin.display(description=_("validity"))
    def validity(self, signature: Signature) -> str:
        void = is_void(signature)
        tone, text = ("fail", _("Void: the record has changed since")) if void else ("pass", _("Valid"))
        return format_html('<span class="badge {}">{}</span>', tone, text)

    def detail_context(self, request: HttpRequest, signature: Signature) -> dict[str, Any]:
        return {
            "facts": {
                pgettext_lazy("person", "name"): f"{signature.printed_name} ({signature.signer})",
                _("time"): signature.at,
                _("meaning"): self.stands_for(signature),
                _("reason"): signature.reason,
                _("record"): find(signature.subject),
                _("digest"): signature.digest,
                _("validity"): self.validity(signature),
            }
        }
