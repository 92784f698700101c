"""What gateways report from production. Posting a batch also evaluates it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from typing import Annotated, Any, NamedTuple

from django.utils import timezone
from pydantic import AfterValidator, BaseModel, Field, StrictBool, TypeAdapter, ValidationError

from agents.models import AgentVersion
from agents.versions import find_version
from audit import scope
from audit.canonical import canonical, digest
from audit.ledger import Change, audited
from audit.messages import BadInput, msg
from audit.models import User
from cases.models import TestCase
from cases.scoring import CaseSpec
from cases.services import storing
from runs.alerts.models import Alert
from runs.alerts.outbox import raise_alert
from runs.analysis.watching import Shift, Tally, Watch
from runs.operation import canaries
from runs.releases.models import Batch, Canary, Exchange, SeenObservation
from runs.releases.serving import serving_version

MAX_PER_POST = 100_000
CHUNK = 5000
DRAFT_SUITE = "production"

Text = Annotated[str, Field(max_length=200_000), AfterValidator(lambda text: text.replace("\x00", "\u2400"))]
Moment = Annotated[datetime, AfterValidator(lambda at: at if at.tzinfo else at.replace(tzinfo=UTC))]


class Observation(BaseModel):
    agent: str = Field(max_length=300)
    ok: StrictBool
    latency_ms: float | None = Field(default=None, ge=0, le=1e9, allow_inf_nan=False)
    adopted: StrictBool | None = None
    fatal: StrictBool | None = None
    id: Annotated[str, Field(max_length=200)] | int | None = None  # With one, a repeat is skipped.
    at: Moment | None = None
    input_text: Text | None = None  # Kept only if the answer was not adopted, or was fatal.
    actual_output: Text | None = None


class Receipt(NamedTuple):
    accepted: int
    repeated: int
    canaries: list[Canary]


_LIST = TypeAdapter(list[Observation])


def read_observations(data: Any) -> list[Observation]:
    if not isinstance(data, list) or len(data) > MAX_PER_POST:
        raise BadInput("observations.list", msg("Send a list of at most 100,000 observations."))
    try:
        return _LIST.validate_python(data)
    except ValidationError as error:
        first = error.errors()[0]
        place = {"number": int(first["loc"][0]) + 1, "field": ".".join(map(str, first["loc"][1:2])) or "–"}
        problem = msg(
            "Nothing was stored. Observation %(number)s, %(field)s: %(why)s.", **place, why=first["msg"]
        )
        raise BadInput("observations.invalid", problem) from None


def record(observations: Sequence[Observation], *, actor: User) -> Receipt:
    """All or none."""
    versions = {label: find_version(label) for label in {each.agent for each in observations}}
    with audited(actor=actor, reason="Observed in production") as change:
        fresh = _unseen(observations)
        by_version = defaultdict(list)
        for each in fresh:
            by_version[versions[each.agent]].append(each)
        for version, rows in by_version.items():
            _store(change, version, rows)
        watched = [canary for agent in {v.agent_id for v in versions.values()} for canary in _watched(agent)]
        for canary in [each for each in watched if not each.failed]:  # One that a freeze ended may resume.
            _evaluate(change, canary, fresh)
        rolled_back = {canary.candidate for canary in watched if canary.failed}
        for version in {versions[each.agent] for each in fresh if each.fatal} - rolled_back:
            _warn_of_fatal(change, version)
    return Receipt(len(fresh), len(observations) - len(fresh), watched)


def draft_case(exchange_id: int, *, actor: User) -> TestCase:
    """It stays out of runs until someone has given it an expected answer and approved it."""
    exchange = Exchange.objects.get(pk=exchange_id)
    if exchange.case:
        return exchange.case
    spec = CaseSpec(key=f"production-{exchange.pk}", input_text=exchange.input_text, tags=("production",))
    reason = f"Rejected in production: {exchange.ref}"
    with storing(DRAFT_SUITE, [spec], status=TestCase.Status.DRAFT, actor=actor, reason=reason) as (
        change,
        _,
    ):
        exchange.case = case = TestCase.objects.get(suite__name=DRAFT_SUITE, key=spec.key)
        change.save(exchange, action="exchange.drafted")
    return case


def _unseen(observations: Sequence[Observation]) -> list[Observation]:
    """A fatal error that is reported later under the same ID is news, not a repeat."""
    project = list(filter(None, [scope.current().column]))
    marks = [
        None if o.id is None else digest([o.agent, str(o.id), bool(o.fatal), *project])[:32]
        for o in observations
    ]
    named, seen = [mark for mark in marks if mark], set[str]()
    for start in range(0, len(named), CHUNK):
        seen.update(
            SeenObservation.objects.filter(pk__in=named[start : start + CHUNK]).values_list("pk", flat=True)
        )
    SeenObservation.objects.bulk_create(
        (SeenObservation(mark) for mark in set(named) - seen), batch_size=CHUNK
    )
    fresh = []
    for mark, observation in zip(marks, observations, strict=True):
        if mark not in seen:
            fresh.append(observation)
        if mark:
            seen.add(mark)
    return fresh


def _store(change: Change, version: AgentVersion, rows: list[Observation]) -> None:
    kept = _LIST.dump_python(
        rows, mode="json", exclude_none=True, exclude={"__all__": {"agent", "input_text", "actual_output"}}
    )
    counts = _tally(rows)._asdict()
    del counts["at_least"]
    batch = Batch(agent_version=version, rows=canonical(kept), **counts)
    change.save_all([batch], action="observations.stored", subject=version, **counts)
    exchanges = [
        Exchange(
            agent_version=version,
            at=row.at or batch.received_at,
            input_text=row.input_text,
            actual_output=row.actual_output or "",
        )
        for row in rows
        if row.input_text and (row.adopted is False or row.fatal)
    ]
    change.save_all(exchanges, action="exchange.stored", subject=version)


def _watched(agent_id: int) -> list[Canary]:
    """The latest canary, and the one that promoted the version which serves."""
    tried = Canary.objects.filter(agent=agent_id)
    promoted = tried.filter(status=Canary.Status.PROMOTED, candidate=serving_version(agent_id))
    return list(dict.fromkeys(filter(None, (tried.first(), promoted.first()))))


def _evaluate(change: Change, canary: Canary, fresh: Sequence[Observation]) -> None:
    stable, candidate = str(canary.stable), str(canary.candidate)
    during = [o for o in fresh if o.agent in (stable, candidate) and (not o.at or o.at >= canary.started_at)]
    shift = _watch(canary, during)
    if fatal := next((o for o in during if o.fatal and o.agent == candidate), None):
        canaries.roll_back(
            change, canary, msg("A fatal error was reported."), observation=str(fatal.id or "")
        )
    elif shift:
        canaries.roll_back(change, canary, shift.finding, shift=shift._asdict())


def _warn_of_fatal(change: Change, version: AgentVersion) -> None:
    """There is no canary to roll back, so people must act. They are told once a day."""
    message = msg("%(version)s had a fatal error in production, and was not rolled back.", version=version)
    raise_alert(
        change, Alert.Kind.CLASS_A, subject=version, message=message, occasion=str(timezone.localdate())
    )


def _watch(canary: Canary, observations: Sequence[Observation]) -> Shift | None:
    tally, candidate = canary.tally, str(canary.candidate)
    watch, shift = tally.watch, None
    for theirs, stable in _blocks(watch, observations, candidate):
        found = watch.add(_tally(theirs), _tally(stable))
        shift = shift or found
    if times := [min(o.at or timezone.now(), timezone.now()) for o in observations if o.agent == candidate]:
        tally.last_heard_at = max([*times, tally.last_heard_at or times[0]])
    tally.watch = watch
    tally.save()
    return shift


def _blocks(
    watch: Watch, observations: Sequence[Observation], candidate: str
) -> Iterator[tuple[list[Observation], list[Observation]]]:
    """The candidate's requests up to each planned look, with an even share of the stable version's."""
    theirs = [o for o in observations if o.agent == candidate]
    stable = [o for o in observations if o.agent != candidate]
    if not theirs:
        yield [], stable
    start = 0
    while start < len(theirs):
        end = start + watch.room
        yield theirs[start:end], stable[start * len(stable) // len(theirs) : end * len(stable) // len(theirs)]
        start = end


def _tally(rows: Iterable[Observation]) -> Tally:
    return Tally.of((row.ok, row.latency_ms, row.adopted) for row in rows)
