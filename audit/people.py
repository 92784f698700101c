"""Accounts and their API tokens."""

import getpass
import secrets

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db.models import QuerySet

from audit import projects, scope
from audit.canonical import sha256
from audit.ledger import Change, audited
from audit.messages import BadInput, Refusal, msg
from audit.models import ApiToken, Membership, User
from audit.roles import SPANNING, Role
from audit.scope import DEFAULT


def local_account() -> User:
    """Who a command acts as. The colon keeps the name apart from any person's."""
    return _service_account(f"local:{getpass.getuser()}")


def system_account() -> User:
    """Who acts when fabeval itself stores a result or draws a consequence."""
    return _service_account("fabeval:system")


def _service_account(username: str) -> User:
    if found := User.unscoped.filter(username=username).first():
        return found
    account = User(username=username, role=Role.ENGINEER, is_service=True)
    account.set_unusable_password()
    with audited(actor=account, reason="First use of this service account") as change:
        if found := User.unscoped.filter(username=username).first():
            return found
        change.save(account, action="user.added", role=account.role)
    return account


def add_user(
    username: str,
    *,
    role: str,
    project: str | None = None,
    password: str | None,
    full_name: str = "",
    actor: User,
    reason: str,
) -> User:
    """With no password, it can use the API only. With no project, the role is the account's own."""
    is_own = project is None or role == Role.ADMIN or (project == DEFAULT and role not in SPANNING)
    user = User(username=User.normalize_username(username), role=role if is_own else "", full_name=full_name)
    _give_password(user, password)
    with audited(actor=actor, reason=reason) as change:
        if is_taken(user.username):
            raise Refusal("user.exists", msg("The user %(name)s exists already.", name=username))
        change.save(user, action="user.added", role=user.role)
        if project and not is_own:
            give_role(change, user, project, role)
    return user


def is_taken(username: str) -> bool:
    return User.unscoped.filter(username__iexact=username).exists()


def update_user(
    user_id: int,
    *,
    role: str,
    full_name: str,
    is_active: bool,
    seen: int | None = None,
    actor: User,
    reason: str,
) -> None:
    """`seen` is the length of the account's history when the form was opened."""
    with audited(actor=actor, reason=reason) as change:
        user = _person(user_id)
        if seen not in (None, user.history.count()):
            raise Refusal("user.stale", msg("Someone changed this account meanwhile. Open it again."))
        if role != user.role or not is_active:
            _require_other(user, actor)
        if role != user.role:
            _require_local(user)
        if (user.role, user.full_name, user.is_active) == (role, full_name, is_active):
            return
        if user.is_active and not is_active:
            user.deactivations = (user.deactivations or 0) + 1
        if user.is_active != is_active:  # Also on a return, since format 1 left tokens as they were.
            revoke_tokens(change, user)
        action = "user.changed" if role == user.role else "user.role_changed"
        user.role, user.full_name, user.is_active = role, full_name, is_active
        change.save(user, action=action, role=role, active=is_active)


def set_role(user_id: int, project: str, role: str, *, actor: User, reason: str) -> None:
    """An empty role takes them out of the project."""
    with audited(actor=actor, reason=reason) as change:
        user = _person(user_id)
        _require_other(user, actor)
        _require_local(user)
        give_role(change, user, project, role)


def give_role(change: Change, user: User, project: str, role: str) -> None:
    projects.require(project)
    if role == Role.ADMIN:
        raise BadInput(
            "user.role", msg("An administrator manages the whole installation, and no one project.")
        )
    if (
        project == DEFAULT and not user.spans_projects
    ):  # There, the account's own role is the one that counts.
        own, role = ("", role) if role in SPANNING else (role, "")
        if user.role != own:
            user.role = own
            change.save(user, action="user.role_changed", role=own, active=user.is_active)
    with scope.within(project):
        membership = Membership.objects.filter(user=user).first() or Membership(user=user)
        if membership.role != role:
            membership.role = role
            change.save(membership, action="membership.changed", user=user.username, role=role)
    vars(user).pop("roles", None)


def set_password(user_id: int, password: str, *, actor: User, reason: str) -> User:
    """This also ends a lockout."""
    hashed = _give_password(
        _require_local(_person(user_id)), password
    )  # Hashing is slow, so it stays outside the lock.
    with audited(actor=actor, reason=reason) as change:
        user = _person(user_id)
        user.password = hashed
        change.save(user, action="user.password_set")
    return user


def issue_token(user: User, *, actor: User, reason: str) -> str:
    """The token is returned once. Only its digest is stored."""
    secret = f"fab_{secrets.token_urlsafe(32)}"
    with audited(actor=actor, reason=reason) as change:
        token = ApiToken(user=_person(user.pk), prefix=secret[:10], digest=sha256(secret))
        change.save_all([token], action="token.issued", subject=user, user=user.username, token=str(token))
    return secret


def revoke_token(token_id: int, *, actor: User, reason: str) -> None:
    with audited(actor=actor, reason=reason) as change:
        _revoke(change, ApiToken.unscoped.filter(pk=token_id))


def revoke_tokens(change: Change, user: User) -> None:
    _revoke(change, ApiToken.unscoped.filter(user=user))


def _revoke(change: Change, tokens: QuerySet[ApiToken]) -> None:
    for token in tokens.filter(revoked=False):
        token.revoked, user = True, token.user
        change.save_all([token], action="token.revoked", subject=user, user=user.username, token=str(token))


def token_holder(secret: str) -> User | None:
    return User.unscoped.filter(is_active=True, tokens__digest=sha256(secret), tokens__revoked=False).first()


def _person(user_id: int) -> User:
    user = User.unscoped.get(pk=user_id)
    if user.is_service:
        raise Refusal("user.service", msg("%(name)s is a service account, and cannot be changed.", name=user))
    return user


def _require_other(user: User, actor: User) -> None:
    if user == actor:
        raise Refusal(
            "user.self", msg("You cannot change your own role or access. Ask another administrator.")
        )


def _require_local(user: User) -> User:
    if user.source:
        raise Refusal(
            "user.directory", msg("The password and roles of %(name)s are kept in the directory.", name=user)
        )
    return user


def _give_password(user: User, password: str | None) -> str:
    user.set_password(password)
    try:
        user.clean_fields()
        if password is not None:
            validate_password(password, user)
    except ValidationError as error:
        raise BadInput("user.invalid", msg("%(problem)s", problem=" ".join(error.messages))) from error
    return user.password
