from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from audit import people, projects, signin
from audit import project_admin as project_admin  # Registers its pages.
from audit.api import actor
from audit.models import ApiToken, User
from audit.pages import ReasonForm, RecordAdmin, operation, password_field
from audit.roles import SPANNING, Role
from audit.scope import DEFAULT
from audit.trail import admin as trail_admin  # noqa: F401  Registers its pages.

ALL_PROJECTS = "*"


def _project_choices() -> list[tuple[str, Any]]:
    return [(name, name) for name in projects.names()]


class PersonForm(ReasonForm):
    full_name = forms.CharField(label=_("Full name"), max_length=150, required=False)
    role = forms.ChoiceField(label=_("Role"), choices=Role.choices)


class NewUserForm(PersonForm):
    username = forms.CharField(label=_("User name"), max_length=150)
    password = password_field(
        _("Password"), required=False, help_text=_("Leave it empty for a pipeline's account.")
    )
    field_order = ["username"]

    def prepare(self) -> None:
        if projects.are_several():
            choices = [
                ("", ""),
                *_project_choices(),
                (ALL_PROJECTS, _("All, as an administrator or auditor")),
            ]
            self.fields["project"] = forms.ChoiceField(label=_("Project"), choices=choices)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("project") == ALL_PROJECTS:
            del data["project"]
            if data.get("role") not in SPANNING:
                self.add_error("project", _("Only administrators and auditors can be in all projects."))
        return data


class EditUserForm(PersonForm):
    is_active = forms.BooleanField(label=_("Active"), required=False)
    seen = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def prepare(self) -> None:
        self.initial = {name: getattr(self.record, name) for name in ("full_name", "role", "is_active")}
        self.initial["seen"] = self.record.history.count()
        if projects.are_several() or not self.record.role:
            self.fields["role"] = forms.ChoiceField(
                label=_("Role"),
                choices=[("", _("None")), *Role.choices],
                required=False,
                help_text=_(
                    "An administrator's or auditor's holds in every project, and any other in default."
                ),
            )


class RoleForm(ReasonForm):
    project = forms.ChoiceField(label=_("Project"), choices=_project_choices)
    role = forms.ChoiceField(
        label=_("Role"),
        choices=[("", _("None")), *(choice for choice in Role.choices if choice[0] != Role.ADMIN)],
        required=False,
    )


class PasswordForm(ReasonForm):
    password = password_field(_("New password"))


def _is_person(user: User) -> bool:
    return not user.is_service


def _is_local(user: User) -> bool:
    return not (user.is_service or user.source)


def _badge(tone: str, text: object) -> str:
    return format_html('<span class="badge {}">{}</span>', tone, text)


@admin.register(User)
class UserAdmin(RecordAdmin):
    list_display = ["username", "full_name", "all_roles", "state"]
    list_filter = ["role", "is_active"]
    search_fields = ["username", "full_name"]

    @admin.display(description=_("role"), ordering="role")
    def all_roles(self, user: User) -> str:
        spanning = [user.get_role_display()] if user.spans_projects else []
        prefix = "{}: " if user.roles.keys() - {DEFAULT} or projects.are_several() else ""
        return ", ".join(
            [*spanning, *(f"{prefix.format(name)}{Role(role).label}" for name, role in user.roles.items())]
        )

    @admin.display(description=_("state"), ordering="is_active")
    def state(self, user: User) -> str:
        if not user.is_active:
            return _badge("", _("Deactivated"))
        return (
            _badge("fail", _("Locked by wrong passwords"))
            if signin.is_locked(user)
            else _badge("pass", _("Active"))
        )

    def detail_context(self, request: HttpRequest, user: User) -> dict[str, Any]:
        facts = {label: value for label, value in user.describe().items() if value != ""}
        return {"facts": facts | {str(_("role")): self.all_roles(user), str(_("state")): self.state(user)}}

    @operation(
        _("Set a role in a project"),
        permission="audit.change_user",
        form=RoleForm,
        when=lambda user: _is_local(user) and projects.are_several(),
    )
    def role(self, request: HttpRequest, user: User, data: dict[str, Any]) -> None:
        people.set_role(user.pk, **data, actor=actor(request))

    @operation(_("Add a user"), permission="audit.add_user", form=NewUserForm, on_record=False)
    def add(self, request: HttpRequest, record: None, data: dict[str, Any]) -> User:
        return people.add_user(password=data.pop("password") or None, **data, actor=actor(request))

    @operation(_("Edit"), permission="audit.change_user", form=EditUserForm, when=_is_person)
    def edit(self, request: HttpRequest, user: User, data: dict[str, Any]) -> None:
        people.update_user(user.pk, **data, actor=actor(request))

    @operation(_("Set a password"), permission="audit.change_user", form=PasswordForm, when=_is_local)
    def password(self, request: HttpRequest, user: User, data: dict[str, Any]) -> None:
        people.set_password(user.pk, **data, actor=actor(request))

    @operation(_("Issue an API token"), permission="audit.add_apitoken", when=_is_person)
    def token(self, request: HttpRequest, user: User, data: dict[str, Any]) -> HttpResponse:
        secret = people.issue_token(user, **data, actor=actor(request))
        response = self.render(request, "audit/token.html", user, title=_("New API token"), secret=secret)
        response["Content-Location"] = user.get_absolute_url()  # Where a reload leads, with no second token.
        return response


@admin.register(ApiToken)
class ApiTokenAdmin(RecordAdmin):
    list_display = ["prefix", "user", "created_at", "state"]
    list_filter = ["revoked"]
    search_fields = ["user__username", "prefix"]

    @admin.display(description=_("state"), ordering="revoked")
    def state(self, token: ApiToken) -> str:
        return _badge("", _("Revoked")) if token.revoked else _badge("pass", _("Valid"))

    @operation(_("Revoke"), permission="audit.change_apitoken", when=lambda token: not token.revoked)
    def revoke(self, request: HttpRequest, token: ApiToken, data: dict[str, Any]) -> None:
        people.revoke_token(token.pk, **data, actor=actor(request))
