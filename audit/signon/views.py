"""To the OpenID Connect provider and back: to sign in, or to authenticate again for a signature."""

import time
from typing import Any

from django.conf import settings
from django.contrib import auth, messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache

from audit import signin
from audit.display import say
from audit.ledger import audited
from audit.messages import Refusal, msg
from audit.models import User
from audit.signon import accounts

CLOCK_SKEW_S = 5
ERRAND = "signon"  # In the session.


def start(request: HttpRequest) -> HttpResponse:
    request.session[ERRAND] = {"next": request.GET.get("next", "")}
    try:
        return _provider().send_to_provider(request)
    except Refusal as refusal:
        return _not_signed_in(request, refusal)


def confirm(request: HttpRequest) -> HttpResponse:
    request.session[ERRAND] = {"confirming_since": time.time()}
    try:
        return _provider().send_to_provider(request, prompt="login", max_age="0")
    except Refusal as refusal:
        return render(request, "audit/signing_code.html", {"problem": refusal.message})


@never_cache
def callback(request: HttpRequest) -> HttpResponse:
    errand = request.session.pop(ERRAND, {})
    if since := errand.get("confirming_since"):
        try:
            return render(request, "audit/signing_code.html", {"code": _confirmed(request, since)})
        except Refusal as refusal:
            return render(request, "audit/signing_code.html", {"problem": refusal.message})
    try:
        user = signin.require_role(accounts.follow(_provider().receive(request)[0]))
    except Refusal as refusal:
        return _not_signed_in(request, refusal)
    with audited(actor=user, reason="Signed on with the company's account") as change:
        change.log("user.signed_in", subject=user)
    auth.login(request, user)
    is_ours = url_has_allowed_host_and_scheme(errand.get("next"), allowed_hosts=None)
    return redirect(errand["next"] if is_ours and errand["next"].startswith("/") else "admin:index")


def _confirmed(request: HttpRequest, since: float) -> str:
    identity, authenticated_at = _provider().receive(request)
    user = accounts.follow(identity)
    if not isinstance(request.user, User) or user != request.user:
        raise Refusal("signon.other", msg("That is another account than the one that is signed in here."))
    if authenticated_at < since - CLOCK_SKEW_S:
        problem = msg(
            "The provider did not ask who you are again, or did not say when. It must, for a signature."
        )
        raise Refusal("signon.not_fresh", problem)
    return signin.signing_code(request.user)


def _not_signed_in(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    messages.error(request, say(refusal.message))
    return redirect("admin:login")


def _provider() -> Any:
    if not settings.FABEVAL_OIDC_ISSUER:
        raise Http404
    from audit.signon import oidc

    return oidc


urlpatterns = [
    path("start", start, name="signon_start"),
    path("confirm", confirm, name="signon_confirm"),
    path("callback", callback, name="signon_callback"),
]
