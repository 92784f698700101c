"""Figures and lists, as people read them."""

from collections.abc import Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from functools import reduce

from audit.messages import Message, msg
from runs.analysis.definitions import Unit
from runs.analysis.metrics import DEFINITIONS
from runs.analysis.statistics import Metric

MAX_NAMED = 3


def format_value(name: str, value: Metric | float | None) -> Message:
    """A metric, or a bound or limit of it, in its unit. Rounding never makes it look better."""
    if isinstance(value, Metric):
        shown = format_value(name, value.value)
        return msg("more than %(value)s", value=shown) if value.at_least else shown
    if value is None:
        return msg("not measured")
    definition = DEFINITIONS[name]
    exact = Decimal(f"{value:.12f}")
    rounding = ROUND_CEILING if definition.at_most else ROUND_FLOOR
    if definition.unit is Unit.RATE:
        gap = min(exact, 1 - exact) * 100  # Near 0 and 100%, it is the distance from them that matters.
        places = max(1, 1 - gap.adjusted()) if gap else 0
        return msg("%(number)s%%", number=_rounded(exact * 100, places, rounding))
    if definition.unit is Unit.SECONDS:
        return msg("%(number)s s", number=_rounded(exact, 1, rounding))
    return msg("%(number)s ms", number=_rounded(exact, 1 if value < 10 else 0, rounding))


def format_bounds(name: str, metric: Metric) -> Message:
    lower, upper = format_value(name, metric.lower), format_value(name, metric.upper)
    if metric.lower is None:
        return Message("–") if metric.upper is None else Message("≤ %(upper)s", {"upper": upper})
    if metric.upper is None:
        return Message("≥ %(lower)s", {"lower": lower})
    return Message("%(lower)s – %(upper)s", {"lower": lower, "upper": upper})


def _rounded(number: Decimal, places: int, rounding: str) -> str:
    return f"{number.scaleb(places).to_integral_value(rounding).scaleb(-places).normalize():,f}"


def clauses(parts: Sequence[Message]) -> Message:
    return reduce(lambda first, second: msg("%(first)s; %(second)s", first=first, second=second), parts)


def some_of(names: Sequence[str | Message]) -> str | Message:
    """The first few names, and how many more there are."""
    named = reduce(lambda a, b: msg("%(first)s, %(second)s", first=a, second=b), names[:MAX_NAMED])
    more = len(names) - MAX_NAMED
    return msg("%(names)s and %(count)s more", names=named, count=more) if more > 0 else named
