"""A client of fabeval's API that outlasts a restart of the server, and gives its token to nobody else."""

import os
import re
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import requests
from django.utils.translation import get_language
from yarl import URL

from audit.messages import BadInput, Message, Refusal, msg
from audit.scope import PROJECT_HEADER

PATIENCE_S = 120  # For one request, with all its retries.
FIRST_WAIT_S, MAX_WAIT_S = 0.5, 10.0
TIMEOUT_S = (10, 300)  # To connect, and for the answer.
LOST = (requests.ConnectionError, requests.Timeout, requests.exceptions.ChunkedEncodingError)


class Rejected(Refusal):
    """The server understood the request, and said no."""

    def __init__(self, body: dict[str, Any]) -> None:
        super().__init__(str(body.get("code", "server.rejected")), quoted(body.get("detail") or _flat(body)))
        self.body = body


def quoted(text: object) -> Message:
    """The server's own sentence. It is in the reader's language already."""
    return msg("%(problem)s", problem=text)


class Client:
    def __init__(self, server: str, tell: Callable[[Message], None], project: str | None = None) -> None:
        self.scope = {PROJECT_HEADER: project} if project else {}
        self.server, self.tell, self._token = _address(server), tell, _token()

    def json(self, method: str, route: str, *expected: str, **options: Any) -> dict[str, Any]:
        """The answer's object, which holds the `expected` fields."""
        body = _object(self.call(method, route, **options))
        if not body or not body.keys() >= set(expected):
            raise self._not_fabeval()
        return body

    def call(self, method: str, route: str, **options: Any) -> requests.Response:
        deadline, wait = time.monotonic() + PATIENCE_S, FIRST_WAIT_S
        while isinstance(reply := self._try(method, route, **options), Message):
            if time.monotonic() + wait > deadline:
                problem = msg(
                    "Gave up on %(server)s: %(why)s. Check --server, and that fabeval runs there.",
                    server=self.server,
                    why=reply,
                )
                raise Refusal("server.unreachable", problem)
            if wait == FIRST_WAIT_S:
                self.tell(msg("Trying %(server)s again: %(why)s.", server=self.server, why=reply))
            time.sleep(wait)
            wait = min(wait * 2, MAX_WAIT_S)
        if reply.status_code >= 300:
            raise self._refusal(reply)
        return reply

    def _try(
        self, method: str, route: str, headers: dict[str, str] | None = None, **options: Any
    ) -> requests.Response | Message:
        """The answer, or why it is worth asking again."""
        try:
            reply = requests.request(
                method,
                f"{self.server}/api/{route}",
                headers={
                    "Accept-Language": get_language(),
                    **self.scope,
                    **(headers or {}),
                },
                auth=self._sign,  # As a plain header, an entry in ~/.netrc would replace it.
                allow_redirects=False,
                timeout=TIMEOUT_S,
                **options,
            )
        except requests.exceptions.SSLError as error:
            if "EOF" in str(error):
                return msg("the connection failed")
            problem = msg(
                "No trusted TLS connection to %(server)s. If a private authority signed its certificate, "
                "name that authority's file in REQUESTS_CA_BUNDLE.",
                server=self.server,
            )
            raise Refusal("server.tls", problem) from error
        except LOST:
            return msg("the connection failed")
        except OSError as error:  # Such as a missing file of authorities, or a number that JSON lacks.
            raise BadInput("server.request", msg("The request cannot be sent: %(why)s", why=error)) from error
        if reply.status_code >= 500 or reply.status_code == 429:
            return msg("it answered HTTP %(status)s", status=reply.status_code)
        return reply

    def _sign(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        request.headers["Authorization"] = f"Token {self._token}"
        return request

    def _refusal(self, reply: requests.Response) -> Refusal:
        status, body = reply.status_code, _object(reply)
        if status < 400:
            problem = msg(
                "%(server)s redirects to %(target)s, and the token follows no redirect. "
                "Give --server the site's own address.",
                server=self.server,
                target=reply.headers.get("Location", "?")[:200],
            )
        elif status == 401 and body:
            problem = msg("The server does not know the token in FABEVAL_TOKEN, or it was revoked.")
        elif status == 403 and body:
            problem = msg("The token in FABEVAL_TOKEN may not do this. Use one of the role engineer.")
        elif body:
            return Rejected(body)
        elif status == 413:
            problem = msg("The server, or a proxy before it, refuses a request of this size. Split the file.")
        elif status == 400:
            problem = msg(
                "%(server)s answered HTTP 400. Ask the operator if its name is in FABEVAL_ALLOWED_HOSTS.",
                server=self.server,
            )
        else:
            return self._not_fabeval()
        return Refusal("server.refused", problem)

    def _not_fabeval(self) -> Refusal:
        problem = msg(
            "%(server)s does not answer as fabeval does. Give --server the site's address, without a path.",
            server=self.server,
        )
        return Refusal("server.foreign", problem)


def _address(text: str) -> str:
    with suppress(ValueError):
        url = URL(text.strip())
        if (
            url.scheme in ("http", "https")
            and url.host
            and "@" not in text
            and not (url.query or url.fragment)
        ):
            return str(url).rstrip("/")
    raise BadInput(
        "server.address", msg("--server must be a plain address, such as https://fabeval.example.com.")
    )


def _token() -> str:
    token = os.environ.get("FABEVAL_TOKEN", "").strip()
    if not re.fullmatch(r"[\w-]+", token, re.ASCII):
        problem = msg(
            "FABEVAL_TOKEN holds no API token. `fabeval adduser NAME --role engineer --token` "
            "on the server prints one."
        )
        raise BadInput("server.token", problem)
    return token


def _object(reply: requests.Response) -> dict[str, Any]:
    with suppress(ValueError):
        if isinstance(body := reply.json(), dict):
            return body
    return {}


def _flat(problems: Any) -> str:
    """A form's errors on one line."""
    if isinstance(problems, dict):
        return " ".join(f"{field}: {_flat(inner)}" for field, inner in problems.items())
    return " ".join(map(_flat, problems)) if isinstance(problems, list) else str(problems)
