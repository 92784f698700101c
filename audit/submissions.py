"""A form acts once, however often its button is clicked or its outcome is reloaded."""

import time
from collections.abc import Callable
from datetime import timedelta

from django.contrib import messages
from django.http import HttpRequest, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils import timezone
from django.utils.translation import gettext as _

from audit.canonical import digest
from audit.models import Submission

KEPT = timedelta(days=1)
PATIENCE_S = 30


def once(request: HttpRequest, act: Callable[[], HttpResponseBase]) -> HttpResponseBase:
    """A form has acted if its response names another page, by Location or Content-Location.

    Each rendering of a form has a CSRF token of its own, so that and the values tell one submission.
    """
    if len(request.POST.get("csrfmiddlewaretoken", "")) != CSRF_TOKEN_LENGTH:
        return act()
    values = [pair for pair in request.POST.lists() if pair[0] != "password"]
    key = digest([request.path, values, list(map(str, request.FILES.values()))])
    Submission.objects.filter(at__lt=timezone.now() - KEPT).delete()
    deadline = time.monotonic() + PATIENCE_S
    while not (claim := Submission.objects.get_or_create(key=key))[1]:
        if claim[0].url or time.monotonic() > deadline:
            messages.info(request, _("This form was sent already, and acted only once."))
            return HttpResponseRedirect(claim[0].url or request.path)
        time.sleep(0.1)
    url, mine = "", Submission.objects.filter(key=key)
    try:
        response = act()
        url = response.get("Location") or response.get("Content-Location") or ""
        return response
    finally:
        if url:
            mine.update(url=url)
        else:
            mine.delete()
