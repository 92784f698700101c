"""What an outside agent calls: the tools over HTTP and MCP, and OTLP. Its ticket is its only credential."""

import json
from collections.abc import Callable
from functools import partial, wraps
from typing import Any
from urllib.parse import unquote

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed, JsonResponse
from django.views.decorators.csrf import csrf_exempt

from audit.display import say
from audit.messages import BadInput, Refusal, msg
from runs.gateway import mcp, otlp
from runs.gateway.logbooks import Attempt

MAX_CALL_BYTES = 2**20
STATUS = {
    "gateway.token": 401,
    "gateway.origin": 403,
    "gateway.over": 410,
    "gateway.too_large": 413,
    **otlp.HTTP_STATUS,
}

View = Callable[..., HttpResponse]


def ticketed(method: str) -> Callable[[View], View]:
    """Route `(request, attempt)` for those who hold the ticket of an attempt that is still open."""

    def decorate(view: View) -> View:
        @csrf_exempt
        @wraps(view)
        def guarded(request: HttpRequest, **parts: Any) -> HttpResponse:
            try:
                _check_origin(request)
                attempt = Attempt.admit(_token(request))
                if request.method != method:
                    return HttpResponseNotAllowed([method])
                return view(request, attempt, **parts)
            except Refusal as refusal:
                status = STATUS.get(refusal.code, 400)
                headers = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
                body = {"code": refusal.code, "detail": say(refusal.message)}
                return JsonResponse(body, status=status, headers=headers)

        return guarded

    return decorate


@ticketed("GET")
def list_tools(request: HttpRequest, attempt: Attempt) -> HttpResponse:
    return JsonResponse({"tools": [tool.model_dump() for tool in attempt.tools()]})


@ticketed("POST")
def call_tool(request: HttpRequest, attempt: Attempt, name: str) -> HttpResponse:
    """A tool's failure is a 200 with `error`, so that no HTTP library retries it behind the agent's back."""
    body = _call_body(request)
    try:
        arguments = json.loads(body or b"{}")
    except (ValueError, RecursionError):
        arguments = body.decode(errors="replace")  # The attempt still made a call, and a bad one.
    return JsonResponse(attempt.call(name, arguments, _actor(request)).model_dump())


@ticketed("POST")
def serve_mcp(request: HttpRequest, attempt: Attempt) -> HttpResponse:
    call = partial(attempt.call, actor=_actor(request))
    status, reply = mcp.respond(_call_body(request), request.headers, mcp.Tools(attempt.tools, call))
    return HttpResponse(status=status) if reply is None else JsonResponse(reply, status=status)


@ticketed("POST")
def receive_spans(request: HttpRequest, attempt: Attempt) -> HttpResponse:
    media, encoding = request.content_type or "", request.headers.get("Content-Encoding", "")
    try:
        attempt.add_spans(otlp.read_spans(request.read(otlp.MAX_BYTES + 1), media, encoding))
    except BadInput:
        attempt.note_lost_spans()
        raise
    return HttpResponse(*otlp.acknowledgement(media))


def _check_origin(request: HttpRequest) -> None:
    own = f"{request.scheme}://{request.get_host()}"
    if request.headers.get("Origin", own) not in (own, settings.FABEVAL_URL.rstrip("/") or own):
        raise Refusal("gateway.origin", msg("A page of another site may not call the gateway."))


def _token(request: HttpRequest) -> str:
    return (
        request.headers.get("X-Fabeval-Token") or request.headers.get("Authorization", "").rpartition(" ")[2]
    )


def _actor(request: HttpRequest) -> str:
    return unquote(request.headers.get("X-Fabeval-Actor", "").encode("latin-1"))


def _call_body(request: HttpRequest) -> bytes:
    body = request.read(MAX_CALL_BYTES + 1)
    if len(body) > MAX_CALL_BYTES:
        raise BadInput("gateway.too_large", msg("A call may be 1 MB at most."))
    return body
