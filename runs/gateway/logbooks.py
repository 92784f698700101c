"""An outside agent's calls and spans, taken in by whichever web process they reach."""

import asyncio
import hmac
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from django.db import transaction

from agents.connectors.decoding import clean
from audit import scope
from audit.canonical import canonical
from audit.messages import BadInput, Refusal, msg
from cases.fab.backend import Backend
from cases.fab.toolbox import Workbench
from cases.models import CaseRevision
from cases.scoring import CaseSpec
from cases.values import Event, ToolResult, ToolSpec
from runs.execution.world import Scene, World
from runs.gateway.conventions import as_gen_ai
from runs.gateway.models import Call, Export, Logbook, ShardKey
from runs.gateway.otlp import Span
from runs.gateway.tickets import Ticket
from runs.load import Load
from runs.models import Result, Run, Shard

MAX_CALLS = 500
MAX_SPANS = 10_000
MAX_SPAN_BYTES = 16 * 2**20
MAX_NAME_CHARS = 200


@dataclass(frozen=True)
class Stage:
    """What all attempts of a run share."""

    run: Run
    world: World

    @classmethod
    def of(cls, run: Run) -> "Stage":
        return cls(run, World.of(run))

    def backend(self, case: CaseSpec, position: int, started_s: float) -> Backend:
        return self.world.backend(Scene.of(case, self.run.plan.trial(position), Load.of(self.run)), started_s)


@lru_cache(maxsize=16)
def _stage(secret: str) -> Stage:
    run = ShardKey.objects.get(secret=secret).shard.run
    with scope.within(run.project):
        return Stage.of(run)


@dataclass(frozen=True)
class Attempt:
    ticket: Ticket
    token: str
    stage: Stage

    @classmethod
    def admit(cls, token: str) -> "Attempt":
        ticket = Ticket.claimed_by(token)
        key = ticket and ShardKey.objects.filter(pk=ticket.shard).first()
        if not (ticket and key and hmac.compare_digest(ticket.sign(key.secret), token)):
            problem = msg("Send the token that came with the question, as `Authorization: Bearer TOKEN`.")
            raise Refusal("gateway.token", problem)
        attempt = cls(ticket, token, _stage(key.secret))
        scope.enter(scope.Scope(attempt.stage.run.project or scope.DEFAULT))
        attempt._require_open()
        return attempt

    def tools(self) -> tuple[ToolSpec, ...]:
        return self._backend().tools

    def call(self, name: str, arguments: Any, actor: str = "") -> ToolResult:
        """The backend is rebuilt from the earlier calls, so every process gives the same answer."""
        ticket, backend = self.ticket, self._backend()
        name, actor = (self._clean(text)[:MAX_NAME_CHARS] for text in (name, actor))
        arguments = self._clean(arguments)
        asyncio.run(backend.prepare(name, arguments))
        with self._logbook() as logbook:
            logbook.calls += 1
            if logbook.calls > MAX_CALLS:
                return ToolResult(error="too_many_calls", detail=f"An attempt may make {MAX_CALLS} calls.")
            at_ms = max(0, round(time.time() * 1000 - ticket.began_ms, 1))
            earlier = Call.objects.filter(logbook=logbook).order_by("pk").values_list("event_json", flat=True)
            bench = Workbench(backend.replay(map(Event.model_validate_json, earlier)))
            result = asyncio.run(bench.call(name, arguments, actor=actor))
            event = bench.trace().events[0].but(at_ms=at_ms, result=None)
            Call.objects.create(
                logbook=logbook, event_json=event.to_json(), result_json=canonical(result.data)
            )
        return result

    def add_spans(self, spans: list[Span]) -> None:
        text = canonical([self._clean(as_gen_ai(span).dump()) for span in spans])
        with self._logbook() as logbook:
            logbook.spans += len(spans)
            logbook.span_bytes += len(text.encode())
            if logbook.spans > MAX_SPANS or logbook.span_bytes > MAX_SPAN_BYTES:
                problem = msg(
                    "An attempt may send %(spans)s spans and %(size)s MB in all. Export only GenAI spans.",
                    spans=MAX_SPANS,
                    size=MAX_SPAN_BYTES // 2**20,
                )
                raise BadInput("otlp.too_large", problem)
            if spans:
                Export.objects.create(logbook=logbook, began_ms=self.ticket.began_ms, spans_json=text)

    def note_lost_spans(self) -> None:
        with self._logbook() as logbook:
            logbook.lost_spans = True

    def _backend(self) -> Backend:
        position = self.ticket.position
        case = CaseRevision.objects.get(pk=self.stage.run.plan.revision_id(position)).case
        return self.stage.backend(case, position, self.ticket.started_s)

    @contextmanager
    def _logbook(self) -> Iterator[Logbook]:
        with transaction.atomic():
            logbook, _ = Logbook.objects.select_for_update().get_or_create(
                shard_id=self.ticket.shard, epoch=self.ticket.epoch, position=self.ticket.position
            )
            if logbook.closed:
                raise _over()
            self._require_open()  # Again: the worker deletes a closed logbook once its result is stored.
            yield logbook
            logbook.save()

    def _require_open(self) -> None:
        ticket = self.ticket
        if (
            not Shard.objects.filter(pk=ticket.shard, epoch=ticket.epoch, done=False).exists()
            or Result.objects.filter(run=self.stage.run, position=ticket.position).exists()
        ):
            raise _over()

    def _clean(self, data: Any) -> Any:
        return clean(data, (self.token,))


def _over() -> Refusal:
    return Refusal(
        "gateway.over",
        msg("This token's attempt is over. Make calls and flush spans before the reply is sent."),
    )
