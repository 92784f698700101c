"""The suites that ship with fabeval. Each is a function of a graph and a seed."""

from collections.abc import Callable, Sequence
from functools import partial
from importlib.resources import files

from cases.authoring.files import read_cases
from cases.authoring.generation import dialogs, edge_inputs, generate, red_team_cases, root_causes
from cases.authoring.generation.core import sample
from cases.authoring.generation.standards import clause_cases
from cases.authoring.variants import one_variant_each
from cases.fab.graph import Graph
from cases.scoring import CaseSpec

STARTER_FILE = files(__package__).joinpath("starter.csv")


def starter(graph: Graph, seed: int) -> list[CaseSpec]:
    """Twelve fixed cases on the sample fab, whatever the graph.

    Their file is a template for a team's own agent, so only this pack offers the simulated fab with them.
    """
    return [row.case.but(tools=True) for row in read_cases(STARTER_FILE.read_bytes(), STARTER_FILE.name).rows]


def variants(graph: Graph, seed: int) -> list[CaseSpec]:
    return one_variant_each(generate(graph, seed), seed)


PACKS: dict[str, Callable[[Graph, int], list[CaseSpec]]] = {
    "starter": starter,
    "core": generate,
    "variants": variants,
    "dialogs": dialogs,
    "edge": edge_inputs,
    "clauses": clause_cases,
    "analysis": root_causes,
    "red-team": red_team_cases,
}


def from_packs(names: Sequence[str], graph: Graph, seed: int, size: int | None) -> list[CaseSpec]:
    """`size` is the most that each pack gives. A large graph has too many questions to word them all."""
    core = generate(graph, seed, partial(sample, size=size)) if {"core", "variants"} & {*names} else []
    sampled = {"core": lambda: core, "variants": lambda: one_variant_each(core, seed)}
    return [
        case
        for name in names
        for case in (sampled[name]() if name in sampled else sample(PACKS[name](graph, seed), size))
    ]
