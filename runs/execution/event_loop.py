"""The event loop that asks an agent. Nothing else runs on it, so the latency measured is the agent's."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from agents.connectors import Connector, Session
from audit.messages import Message, Refusal
from cases.fab.toolbox import Workbench
from cases.values import ErrorKind, Input, Reply
from runs.execution.memory import require_memory, sample_memory
from runs.execution.world import Scene, World, traced
from runs.gateway.tickets import Issuer
from runs.load import Load

REPORT_EVERY_S = 0.25
REPORT_AT = 250  # Replies.
TICK_S = 0.01
STAGGER_S = 0.002  # Connections that are all opened at once wait on each other.
PROBES = 8  # So many requests must find no agent before the URL counts as wrong.


@dataclass(frozen=True)
class Assignment:
    connector: Connector
    timeout_s: float
    concurrency: int
    world: World
    load: Load | None
    reached: bool  # Whether the agent has answered in this run before.
    keys: dict[str, str] = field(repr=False)
    issuer: Issuer | None = None  # For an agent that calls back. Its fab is then behind the gateway.


@dataclass(frozen=True)
class Job:
    position: int
    input: Input
    scene: Scene
    tools: bool  # Whether the agent calls our tools from inside this process.


@dataclass(frozen=True)
class Answered:
    position: int
    reply: Reply
    started_s: float | None = None


@dataclass
class Report:
    answers: list[Answered] = field(default_factory=list)
    loop_lag_ms: float = 0
    last: bool = False
    # Only in the last report:
    stopped_by: Message | None = None
    peak_in_flight: int = 0
    memory: list[tuple[float, float]] = field(default_factory=list)


class Asking:
    """Takes jobs from its queue until it meets None or is halted."""

    def __init__(self, assignment: Assignment, send: Callable[[Report], None]) -> None:
        self.assignment, self.send = assignment, send
        self.jobs: asyncio.Queue[Job | None] = asyncio.Queue()
        self.slots = asyncio.Semaphore(assignment.concurrency)
        self.report, self.final = Report(), Report(last=True)
        self.reached = assignment.reached
        self.unheard: list[Answered] = []  # Errors that mean a wrong URL, unless the agent answers after all.
        self.in_flight = 0
        self.halted = False

    def halt(self, why: Message | None = None) -> None:
        """Send nothing more. What is in flight is still awaited."""
        self.halted = True
        self.final.stopped_by = self.final.stopped_by or why
        self.jobs.put_nowait(None)
        self.slots.release()

    async def run(self) -> None:
        load, watchers = self.assignment.load, []
        try:
            async with self.assignment.connector.open(self.assignment.timeout_s) as session:
                if load and load.memory_source:
                    await require_memory(load)
                    watchers.append(asyncio.create_task(sample_memory(load, self.final.memory)))
                watchers.append(asyncio.create_task(self._watch()))
                await self._dispatch(session)
        except Refusal as refusal:
            self.halt(refusal.message)
        for watcher in watchers:
            watcher.cancel()
        self._give_up_unheard()
        self.final.answers, self.final.loop_lag_ms = self.report.answers, self.report.loop_lag_ms
        self.send(self.final)

    async def _dispatch(self, session: Session) -> None:
        load, sent = self.assignment.load, 0
        job = await self.jobs.get()
        began = time.perf_counter()
        async with asyncio.TaskGroup() as group:
            while job is not None:
                planned_s = job.position / load.rate if load and load.rate else None
                if planned_s is not None:
                    await asyncio.sleep(planned_s - (time.perf_counter() - began))
                elif sent < self.assignment.concurrency:
                    await asyncio.sleep(began + sent * STAGGER_S - time.perf_counter())
                await self.slots.acquire()
                now_s = time.perf_counter() - began
                if self.halted or (load and not load.rate and now_s >= load.duration_s):
                    break
                self.in_flight += 1
                self.final.peak_in_flight = max(self.final.peak_in_flight, self.in_flight)
                group.create_task(self._ask(session, job, now_s if planned_s is None else planned_s, now_s))
                sent += 1
                job = await self.jobs.get()

    async def _ask(self, session: Session, job: Job, planned_s: float, sent_s: float) -> None:
        if issuer := self.assignment.issuer:
            reply = await issuer.ask(session, job.input, job.position, planned_s)
        else:
            is_needed = job.tools or job.scene.tool_set
            backend = self.assignment.world.backend(job.scene, planned_s) if is_needed else None
            bench = Workbench(backend if job.tools else None)
            reply = traced(await session.ask(job.input, bench), bench)
            if backend and reply.trace and (job.tools or any(e.kind == "tool" for e in reply.trace.events)):
                reply = reply.but(trace=backend.account_for(reply.trace))
        if (
            reply.latency_ms is not None and sent_s > planned_s
        ):  # A request that had to wait is no faster for it.
            reply = reply.but(latency_ms=reply.latency_ms + (sent_s - planned_s) * 1000)
        self.in_flight -= 1
        self._take(Answered(job.position, reply, round(planned_s, 4)))

    def _take(self, answered: Answered) -> None:
        error = answered.reply.error
        if error and error.kind is ErrorKind.WRONG_KEY:
            self.halt(error.message)
        elif error and error.kind in (ErrorKind.UNREACHABLE, ErrorKind.WRONG_URL) and not self.reached:
            self.unheard.append(answered)  # It keeps its slot, so a wrong URL is not asked every case.
            if not self.in_flight and len(self.unheard) >= min(self.assignment.concurrency, PROBES):
                self._give_up_unheard()
        else:
            self.reached = True
            for each in (*self.unheard, answered):
                self.report.answers.append(each)
                self.slots.release()
            self.unheard.clear()
            if len(self.report.answers) >= REPORT_AT:
                self._flush()

    def _give_up_unheard(self) -> None:
        if self.unheard and (error := self.unheard[0].reply.error):
            self.halt(error.message)

    async def _watch(self) -> None:
        """Report four times a second, and note how late the loop wakes: that much is billed to the agent."""
        flushed = time.perf_counter()
        while True:
            before = time.perf_counter()
            await asyncio.sleep(TICK_S)
            now = time.perf_counter()
            if self.assignment.connector.hosts:  # An agent inside this process is itself the load.
                self.report.loop_lag_ms = max(self.report.loop_lag_ms, (now - before - TICK_S) * 1000)
            if now - flushed >= REPORT_EVERY_S:
                flushed = now
                self._flush()

    def _flush(self) -> None:
        report, self.report = self.report, Report()
        self.send(report)
