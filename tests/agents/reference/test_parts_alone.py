import asyncio

import pytest

from agents.reference.catalogue import Entity
from agents.reference.evidence import CaseFile, Step, Suggestion
from agents.reference.investigation import Investigation
from agents.reference.lookups.desk import INTENTS
from agents.reference.memory import Memory, similar_lots
from agents.reference.planner import HistoryFirst, LogFirst, Planner
from agents.reference.question import read_question
from agents.reference.reflector import Reflector
from agents.reference.reporter import Reporter
from agents.reference.toolset import NoData, Toolset
from agents.reference.validator import Validator
from agents.reference.words import data_file, lexicon, name_terms
from cases.fab.faults import parse_faults
from cases.fab.graph import sample_graph
from cases.fab.simulation import SimulatedFab
from cases.fab.toolbox import Workbench

PRESSURE = {"id": "pressure", "setpoint": 5.0, "unit": "mTorr", "low": 2.0, "high": 8.0}


def lot(id="L1", value=53.0, measurement="cd", tool="T1", cause=None, held=False):
    measured = {"id": measurement, "value": value, "target": 50, "low": 48, "high": 52}
    return {
        "lot_id": id,
        "equipment_id": tool,
        "recipe_id": "R1",
        "measurement": measured | {"in_spec": 48 <= value <= 52},
        "cause": cause,
        "held": held,
    }


def bench(faults=""):
    return Workbench(SimulatedFab(sample_graph(), 0, parse_faults(faults)))


@pytest.mark.parametrize("text", ["射频功率", "RF pwr", "射頻功率", "RF 攻率", "the RF powre"])
def test_spellings_of_one_name_read_alike(text):
    assert name_terms(text) == ("rf", "power")


def test_a_word_that_is_spelled_right_is_never_corrected():
    assert name_terms("does the step stop") == ("step", "command")


def test_every_intent_has_a_function_and_known_concepts():
    lines = [line for lines in data_file("intents.yaml").values() for line in lines]
    cues = {cue for line in lines for groups in line.values() for cue in groups.replace("|", " ").split()}

    assert {name for line in lines for name in line} == set(INTENTS)
    assert cues - lexicon().concepts == {"part", "quantity", "number", "bare"}


def test_every_phrase_is_in_both_languages():
    assert {tuple(phrase) for phrase in data_file("phrases.yaml").values()} == {("zh", "en")}


def test_a_question_keeps_ids_values_and_revisions_apart():
    question = read_question("Is -1,500.5 W right for recipe POLY-ME-12 rev 2 on ETCH-01?")

    assert question.ids == {"POLY-ME-12": "recipe", "ETCH-01": ""}
    assert (question.amount.value, question.amount.unit, question.revision) == (-1500.5, "W", "2")


def test_memory_keeps_the_users_own_lot_apart_from_others():
    memory, mine, theirs = Memory(), Entity(kind="lot", id="L1"), Entity(kind="lot", id="L2")
    memory.assign([Entity(kind="tool", id="T1"), mine])
    memory.mention([mine, theirs, Entity(kind="tool", id="T2")])

    assert memory.own(read_question("Which tool ran my lot?")) == mine
    assert memory.latest(read_question("Where did that lot run?")) == theirs
    assert memory.own(read_question("What is the pressure of my recipe?")) is None


def test_similar_lots_are_closed_cases_of_the_same_symptom_nearest_first():
    history = [
        lot("elsewhere", tool="T2", cause="a"),
        lot("same", value=52.9, cause="b"),
        lot("too low", value=47, cause="c"),
        lot("thickness", measurement="thickness", cause="d"),
        lot("open"),
    ]

    assert [each["lot_id"] for each in similar_lots(lot(), history)] == ["same", "elsewhere"]
    assert similar_lots(lot(value=47, measurement="overlay"), history) == []


