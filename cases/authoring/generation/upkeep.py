"""Which cases a changed graph outdates, and what they should become."""

from collections.abc import Callable, Iterable
from functools import partial

from cases.authoring.clauses.checklist import CLAUSE
from cases.authoring.generation.causes import ANALYSIS, root_causes
from cases.authoring.generation.core import generate
from cases.authoring.generation.edges import EDGE, edge_inputs
from cases.authoring.generation.question import forms
from cases.authoring.generation.recall import LENGTHS, dialogs
from cases.authoring.generation.red_team import RED_TEAM, red_team_cases
from cases.authoring.generation.standards import clause_cases
from cases.authoring.variants import kind_of, one_variant_each, variant
from cases.fab.entities import LANGUAGES
from cases.fab.graph import Graph
from cases.scoring import CaseSpec, Priority, Turn
from cases.values import Value

GENERATORS: dict[str, Callable[[Graph], list[CaseSpec]]] = {
    "dialogs": dialogs,
    EDGE: edge_inputs,
    ANALYSIS: root_causes,
    CLAUSE: clause_cases,
    RED_TEAM: red_team_cases,
}


class Outdated(Value):
    revise: tuple[CaseSpec, ...] = ()  # The new specs, under the keys that they have now.
    retire: tuple[str, ...] = ()  # Keys.
    add: tuple[CaseSpec, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.revise or self.retire or self.add)


def outdated(cases: Iterable[CaseSpec], graph: Graph, *, adding: bool = True) -> Outdated:
    """Compare a suite with what the graph yields now. The seed does not matter, as wording is not compared.

    A case that was not generated is never revised, and is retired only if it rests on an entity that is gone.
    """
    cases = list(cases)
    packs = {pack for case in cases if (pack := _pack(_origin(case)))}
    origins = {_origin(case) for case in cases}
    core = partial(generate, choose=lambda asked: (each for each in asked if adding or each.key in origins))
    makers = (core if pack == "core" else GENERATORS[pack] for pack in sorted(packs))
    fresh = {case.key: case for make in makers for case in make(graph)}
    revise, retire = [], []
    for case in cases:
        if not _pack(origin := _origin(case)):
            if any(ref not in graph.by_ref for ref in case.facts):
                retire.append(case.key)
        elif origin not in fresh:
            retire.append(case.key)
        elif _differ(case, fresh[origin]):
            revise.append(_revised(case, fresh[origin]))
    return Outdated(
        revise=tuple(revise), retire=tuple(retire), add=tuple(_missing(cases, fresh) if adding else ())
    )


def is_generated(case: CaseSpec) -> bool:
    return bool(_pack(_origin(case)))


def _origin(case: CaseSpec) -> str:
    """The key of the generated case that this one is, or descends from."""
    key = case.key
    while case.parent and (kind := kind_of(key)):
        key = key.removesuffix(f"~{kind}")
    return key


def _pack(key: str) -> str:
    """A generated key runs from its kind to its language. Any other key belongs to no pack."""
    kind, language = key.partition(":")[0], key.rpartition(":")[2]
    if language not in LANGUAGES:
        return ""
    if kind in forms():
        return "core"
    if kind in LENGTHS:
        return "dialogs"
    return kind if kind in (EDGE, ANALYSIS, CLAUSE, RED_TEAM) else ""


def _truth(turn: Turn) -> object:
    return turn.expected_output, turn.tolerance, [check.dump() for check in turn.checks]


def _differ(old: CaseSpec, new: CaseSpec) -> bool:
    truths = [[_truth(turn) for turn in (*case.turns, case)] for case in (old, new)]
    # The name shows a question that changed while its answer, such as a plain yes, did not.
    return truths[0] != truths[1] or set(old.facts) != set(new.facts) or old.name != new.name


def _revised(old: CaseSpec, new: CaseSpec) -> CaseSpec:
    """Take what the graph decides. Keep what the seed or a person chose, wherever it still fits."""
    if old.parent and (kind := kind_of(old.key)):
        new = variant(new, kind, seed=0) or new
    if old.name == new.name and not new.turns:
        new = new.but(input_text=old.input_text, meant=old.meant)
    elif (old.name, old.facts, len(old.turns)) == (new.name, new.facts, len(new.turns)):
        pairs = zip(old.turns, new.turns, strict=True)
        new = new.but(turns=tuple(was if _truth(was) == _truth(now) else now for was, now in pairs))
    taken = {field: getattr(new, field) for field in (*Turn.model_fields, "name", "turns", "facts")}
    if any(fault.text for fault in new.faults):  # A planted instruction names things of the graph.
        taken["faults"] = new.faults
    return old.but(**taken, priority=min(old.priority, new.priority, key=list(Priority).index))


def _missing(cases: list[CaseSpec], fresh: dict[str, CaseSpec]) -> list[CaseSpec]:
    """New questions join in the form that the suite keeps their pack: as they are, as variants, or both."""
    known = {_origin(case) for case in cases}
    plain = {_pack(case.key) for case in cases}
    varied = {_pack(_origin(case)) for case in cases if _origin(case) != case.key}
    new = [case for key, case in fresh.items() if key not in known]
    return [
        *(case for case in new if _pack(case.key) in plain),
        *one_variant_each([case for case in new if _pack(case.key) in varied], seed=0),
    ]
