"""Watching a canary against the stable version, by a group-sequential test.

A 3σ rule that is looked at again and again rolls back healthy versions. Here each look is an exact test, at
a level that leaves room for all the looks. tests/benchmarks/canary.py measures the false alarms and misses.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate, pairwise, zip_longest
from typing import NamedTuple

from audit.messages import Message, msg

BLOCK = 100  # The canary's requests between two planned looks, and in one point of its chart.
KEPT_BLOCKS = 50
RECENT_BLOCKS = (2, 10)  # Windows that catch a version which turns bad after a long healthy start.
LEVEL_RECENT, LEVEL_OVERALL = 1e-6, 1e-5
LEVEL_OVERALL_ERRORS = 1.5e-4  # Errors are the rarest signal, so most of the 2% allowed is spent on them.
MATERIAL = 1.25  # With enough traffic any difference is significant. One below this ratio is let be.
MIN_STABLE = 100
STEPS_PER_DOUBLING = 8  # Of the latency histogram.
MARGIN_STEPS = 3  # A reply is slow from 19 to 30% above the stable version's percentile.

PERCENTILES = {"slow_p50": 0.5, "slow_p90": 0.9, "slow_p99": 0.99}
SIGNALS = {
    "errors": msg("Failed requests"),
    "slow_p50": msg("Replies well above the stable version's median latency"),
    "slow_p90": msg("Replies well above the stable version's P90 latency"),
    "slow_p99": msg("Replies well above the stable version's P99 latency"),
    "rejections": msg("Suggestions not adopted"),
}


class Share(NamedTuple):
    bad: int
    of: int

    @property
    def rate(self) -> float:
        return self.bad / self.of if self.of else 0.0

    def minus(self, earlier: Share) -> Share:
        return Share(self.bad - earlier.bad, self.of - earlier.of)


STAND_IN = Share(10, 200)  # The errors that a canary is held to while the stable version is silent.


class Tally(NamedTuple):
    requests: int = 0
    errors: int = 0
    rated: int = 0
    rejected: int = 0
    at_least: tuple[int, ...] = ()  # How many replies took at least as long as each step of the histogram.

    @classmethod
    def of(cls, seen: Iterable[tuple[bool, float | None, bool | None]]) -> Tally:
        """From each request's success, latency in ms and adoption."""
        rows = list(seen)
        steps = [int(STEPS_PER_DOUBLING * math.log2(max(ms, 1))) for _, ms, _ in rows if ms is not None]
        histogram = [0] * (max(steps, default=-1) + 1)
        for step in steps:
            histogram[step] += 1
        return cls(
            requests=len(rows),
            errors=sum(not ok for ok, _, _ in rows),
            rated=sum(adopted is not None for _, _, adopted in rows),
            rejected=sum(adopted is False for _, _, adopted in rows),
            at_least=tuple(accumulate(reversed(histogram)))[::-1],
        )

    def plus(self, other: Tally) -> Tally:
        return Tally(
            requests=self.requests + other.requests,
            errors=self.errors + other.errors,
            rated=self.rated + other.rated,
            rejected=self.rejected + other.rejected,
            at_least=tuple(map(sum, zip_longest(self.at_least, other.at_least, fillvalue=0))),
        )

    def share(self, signal: str, cut: int) -> Share:
        if signal == "errors":
            return Share(self.errors, self.requests)
        if signal == "rejections":
            return Share(self.rejected, self.rated)
        return Share(self._reaching(cut), self._reaching(0))

    def cut(self, signal: str) -> int:
        """The step from which a reply counts as slow beside these."""
        if signal not in PERCENTILES:
            return 0
        above = (1 - PERCENTILES[signal]) * self._reaching(0)
        return sum(count > above for count in self.at_least) - 1 + MARGIN_STEPS

    def _reaching(self, step: int) -> int:
        return self.at_least[step] if step < len(self.at_least) else 0


NOTHING = Tally()