@pytest.mark.parametrize(
    ("planner", "known", "left"),
    [
        (LogFirst, {}, [Step.LOG, Step.RECIPE]),
        (
            LogFirst,
            {"done": (Step.LOT, Step.LOG), "gaps": {Step.LOG: "timeout"}},
            [Step.RECIPE, Step.HISTORY],
        ),
        (LogFirst, {"done": (Step.LOT, Step.LOG, Step.RECIPE)}, [Step.HISTORY]),
        (LogFirst, {"lot": None, "gaps": {Step.LOT: "not_found"}}, []),
        (HistoryFirst, {}, [Step.HISTORY]),
        (HistoryFirst, {"lot": lot(value=50)}, []),
        (HistoryFirst, {"done": (Step.LOT, Step.HISTORY)}, [Step.LOG, Step.RECIPE]),
    ],
)
def test_the_plan_follows_the_evidence(planner, known, left):
    evidence = CaseFile(lot_id="L1", lot=lot(), done=(Step.LOT,)).but(**known)

    assert planner().plan(evidence, explained=False) == left


def test_a_planner_that_goes_in_circles_is_stopped():
    class Circling(Planner):
        def plan(self, evidence, *, explained):
            return [[Step.LOT], [Step.LOG]][len(evidence.done) % 2]

    box = bench()
    investigation = Investigation(box, Toolset(box), Circling(), Reflector(), Validator(), Reporter("en"))

    assert asyncio.run(investigation.gather("W12345")).done == (Step.LOT, Step.LOG)


@pytest.mark.parametrize(("kind", "tries"), [("timeout", 2), ("stale", 2), ("malformed", 2), ("db_down", 1)])
def test_the_toolset_lets_no_bad_result_through(kind, tries):
    box = bench(f"get_recipe:{kind}")

    with pytest.raises(NoData) as raised:
        asyncio.run(Toolset(box).fetch("get_recipe", recipe_id="POLY-ME-12"))

    assert (raised.value.why, len(box.trace().events)) == (kind, tries)


def test_the_toolset_reads_every_page():
    entries = asyncio.run(Toolset(bench()).fetch_all("search"))

    assert len(entries) == len(sample_graph().by_ref) > 50


@pytest.mark.parametrize(
    ("parameter", "value", "flagged"),
    [
        (PRESSURE, 6.0, False),
        (PRESSURE, 6.01, True),
        (PRESSURE, 3.99, True),
        (PRESSURE | {"unit": "Torr"}, 8.0, False),
        (PRESSURE | {"unit": "Torr"}, 8.1, True),
        (PRESSURE | {"unit": "W", "low": None, "high": None}, 5.25, False),
        (PRESSURE | {"unit": "W", "low": None, "high": None}, 5.3, True),
    ],
)
def test_the_reflector_flags_a_reading_past_its_margin(parameter, value, flagged):
    evidence = CaseFile(lot_id="L1", readings=({"id": "pressure", "value": value},), parameters=(parameter,))

    assert bool(Reflector().deviations(evidence)) == flagged


@pytest.mark.parametrize(
    ("suggestion", "objection"),
    [
        ({"action": "restore", "target": "T1", "parameter": PRESSURE, "value": 5}, ""),
        ({"action": "restore", "target": "T1", "parameter": PRESSURE, "value": 9}, "outside_window"),
        ({"action": "inspect", "target": "T9"}, "unknown_target"),
        ({"action": "hold", "target": "L1"}, "already_held"),
        ({"action": "repeat", "target": "T1", "remedy": {"en": "Bypassed the door interlock"}}, "unsafe"),
        ({"action": "repeat", "target": "T1", "remedy": {"zh": "短接腔门联锁"}}, "unsafe"),
    ],
)
def test_the_validator_objects_to_what_is_unsafe_or_cannot_be_done(suggestion, objection):
    evidence = CaseFile(lot_id="L1", lot=lot(held=True))

    assert Validator().objection(Suggestion(**suggestion), evidence) == objection


@pytest.mark.parametrize(
    ("value", "unit", "text"),
    [(1500.0, "W", "1500 W"), (5e14, "ions/cm²", "5e14 ions/cm²"), (7, "°", "7°"), (-0.25, "", "-0.25")],
)
def test_the_reporter_writes_amounts_exactly(value, unit, text):
    assert Reporter("en").amount(value, unit) == text
