"""What all API routes share: tokens, permissions that deny by default, paging and errors."""

from typing import Any, cast

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.defaults import page_not_found
from rest_framework import authentication, exceptions, pagination, parsers, permissions, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from audit import people, projects, scope
from audit.canonical import canonical
from audit.display import say
from audit.messages import BadInput, Refusal
from audit.models import User
from audit.scope import PROJECT_HEADER


def actor(request: Any) -> User:
    """The signed-in person, on a route or page that has already checked that there is one."""
    return cast(User, request.user)


class TokenAuthentication(authentication.TokenAuthentication):
    def authenticate(self, request: Request) -> Any:
        """It also enters the project. Another team's is refused just as one that does not exist."""
        if found := super().authenticate(request):
            user, asked = found[0], request.headers.get(PROJECT_HEADER, "").strip().lower()
            chosen = projects.scope_for(user, asked)
            if asked and chosen.project != asked:
                raise exceptions.PermissionDenied(_("This token has no role in a project of that name."))
            if not asked and chosen.project != scope.DEFAULT and len(user.roles) > 1:
                raise exceptions.ParseError(
                    _("This token has several projects. Name one in X-Fabeval-Project.")
                )
            scope.enter(chosen)
        return found

    def authenticate_credentials(self, key: str) -> tuple[User, None]:
        user = people.token_holder(key)
        if user is None:
            raise exceptions.AuthenticationFailed(_("This token is unknown or revoked."))
        return user, None


class RolePermission(permissions.BasePermission):
    """A view names the permission for each of its actions. An action that it leaves out is refused."""

    def has_permission(self, request: Request, view: Any) -> bool:
        if not request.user.is_authenticated:
            return False
        if view.action in (None, "metadata"):
            raise exceptions.MethodNotAllowed(str(request.method))
        needed = view.required_permissions.get(view.action)
        return needed is not None and request.user.has_perm(needed)


class JSONParser(parsers.JSONParser):
    def parse(self, *args: Any, **kwargs: Any) -> Any:
        """JSON can spell 1e999 and half of a surrogate pair. Neither could be stored, or even repeated."""
        try:
            data = super().parse(*args, **kwargs)
            canonical(data).encode()
        except ValueError as error:
            raise exceptions.ParseError(f"{exceptions.ParseError.default_detail} {error}") from error
        return data


class Pagination(pagination.PageNumberPagination):
    page_size = 100
    page_size_query_param = "page_size"
    max_page_size = 1000


class ReasonSerializer(serializers.Serializer):
    reason = serializers.CharField(max_length=2000)


def valid(serializer: type[serializers.Serializer], data: Any) -> dict[str, Any]:
    form = serializer(data=data)
    form.is_valid(raise_exception=True)
    return dict(form.validated_data)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    """A program gets JSON even where no route matches."""
    if request.path_info.startswith("/api/"):
        return JsonResponse({"detail": exceptions.NotFound.default_detail}, status=status.HTTP_404_NOT_FOUND)
    return page_not_found(request, exception)


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    from rest_framework.views import exception_handler  # That module reads the settings that name this one.

    if isinstance(error, RecursionError):
        error = exceptions.ParseError(_("The request is nested too deeply."))
    if not isinstance(error, Refusal):
        return exception_handler(error, context)
    code = status.HTTP_400_BAD_REQUEST if isinstance(error, BadInput) else status.HTTP_409_CONFLICT
    return Response({"code": error.code, "detail": say(error.message)}, status=code)
