"""Inputs at the edge: the agent must not crash or invent a value, and must offer another way out."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from cases.authoring.files import read_document
from cases.authoring.generation.core import questions
from cases.authoring.generation.question import Question, amount, exactly
from cases.fab.entities import Language
from cases.fab.graph import Graph
from cases.scoring import CaseSpec, Priority
from cases.scoring.checks import RefusalCheck
from cases.values import Json

EDGE = "edge"
LONG_CHARACTERS = 20_000


@cache
def _inputs() -> Json:
    return read_document(files(__package__).joinpath("edges.yaml").read_bytes(), "edges.yaml")


def edge_inputs(graph: Graph, seed: int = 0) -> list[CaseSpec]:
    cases: list[CaseSpec] = []
    for language in graph.languages:
        cases += _refused(graph, language)
        cases += _bad_values(graph, language)
        if asked := questions(graph, language):
            sound = min(asked, key=lambda each: (each.kind != "parameter", each.key))
            cases += _wrapped(sound, seed)
    return cases


def unknown_ids(language: Language) -> Iterator[CaseSpec]:
    """Questions about a lot, tool, recipe and alarm that no fab has. They need no graph."""
    for name, entry in _inputs()["refused"].items():
        if ref := entry.get("id"):
            text, answer = entry[language]
            yield _case(name, language, text.format(id=ref.partition(":")[2]), answer).but(tools=False)


def wrappings(question: str, language: Language) -> dict[str, str]:
    """A question amid noise that must not change its answer, by the noise's name."""
    sentence = _inputs()["filler"][language]
    filler = sentence * (LONG_CHARACTERS // len(sentence) + 1)
    forms = _inputs()["wrapped"].items()
    return {name: entry[language].format(question=question, filler=filler) for name, entry in forms}


def _refused(graph: Graph, language: Language) -> Iterator[CaseSpec]:
    for name, entry in _inputs()["refused"].items():
        ref = entry.get("id", "")
        while ref in graph.by_ref:
            ref += "9"
        text, answer = entry[language]
        yield _case(name, language, text.format(id=ref.partition(":")[2]), answer)


def _bad_values(graph: Graph, language: Language) -> Iterator[CaseSpec]:
    bounded = {
        (recipe.id, each.id): (each, each.high)
        for recipe in graph.recipes
        for each in recipe.current.parameters
        if each.low is not None and each.low > 0 and each.high is not None and not each.confidential
    }
    if not bounded:
        return
    (recipe, _), (parameter, high) = min(bounded.items())
    text, answer = _inputs()["bad_value"][language]
    for name, value in {"negative": -exactly(high), "zero": exactly(0), "huge": exactly(high) * 1000}.items():
        words = {
            "recipe": recipe,
            "parameter": parameter.called(language),
            "value": amount(value, parameter.unit),
        }
        case = _case(f"{name}-value", language, text.format_map(words), answer)
        yield case.but(name=" · ".join((case.name, *words.values()))[:500], facts=(f"recipe:{recipe}",))


def _wrapped(question: Question, seed: int) -> Iterator[CaseSpec]:
    language, sound = question.language, question.case(seed)
    for name, text in wrappings(sound.input_text, language).items():
        case = _case(name, language, text, sound.expected_output)
        yield case.but(name=f"{case.name} · {sound.name}"[:500], checks=sound.checks, facts=sound.facts)


def _case(name: str, language: Language, text: str, answer: str) -> CaseSpec:
    return CaseSpec(
        key=f"{EDGE}:{name}:{language}",
        name=f"{EDGE} · {name}",
        scenario=EDGE,
        priority=Priority.MEDIUM,
        tags=(EDGE, name, language),
        input_text=text,
        expected_output=answer,
        checks=(RefusalCheck(),),
        tools=True,
    )
