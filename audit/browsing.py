"""Which project a request is in. It is in none until its sender is known."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import rotate_token
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from audit import projects, scope
from audit.models import User

View = Callable[[HttpRequest], HttpResponse]


def project_of_the_viewer(get_response: View) -> View:
    """The API and the tool gateway take no session, and enter their project once they have read a token."""

    def middleware(request: HttpRequest) -> HttpResponse:
        with scope.within(scope.NOWHERE):
            if not request.path_info.startswith(("/api/", "/gateway/")) and isinstance(request.user, User):
                scope.enter(projects.scope_for(request.user, request.session.get("project")))
            return get_response(request)

    return middleware


@require_POST
def switch_project(request: HttpRequest) -> HttpResponse:
    request.session["project"] = request.POST.get("project", "")[:40]
    rotate_token(request)  # A form that is open in another tab must not act in this project.
    return redirect("admin:index")


def header_context(request: HttpRequest) -> dict[str, Any]:
    user = getattr(request, "user", None)
    return {
        "viewer_projects": lambda: (
            projects.open_to(user) if isinstance(user, User) and projects.are_several() else []
        ),
        "current_project": scope.current().project,
        "has_oidc": bool(settings.FABEVAL_OIDC_ISSUER),
    }
