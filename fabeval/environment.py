"""Environment variables as values. A wrong one is refused by name, before anything starts."""

import os
from importlib.util import find_spec
from typing import Any
from urllib.parse import urlsplit

import dj_database_url

from audit.messages import BadInput, msg

MAX_NUMBER = 100_000
LANGUAGE = "zh-hans" if (os.getenv("FABEVAL_LANGUAGE") or os.getenv("LANG", "")).startswith("zh") else "en"


def items(name: str, default: str = "") -> list[str]:
    return [item.strip() for item in (os.environ.get(name) or default).split(",") if item.strip()]


def prefixed(prefix: str) -> dict[str, str]:
    """By the rest of their names."""
    found = sorted((name, value.strip()) for name, value in os.environ.items() if name.startswith(prefix))
    return {name.removeprefix(prefix): value for name, value in found if value}


def number(name: str, default: int, least: int = 1) -> int:
    text = os.environ.get(name, "").strip() or str(default)
    if text.isdecimal() and len(text) < 10 and least <= int(text) <= MAX_NUMBER:
        return int(text)
    problem = msg(
        "Set %(name)s to a whole number from %(least)s to %(most)s, or unset it.",
        name=name,
        least=least,
        most=MAX_NUMBER,
    )
    raise BadInput("environment.invalid", problem)


def site_url() -> str:
    url = os.environ.get("FABEVAL_URL", "").strip().rstrip("/")
    if url and _scheme("FABEVAL_URL", url) not in ("http", "https"):
        raise _malformed("FABEVAL_URL")
    return url


def sign_on(name: str, module: str, *, needs: str) -> str:
    """A provider's address. OpenID Connect's must be HTTPS, unless it is on this machine."""
    if not (url := os.environ.get(name, "").strip().rstrip("/")):
        return ""
    scheme, is_ldap = _scheme(name, url), module == "ldap3"
    is_local = urlsplit(url).hostname in ("127.0.0.1", "localhost", "::1")
    if scheme not in (("ldap", "ldaps") if is_ldap else ("https", "http") if is_local else ("https",)):
        raise _malformed(name)
    if not os.environ.get(needs):
        raise BadInput("environment.invalid", msg("%(name)s also needs %(other)s.", name=name, other=needs))
    _require(name, module, extra="ldap" if is_ldap else "oidc")
    return url


def database() -> dict[str, Any] | None:
    if not (url := os.environ.get("DATABASE_URL", "").strip()):
        return None
    try:
        found = dict(dj_database_url.parse(url))
    except ValueError:
        raise _malformed("DATABASE_URL") from None
    if found["ENGINE"] == "django.db.backends.postgresql":
        _require("DATABASE_URL", "psycopg")
    elif found["ENGINE"] != "django.db.backends.sqlite3":
        raise _malformed("DATABASE_URL")
    return found


def broker_url() -> str:
    url = (
        os.environ.get("CELERY_BROKER_URL", "").strip() or "memory://localhost"
    )  # With no host, Kombu warns.
    scheme = _scheme("CELERY_BROKER_URL", url)
    if scheme in ("redis", "rediss", "redis+socket", "sentinel"):
        _require("CELERY_BROKER_URL", "redis")
    elif scheme not in ("memory", "amqp", "amqps"):
        raise _malformed("CELERY_BROKER_URL")
    return url


def _scheme(name: str, url: str) -> str:
    try:
        parts = urlsplit(url.partition(";")[0])  # A broker's fallbacks follow semicolons.
        _ = parts.port
    except ValueError:
        raise _malformed(name) from None
    return parts.scheme


def _malformed(name: str) -> BadInput:
    """The value may hold a password, so it is not repeated."""
    form = {
        "CELERY_BROKER_URL": "redis://:PASSWORD@HOST",
        "DATABASE_URL": "postgres://USER:PASSWORD@HOST/NAME",
        "FABEVAL_LDAP_URL": "ldaps://dc.example.com",
        "FABEVAL_OIDC_ISSUER": "https://login.example.com/realms/fab",
        "FABEVAL_URL": "https://fabeval.example.com",
    }[name]
    problem = msg(
        "Set %(name)s to an address like %(form)s, with special characters percent-encoded, or unset it.",
        name=name,
        form=form,
    )
    return BadInput("environment.invalid", problem)


def _require(name: str, module: str, extra: str = "team") -> None:
    if find_spec(module) is None:
        problem = msg(
            "%(name)s needs fabeval's `%(extra)s` extra. Install it, or unset the variable.",
            name=name,
            extra=extra,
        )
        raise BadInput("environment.extra", problem)
