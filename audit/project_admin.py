"""What an administrator allows each project."""

import re
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from audit import projects
from audit.api import actor
from audit.models import Project
from audit.pages import ReasonForm, RecordAdmin, operation

GROUPS = ("engineer_groups", "qa_groups", "expert_groups", "auditor_groups")


def has_sign_on() -> bool:
    return bool(settings.FABEVAL_LDAP_URL or settings.FABEVAL_OIDC_ISSUER)


class LinesField(forms.CharField):
    """One entry a line. Where an entry has a `shape`, commas and spaces part them too."""

    def __init__(self, name: str, help_text: Any, shape: str = "") -> None:
        label = capfirst(Project._meta.get_field(name).verbose_name)  # type: ignore[union-attr]
        widget = forms.Textarea({"rows": 3})
        super().__init__(label=label, help_text=help_text, required=False, max_length=20_000, widget=widget)
        self.shape = shape

    def clean(self, value: Any) -> str:
        parts = re.split(r"[\s,;，；、]+" if self.shape else r"[\r\n]+", super().clean(value))
        entries = list(dict.fromkeys(filter(None, map(str.strip, parts))))
        if odd := next((each for each in entries if self.shape and not re.fullmatch(self.shape, each)), None):
            raise forms.ValidationError(_("Write “%(text)s” as the example shows.") % {"text": odd})
        return "\n".join(entries)


class NameForm(ReasonForm):
    name = forms.CharField(label=_("Name"), max_length=40, help_text=_("Such as etch. It cannot be changed."))


class SettingsForm(ReasonForm):
    name = forms.CharField(widget=forms.HiddenInput, max_length=40)

    def prepare(self) -> None:
        name = self.data.get("name") or self.initial.get("name")
        if name not in projects.names():
            raise Http404
        self.fields["hosts"] = LinesField(
            "hosts",
            _("Such as *.etch.fab.example, with no port. With none, FABEVAL_AGENT_HOSTS holds."),
            r"[\w.*-]+|[0-9a-fA-F:*]*:[0-9a-fA-F*]*:[0-9a-fA-F:*]*",
        )
        self.fields["key_variables"] = LinesField(
            "key_variables",
            _("Such as FABEVAL_KEY_ETCH_*. Give each to one project."),
            r"FABEVAL_KEY_[A-Z0-9_*]+",
        )
        self.fields["destinations"] = forms.MultipleChoiceField(
            label=capfirst(_("destinations of alerts")),
            choices=[(each, each) for each in settings.FABEVAL_ALERTS],
            widget=forms.CheckboxSelectMultiple,
            required=False,
            help_text=_("Those that the server has as FABEVAL_ALERT_NAME."),
        )
        if has_sign_on():
            self.fields |= {
                each: LinesField(each, _("Names or DNs from the directory, one a line.")) for each in GROUPS
            }
        project = projects.settings_of(name)
        self.initial = {each: getattr(project, each) for each in ("name", "hosts", "key_variables", *GROUPS)}
        self.initial["destinations"] = project.destinations.split()

    def clean_destinations(self) -> str:
        return "\n".join(self.cleaned_data["destinations"])


@admin.register(Project)
class ProjectAdmin(RecordAdmin):
    def has_module_permission(self, request: HttpRequest) -> bool:
        return super().has_module_permission(request) and (has_sign_on() or projects.are_several())

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        context = {
            "projects": map(projects.settings_of, projects.names()),
            "buttons": self.buttons(request, None),
        }
        return self.render(request, "audit/projects.html", None, title=capfirst(_("projects")), **context)

    @operation(_("Add a project"), permission="audit.add_project", form=NameForm, on_record=False)
    def add(self, request: HttpRequest, record: None, data: dict[str, Any]) -> None:
        projects.add_project(**data, actor=actor(request))

    @operation(
        _("Save"),
        permission="audit.change_project",
        form=SettingsForm,
        on_record=False,
        button=False,
        template="audit/project_settings.html",
    )
    def edit(self, request: HttpRequest, record: None, data: dict[str, Any]) -> None:
        name, reason = data.pop("name"), data.pop("reason")
        projects.edit_project(name, data, actor=actor(request), reason=reason)
