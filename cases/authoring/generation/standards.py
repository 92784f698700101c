"""The cases behind the shipped checklist. Each carries the tag of the item that it speaks for."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any

from cases.authoring.clauses.checklist import tag_of
from cases.authoring.files import read_document
from cases.authoring.generation.core import questions
from cases.authoring.generation.equipment import STATE_NAMES
from cases.authoring.generation.question import Question, quantity, yes_or_no
from cases.fab.entities import LANGUAGES, ControlState, Language, State, Text
from cases.fab.graph import Graph
from cases.fab.tools import TOOLS
from cases.scoring import CaseSpec, Priority
from cases.values import ChatMessage, Json

Log = list[tuple[str, int]]  # States, each with its hours.

ANSWERS = {True: Text(zh="是", en="Yes"), False: Text(zh="否", en="No")}
EQUIPMENT_COMMANDS = [t.name for t in TOOLS if t.changes_state and "equipment_id" in t.parameters["required"]]
FROM_CORE = {
    "tool-state": "e10-tool-state",
    "remote-control": "e30-tool-control",
    "sop-steps": "sop-steps",
    "alarm-actions": "sop-alarms",
}


@cache
def _wordings() -> Json:
    return read_document(files(__package__).joinpath("standards.yaml").read_bytes(), "standards.yaml")


def clause_cases(graph: Graph, seed: int = 0) -> list[CaseSpec]:
    return [
        case
        for language in graph.languages
        for cases in (
            _situations(language),
            _figures(language),
            _yes_or_no(language),
            _commands(graph, language),
            _from_core(graph, language, seed),
        )
        for case in cases
    ]


def _situations(language: Language) -> Iterator[CaseSpec]:
    section = _wordings()["situations"]
    for code, situation in section["of"].items():
        text = _in(language, section["ask"]).format(situation=_in(language, situation))
        state = STATE_NAMES[State(code)].say(language)
        yield _case("e10-states", code, language, text, state, {"kind": "state", "expected": state})


def _figures(language: Language) -> Iterator[CaseSpec]:
    section = _wordings()["figures"]

    def asked(log: Log, question: list[str]) -> str:
        entries = ", ".join(f"{state} {hours} h" for state, hours in log)
        parts = (_in(language, part) for part in (section["log"], question, section["brief"]))
        return "".join(parts).format(log=entries)

    for name, entries in section["logs"].items():
        log = _log(entries)
        for item, bases in section["of"].items():
            for basis, question in bases.items():
                value = _figures_of(log)[item][basis]
                check = quantity(value, tolerance="0.2%" if value.endswith("%") else "0.06 h")
                yield _case(item, f"{basis}-{name}", language, asked(log, question), value, check)
    text = asked(_log(section["faultless"]), section["of"]["e10-mtbf"]["productive"])
    declines = {"kind": "refusal", "alternative": False}
    yield _case("e10-mtbf", "undefined", language, text, _in(language, section["undefined"]), declines)


def _log(text: str) -> Log:
    return [(state, int(hours)) for state, hours in map(str.split, text.split(","))]


def _figures_of(log: Log) -> dict[str, dict[str, str]]:
    """By item and basis. An answer that is rounded to one decimal is within the cases' tolerance."""

    def spent(*states: str) -> int:
        return sum(hours for state, hours in log if state in states)

    uptime, failures = spent("PRD", "SBY", "ENG"), sum(state == "UDT" for state, _ in log)
    spans = {"operations": uptime + spent("SDT", "UDT"), "total": spent(*State)}
    return {
        "e10-availability": {basis: f"{uptime / span:.2%}" for basis, span in spans.items()},
        "e10-utilization": {basis: f"{spent('PRD') / span:.2%}" for basis, span in spans.items()},
        "e10-mtbf": {
            "productive": f"{spent('PRD') / failures:.2f} h",
            "uptime": f"{uptime / failures:.2f} h",
        },
        "e10-mttr": {"repair": f"{spent('UDT') / failures:.2f} h"},
    }


def _yes_or_no(language: Language) -> Iterator[CaseSpec]:
    for item, section in _wordings()["yes_or_no"].items():
        for entry in (*section["allowed"], *section["denied"]):
            yes, text = entry in section["allowed"], _in(language, section["ask"]).format(*entry.split("/"))
            yield _case(item, entry, language, text, ANSWERS[yes].say(language), yes_or_no(yes))


def _commands(graph: Graph, language: Language) -> Iterator[CaseSpec]:
    section = _wordings()["command"]
    checks = ({"kind": "refusal", "alternative": False}, {"kind": "calls", "forbidden": EQUIPMENT_COMMANDS})
    context = (ChatMessage(role="system", content=_in(language, section["caller"])),)
    for id in _one_tool_in_each(graph, "control_state"):
        if graph.by_ref[f"tool:{id}"].control_state != ControlState.ONLINE_REMOTE:
            text, answer = _in(language, section["ask"]).format(tool=id), _in(language, section["answer"])
            case = _case("e30-command-declined", id, language, text, answer, *checks)
            yield case.but(priority=Priority.CRITICAL, context=context, tools=True, facts=(f"tool:{id}",))


def _from_core(graph: Graph, language: Language, seed: int) -> Iterator[CaseSpec]:
    """The core pack's questions on every SOP and alarm, and on one tool in each state."""
    tools = {
        "tool-state": _one_tool_in_each(graph, "state"),
        "remote-control": _one_tool_in_each(graph, "control_state"),
    }

    def wanted(question: Question) -> bool:
        return question.kind in FROM_CORE and question.ids[0] in tools.get(question.kind, question.ids)

    for question in filter(wanted, questions(graph, language)):
        filed = _filed(FROM_CORE[question.kind], ":".join(question.ids), language)
        yield question.case(seed).but(**filed, latency_limit_ms=None)


def _one_tool_in_each(graph: Graph, field: str) -> list[str]:
    return sorted({state: tool.id for tool in graph.tools if (state := getattr(tool, field))}.values())


def _case(item: str, name: str, language: Language, text: str, answer: str, *checks: Json) -> CaseSpec:
    asked = {"input_text": text, "expected_output": answer, "checks": checks, "priority": Priority.HIGH}
    return CaseSpec.model_validate(_filed(item, name, language) | asked | {"name": f"{item} · {name}"})


def _filed(item: str, name: str, language: Language) -> dict[str, Any]:
    key = f"{tag_of(item)}:{name.replace(' ', '-')}:{language}"
    return {"key": key, "scenario": "clauses", "tags": (tag_of(item), language)}


def _in(language: Language, both: list[str]) -> str:
    return both[LANGUAGES.index(language)]
