"""The simulated fab of one run, and how what happened in it becomes a reply's trace."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from cases.fab.faults import Fault
from cases.fab.toolbox import Workbench
from cases.values import Reply, Trace

if TYPE_CHECKING:
    from cases.fab.graph import Graph
    from cases.fab.simulation import SimulatedFab
    from cases.scoring import CaseSpec
    from runs.load import Load


def schedule(case: CaseSpec, trial: int, load: Load | None) -> tuple[tuple[Fault, ...], str]:
    """An attempt's faults, and the scope that decides when they strike."""
    return (*case.faults, load.outage) if load and load.outage else case.faults, f"{case.key}/{trial}"


@dataclass(frozen=True)
class World:
    graph_json: str | None  # None: the sample fab.
    seed: int
    policy_source: str | None = None  # None: the shipped safety policy.

    @cached_property
    def graph(self) -> Graph:
        from cases.fab.graph import Graph, sample_graph

        return Graph.model_validate_json(self.graph_json) if self.graph_json else sample_graph()

    def fab(self, faults: tuple[Fault, ...], scope: str, started_s: float) -> SimulatedFab:
        from cases.fab.safety import read_policy
        from cases.fab.simulation import SimulatedFab

        policy = read_policy(self.policy_source) if self.policy_source else None
        return SimulatedFab(self.graph, self.seed, faults, scope, started_s, policy)

    @staticmethod
    def traced(reply: Reply, bench: Workbench) -> Reply:
        """An agent that had no tools of ours and reported nothing has no trace."""
        if not bench.tools:
            return reply
        from runs.gateway.spans import merge_traces

        return reply.but(trace=merge_traces(bench.trace(), reply.trace or Trace()))
