"""The geometry of charts. The templates `runs/parts/pie.html` and `plot.html` draw it as SVG."""

import math
from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

LEFT, RIGHT, TOP, BOTTOM = 64, 496, 12, 168  # Of the plotting area, in a picture of 520 by 200.
MAX_LABELS = 7
MAX_DOTS = 40
THINNEST = 0.6  # One failure in a million must still be seen.


class Slice(NamedTuple):
    name: str
    number: int
    length: float  # Of a circumference of 100.
    offset: float


def pie(counts: Mapping[str, int]) -> list[Slice]:
    total = sum(counts.values())
    weights = {name: max(THINNEST, 100 * count / total) if count else 0 for name, count in counts.items()}
    slices, start = [], 0.0
    for name, count in counts.items():
        length = 100 * weights[name] / (sum(weights.values()) or 1)
        slices.append(Slice(name, count, round(length, 2), round(-start, 2)))
        start += length
    return slices


class Series(NamedTuple):
    label: str
    tone: str
    points: Sequence[tuple[float, float | None]]  # A point without a value leaves a gap.


class Line(NamedTuple):
    label: str
    tone: str
    path: str
    dots: list[tuple[int, int, str]]


class Plot(NamedTuple):
    title: str
    lines: list[Line]
    x_labels: list[tuple[int, str]]
    y_labels: list[tuple[int, str]]


def plot(
    title: str, series: Sequence[Series], *, x_label: Callable[[float], str], y_label: Callable[[float], str]
) -> Plot | None:
    """Lines over one axis that starts at zero. None if there is nothing to draw."""
    values = [y for each in series for _, y in each.points if y is not None]
    if not values:
        return None
    xs = sorted({x for each in series for x, _ in each.points})
    ticks = _ticks(max(values))

    def across(x: float) -> int:
        share = (x - xs[0]) / (xs[-1] - xs[0]) if len(xs) > 1 else 0.5
        return round(LEFT + 16 + share * (RIGHT - LEFT - 32))

    def up(y: float) -> int:
        return round(BOTTOM - y / ticks[-1] * (BOTTOM - TOP))

    def line(each: Series) -> Line:
        stretches = [
            [(across(x), up(y), f"{x_label(x)}: {y_label(y)}") for x, y in points if y is not None]
            for _, points in groupby(each.points, key=lambda point: point[1] is None)
        ]
        path = " ".join("M" + " ".join(f"{x},{y}" for x, y, _ in part) for part in stretches if part)
        dots = [dot for part in stretches if len(xs) <= MAX_DOTS or len(part) == 1 for dot in part]
        return Line(each.label, each.tone, path, dots)

    return Plot(
        title,
        [line(each) for each in series],
        [(across(x), x_label(x)) for x in xs[:: math.ceil(len(xs) / MAX_LABELS)]],
        [(up(y), y_label(y)) for y in ticks],
    )


def _ticks(highest: float) -> list[float]:
    if highest <= 0:
        return [0, 1]
    power = 10.0 ** math.floor(math.log10(highest / 5))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor * 5 >= highest)
    return [step * number for number in range(math.ceil(highest / step) + 1)]
