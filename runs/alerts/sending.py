"""One message to one address. Nothing that is returned or logged repeats the address."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import unquote

import apprise
import requests
from apprise.plugins.dingtalk import NotifyDingTalk

from audit.messages import Message, msg

for _name in ("apprise", "urllib3.connection"):  # Their warnings quote addresses and keys.
    logging.getLogger(_name).addFilter(lambda record: False)  # `disabled` is reset with the log settings.

ASSET = apprise.AppriseAsset(app_id="fabeval", app_desc="fabeval", image_url_mask="", image_url_logo="")
TIMEOUT_S = 10
_NO_MENTIONS = str.maketrans("<>", "‹›")  # Even in plain text, Feishu reads <at user_id="all"> as a call.
_one_at_a_time = threading.Lock()


def send(address: str, title: str, body: str) -> Message | None:
    """For people, through Apprise. Returns what went wrong, if anything did."""
    service = apprise.Apprise.instantiate(address, asset=ASSET)
    if service is None:
        return msg(
            "The address is not one that Apprise knows. Write it as docs/reference/operation.md shows."
        )
    if isinstance(service, NotifyDingTalk):
        _encode_signature_once(service)
    with _replies() as replies:
        sent = apprise.Apprise(service).notify(
            body.translate(_NO_MENTIONS),
            title,
            apprise.NotifyType.FAILURE,
            body_format=apprise.NotifyFormat.TEXT,
        )
    return _problem(bool(sent), replies)


def post(url: str, body: dict[str, Any]) -> Message | None:
    """For a program. A redirect is a failure: following it would turn the POST into a GET."""
    try:
        reply = requests.post(url, json=body, timeout=TIMEOUT_S, allow_redirects=False)
    except ValueError:
        return msg("The address is not an HTTP or HTTPS URL.")
    except OSError:
        return _problem(False, [])
    return _problem(200 <= reply.status_code < 300, [reply])


def _encode_signature_once(service: Any) -> None:
    """Apprise URL-encodes it and `requests` does so again, which DingTalk refuses with 310000."""
    sign = service.get_signature
    service.get_signature = lambda: tuple(map(unquote, sign()))


def _problem(sent: bool, replies: list[requests.Response]) -> Message | None:
    for reply in replies:
        if code := _error_code(reply):
            return msg(
                "The service answered HTTP %(status)s with the error code %(code)s.",
                status=reply.status_code,
                code=code,
            )
    if sent:
        return None
    if replies:
        return msg("The service refused the message with HTTP %(status)s.", status=replies[-1].status_code)
    return msg("The service could not be reached, or refused the sender or the message.")


@contextmanager
def _replies() -> Iterator[list[requests.Response]]:
    """Apprise takes any HTTP 200 from WeCom, DingTalk or a webhook for success, and hands back no reply.

    Its plugins call `requests` without a session, so the default hooks are the one place to listen.
    """
    replies: list[requests.Response] = []
    sessions: Any = requests.sessions
    with _one_at_a_time:
        original = sessions.default_hooks
        sessions.default_hooks = lambda: {"response": [lambda reply, **options: replies.append(reply)]}
        try:
            yield replies
        finally:
            sessions.default_hooks = original


def _error_code(reply: requests.Response) -> int | str | None:
    """Only the code is kept: a service's own wording may quote the key."""
    try:
        said = reply.json()
    except ValueError:
        return None
    if not isinstance(said, dict):
        return None
    for code in (said.get("errcode"), said.get("code")):
        if isinstance(code, int) and code not in (0, 200):  # Many in-house webhooks say 200 for success.
            return code
    return "ok=false" if said.get("ok") is False else None
