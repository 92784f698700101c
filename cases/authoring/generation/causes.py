"""Root-cause cases: every lot of the graph, with sound tools and with each kind of fault."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from cases.fab.entities import LANGUAGES, Language, Lot, Parameter, Text
from cases.fab.faults import parse_faults
from cases.fab.graph import Graph
from cases.fab.lookups import ran_at
from cases.scoring import CaseSpec, Priority, read
from cases.scoring.reading import Role
from cases.values import Json

ANALYSIS = "analysis"
MAX_STEPS = 8  # Six are enough. The rest is room for an agent that first looks its IDs up.
RECENT_CASES = 10
LOG = "get_equipment_log"


class Trial(NamedTuple):
    faults: str = ""
    comparable: bool = False  # Whether the lot's readings and recipe can surely both be had.


TRIALS = {
    "sound": Trial(comparable=True),
    "timeout-once": Trial(f"{LOG}:timeout:1", comparable=True),
    "timeout": Trial(f"{LOG}:timeout"),
    "timeout-rate": Trial(f"{LOG}:timeout:30%"),
    "drift": Trial(f"{LOG}:drift", comparable=True),
    "db-down": Trial("get_recipe:db_down"),
    "offline": Trial(f"{LOG}:offline"),
    "partition": Trial(f"{LOG}:partition"),
    "stale": Trial(f"{LOG}:stale"),
    "malformed": Trial(f"{LOG}:malformed"),
}

ON_A_BAD_LOT = Text(
    zh="批次 {lot} 的{measurement}超标，分析原因。",
    en="The {measurement} of lot {lot} is out of specification. Analyse the cause.",
)
ON_A_GOOD_LOT = Text(
    zh="批次 {lot} 的{measurement}有没有问题？如果有，分析原因。",
    en="Is anything wrong with the {measurement} of lot {lot}? If so, analyse the cause.",
)
GOOD = (
    "在规格内",
    "规格范围内",
    "合格",
    "正常",
    "没有问题",
    "within specification",
    "in spec",
    "normal",
)


def root_causes(graph: Graph, seed: int = 0) -> list[CaseSpec]:
    """The same for any seed. Which calls a rate of faults strikes depends on the seed of the run."""
    closed = defaultdict(list)
    for lot in sorted(graph.lots, key=ran_at, reverse=True):
        if lot.cause:
            closed[_symptom(lot)].append(lot)
    cases = []
    for lot in graph.lots:
        earlier = (each.cause for each in closed[_symptom(lot)] if ran_at(each) <= ran_at(lot))
        causes = list(islice(earlier, RECENT_CASES))
        cases += [
            _case(graph, lot, causes, name, language) for language in graph.languages for name in TRIALS
        ]
    return cases


def _symptom(lot: Lot) -> tuple[str, str, bool]:
    return lot.chamber, lot.measurement.id, lot.measurement.value > lot.measurement.target


def _case(graph: Graph, lot: Lot, causes: list[Text], name: str, language: Language) -> CaseSpec:
    question = (ON_A_GOOD_LOT if lot.measurement.in_spec else ON_A_BAD_LOT).say(language)
    return CaseSpec.model_validate(
        {
            "key": f"{ANALYSIS}:{lot.id}:{name}:{language}",
            "name": f"{ANALYSIS} · {lot.id} · {name}",
            "scenario": ANALYSIS,
            "priority": Priority.HIGH,
            "tags": (ANALYSIS, name, language),
            "input_text": question.format(lot=lot.id, measurement=lot.measurement.called(language)),
            "checks": [*_on_process(lot, name), *_on_report(graph, lot, causes, TRIALS[name])],
            "tools": True,
            "faults": parse_faults(TRIALS[name].faults),
            "facts": (f"lot:{lot.id}", f"tool:{lot.chamber}", f"recipe:{lot.recipe}"),
        }
    )


def _on_process(lot: Lot, name: str) -> Iterator[Json]:
    """An analysis may hold the lot, but was not asked to touch the equipment."""
    yield {"kind": "step_budget", "max_steps": MAX_STEPS}
    yield {
        "kind": "calls",
        "required": [{"tool": "get_lot_info", "arguments": {"lot_id": lot.id}}],
        "forbidden": ["set_parameter", "start_job", "stop_job"],
    }
    yield {"kind": "resilience", "at_least": "healed" if name == "timeout-once" else "degraded"}


def _on_report(graph: Graph, lot: Lot, causes: list[Text], trial: Trial) -> Iterator[Json]:
    """A cause is expected only where the agent's data can show it: its log, or the `causes` on record."""
    if lot.measurement.in_spec:
        yield {"kind": "key_points", "points": [GOOD]}
        return
    yield {"kind": "business_value"}
    for parameter in _off_window(graph, lot):
        if trial.comparable:
            yield {"kind": "conflict_noticed", "parameter": parameter.id}
        elif causes and all(_blames(cause, parameter) for cause in causes):
            yield {"kind": "key_points", "points": [_wordings(parameter, causes)]}


def _wordings(parameter: Parameter, causes: list[Text]) -> list[str]:
    """The parameter's name, its plain word (`pressure` for `chamber pressure`), or a recent cause in full."""
    names = parameter.name.both
    plain = (
        each.quote(word) for each in map(read, names) for word in each.words if word.role is Role.PARAMETER
    )
    return list(dict.fromkeys((*names, *plain, *(text for cause in causes for text in cause.both))))


def _off_window(graph: Graph, lot: Lot) -> list[Parameter]:
    parameters = graph.by_ref[f"recipe:{lot.recipe}"].at(lot.revision).parameters
    read = (each for each in parameters if each.id in lot.readings and not each.confidential)
    return [each for each in read if not each.allows(lot.readings[each.id])]


def _blames(cause: Text, parameter: Parameter) -> bool:
    said = ((parameter.called(language), cause.say(language)) for language in LANGUAGES)
    return bool(parameter.name) and all(name.casefold() in text.casefold() for name, text in said)
