"""Accounts that follow a directory: made at the first sign-in, with the roles that their groups give."""

import re
from typing import NamedTuple

from django.utils import timezone

from audit import people, projects
from audit.ledger import Change, audited
from audit.messages import Refusal, msg
from audit.models import DirectoryCheck, Project, User
from audit.roles import Role

STRONGEST_FIRST = (Role.QA, Role.ENGINEER, Role.AUDITOR, Role.EXPERT)
REASON = "As the directory has it"


class Identity(NamedTuple):
    source: str
    external_id: str  # It outlasts a change of name, and is never given to another person.
    username: str
    full_name: str
    groups: list[str]
    refresh_token: str = ""  # Encrypted.


class Unreachable(Refusal):
    def __init__(self) -> None:
        problem = msg("The company's sign-on does not answer. Try again later; local accounts still work.")
        super().__init__("signon.unreachable", problem)


def account_of(identity: Identity) -> User | None:
    return User.unscoped.filter(source=identity.source, external_id=identity.external_id).first()


def follow(identity: Identity) -> User | None:
    """The person's account, brought up to date. None for a stranger whose groups give no role."""
    wanted = roles_of(identity.groups)
    with audited(actor=people.system_account(), reason=REASON) as change:
        if not (user := account_of(identity) or (_add(change, identity) if wanted else None)):
            return None
        if (full_name := identity.full_name[:150]) not in ("", user.full_name):
            user.full_name = full_name
            change.save(user, action="user.changed", role=user.role, active=user.is_active)
        _set_roles(change, user, wanted)
        now, token = (
            timezone.now(),
            {"refresh_token": identity.refresh_token} if identity.refresh_token else {},
        )
        DirectoryCheck.objects.update_or_create(
            user=user, defaults={"tried_at": now, "answered_at": now, **token}
        )
    return user


def drop(user_id: int) -> None:
    """For someone whom the directory no longer vouches for. Their next sign-in gives back what is theirs."""
    with audited(actor=people.system_account(), reason=REASON) as change:
        _set_roles(change, User.unscoped.get(pk=user_id), {})
        DirectoryCheck.objects.filter(user=user_id).delete()


def roles_of(groups: list[str]) -> dict[str, str]:
    """By project. Of several roles in one, the strongest."""
    held, found = {group.casefold() for group in groups}, {}
    for project in Project.unscoped.all():
        for role in reversed(STRONGEST_FIRST):
            if held & set(getattr(project, f"{role}_groups").casefold().splitlines()):
                found[project.name] = role.value
    return found


def _add(change: Change, identity: Identity) -> User:
    """A name that is taken stays its owner's: the newcomer is `wang+ldap`."""
    wanted = re.sub(r"[^\w.@+-]", "_", User.normalize_username(identity.username))[:130]
    name, number = wanted, 0
    while people.is_taken(name):
        number += 1
        name = f"{wanted}+{identity.source}{number if number > 1 else ''}"
    user = User(
        username=name,
        full_name=identity.full_name[:150],
        source=identity.source,
        external_id=identity.external_id,
    )
    user.set_unusable_password()
    change.save(user, action="user.added", source=identity.source)
    return user


def _set_roles(change: Change, user: User, wanted: dict[str, str]) -> None:
    had = user.roles
    if any(wanted.get(project) != role for project, role in had.items()):
        people.revoke_tokens(change, user)
    for project in projects.names():
        if wanted.get(project) != had.get(project):
            people.give_role(change, user, project, wanted.get(project, ""))
