from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _

from audit.signin import OwnPasswordView, SignInForm
from fabeval.dashboard import panels
from fabeval.menu import menu


class Site(admin.AdminSite):
    site_title = site_header = "fabeval"
    index_title = _("Overview")
    site_url = None
    enable_nav_sidebar = False
    login_form = SignInForm

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        admins = {f"{each.opts.app_label}_{each.opts.model_name}": each for each in self._registry.values()}
        return super().each_context(request) | menu(request, admins)

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        return []  # The menu is by job.

    def index(self, request: HttpRequest, extra_context: Any = None) -> TemplateResponse:
        context = {**self.each_context(request), "title": self.index_title, "panels": panels(request)}
        return TemplateResponse(request, "admin/dashboard/index.html", context)

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return OwnPasswordView.as_view(extra_context=self.each_context(request))(request)
