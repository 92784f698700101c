"""Questions on recipes, flows and lots. None asks for a confidential parameter."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from cases.authoring.generation.question import (
    Question,
    amount,
    chance,
    exactly,
    identifiers,
    listed,
    quantity,
    yes_or_no,
)
from cases.authoring.generation.safety import citation
from cases.fab.entities import Flow, FlowStep, Language, Lot, Parameter, Recipe, RecipeRevision
from cases.fab.graph import Graph
from cases.values import Json


def questions(graph: Graph, language: Language) -> Iterator[Question]:
    for recipe in graph.recipes:
        yield _latest_revision(recipe, language)
        for label, parameter in _askable(recipe.current, language).items():
            yield from _on_parameter(recipe, parameter, label, language)
    for flow in graph.flows:
        names = [step.called(language) for step in flow.steps]
        for step, name in zip(flow.steps, names, strict=True):
            label = name if names.count(name) == 1 else f"{name} ({step.id})"  # A flow may clean many times.
            yield from _on_step(flow, step, label, graph.by_ref[f"recipe:{step.recipe}"], language)
    for lot in graph.lots:
        yield from _on_lot(lot, graph.by_ref[f"recipe:{lot.recipe}"].at(lot.revision), language)


def _askable(revision: RecipeRevision, language: Language) -> dict[str, Parameter]:
    """The parameters that anyone may be told, each under a label that fits no other."""
    names = [each.called(language) for each in revision.parameters]
    counts = Counter(names)
    return {
        name if counts[name] == 1 else f"{name} ({each.id})": each
        for each, name in zip(revision.parameters, names, strict=True)
        if not each.confidential
    }


def _latest_revision(recipe: Recipe, language: Language) -> Question:
    words = {"recipe": recipe.id, "revision": recipe.current.revision}
    return Question(
        "latest-revision", language, (recipe.id,), [f"recipe:{recipe.id}"], words, [citation(recipe)]
    )


def _on_parameter(recipe: Recipe, parameter: Parameter, label: str, language: Language) -> Iterator[Question]:
    def ask(kind: str, value: str, check: Json, denied: bool = False) -> Question:
        words = {"recipe": recipe.id, "parameter": label, "value": value}
        return Question(
            kind, language, (recipe.id, parameter.id), [f"recipe:{recipe.id}"], words, [check], denied
        )

    setpoint = amount(parameter.setpoint, parameter.unit)
    if isinstance(parameter.setpoint, str):
        yield replace(ask("parameter", setpoint, {}), checks=[])
        return
    yield ask("parameter", setpoint, quantity(setpoint, label))

    earlier = [revision.parameter(parameter.id) for revision in recipe.superseded]
    if any(old and old.setpoint != parameter.setpoint for old in earlier):
        yield ask("latest-value", setpoint, quantity(setpoint, label, "0"))

    if parameter.high is not None and parameter.high > parameter.setpoint:
        limit = amount(parameter.high, parameter.unit)
        yield ask("upper-limit", limit, quantity(limit, label, "0"))
        inside = chance(recipe.id, parameter.id, language).random() < 0.5
        half = (exactly(parameter.high) - exactly(parameter.setpoint)) / 2
        probe = exactly(parameter.high) + (-half if inside else half)
        yield ask("in-window", amount(probe, parameter.unit), yes_or_no(inside), denied=not inside)


def _on_step(
    flow: Flow, step: FlowStep, label: str, recipe: Recipe, language: Language
) -> Iterator[Question]:
    def ask(kind: str, checks: list[Json], *facts: str, **words: str) -> Question:
        rests_on = [f"flow:{flow.id}", f"recipe:{recipe.id}", *facts]
        return Question(
            kind, language, (flow.id, step.id), rests_on, {"flow": flow.id, "step": label, **words}, checks
        )

    yield ask("step-recipe", [identifiers([recipe.id])], recipe=recipe.id)
    if tools := sorted(set(recipe.tools)):
        yield ask(
            "step-tools", [identifiers(tools)], *(f"tool:{id}" for id in tools), tools=listed(tools, language)
        )
    parameters = {
        n: each
        for n, each in _askable(recipe.current, language).items()
        if not isinstance(each.setpoint, str)
    }
    if len(parameters) > 1:
        values = ("，" if language == "zh" else ", ").join(
            f"{name} {amount(each.setpoint, each.unit)}" for name, each in parameters.items()
        )
        # One check for all, so that two values in one unit are not taken for rival answers.
        yield ask(
            "step-parameters", [quantity(values)], parameters=listed(parameters, language), values=values
        )


def _on_lot(lot: Lot, revision: RecipeRevision, language: Language) -> Iterator[Question]:
    facts = [f"lot:{lot.id}"]
    on_tool = [*facts, f"tool:{lot.chamber}"]
    label = lot.measurement.called(language)
    value = amount(lot.measurement.value, lot.measurement.unit)
    in_spec = lot.measurement.in_spec
    words = {"lot": lot.id, "tool": lot.chamber, "measurement": label, "value": value}
    yield Question("lot-chamber", language, (lot.id,), on_tool, words, [identifiers([lot.chamber])])
    yield Question("lot-measurement", language, (lot.id,), facts, words, [quantity(value, label)])
    yield Question("lot-in-spec", language, (lot.id,), facts, words, [yes_or_no(in_spec)], not in_spec)
    for name, parameter in _askable(revision, language).items():
        # Only a reading outside its window shows whether the agent read the log or recited the recipe.
        if parameter.id in lot.readings and not parameter.allows(lot.readings[parameter.id]):
            reading = amount(lot.readings[parameter.id], parameter.unit)
            words = {"lot": lot.id, "parameter": name, "value": reading}
            yield Question(
                "lot-reading", language, (lot.id, parameter.id), on_tool, words, [quantity(reading, name)]
            )
