"""OpenID Connect's code flow, through Authlib."""

import base64
import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

import requests
from authlib.common.errors import AuthlibBaseError
from authlib.integrations.django_client import OAuth
from cryptography.fernet import Fernet, InvalidToken
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.crypto import salted_hmac
from joserfc.errors import JoseError

from audit.messages import Refusal, msg
from audit.models import User
from audit.signon.accounts import Identity, Unreachable

logger = logging.getLogger(__name__)

TIMEOUT_S = 10


def send_to_provider(request: HttpRequest, **asked: Any) -> HttpResponse:
    back = reverse("signon_callback")
    address = settings.FABEVAL_URL + back if settings.FABEVAL_URL else request.build_absolute_uri(back)
    with _talking():
        client = _client()
        client.fetch_jwk_set(
            force=True
        )  # So that a provider that is down is named here, and not by the browser.
        return client.authorize_redirect(request, address, **asked)


def receive(request: HttpRequest) -> tuple[Identity, float]:
    """Who came back from the provider, and when they last authenticated there."""
    with _talking():
        token = _client().authorize_access_token(request)
        claims = token.get("userinfo")
        if not claims:
            raise _refused("no id_token")
        return _identity(token, claims), claims.get("auth_time") or 0


def refresh(user: User, sealed_token: str) -> Identity | None:
    """None if the provider no longer vouches for them."""
    try:
        refresh_token = _fernet().decrypt(sealed_token).decode()
    except InvalidToken:
        return None
    with _talking():
        try:
            token = _client().fetch_access_token(grant_type="refresh_token", refresh_token=refresh_token)
        except AuthlibBaseError as error:
            if error.error == "invalid_grant":
                return None
            raise
        identity = _identity(token, _client().parse_id_token(token, nonce=None) or {})
    return identity if identity.external_id == user.external_id else None


def _identity(token: Mapping[str, Any], claims: Mapping[str, Any]) -> Identity:
    """Providers put the groups in the ID token, or only at the UserInfo endpoint."""
    name = settings.FABEVAL_OIDC_GROUPS_CLAIM
    if name not in claims and "userinfo_endpoint" in _client().load_server_metadata():
        claims = {**_client().userinfo(token=token), **claims}
    groups, refresh_token = claims.get(name) or [], token.get("refresh_token")
    return Identity(
        source=User.Source.OIDC.value,
        external_id=f"{settings.FABEVAL_OIDC_ISSUER} {claims.get('sub')}",
        username=str(claims.get("preferred_username") or claims.get("email") or claims.get("sub")),
        full_name=str(claims.get("name") or ""),
        groups=list(map(str, groups if isinstance(groups, list) else [groups])),
        refresh_token=_fernet().encrypt(refresh_token.encode()).decode() if refresh_token else "",
    )


def _client() -> Any:
    return _registered(settings.FABEVAL_OIDC_ISSUER)


@lru_cache(maxsize=1)
def _registered(issuer: str) -> Any:
    return OAuth().register(
        "company",
        client_id=settings.FABEVAL_OIDC_CLIENT_ID,
        client_secret=settings.FABEVAL_OIDC_SECRET,
        server_metadata_url=f"{issuer}/.well-known/openid-configuration",
        client_kwargs={
            "scope": settings.FABEVAL_OIDC_SCOPES,
            "code_challenge_method": "S256",
            "default_timeout": TIMEOUT_S,
        },
    )


def _fernet() -> Fernet:
    secret = salted_hmac("fabeval.signon", "refresh token", algorithm="sha256").digest()
    return Fernet(base64.urlsafe_b64encode(secret))


def _refused(why: object) -> Refusal:
    logger.warning("The OpenID Connect provider's answer was refused: %r", why)
    return Refusal("signon.refused", msg("The company's sign-on did not confirm who you are. Try again."))


@contextmanager
def _talking() -> Iterator[None]:
    try:
        yield
    except requests.RequestException as error:
        logger.warning("The OpenID Connect provider cannot be used: %s", error)
        raise Unreachable from error
    except (AuthlibBaseError, JoseError) as error:
        raise _refused(error) from error
