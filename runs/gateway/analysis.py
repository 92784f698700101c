"""One question to the built-in agent, outside any run: for `fabeval analyze` and the live view."""

import asyncio
from collections.abc import Callable, Sequence
from typing import NamedTuple

from agents.connectors.decoding import clean
from agents.connectors.reference import Reference
from audit.messages import BadInput, Message, msg
from cases.fab.backend import Backend
from cases.fab.faults import Fault, require_possible
from cases.fab.simulation import SimulatedFab
from cases.fab.toolbox import Workbench
from cases.fab.tools import BY_NAME, can_strike
from cases.grading import site_grader
from cases.graphs import current_graph
from cases.scoring import CaseSpec, Finding
from cases.scoring.check import Answer
from cases.scoring.process import assess
from cases.values import Event, Json, Reply
from runs.execution.world import traced

MAX_QUESTION_CHARS = 2000
TIMEOUT_S = 120


class Analysed(NamedTuple):
    reply: Reply
    process: Json | None
    findings: list[Finding]  # Of a dead loop or an invented reading.

    @property
    def problems(self) -> list[Message]:
        errors = [self.reply.error.message] if self.reply.error else []
        return [*errors, *(finding.message for finding in self.findings)]


def simulate(faults: Sequence[Fault], seed: int = 0) -> SimulatedFab:
    require_possible(faults, BY_NAME, can_strike)
    return SimulatedFab(current_graph(), seed, faults)


def analyze(
    question: str, agent: Reference, fab: Backend, on_event: Callable[[Event], None] | None = None
) -> Analysed:
    if not 0 < len(question.strip()) <= MAX_QUESTION_CHARS:
        problem = msg("Ask a question of 1 to %(count)s characters.", count=MAX_QUESTION_CHARS)
        raise BadInput("analyze.question", problem)
    case = CaseSpec(key="analysis", input_text=clean(question))

    async def ask() -> Reply:
        async with agent.open(TIMEOUT_S) as session:
            bench = Workbench(fab, on_event=on_event)
            return traced(await session.ask(case.as_input(), bench), bench)

    reply = asyncio.run(ask())
    answer = Answer(case.input_text, reply.text, reply, site_grader().vocabulary)
    return Analysed(reply, *assess(case, answer))
