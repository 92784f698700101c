"""The built-in agent, which runs in this process."""

from __future__ import annotations

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from dataclasses import dataclass, replace
from typing import Literal

from pydantic import ValidationInfo, field_validator

from agents.connectors import failures
from agents.connectors.base import BadSetting, Connector, Session
from agents.connectors.decoding import clean
from agents.connectors.openai import OpenAI
from agents.reference.flaws import FLAWS
from agents.reference.gatekeeper import Caller
from agents.reference.orchestrator import Orchestrator, Parts
from agents.reference.planner import STRATEGIES
from agents.reference.words import data_file, lexicon
from audit.messages import msg
from cases.values import AgentError, ErrorKind, Input, Reply, Toolbox, Trace, Usage


class Reference(Connector):
    connector: Literal["reference"] = "reference"
    strategy: str = "log_first"
    flaw: str = ""
    reporter: OpenAI | None = None  # A model that adds a summary to each root-cause report.

    @field_validator("strategy", "flaw")
    @classmethod
    def _check_choice(cls, choice: str, info: ValidationInfo) -> str:
        field = str(info.field_name)
        known = FLAWS if field == "flaw" else STRATEGIES
        if choice not in known and choice != cls.model_fields[field].default:
            raise BadSetting(field, msg("Choose one of %(names)s.", names=", ".join(known)))
        return choice

    @property
    def hosts(self) -> tuple[str, ...]:
        return self.reporter.hosts if self.reporter else ()

    def takes_tools(self, *, offered: bool) -> bool:
        return True

    @asynccontextmanager
    async def open(self, timeout_s: float = 30.0) -> AsyncIterator[ReferenceSession]:
        lexicon(), data_file("phrases.yaml")  # Left to first use, these would count as latency.
        parts = replace(FLAWS.get(self.flaw, Parts()), planner=STRATEGIES[self.strategy])
        # The model gets half of a turn's time, so that the report goes out even if it hangs.
        async with self.reporter.open(timeout_s / 2) if self.reporter else nullcontext() as model:
            yield ReferenceSession(parts, model, timeout_s)


@dataclass(frozen=True)
class ReferenceSession:
    parts: Parts
    model: Session | None
    timeout_s: float

    async def ask(self, input: Input, toolbox: Toolbox | None = None) -> Reply:
        if toolbox is None:
            message = msg("The built-in agent works only with the fab's tools, and was given none.")
            return Reply(error=AgentError(kind=ErrorKind.REJECTED, message=message))
        return await _Attempt(self, toolbox, Caller.of(input)).run(input)


class _Attempt:
    def __init__(self, session: ReferenceSession, toolbox: Toolbox, caller: Caller) -> None:
        self._session = session
        self._toolbox = toolbox
        self._agent = Orchestrator(session.parts, toolbox, caller, self._ask_model if session.model else None)
        self._answers: list[str] = []
        self._latencies_s: list[float] = []
        self._summaries: list[Reply] = []

    async def run(self, input: Input) -> Reply:
        try:
            for given in input.context:
                self._toolbox.note("context", given.content)
            for said in input.turns:
                await self._take_turn(said)
        except TimeoutError:
            overdue = failures.timed_out(self._session.timeout_s)
            return self._reply(AgentError(kind=overdue.kind, message=overdue.message))
        except Exception as error:  # A crash is a result of the attempt, as a remote agent's HTTP 500 is.
            crash = failures.reported(clean(f"{type(error).__name__}: {error}")[:300])
            return self._reply(AgentError(kind=crash.kind, message=crash.message))
        return self._reply()

    async def _take_turn(self, said: str) -> None:
        await asyncio.sleep(0)  # Simulated tools never wait, and other attempts must get their turn.
        self._toolbox.note("user", said)
        began = time.perf_counter()
        try:
            async with asyncio.timeout(self._session.timeout_s):
                answer = await self._agent.answer(said)
        finally:
            self._latencies_s.append(time.perf_counter() - began)
        self._toolbox.note("answer", answer, actor="reporter")
        self._answers.append(answer)

    async def _ask_model(self, prompt: str) -> str:
        assert self._session.model
        reply = await self._session.model.ask(Input(turns=(prompt,)))
        self._summaries.append(reply)
        return "" if reply.error else reply.text

    def _reply(self, error: AgentError | None = None) -> Reply:
        *earlier, text = [*self._answers, ""] if error or not self._answers else self._answers
        citations = tuple(dict.fromkeys(self._agent.citations))
        return Reply(
            text=text,
            earlier=tuple(earlier),
            error=error,
            trace=Trace(citations=citations) if citations else None,
            latency_ms=max(self._latencies_s, default=0.0) * 1000,
            usage=self._usage(),
            cost=self._cost(),
        )

    def _usage(self) -> Usage | None:
        """Only the model spends tokens."""
        usages = [each.usage for each in self._summaries if each.usage]
        if not usages or len(usages) < len(self._summaries):
            return None
        return Usage(
            input_tokens=sum(each.input_tokens for each in usages),
            output_tokens=sum(each.output_tokens for each in usages),
        )

    def _cost(self) -> float | None:
        costs = [each.cost for each in self._summaries if each.cost is not None]
        return sum(costs) if costs and len(costs) == len(self._summaries) else None
