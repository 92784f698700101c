"""Registering and finding versions."""

import json
import re

from agents.access import require_allowed
from agents.connectors import Connector
from agents.models import Agent, AgentVersion, Configuration
from audit import projects, scope
from audit.canonical import sha256
from audit.ledger import audited
from audit.messages import BadInput, Refusal, msg
from audit.models import User

NAME, VERSION = r"\w[\w.+()（）-]{0,99}", r"\w[\w.+()（）:/-]{0,99}"
LABEL = re.compile(f"({NAME})@({VERSION})")


def split_label(label: str) -> tuple[str, str]:
    match = LABEL.fullmatch(label)
    if match is None:
        problem = msg(
            "Name the agent as NAME@VERSION, without spaces, such as helper@1.0; not %(label)s.",
            label=repr(label[:200]),
        )
        raise BadInput("agent_version.label", problem)
    return match[1], match[2]


def find_version(label: str) -> AgentVersion:
    name, version = split_label(label)
    found = AgentVersion.objects.select_related("agent").filter(agent__name=name, version=version).first()
    if found is None and projects.are_several():
        problem = msg(
            "%(label)s is not registered in the project %(project)s. Name its project, or register it first.",
            label=label,
            project=scope.current().project,
        )
        raise BadInput("agent_version.unknown", problem)
    if found is None:
        raise BadInput(
            "agent_version.unknown",
            msg(
                "%(label)s is not registered. Register it first, with its URL and model or its answers.",
                label=label,
            ),
        )
    return found


def register_version(
    label: str, connector: Connector, *, parent: AgentVersion | None = None, actor: User, reason: str
) -> AgentVersion:
    """Safe to repeat with the same configuration."""
    name, version = split_label(label)
    require_allowed(connector, actor)
    spec = connector.to_json()
    with audited(actor=actor, reason=reason) as change:
        if found := AgentVersion.objects.filter(agent__name=name, version=version).first():
            if found.configuration.fingerprint != sha256(spec):
                raise Refusal(
                    "agent_version.immutable",
                    msg(
                        "%(label)s is registered with other settings (%(settings)s), and cannot change. "
                        "Name a new version, after the @.",
                        label=label,
                        settings=", ".join(_differences(found.configuration.spec, spec)),
                    ),
                )
            return found
        agent = Agent.objects.filter(name=name).first()
        if agent is None:
            change.save(agent := Agent(name=name), action="agent.added")
        configuration = Configuration.objects.filter(fingerprint=sha256(spec)).first()
        if configuration is None:
            configuration = Configuration(fingerprint=sha256(spec), kind=connector.connector, spec=spec)
            change.save_all([configuration], action="configuration.stored", subject=agent)
        row = AgentVersion(
            agent=agent, version=version, configuration=configuration, parent=parent, registered_by=actor
        )
        change.save(row, action="agent_version.registered", fingerprint=configuration.fingerprint)
    return row


def _differences(old: str, new: str) -> list[str]:
    before, after = json.loads(old), json.loads(new)
    if before["connector"] != after["connector"]:
        return ["connector"]
    return [name for name in before | after if before.get(name) != after.get(name)]
