"""Which version serves an agent's users."""

import hashlib
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from agents.lifecycle import recommendations
from agents.models import BARRED, AgentVersion
from runs.releases.models import Canary


class Split(NamedTuple):
    stable: AgentVersion
    candidate: AgentVersion | None = None
    share: float = 0
    salt: str = ""

    def route(self, key: str) -> AgentVersion:
        """A gateway can do the same by itself; docs/reference/operation.md gives the rule."""
        point = int.from_bytes(hashlib.sha256(f"{self.salt}:{key}".encode()).digest()[:8]) / 2**64
        return self.candidate if self.candidate and point < self.share else self.stable


def split_of(agent_id: int, as_if: Mapping[int, str] | None = None) -> Split | None:
    """None where no version may serve. `as_if` gives some versions, by ID, another status than they have."""

    def may_serve(version: AgentVersion) -> bool:
        return (as_if or {}).get(version.pk, version.status) not in BARRED and not version.is_recorded

    def is_sound(version: AgentVersion) -> bool:
        return may_serve(version) and not rollback_of(version)

    canaries = Canary.objects.filter(agent=agent_id).select_related("stable__agent", "candidate__agent")
    running = canaries.filter(status=Canary.Status.RUNNING).first()
    ended = canaries.exclude(status=Canary.Status.RUNNING).order_by("ended_at").last()
    stable = next(filter(is_sound, _in_line(agent_id, running, ended)), None)
    if stable and running and stable != running.candidate and may_serve(running.candidate):
        return Split(stable, running.candidate, running.share, f"{stable.agent.name}:{running.pk}")
    return Split(stable) if stable else None


def serving_version(agent_id: int) -> AgentVersion | None:
    """The one that serves everyone, but for a running canary's share."""
    return split.stable if (split := split_of(agent_id)) else None


def rollback_of(version: AgentVersion) -> Canary | None:
    """The canary in which it failed, until it is promoted in another."""
    tried = Canary.objects.filter(candidate=version)
    latest = next((each for each in tried if each.failed or each.status == each.Status.PROMOTED), None)
    return latest if latest and latest.failed else None


def _in_line(agent_id: int, running: Canary | None, ended: Canary | None) -> Iterator[AgentVersion]:
    """The last canary's outcome has its say only until another version is recommended."""
    if running:
        yield running.stable
    recommended = recommendations(agent_id)
    if ended and ended.ended_at:
        is_promoted = ended.status == Canary.Status.PROMOTED
        since = ended.ended_at if is_promoted else ended.started_at
        if not any(at > since and version != ended.candidate for version, at in recommended):
            yield ended.candidate if is_promoted else ended.stable
    yield from (version for version, _ in recommended)
