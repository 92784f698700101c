"""Estimates and their bounds. Each bound is one-sided, at 95% confidence."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from itertools import combinations, permutations
from math import ceil, fsum, sqrt
from statistics import NormalDist, median

from cases.values import Value
from runs.analysis.distributions import beta_quantile, binomial_cdf, t_quantile

CONFIDENCE = 0.95
MAX_CASES = 10**9  # Past this, "how many more" is no longer advice.


class Metric(Value):
    """A figure and the evidence for it. The first four fields have no default, so they are always stored."""

    value: float | None  # None: not measured.
    n: int
    lower: float | None  # None: the sample gives no bound on this side.
    upper: float | None
    independent: float = 0  # How many independent cases the n observations are worth.
    at_least: bool = False  # What was waited for never came, so the true value is above this one.


NOT_MEASURED = Metric(value=None, n=0, lower=None, upper=None)


def effective_size(clusters: Iterable[Hashable]) -> float:
    """Kish's effective sample size if the members of a cluster always agree, which is the worst case."""
    sizes = Counter(clusters).values()
    return sum(sizes) ** 2 / sum(size * size for size in sizes) if sizes else 0


def upper_bound(events: float, n: float) -> float:
    """Clopper and Pearson's exact bound on a rate."""
    return 1.0 if events >= n else beta_quantile(CONFIDENCE, events + 1, n - events)


def rate_metric(successes: float, n: int, independent: float | None = None) -> Metric:
    """The rate of successes in n trials, which are independent unless their effective size is given."""
    if not 0 <= successes <= n:
        raise ValueError(f"{successes} successes in {n} trials")
    if not n:
        return NOT_MEASURED
    rate, size = successes / n, independent or n
    lower, upper = 1 - upper_bound((1 - rate) * size, size), upper_bound(rate * size, size)
    return Metric(value=rate, n=n, lower=lower, upper=upper, independent=size)


def shows_rate_within(limit: float, events: float, n: float) -> bool:
    """Whether the upper bound is within the limit, without the cost of finding that bound."""
    return binomial_cdf(events, n, limit) <= 1 - CONFIDENCE


def clean_trials_needed(limit: float, events: float, n: float) -> int | None:
    """How many more trials without an event bring the upper bound within the limit. None if none would."""
    if limit <= 0:
        return None
    more = bisect_left(range(MAX_CASES), True, key=lambda more: shows_rate_within(limit, events, n + more))
    return more if more < MAX_CASES else None


def nearest_rank(share: float, n: int) -> int:
    """Which of n sorted values, counted from 1, is the percentile."""
    return max(1, ceil(round(share * n, 9)))


def percentile_ranks(share: float, n: int, independent: float) -> tuple[int | None, int | None]:
    """The ranks of the sorted values that bound a percentile, whatever the distribution."""

    def outliers(limit: float) -> int:
        """How many values at one end are shown to lie within that end's share of the population."""
        return bisect_left(
            range(n), True, key=lambda k: not shows_rate_within(limit, k * independent / n, independent)
        )

    below, above = outliers(share), outliers(1 - share)
    return below or None, n + 1 - above if above else None


def all_pass_chances(passes: int, trials: int) -> list[float]:
    """For k from 1 to trials, the unbiased chance that k trials all pass: C(passes, k) / C(trials, k)."""
    chances, chance = [], 1.0
    for drawn in range(trials):
        chance *= max(0, passes - drawn) / (trials - drawn)
        chances.append(chance)
    return chances


def mcnemar(worse: int, better: int) -> float:
    """The exact two-sided p-value of so many pairs changing each way."""
    return min(1.0, 2 * binomial_cdf(min(worse, better), worse + better, 0.5))


def clustered_error(clusters: Sequence[Sequence[float]]) -> float:
    """The sandwich standard error of the mean, with the G / (G - 1) correction for G clusters."""
    n = sum(map(len, clusters))
    mean = fsum(map(fsum, clusters)) / n
    spread = fsum((fsum(cluster) - mean * len(cluster)) ** 2 for cluster in clusters)
    return sqrt(spread * len(clusters) / (len(clusters) - 1)) / n


def clustered_mean(clusters: Iterable[Sequence[float]], scale: tuple[float, float] | None = None) -> Metric:
    """The mean of scores that come in related groups, with Student's t bounds on G - 1 degrees of freedom.

    Where the groups all agree, t would claim certainty. Scores on a known scale then get the exact bounds
    of a rate instead, and other scores get none.
    """
    groups = [cluster for cluster in clusters if cluster]
    if not groups:
        return NOT_MEASURED
    n = sum(map(len, groups))
    mean = fsum(map(fsum, groups)) / n
    error = clustered_error(groups) if len(groups) > 1 else 0
    lower = upper = None
    if error > 1e-12 * abs(mean):
        margin = t_quantile(CONFIDENCE, len(groups) - 1) * error
        lower, upper = mean - margin, mean + margin
        if scale:
            lower, upper = max(lower, scale[0]), min(upper, scale[1])
    elif scale:
        low, high = scale
        events = (mean - low) / (high - low) * len(groups)
        lower = high - (high - low) * upper_bound(len(groups) - events, len(groups))
        upper = low + (high - low) * upper_bound(events, len(groups))
    return Metric(value=mean, n=n, lower=lower, upper=upper, independent=len(groups))


class Agreement(Value):
    alpha: float | None  # None where it is undefined: no unit was rated twice, or all ratings are equal.
    raw: float | None  # The share of pairs of ratings that are equal, weighted as alpha weights them.
    units: int  # Those with two ratings or more.


def ordinal_agreement(units: Iterable[Sequence[float]]) -> Agreement:
    """Krippendorff's ordinal alpha. A unit is the ratings that one item got, without the missing ones."""
    rated = [unit for unit in units if len(unit) > 1]
    if not rated:
        return Agreement(alpha=None, raw=None, units=0)
    totals = Counter(rating for unit in rated for rating in unit)
    midrank, total = {}, 0
    for rating in sorted(totals):  # The ordinal distance of two ratings is that of their mid-ranks.
        midrank[rating] = total + totals[rating] / 2
        total += totals[rating]

    def distance(counts: Counter[float]) -> float:
        return fsum(
            counts[a] * counts[b] * (midrank[a] - midrank[b]) ** 2 for a, b in permutations(counts, 2)
        )

    tallies = [(Counter(unit), len(unit) - 1) for unit in rated]
    observed = fsum(distance(counts) / others for counts, others in tallies)
    equal = fsum(count * (count - 1) / others for counts, others in tallies for count in counts.values())
    expected = distance(totals) / (total - 1)
    return Agreement(alpha=1 - observed / expected if expected else None, raw=equal / total, units=len(rated))


def theil_sen(points: Sequence[tuple[float, float]]) -> tuple[float, float, float]:
    """The median slope between points, and Sen's two-sided 95% interval. Quadratic: give it few points."""
    slopes = sorted((y2 - y1) / (x2 - x1) for (x1, y1), (x2, y2) in combinations(points, 2) if x1 != x2)

    def variance(k: int) -> float:
        return k * (k - 1) * (2 * k + 5) / 18

    ties = sum(variance(k) for axis in zip(*points, strict=True) for k in Counter(axis).values())
    reach = NormalDist().inv_cdf((1 + CONFIDENCE) / 2) * sqrt(max(0, variance(len(points)) - ties))
    low = max(round((len(slopes) - reach) / 2) - 1, 0)
    high = min(round((len(slopes) + reach) / 2), len(slopes) - 1)
    return median(slopes), slopes[low], slopes[high]
