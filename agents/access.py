"""Where a project's agents may be, and which keys they may use. No team can send another's key anywhere."""

from collections.abc import Iterable
from fnmatch import fnmatchcase
from typing import Protocol

from django.conf import settings

from agents.connectors.python import Python
from agents.models import RECORDED, Configuration
from audit import projects
from audit.messages import BadInput, msg
from audit.models import User
from audit.scope import DEFAULT


class Destination(Protocol):
    """An agent, or the service behind a tool set."""

    @property
    def hosts(self) -> tuple[str, ...]: ...

    @property
    def key_variables(self) -> tuple[str, ...]: ...


def require_allowed(connector: Destination, actor: User) -> None:
    if not actor.is_service:  # Whoever runs a command here has every host and key without our help.
        if isinstance(connector, Python):
            problem = msg("A Python function can be registered only by a command on fabeval's own machine.")
            raise BadInput("agent_version.python", problem)
        require_allowed_hosts(connector.hosts)
        _require_allowed_keys(connector)


def require_still_allowed(connector: Destination, added_by: User) -> None:
    """An administrator may have narrowed the project since."""
    if not added_by.is_service:
        _require_allowed_keys(connector)
        if projects.settings_of().hosts:
            require_allowed_hosts(connector.hosts)


def require_allowed_hosts(hosts: Iterable[str]) -> None:
    own = projects.settings_of().hosts.split()
    for host in hosts:
        if not _matches(host, (each.lower() for each in own or settings.FABEVAL_AGENT_HOSTS)):
            if own or projects.are_several():
                problem = msg("Agents may not be at %(host)s. Ask an administrator to allow it.", host=host)
            else:
                problem = msg(
                    "Agents may not be at %(host)s. Ask the operator to add it to FABEVAL_AGENT_HOSTS.",
                    host=host,
                )
            raise BadInput("agent_version.host", problem)


def _require_allowed_keys(connector: Destination) -> None:
    for variable in connector.key_variables:
        if not _may_use(variable):
            problem = msg(
                "Agents here may not use %(variable)s. Ask an administrator to allow it.", variable=variable
            )
            raise BadInput("agent_version.key", problem)


def _may_use(variable: str) -> bool:
    """With no list, `default` has every key while it is alone, and then those that it already used."""
    project, others = projects.settings_of(), projects.others()
    if project.key_variables or project.name != DEFAULT:
        return _matches(variable, project.key_variables.split())
    if not others:
        return True
    used = Configuration.objects.exclude(kind=RECORDED).filter(spec__contains=variable)
    is_claimed = any(_matches(variable, other.key_variables.split()) for other in others)
    return not is_claimed and any(variable in each.connector.key_variables for each in used)


def _matches(name: str, patterns: Iterable[str]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)
