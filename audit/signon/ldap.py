"""LDAP and Active Directory, through ldap3."""

import logging
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlsplit

import ldap3
from django.conf import settings
from ldap3.core.exceptions import LDAPException, LDAPInvalidCredentialsResult
from ldap3.utils.conv import escape_bytes, escape_filter_chars

from audit.models import User
from audit.signon.accounts import Identity, Unreachable

logger = logging.getLogger(__name__)

TIMEOUT_S = 5
LOOPBACK = ("127.0.0.1", "localhost", "::1")
NAMES, IDS = ("sAMAccountName", "uid"), ("objectGUID", "entryUUID")  # Active Directory's, and OpenLDAP's.
DISABLED = 0x2  # In Active Directory's userAccountControl.
NESTED = "member:1.2.840.113556.1.4.1941:"  # Active Directory's rule for groups within groups.


def find(name: str) -> tuple[str, Identity] | None:
    """The DN and identity of the one enabled person with this name."""
    return _find("(|{})".format("".join(f"({each}={escape_filter_chars(name)})" for each in NAMES)))


def find_account(user: User) -> tuple[str, Identity] | None:
    attribute, _, value = user.external_id.partition(":")
    return _find(f"({attribute}={escape_bytes(bytes.fromhex(value))})")


def is_right(dn: str, password: str) -> bool:
    if not password:  # A server takes that for an anonymous bind, and says yes.
        return False
    try:
        with _bound(dn, password):
            return True
    except LDAPInvalidCredentialsResult:
        return False


def _find(query: str) -> tuple[str, Identity] | None:
    try:
        with _bound(settings.FABEVAL_LDAP_BIND_DN, settings.FABEVAL_LDAP_PASSWORD) as connection:
            people = _search(connection, query, [*NAMES, *IDS, "displayName", "cn", "userAccountControl"])
            if len(people) != 1 or int(_first(people[0], "userAccountControl") or 0) & DISABLED:
                return None
            return people[0]["dn"], _identity(connection, people[0])
    except LDAPInvalidCredentialsResult as error:
        logger.warning("The directory refuses FABEVAL_LDAP_BIND_DN or its password.")
        raise Unreachable from error


def _identity(connection: Any, person: dict[str, Any]) -> Identity:
    name, dn = _first(person, *NAMES), escape_filter_chars(person["dn"])
    query = f"(|(member={dn})(uniqueMember={dn})({NESTED}={dn})(memberUid={escape_filter_chars(name)}))"
    groups = _search(connection, query, ["cn"])
    ids = [f"{each}:{values[0].hex()}" for each in IDS if (values := person["raw_attributes"].get(each))]
    if not ids:
        logger.warning("FABEVAL_LDAP_BIND_DN may read neither objectGUID nor entryUUID.")
        raise Unreachable
    return Identity(
        source=User.Source.LDAP.value,
        external_id=ids[0],
        username=name,
        full_name=_first(person, "displayName", "cn"),
        groups=[text for group in groups for text in (group["dn"], _first(group, "cn"))],
    )


def _search(connection: Any, query: str, attributes: list[str]) -> list[dict[str, Any]]:
    found = connection.extend.standard.paged_search(
        settings.FABEVAL_LDAP_BASE, query, attributes=attributes, paged_size=500, generator=False
    )
    return [each for each in found if each["type"] == "searchResEntry"]


def _first(entry: dict[str, Any], *names: str) -> str:
    values = (value for name in names for value in entry["raw_attributes"].get(name) or ())
    return next(values, b"").decode(errors="replace")


@contextmanager
def _bound(dn: str, password: str) -> Iterator[Any]:
    """A password leaves this machine only inside TLS, and the server's certificate is checked."""
    url = urlsplit(settings.FABEVAL_LDAP_URL)
    tls = ldap3.Tls(validate=ssl.CERT_REQUIRED, ca_certs_file=settings.FABEVAL_LDAP_CA or None)
    server = ldap3.Server(settings.FABEVAL_LDAP_URL, tls=tls, get_info="NO_INFO", connect_timeout=TIMEOUT_S)
    connection = ldap3.Connection(
        server,
        dn or None,
        password.encode() or None,  # Text would be normalised first.
        auto_referrals=False,
        check_names=False,
        raise_exceptions=True,
        read_only=True,
        receive_timeout=TIMEOUT_S,
    )
    try:
        connection.open()
        if url.scheme == "ldap" and url.hostname not in LOOPBACK and not connection.start_tls():
            raise Unreachable
        connection.bind()
        yield connection
    except LDAPInvalidCredentialsResult:
        raise
    except (LDAPException, OSError) as error:
        logger.warning("The directory cannot be used: %s", error)
        raise Unreachable from error
    finally:
        connection.strategy.close()
