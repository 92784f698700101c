"""The base of every admin class: a list, a read-only page and a history, plus named operations.

Django's own add, change, delete and revert views are not routed at all. Whatever changes a record is an
`operation`: one form, one permission and one call of a service.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.core.exceptions import BadRequest, PermissionDenied
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.functional import cached_property
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from audit.api import actor
from audit.display import say
from audit.messages import Refusal
from audit.models import LedgerEntry
from audit.records import Audited, Record
from audit.submissions import once


class OperationForm(forms.Form):
    required_css_class = "required"

    def __init__(self, *args: Any, record: Any, user: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""
        self.record, self.user = record, user
        self.prepare()
        last = ("reason", "password")
        self.order_fields([name for name in self.fields if name not in last] + list(last))

    def prepare(self) -> None:
        """Fit the fields and initial values to `self.record` and `self.user`."""


class ReasonForm(OperationForm):
    reason = forms.CharField(label=_("Reason"), max_length=2000, help_text=_("Kept in the audit trail."))


class SelectionForm(OperationForm):
    """For an operation on the rows that were ticked in a list."""

    ids = forms.RegexField(r"^\d{1,18}(,\d{1,18})*$", widget=forms.HiddenInput)

    @property
    def selected(self) -> list[int]:
        text = self.data.get("ids") or self.initial.get("ids") or ""
        return [int(pk) for pk in re.findall(r"\d{1,18}", text)]

    def clean_ids(self) -> list[int]:
        return self.selected


def password_field(label: Any = None, **options: Any) -> forms.CharField:
    widget = forms.PasswordInput(attrs={"autocomplete": "new-password"})
    return forms.CharField(label=label or _("Your password"), strip=False, widget=widget, **options)


class SigningForm(ReasonForm):
    password = password_field(help_text=_("Entering it is your signature."))


@dataclass(frozen=True)
class Route:
    label: Any  # The text of its button, and its title.
    permission: str | None = None  # None: whoever may see the model.
    on_record: bool = True
    button: bool = True
    when: Callable[[Any], bool] = lambda record: True
    form: type[OperationForm] | None = None
    explanation: Any = ""
    template: str = "audit/operation.html"


def page(label: Any, **options: Any) -> Callable[[Any], Any]:
    """Route an admin method `(request, record)` as a page. Off a record, `record` is None."""

    def decorate(method: Any) -> Any:
        method.route = Route(label, **options)
        return method

    return decorate


def operation(
    label: Any, *, permission: str, form: type[OperationForm] = ReasonForm, **options: Any
) -> Callable[[Any], Any]:
    """Route `(request, record, data)` behind a form. It returns a response, a row to go to, or None."""
    return page(label, permission=permission, form=form, **options)


class NearPaginator(Paginator):
    """Counts only so far past the page at hand, so that a list of a million rows opens as fast as any."""

    AHEAD = 10_000

    def __init__(self, rows: QuerySet, per_page: int, page: int) -> None:
        super().__init__(rows, per_page)
        self.rows, self.horizon = rows, (page - 1) * per_page + self.AHEAD

    @cached_property
    def count(self) -> int:
        return self.rows.order_by().values("pk")[: self.horizon].count()


class AuditedAdmin(admin.ModelAdmin):
    detail_template = "audit/record.html"
    link_filters: tuple[str, ...] = ()  # Fields that links may filter the list by, beyond `list_filter`.
    in_menu = True
    list_per_page = 50
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm(f"{self.opts.app_label}.view_{self.opts.model_name}")

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.in_menu and self.has_view_permission(request)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django allows a filter on any column, which would let a password hash be read out."""
        offered = [item[0] if isinstance(item, tuple) else item for item in self.list_filter]
        names = [getattr(item, "parameter_name", item) for item in (*offered, *self.link_filters)]
        return any(lookup == name or lookup.startswith(f"{name}__") for name in names)

    def get_paginator(
        self, request: HttpRequest, queryset: Any, per_page: Any, *args: Any, **kwargs: Any
    ) -> Paginator:
        page = request.GET.get("p", "")
        return NearPaginator(queryset, per_page, int(page) if re.fullmatch(r"[1-9][0-9]{0,8}", page) else 1)

    def get_urls(self) -> list[URLPattern]:
        wrap, prefix = self.admin_site.admin_view, f"{self.opts.app_label}_{self.opts.model_name}"
        urls = [path("", wrap(self.changelist_view), name=f"{prefix}_changelist")]
        for name, route in self.routes():
            address = f"<int:pk>/{name}/" if route.on_record else f"{name}/"
            urls.append(path(address, wrap(partial(self.dispatch, name=name)), name=f"{prefix}_{name}"))
        return urls

    def routes(self) -> Iterator[tuple[str, Route]]:
        members = {name: value for cls in reversed(type(self).__mro__) for name, value in vars(cls).items()}
        return ((name, value.route) for name, value in members.items() if hasattr(value, "route"))

    def url(self, name: str, record: Audited | None = None) -> str:
        view = f"{self.admin_site.name}:{self.opts.app_label}_{self.opts.model_name}_{name}"
        return reverse(view, args=[record.pk] if record else [])

    def may(self, request: HttpRequest, route: Route) -> bool:
        return (
            request.user.has_perm(route.permission) if route.permission else self.has_view_permission(request)
        )

    def buttons(self, request: HttpRequest, record: Audited | None) -> list[tuple[Any, str]]:
        return [
            (route.label, self.url(name, record))
            for name, route in self.routes()
            if route.button
            and route.on_record == bool(record)
            and self.may(request, route)
            and route.when(record)
        ]

    def dispatch(self, request: HttpRequest, name: str, pk: int | None = None) -> HttpResponseBase:
        method = getattr(self, name)
        if not self.may(request, method.route):
            raise PermissionDenied
        return once(request, partial(self._answer, request, name, pk))

    def _answer(self, request: HttpRequest, name: str, pk: int | None) -> HttpResponseBase:
        method = getattr(self, name)
        record = None if pk is None else get_object_or_404(self.get_queryset(request), pk=pk)
        if method.route.form is None:
            return method(request, record)
        bound = (request.POST, request.FILES) if request.method == "POST" else ()
        form = method.route.form(*bound, record=record, user=actor(request), initial=request.GET.dict())
        if form.is_valid():
            try:
                return self._conclude(request, record, method(request, record, form.cleaned_data))
            except Refusal as refusal:
                form.add_error(None, say(refusal.message))
        return self.render_form(request, name, form)

    def _conclude(self, request: HttpRequest, record: Audited | None, outcome: Any) -> HttpResponseBase:
        if isinstance(outcome, HttpResponseBase):
            return outcome
        if not isinstance(outcome, Audited):
            messages.success(request, _("Saved."))
        return redirect(outcome or record or self.url("changelist"))

    def ask_about(self, request: HttpRequest, name: str, selection: QuerySet) -> HttpResponse:
        """For a list's action: show the form of an operation on the ticked rows."""
        ids = ",".join(map(str, selection.values_list("pk", flat=True)))
        form = getattr(self, name).route.form(record=None, user=actor(request), initial={"ids": ids})
        return self.render_form(request, name, form)

    def render_form(
        self, request: HttpRequest, name: str, form: OperationForm, **context: Any
    ) -> HttpResponse:
        route = getattr(self, name).route
        context |= {"form": form, "action": self.url(name, form.record), "explanation": route.explanation}
        return self.render(request, route.template, form.record, title=route.label, **context)

    def render(
        self, request: HttpRequest, template: str, record: Audited | None, **context: Any
    ) -> HttpResponse:
        shared = self.admin_site.each_context(request)
        return TemplateResponse(request, template, {**shared, "opts": self.opts, "record": record, **context})

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not all(re.fullmatch(r"[0-9]{1,18}", pk) for pk in request.POST.getlist(ACTION_CHECKBOX_NAME)):
            raise BadRequest  # Django hands the ticked rows to the database unchecked.
        context = {"buttons": self.buttons(request, None), "title": capfirst(self.opts.verbose_name_plural)}
        return super().changelist_view(request, {**context, **(extra_context or {})})

    def detail_context(self, request: HttpRequest, record: Any) -> dict[str, Any]:
        return {"facts": record.describe()}

    @page("", button=False)
    def change(self, request: HttpRequest, record: Audited) -> HttpResponse:
        """The record's page. Django's lists link to it by this name."""
        buttons = self.buttons(request, record)
        if request.user.has_perm("audit.view_ledgerentry") and not isinstance(record, LedgerEntry):
            trail = reverse("admin:audit_ledgerentry_changelist", query={"record": record.ref})
            buttons.append((_("Its trail"), trail))
        context = {"title": str(record), "buttons": buttons}
        return self.render(
            request, self.detail_template, record, **context | self.detail_context(request, record)
        )


class RecordAdmin(AuditedAdmin):
    @page(_("History"))
    def history(self, request: HttpRequest, record: Record) -> HttpResponse:
        rows = record.history.select_related("history_user").order_by("-pk")
        return self.render(request, "audit/history.html", record, title=_("History"), rows=rows)
