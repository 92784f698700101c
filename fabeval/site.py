from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _

from audit.signin import OwnPasswordView, SignInForm
from fabeval.dashboard import panels

APP_ORDER = ["runs", "agents", "cases", "releases", "reviews", "gateway", "schedules", "alerts", "audit"]


class Site(admin.AdminSite):
    site_title = site_header = "fabeval"
    index_title = _("Overview")
    site_url = None
    login_form = SignInForm

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        order = {label: place for place, label in enumerate(APP_ORDER)}
        apps = super().get_app_list(request, app_label)
        return sorted(apps, key=lambda app: order.get(app["app_label"], len(order)))

    def index(self, request: HttpRequest, extra_context: Any = None) -> TemplateResponse:
        context = {**self.each_context(request), "title": self.index_title, "panels": panels(request)}
        return TemplateResponse(request, "admin/dashboard/index.html", context)

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return OwnPasswordView.as_view(extra_context=self.each_context(request))(request)
