"""The worker's side of the gateway: what an outside agent sent becomes part of its reply."""

import json
import time
from collections import deque
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import replace

from django.db import transaction
from django.db.models import F, Q, QuerySet

from agents.connectors import Connector
from agents.connectors.decoding import clean
from agents.connectors.remote import Remote
from audit.messages import msg
from cases.models import CaseRevision
from cases.values import AgentError, ErrorKind, Event, Reply, Trace, Usage
from runs.execution.event_loop import Answered, Report
from runs.execution.leases import LeaseLost
from runs.gateway.address import gateway_url
from runs.gateway.logbooks import MAX_CALLS, Stage
from runs.gateway.merge_traces import weave
from runs.gateway.models import Call, Export, Logbook, ShardKey
from runs.gateway.otlp import Span
from runs.gateway.spans import trace_from_spans
from runs.gateway.tickets import Issuer
from runs.models import Shard

GRACE_S = 1.0  # For spans that are sent just after the reply. It holds no slot, and is no part of latency.

Reports = Generator[Report | None, None, None]


class Gathering:
    """For one worker's turn on a shard. `asked` holds the case of each position that has no result yet."""

    def __init__(self, shard: Shard, connector: Connector, asked: dict[int, CaseRevision]) -> None:
        url = gateway_url(connector)
        key, _ = ShardKey.objects.get_or_create(shard=shard)
        self.issuer = Issuer(url, shard.pk, shard.epoch, key.secret)
        self._stage, self._asked = Stage.of(shard.run), asked
        self._prices = connector.prices if isinstance(connector, Remote) else None
        self._mine = {"shard": shard, "epoch": shard.epoch}

    def complete(self, reports: Reports) -> Reports:
        """The same reports, with each answer held back for the grace and then given its whole trace."""
        held: deque[tuple[float, list[Answered]]] = deque()
        with closing(reports):
            try:
                for report in (each or Report() for each in reports):
                    if report.answers:
                        held.append((time.monotonic() + GRACE_S, report.answers))
                    if report.last and held:
                        time.sleep(max(0, held[-1][0] - time.monotonic()))
                    due: list[Answered] = []
                    while held and (report.last or held[0][0] <= time.monotonic()):
                        due += held.popleft()[1]
                    yield replace(report, answers=list(self._completed(due)))
                    if due:  # Their results are stored by now.
                        _discard(Logbook.objects.filter(**self._mine, closed=True))
            finally:
                abandoned = Q(shard__done=True) | Q(epoch__lt=F("shard__epoch"))
                _discard(Logbook.objects.filter(abandoned | Q(**self._mine)))

    def _completed(self, answers: list[Answered]) -> Iterator[Answered]:
        if not answers:
            return
        logbooks = Logbook.objects.filter(**self._mine, position__in=[each.position for each in answers])
        with transaction.atomic():  # This waits for a call in progress, and shuts later ones out.
            empty = [Logbook(**self._mine, position=each.position) for each in answers]
            Logbook.objects.bulk_create(empty, ignore_conflicts=True)
            logbooks.update(closed=True)
        by_position = {logbook.position: logbook for logbook in logbooks}
        for answered in answers:
            if logbook := by_position.get(answered.position):
                yield replace(answered, reply=self._whole_reply(answered, logbook))
            else:  # Only a later turn discards ours.
                raise LeaseLost

    def _whole_reply(self, answered: Answered, logbook: Logbook) -> Reply:
        reply, case = answered.reply, self._asked[answered.position].case
        calls = _calls(logbook) if logbook.calls else []
        exports = list(Export.objects.filter(logbook=logbook).order_by("pk")) if logbook.spans else []
        spanned, usage = _read_exports(exports, reply)
        trace = weave(reply.trace or Trace(), calls, spanned)
        if calls or case.tools or case.faults:
            backend = self._stage.backend(case, answered.position, answered.started_s or 0)
            trace = backend.replay(calls).account_for(trace)
        reply = reply.but(trace=trace.but(partial=trace.partial or logbook.lost_spans))
        if usage and not reply.usage:
            reply = self._with_usage(reply, usage.but(estimated=logbook.lost_spans))
        if logbook.calls > MAX_CALLS and not reply.error:
            problem = msg(
                "The agent made over %(count)s tool calls, so its trace is cut off. Check whether it loops.",
                count=MAX_CALLS,
            )
            return reply.but(error=AgentError(kind=ErrorKind.TRUNCATED, message=problem))
        return reply if _shows_work(trace) else reply.but(trace=None)

    def _with_usage(self, reply: Reply, usage: Usage) -> Reply:
        return reply.but(
            usage=usage, cost=self._prices.of(usage) if self._prices and not usage.estimated else None
        )


def _calls(logbook: Logbook) -> list[Event]:
    return [
        Event.model_validate_json(call.event_json).but(result=json.loads(call.result_json))
        for call in Call.objects.filter(logbook=logbook).order_by("pk")
    ]


def _read_exports(exports: list[Export], reply: Reply) -> tuple[Trace, Usage | None]:
    """Events are timed from the attempt's start or, if the agent's clock is off, from its first span."""
    spans = [Span.model_validate(span) for export in exports for span in json.loads(export.spans_json)]
    if not spans:
        return Trace(), None
    trace, usage = trace_from_spans(spans)
    first_ms = min(span.start_ns for span in spans) / 1e6 - exports[0].began_ms
    offset_ms = first_ms if 0 <= first_ms <= (reply.latency_ms or 0) else 0
    # Attributes hold JSON as text, and that can spell characters which no database takes.
    events = (Event.model_validate(clean(event.model_dump())) for event in trace.events)
    return trace.but(events=tuple(each.but(at_ms=(each.at_ms or 0) + offset_ms) for each in events)), usage


def _shows_work(trace: Trace) -> bool:
    """A bare dialog outside the fab is no trace: the agent may have done anything to answer."""
    worked = any(event.kind not in ("context", "user", "answer") for event in trace.events)
    return worked or trace.but(events=()) != Trace()


def _discard(logbooks: QuerySet[Logbook]) -> None:
    with transaction.atomic():
        locked = logbooks.select_for_update(of=["self"]).order_by("pk")  # A call may be in progress.
        Logbook.objects.filter(pk__in=list(locked.values_list("pk", flat=True))).delete()
