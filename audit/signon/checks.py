"""Asking the directory again, so that someone who has left a group loses the role without signing in."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from audit.messages import Refusal
from audit.models import DirectoryCheck, User
from audit.signon import accounts
from audit.signon.accounts import Identity


def check_due() -> None:
    """Any number of processes may call this at once. While the directory is down, roles stay as they are."""
    due = timezone.now() - timedelta(seconds=settings.FABEVAL_SIGNON_CHECK_SECONDS)
    for check in DirectoryCheck.objects.filter(tried_at__lte=due).select_related("user"):
        if DirectoryCheck.objects.filter(pk=check.pk, tried_at=check.tried_at).update(
            tried_at=timezone.now()
        ):
            try:
                _check(check)
            except Refusal:
                return


def _check(check: DirectoryCheck) -> None:
    if check.user.source == User.Source.OIDC and not check.refresh_token:  # There is no way to ask.
        if timezone.now() - check.answered_at > timedelta(seconds=settings.SESSION_COOKIE_AGE):
            accounts.drop(check.pk)
    elif identity := _ask(check):
        accounts.follow(identity)
    else:
        accounts.drop(check.pk)


def _ask(check: DirectoryCheck) -> Identity | None:
    if check.user.source == User.Source.LDAP and settings.FABEVAL_LDAP_URL:
        from audit.signon import ldap

        return found[1] if (found := ldap.find_account(check.user)) else None
    if check.user.source == User.Source.OIDC and settings.FABEVAL_OIDC_ISSUER:
        from audit.signon import oidc

        return oidc.refresh(check.user, check.refresh_token)
    raise accounts.Unreachable
