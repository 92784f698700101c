"""What went wrong with a request, and what to check."""

import re

from audit.messages import Message, msg
from cases.values import ErrorKind

_UNKNOWN_MODEL = re.compile(
    r"model_not_found|\b(invalid|unknown) model\b|\bmodel\b[^\n]{0,80}\bnot (found|exist)|模型不存在",
    re.IGNORECASE,
)
# Dify reports trouble with its own model provider as a 400.
_UPSTREAM = re.compile(r"provider_not_initialize|provider_quota_exceeded|completion_request_error")
_OTHER_DIFY_APP = re.compile(r"not_chat_app|not_workflow_app")


class AttemptFailed(Exception):
    """Ends an attempt, and becomes its `Reply.error`. `partial` is what had been said by then."""

    def __init__(self, kind: ErrorKind, message: Message, partial: str = "") -> None:
        super().__init__(kind)
        self.kind = kind
        self.message = message
        self.partial = partial


def from_status(status: int, detail: str, *, answered: bool) -> AttemptFailed:
    """A wrong key or URL stops a run, so neither is claimed where one input could be the cause."""
    # Once the key has worked, a 403 is a firewall or filter that dislikes this input.
    if status == 401 or (status == 403 and not answered):
        # The body is left out: servers quote part of the key in it.
        message = msg(
            "The agent refused the key (HTTP %(status)s). Check what the key variable holds.",
            status=status,
        )
        return AttemptFailed(ErrorKind.WRONG_KEY, message)
    if 300 <= status < 400:
        message = msg(
            "The URL redirects (HTTP %(status)s), and redirects are not followed. Use the final address.",
            status=status,
        )
        return AttemptFailed(ErrorKind.WRONG_URL, message)
    misaddressed = status in (400, 422) and (_UNKNOWN_MODEL.search(detail) or _OTHER_DIFY_APP.search(detail))
    if status in (404, 405) or misaddressed:
        message = msg(
            "No such agent is at this URL (HTTP %(status)s). Check the model's name and the URL, "
            "which often ends in /v1. The server said: %(detail)s",
            status=status,
            detail=detail,
        )
        return AttemptFailed(ErrorKind.WRONG_URL, message)
    if status in (402, 429):
        message = msg(
            "The agent is over its rate limit or quota (HTTP %(status)s). Lower the concurrency, "
            "or check the account. The server said: %(detail)s",
            status=status,
            detail=detail,
        )
        return AttemptFailed(ErrorKind.THROTTLED, message)
    if status >= 500 or status == 408 or _UPSTREAM.search(detail):
        message = msg(
            "The agent failed (HTTP %(status)s). Check its log. The server said: %(detail)s",
            status=status,
            detail=detail,
        )
        return AttemptFailed(ErrorKind.SERVER, message)
    message = msg(
        "The agent rejected the request (HTTP %(status)s). Check the version's settings and the case's "
        "input. The server said: %(detail)s",
        status=status,
        detail=detail,
    )
    return AttemptFailed(ErrorKind.REJECTED, message)


def unreachable(address: str, detail: Message | str) -> AttemptFailed:
    message = msg(
        "Cannot connect to %(address)s (%(detail)s). Check the URL, and that the agent is running.",
        address=address,
        detail=detail,
    )
    return AttemptFailed(ErrorKind.UNREACHABLE, message)


def timed_out(seconds: float) -> AttemptFailed:
    message = msg(
        "The agent did not finish within %(seconds)s s. Check its load, or raise the timeout.",
        seconds=f"{seconds:g}",
    )
    return AttemptFailed(ErrorKind.TIMEOUT, message)


def not_an_api() -> AttemptFailed:
    message = msg("A web page or another kind of service is at this URL. Use the address of the agent's API.")
    return AttemptFailed(ErrorKind.WRONG_URL, message)


def dropped() -> AttemptFailed:
    return AttemptFailed(
        ErrorKind.SERVER, msg("The agent closed the connection without a reply. Check its log.")
    )


def reported(detail: str) -> AttemptFailed:
    message = msg("The agent reported a failure. Check its log. It said: %(detail)s", detail=detail)
    return AttemptFailed(ErrorKind.SERVER, message)


def broken_off(partial: str = "") -> AttemptFailed:
    message = msg("The reply broke off before its end. Check the agent's log, and any proxy in between.")
    return AttemptFailed(ErrorKind.TRUNCATED, message, partial)


def too_large() -> AttemptFailed:
    message = msg("The reply is over the size limit. Check whether the agent repeats itself without end.")
    return AttemptFailed(ErrorKind.TRUNCATED, message)


def malformed(detail: Message | str) -> AttemptFailed:
    message = msg(
        "The reply is not in the expected form. Check that the connector suits this agent. Found: %(detail)s",
        detail=detail,
    )
    return AttemptFailed(ErrorKind.MALFORMED, message)
