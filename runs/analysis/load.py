"""The arithmetic of a load run: its course over time, recovery from outages, and growth of memory."""

from collections.abc import Iterable, Sequence
from itertools import count, pairwise
from statistics import median
from typing import NamedTuple

from cases.scoring import Verdict
from cases.values import Value
from runs.analysis.latency import Waits
from runs.analysis.outcome import Outcome
from runs.analysis.statistics import NOT_MEASURED, Metric, theil_sen

MAX_BUCKETS = 120
OUTAGE_ERRORS = 3  # So many errors in a row are an outage of the agent.
STEADY_REPLIES = 10  # So many good replies in a row end an outage,
FINAL_REPLIES = 3  # or so many, if the run ends with them.

WARM_UP = 0.2  # The share of a soak in which caches fill.
MIN_WINDOWS, MAX_WINDOWS = 6, 20
LEAK_SHARE, LEAK_BYTES = 0.02, 2**20  # Growth below either is not worth a warning.


class LoadFacts(Value):
    """What the runner knows of a load run, and its results do not show. Times count from the run's start."""

    concurrency: int | None = None
    rate: float | None = None  # Requests a second.
    duration_s: float | None = None
    peak_in_flight: int = 0
    outage_end_s: float | None = None  # When an injected tool outage ended.
    memory: tuple[tuple[float, float], ...] = ()  # The agent's, as (seconds, bytes).


class Bucket(Value):
    start_s: float
    width_s: float
    requests: int
    errors: int
    p50_ms: float | None
    p99_ms: float | None


class MemoryGrowth(Value):
    bytes_per_s: float
    lower: float
    upper: float
    leaking: bool


def timeline(outcomes: Iterable[Outcome]) -> tuple[Bucket, ...]:
    """Requests by their planned start. Empty buckets are kept, so that a stall shows as a gap."""
    planned = [(max(0, outcome.started_s), outcome) for outcome in outcomes if outcome.started_s is not None]
    if not planned:
        return ()
    last = max(start for start, _ in planned)
    round_widths = (step * 10**power for power in count() for step in (1, 2, 5))
    width = next(width for width in round_widths if last < width * MAX_BUCKETS)
    groups: list[list[Outcome]] = [[] for _ in range(int(last // width) + 1)]
    for start, outcome in planned:
        groups[int(start // width)].append(outcome)
    return tuple(
        Bucket(
            start_s=index * width,
            width_s=width,
            requests=len(group),
            errors=waits.errors,
            p50_ms=waits.percentile(0.5),
            p99_ms=waits.percentile(0.99),
        )
        for index, group in enumerate(groups)
        for waits in [Waits.of(group)]
    )


class _Request(NamedTuple):
    start: float
    end: float
    outcome: Outcome


class _Outage(NamedTuple):
    since: float
    until: float
    recovered: bool


def recovery(outcomes: Iterable[Outcome], load: LoadFacts | None) -> Metric:
    """The longest time to recover, in seconds, over the run's n outages."""
    requests = [
        _Request(outcome.started_s, outcome.started_s + (outcome.latency_ms or 0) / 1000, outcome)
        for outcome in outcomes
        if outcome.started_s is not None and (load or outcome.under_load)
    ]
    requests.sort(key=lambda request: request[:2])
    outages = []
    if requests and load and load.outage_end_s is not None:
        if not all(request.outcome.unstruck for request in requests):
            outages.append(_after_tool_outage(requests, load.outage_end_s))
        requests = [request for request in requests if request.start >= load.outage_end_s]
    outages += _agent_outages(requests)
    if not outages:
        return NOT_MEASURED
    longest = max(outage.until - outage.since for outage in outages)
    never = not all(outage.recovered for outage in outages)
    return Metric(value=longest, n=len(outages), lower=None, upper=None, at_least=never)


def _after_tool_outage(requests: list[_Request], since: float) -> _Outage:
    """Recovery is right answers again, since an agent whose tools are down may well reply without error."""
    exposed = [request for request in requests if request.outcome.uses_tools] or requests
    # A case that the agent gets wrong throughout says nothing about the outage.
    answerable = {request.outcome.key for request in exposed if request.outcome.informative}
    telling = [
        request
        for request in exposed
        if request.start >= since
        and (request.outcome.key in answerable or request.outcome.verdict is Verdict.ERROR)
    ]
    steady = _steady([request.outcome.informative for request in telling], 0)
    if steady is None:
        return _Outage(since, max(since, *(request.end for request in requests)), recovered=False)
    return _Outage(since, min(request.end for request in telling[steady]), recovered=True)


def _agent_outages(requests: list[_Request]) -> list[_Outage]:
    answered = [request.outcome.verdict is not Verdict.ERROR for request in requests]
    outages: list[_Outage] = []
    index = 0
    while index + OUTAGE_ERRORS <= len(requests):
        if any(answered[index : index + OUTAGE_ERRORS]):
            index += 1
            continue
        since, steady = requests[index].start, _steady(answered, index)
        if steady is None:
            return [*outages, _Outage(since, max(request.end for request in requests), recovered=False)]
        outages.append(_Outage(since, min(request.end for request in requests[steady]), recovered=True))
        index = steady.stop
    return outages


def _steady(good: list[bool], start: int) -> slice | None:
    """The first unbroken stretch of good replies that is long enough to be more than luck."""
    streak = 0
    for index in range(start, len(good)):
        streak = streak + 1 if good[index] else 0
        if streak == STEADY_REPLIES:
            return slice(index + 1 - streak, index + 1)
    return slice(len(good) - streak, len(good)) if streak >= FINAL_REPLIES else None


def memory_growth(samples: Sequence[tuple[float, float]]) -> MemoryGrowth | None:
    """The trend of (seconds, bytes) after the warm-up. None if there are too few samples to tell."""
    ordered = sorted(dict(samples).items())
    settled = ordered[int(len(ordered) * WARM_UP) :]
    windows = min(MAX_WINDOWS, len(settled))
    if windows < MIN_WINDOWS:
        return None
    # Neighbouring samples move together, and would narrow the interval falsely. Window medians do less so.
    edges = [len(settled) * index // windows for index in range(windows + 1)]
    points = [
        (median(at for at, _ in settled[start:stop]), median(size for _, size in settled[start:stop]))
        for start, stop in pairwise(edges)
    ]
    slope, lower, upper = theil_sen(points)
    shown = lower * (points[-1][0] - points[0][0])
    leaking = shown > max(LEAK_BYTES, LEAK_SHARE * points[0][1])
    return MemoryGrowth(bytes_per_s=slope, lower=lower, upper=upper, leaking=leaking)
