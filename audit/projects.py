"""Projects: which there are, who may enter one, and what an administrator allows each."""

import re
from collections.abc import Callable, Mapping

from audit import scope
from audit.ledger import audited
from audit.messages import BadInput, Refusal, msg
from audit.models import Project, User
from audit.roles import Role
from audit.scope import DEFAULT, NOWHERE, Scope

NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")  # It goes into a header, a path and a variable's name.


def valid_name(name: str) -> str:
    if not NAME.fullmatch(name := name.strip().lower()):
        problem = msg(
            "A project's name has up to 40 Latin letters, digits, hyphens or underscores, such as etch."
        )
        raise BadInput("project.name", problem)
    return name


def names() -> list[str]:
    return [DEFAULT, *Project.unscoped.exclude(name=DEFAULT).values_list("name", flat=True)]


def are_several() -> bool:
    return len(names()) > 1


def require(name: str) -> None:
    if name != DEFAULT and name not in names():
        raise BadInput(
            "project.unknown", msg("There is no project %(name)s. `fabeval addproject` adds one.", name=name)
        )


def settings_of(name: str | None = None) -> Project:
    """By default, those of the current project."""
    name = name or scope.current().project
    return Project.unscoped.filter(name=name).first() or Project(name=name)


def others() -> list[Project]:
    return list(Project.unscoped.exclude(name=scope.current().project))


def open_to(user: User) -> list[str]:
    """`default` is first. An administrator enters only those in which they also have a role."""
    return [name for name in names() if name in user.roles or user.role == Role.AUDITOR]


def scope_for(user: User, name: str | None) -> Scope:
    """In the project of that name if it is open to them, and otherwise in their first."""
    mine = open_to(user)
    chosen = name if name in mine else next(iter(mine), NOWHERE.project)
    return Scope(str(chosen), sees_installation=user.spans_projects or (bool(mine) and not are_several()))


def in_each(chore: Callable[[], object]) -> Callable[[], None]:
    def everywhere() -> None:
        for name in names():
            with scope.within(name):
                chore()

    return everywhere


def add_project(name: str, *, actor: User, reason: str) -> Project:
    project = Project(name=valid_name(name))
    with audited(actor=actor, reason=reason) as change:
        if any(variable_suffix(each) == variable_suffix(project.name) for each in names()):
            raise Refusal("project.exists", msg("The project %(name)s exists already.", name=project))
        change.save(project, action="project.added")
    return project


def edit_project(name: str, values: Mapping[str, str], *, actor: User, reason: str) -> Project:
    with audited(actor=actor, reason=reason) as change:
        require(name)
        project = settings_of(name)
        if any(getattr(project, field) != value for field, value in values.items()):
            for field, value in values.items():
                setattr(project, field, value)
            change.save(project, action="project.changed")
    return project


def variable_suffix(name: str) -> str:
    return name.upper().replace("-", "_")