class Shift(NamedTuple):
    signal: str
    candidate: Share
    stable: Share
    p_value: float

    @property
    def finding(self) -> Message:
        return msg(
            "%(signal)s: %(bad)s of %(of)s, against %(stable_bad)s of %(stable_of)s (p = %(p)s).",
            signal=SIGNALS[self.signal],
            bad=self.candidate.bad,
            of=self.candidate.of,
            stable_bad=self.stable.bad,
            stable_of=self.stable.of,
            p=f"{self.p_value:.1g}",
        )


class Chart(NamedTuple):
    """A p-chart: the stable version's rate is the centre."""

    signal: str
    stable: Share
    overall: Share
    points: list[Share]

    def limits(self, size: int) -> tuple[float, float]:
        rate = self.stable.rate
        spread = 3 * math.sqrt(rate * (1 - rate) / max(size, 1))
        return max(0.0, rate - spread), min(1.0, rate + spread)

    @property
    def in_doubt(self) -> bool:
        """Worse than the stable version, though not surely enough to roll back."""
        return _worse(self.overall, self.stable) < 0.00135  # The tail beyond 3σ.


@dataclass
class Watch:
    candidate: Tally = NOTHING
    stable: Tally = NOTHING  # It may begin with what was seen shortly before the canary.
    marks: list[tuple[Tally, Tally]] = field(default_factory=list)  # Both totals, where each block began.

    @property
    def room(self) -> int:
        """How many more of the canary's requests fit before the next planned look."""
        return BLOCK - self.candidate.requests % BLOCK

    def add(self, candidate: Tally, stable: Tally) -> Shift | None:
        """Take at most `room` of the canary's requests with the stable version's meanwhile, and look."""
        if candidate.requests and self.room == BLOCK:
            self.marks = [*self.marks, (self.candidate, self.stable)][-KEPT_BLOCKS:]
        self.candidate, self.stable = self.candidate.plus(candidate), self.stable.plus(stable)
        return min(self._shifts(), key=lambda shift: shift.p_value, default=None)

    def charts(self) -> Iterator[Chart]:
        totals = [*(candidate for candidate, _ in self.marks), self.candidate]
        for signal in SIGNALS:
            cut = self.stable.cut(signal)
            shares = [total.share(signal, cut) for total in totals]
            points = [later.minus(earlier) for earlier, later in pairwise(shares)]
            yield Chart(signal, self.stable.share(signal, cut), shares[-1], points)

    def _shifts(self) -> Iterator[Shift]:
        recent = [
            (self.marks[-blocks], LEVEL_RECENT) for blocks in RECENT_BLOCKS if len(self.marks) >= blocks
        ]
        for signal in SIGNALS:
            windows = [
                ((NOTHING, NOTHING), LEVEL_OVERALL_ERRORS if signal == "errors" else LEVEL_OVERALL),
                *recent,
            ]
            cut = self.stable.cut(signal)
            usual = self.stable.share(signal, cut)
            if usual.of < MIN_STABLE and signal != "errors":
                continue
            for (candidate_then, stable_then), level in windows:
                seen = self.candidate.share(signal, cut).minus(candidate_then.share(signal, cut))
                meanwhile = usual.minus(stable_then.share(signal, cut))
                baseline = usual if usual.of >= MIN_STABLE else max(usual, STAND_IN, key=lambda s: s.rate)
                if meanwhile.of >= seen.of and meanwhile.rate > MATERIAL * baseline.rate:
                    baseline = meanwhile  # Trouble that hits both versions is not the canary's.
                if (p_value := _worse(seen, baseline)) < level:
                    yield Shift(signal, seen, baseline, p_value)


def _worse(seen: Share, baseline: Share) -> float:
    return fisher_greater(seen, baseline) if seen.rate > MATERIAL * baseline.rate else 1.0


def fisher_greater(first: Share, second: Share) -> float:
    """Fisher's exact test, one-sided: the chance that so many of the bad ones fall to the first."""
    bad, count = first.bad + second.bad, first.bad
    term = math.exp(_ways(first.of, count) + _ways(second.of, second.bad) - _ways(first.of + second.of, bad))
    total = 0.0
    while term > total * 1e-12:
        total += term
        term *= (first.of - count) * (bad - count) / ((count + 1) * (second.of - bad + count + 1))
        count += 1
    return min(1.0, total)


def _ways(n: int, k: int) -> float:
    return math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)
