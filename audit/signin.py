"""Checking who someone is. Every attempt on an account enters the ledger, which also decides a lockout."""

from datetime import timedelta
from typing import Any, cast

from django.conf import settings
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.backends import BaseBackend
from django.contrib.auth.forms import PasswordChangeForm
from django.contrib.auth.hashers import make_password
from django.contrib.auth.views import PasswordChangeView
from django.core import signing
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from audit import people
from audit.display import say
from audit.ledger import audited
from audit.messages import Refusal, msg
from audit.models import LedgerEntry, User
from audit.signon import accounts

MAX_FAILURES = 5
LOCKOUT = timedelta(minutes=15)
CODE_LIFE = timedelta(minutes=5)
FAILED, CONFIRMED = "user.sign_in_failed", "user.identity_confirmed"
CLEARED_BY = ("user.signed_in", CONFIRMED, "user.password_set")


def is_locked(user: User) -> bool:
    recent = LedgerEntry.unscoped.filter(
        subject=user.ref, action__in=(FAILED, *CLEARED_BY), at__gt=timezone.now() - LOCKOUT
    )
    return list(recent.values_list("action", flat=True)[:MAX_FAILURES]) == [FAILED] * MAX_FAILURES


def try_password(user: User, password: str, *, success: str) -> bool:
    """With OpenID Connect, the password is a signing code. A directory that is down is a refusal."""
    right = not is_locked(user) and _is_right(user, password) and user.is_active
    with audited(actor=user, reason="Password entered") as change:
        if is_locked(user):  # Asked under the lock, so that parallel guesses gain nothing.
            return False
        change.log(success if right else FAILED, subject=user)
    return right


def signing_code(user: User) -> str:
    """It names their last confirmation, so it is spent by the next."""
    return signing.dumps(_last_confirmation(user), salt=CONFIRMED)


def require_role(user: User | None) -> User:
    if not (user and user.is_active and (user.roles or user.spans_projects)):
        raise Refusal("signon.no_role", msg("Your account has no role here. Ask an administrator."))
    return user


def _last_confirmation(user: User) -> list[int | None]:
    confirmations = LedgerEntry.unscoped.filter(subject=user.ref, action=CONFIRMED)
    return [user.pk, confirmations.values_list("seq", flat=True).first()]


def _is_right(user: User, password: str) -> bool:
    if user.source == User.Source.OIDC:
        try:
            return signing.loads(password, salt=CONFIRMED, max_age=CODE_LIFE) == _last_confirmation(user)
        except signing.BadSignature:
            return False
    if user.source == User.Source.LDAP and settings.FABEVAL_LDAP_URL:
        from audit.signon import ldap

        found = ldap.find_account(user)
        if found is None:
            accounts.drop(user.pk)
            return False
        accounts.follow(found[1])
        return ldap.is_right(found[0], password)
    return user.check_password(password)


def _directory_account(name: str, password: str) -> User | None:
    """Of someone who signs in under a name that no account has. One is made only for the right password."""
    from audit.signon import ldap

    if not (found := ldap.find(name.removesuffix("+ldap"))):
        return None
    dn, identity = found
    return accounts.account_of(identity) or (
        require_role(accounts.follow(identity)) if ldap.is_right(dn, password) else None
    )


class PasswordBackend(BaseBackend):
    def authenticate(self, request: HttpRequest | None, **credentials: Any) -> User | None:
        name, password = credentials["username"], credentials["password"]
        user = User.unscoped.filter(username=name, is_service=False).exclude(source=User.Source.OIDC).first()
        if user is None and settings.FABEVAL_LDAP_URL:
            user = _directory_account(name, password)
        if user is None:
            make_password(password)  # Takes as long as for a real account.
            return None
        return (
            require_role(self.get_user(user.pk))
            if try_password(user, password, success="user.signed_in")
            else None
        )

    def get_user(self, user_id: int) -> User | None:
        return User.unscoped.filter(pk=user_id, is_active=True).first()


class SignInForm(AdminAuthenticationForm):
    error_messages = {
        **AdminAuthenticationForm.error_messages,
        "invalid_login": _(
            "This name and password do not open this site. "
            "After five wrong passwords, an account is locked for up to 15 minutes."
        ),
    }

    def clean(self) -> dict[str, Any]:
        try:
            return super().clean()
        except Refusal as refusal:
            raise ValidationError(say(refusal.message)) from refusal

    def confirm_login_allowed(self, user: Any) -> None:
        """Either site signs anybody in, and then leads them to their own."""


class OwnPasswordForm(PasswordChangeForm):
    def clean_old_password(self) -> str:
        me, password = cast(User, self.user), self.cleaned_data["old_password"]
        if me.source:
            raise ValidationError(_("Your password is kept by the company's sign-on. Change it there."))
        if not try_password(me, password, success=CONFIRMED):
            raise ValidationError(self.error_messages["password_incorrect"])
        return password


class OwnPasswordView(PasswordChangeView):
    form_class = OwnPasswordForm

    def form_valid(self, form: PasswordChangeForm) -> HttpResponse:
        me, password = cast(User, self.request.user), form.cleaned_data["new_password1"]
        changed = people.set_password(me.pk, password, actor=me, reason="Changed their own password")
        update_session_auth_hash(self.request, changed)
        return redirect("done/")  # Relative, so that it stays on the site that it was asked on.
