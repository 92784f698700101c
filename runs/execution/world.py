"""What stands behind the tools of one run's attempts, and how their calls become a reply's trace."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING, Any

from cases.fab.faults import Fault
from cases.fab.tool_sets import Result, ToolSet
from cases.fab.toolbox import Workbench
from cases.values import Json, Reply, Trace

if TYPE_CHECKING:
    from cases.fab.backend import Backend
    from cases.fab.graph import Graph
    from cases.scoring import CaseSpec
    from runs.load import Load


@dataclass(frozen=True)
class Scene:
    """One attempt's tools and faults."""

    faults: tuple[Fault, ...]
    scope: str  # Names the case and trial, which decide when a fault strikes.
    offers_tools: bool = True
    tool_set: str = ""
    digest: str = ""  # Of that tool set.
    results: dict[str, tuple[Result, ...]] = field(default_factory=dict)
    state: dict[str, Json] = field(default_factory=dict)

    @classmethod
    def of(cls, case: CaseSpec, trial: int, load: Load | None) -> Scene:
        faults = (*case.faults, load.outage) if load and load.outage else case.faults
        offers = bool(case.tools or faults)
        return cls(
            faults,
            f"{case.key}/{trial}",
            offers,
            case.tool_set,
            case.tools_digest,
            case.tool_results,
            case.tool_state,
        )


@dataclass(frozen=True)
class World:
    graph_json: str | None  # None: the sample fab.
    seed: int
    policy_source: str | None = None  # None: the shipped safety policy.
    tool_sets: dict[str, str] = field(default_factory=dict)  # As JSON, by digest.

    @classmethod
    def of(cls, run: Any) -> World:
        tool_sets = {each.digest: each.spec for each in run.tool_sets}
        return cls(run.graph.spec if run.graph else None, run.seed, run.safety_source, tool_sets)

    @cached_property
    def graph(self) -> Graph:
        from cases.fab.graph import Graph, sample_graph

        return Graph.model_validate_json(self.graph_json) if self.graph_json else sample_graph()

    def backend(self, scene: Scene, started_s: float) -> Backend:
        from cases.fab.declared import DeclaredTools
        from cases.fab.safety import read_policy
        from cases.fab.simulation import SimulatedFab

        policy = read_policy(self.policy_source) if self.policy_source else None
        if not scene.tool_set:
            return SimulatedFab(self.graph, self.seed, scene.faults, scene.scope, started_s, policy)
        from runs.gateway.real_services import fetch

        declared = _parsed(self.tool_sets[scene.digest])
        return DeclaredTools(
            scene.tool_set,
            declared.with_results(scene.results).but(state=declared.state | scene.state),
            partial(fetch, declared.service) if declared.service else None,
            seed=self.seed,
            faults=scene.faults,
            scope=scene.scope,
            started_s=started_s,
            policy=policy,
        )


_parsed = lru_cache(maxsize=16)(ToolSet.model_validate_json)


def traced(reply: Reply, bench: Workbench) -> Reply:
    """An agent that had no tools of ours and reported nothing has no trace."""
    if not bench.tools:
        return reply
    from runs.gateway.merge_traces import merge_traces

    return reply.but(trace=merge_traces(bench.trace(), reply.trace or Trace()))
