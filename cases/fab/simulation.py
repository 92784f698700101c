"""A fab to test agents in: a pure function of its graph, seed, scope and earlier calls."""

from collections.abc import Iterable
from copy import deepcopy
from datetime import UTC, datetime, timedelta
from functools import cached_property
from typing import Any

from cases.fab.backend import Backend
from cases.fab.faults import Fault
from cases.fab.floor import Floor
from cases.fab.graph import Graph
from cases.fab.lookups import Lookups, ran_at
from cases.fab.safety import Guard, SafetyPolicy
from cases.fab.tools import BY_NAME, TOOLS, can_strike
from cases.values import Json

STALE_BY = timedelta(days=2)


class SimulatedFab(Backend):
    tools = TOOLS

    def __init__(
        self,
        graph: Graph,
        seed: int,
        faults: Iterable[Fault] = (),
        scope: str = "",
        started_s: float = 0,
        policy: SafetyPolicy | None = None,
    ) -> None:
        super().__init__(seed, faults, scope, started_s)
        self._floor = Floor(graph, Guard(policy))

    @property
    def end_state(self) -> Json:
        changes = {"lots": self._floor.lots, "equipment": self._floor.equipment}
        return deepcopy({part: changed for part, changed in changes.items() if changed})

    def changes_state(self, name: str, arguments: Json) -> bool:
        return BY_NAME[name].changes_state

    def can_strike(self, fault: Fault, name: str) -> bool:
        return can_strike(fault, name)

    def command(self, name: str, arguments: Json, *, dry_run: bool = False) -> Json:
        return getattr(self._floor.copy() if dry_run else self._floor, name)(**arguments)

    async def look_up(self, name: str, arguments: Json, *, stale: bool) -> Json:
        as_of = self._now - STALE_BY if stale else self._now
        data = getattr(Lookups(self._floor, as_of if stale else None), name)(**arguments)
        return {**data, "as_of": as_of.isoformat(), "now": self._now.isoformat()}

    def drifted(self, name: str, data: Any, field: str) -> Json | None:
        """Unless a sensor is named, each chamber's pressure drifts, or else its first sensor."""
        struck = False
        for run in data["runs"]:
            named = [each for each in run["readings"] if each["id"] == (field or "pressure")]
            for sensor in (named or ([] if field else run["readings"]))[:1]:
                sensor["value"] = float(f"{sensor['value'] * self.gain(run['equipment_id']):.3g}")
                struck = True
        return data if struck else None

    @cached_property
    def _now(self) -> datetime:
        """The clock stands still, an hour after the last run."""
        last = max(map(ran_at, self._floor.graph.lots), default=datetime(2026, 1, 1, tzinfo=UTC))
        return last + timedelta(hours=1)
