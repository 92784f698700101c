"""Which project the code is working in."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple

from django.conf import settings

DEFAULT = "default"
PROJECT_HEADER = "X-Fabeval-Project"
INSTALLATION = "*"  # In place of a project, on a ledger entry about accounts, projects, keys or backups.


class Scope(NamedTuple):
    project: str
    sees_installation: bool = True  # Whether it also sees what belongs to no project.

    @property
    def column(self) -> str:
        """`default` is stored as empty, which no digest covers. So format 1 belongs to it as it is."""
        return "" if self.project == DEFAULT else self.project


EVERYWHERE = Scope(INSTALLATION)
NOWHERE = Scope("?", sees_installation=False)  # Where a request is until someone has signed in.
_current: ContextVar[Scope] = ContextVar("scope", default=Scope(DEFAULT))  # noqa: B039  It is immutable.
current = _current.get
enter = _current.set  # For the rest of the enclosing `within`.


@contextmanager
def within(scope: Scope | str) -> Iterator[None]:
    """A text is a project's name, or its column."""
    token = _current.set(scope if isinstance(scope, Scope) else Scope(scope or DEFAULT))
    try:
        yield
    finally:
        _current.reset(token)


def folder() -> Path:
    """Where the current project's own vocabulary and judge are."""
    name = current().project
    return settings.FABEVAL_HOME if name == DEFAULT else settings.FABEVAL_HOME / "projects" / name
