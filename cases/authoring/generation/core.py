"""Walks a graph for every question that it answers."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import chain, islice, zip_longest
from typing import Protocol, TypeVar

from audit.canonical import sha256
from cases.authoring.generation import equipment, process, safety
from cases.authoring.generation.question import Question
from cases.fab.entities import Language
from cases.fab.graph import Graph
from cases.scoring import CaseSpec


class Keyed(Protocol):
    @property
    def key(self) -> str: ...


K = TypeVar("K", bound=Keyed)


def questions(graph: Graph, language: Language) -> list[Question]:
    return [each for topic in (process, equipment, safety) for each in topic.questions(graph, language)]


def generate(
    graph: Graph, seed: int = 0, choose: Callable[[list[Question]], Iterable[Question]] = iter
) -> list[CaseSpec]:
    """The seed picks each question's wording, and nothing else."""
    asked = [question for language in graph.languages for question in questions(graph, language)]
    return [question.case(seed) for question in choose(asked)]


def sample(items: list[K], size: int | None) -> list[K]:
    """Each kind in turn, so that a few alarms are not lost among many parameters."""
    if size is None:
        return items
    kinds = defaultdict(list)
    for item in sorted(items, key=lambda each: sha256(each.key)):
        kinds[item.key.partition(":")[0]].append(item)
    chosen = {each.key for each in islice(filter(None, chain(*zip_longest(*kinds.values()))), size)}
    return [item for item in items if item.key in chosen]
