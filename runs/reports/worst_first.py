"""A run's results with class A first, as the rulings leave them, a page at a time.

A page starts after a place rather than at an offset, so the last page costs what the first does.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, QuerySet

from cases.models import CaseRevision
from cases.scoring import Verdict
from runs.execution.grading import WORST_FIRST
from runs.models import Result, Ruling, Run
from runs.reports.records import ResultRecord, result_records

PAGE_SIZE = 50


class Place(NamedTuple):
    rank: int = 0  # In `WORST_FIRST`.
    position: int = -1

    def __str__(self) -> str:
        return f"{self.rank}.{self.position}"


class Page(NamedTuple):
    records: list[ResultRecord]
    next: Place | None


START = Place()


def worst_first(
    run: Run,
    *,
    after: Place = START,
    kinds: Sequence[str] = WORST_FIRST,
    size: int = PAGE_SIZE,
    **lookups: object,
) -> Page:
    """`kinds` are classes, and verdicts other than fail. `lookups` narrow the case revisions."""
    results = Result.objects.filter(run=run)
    if lookups:
        results = results.filter(revision__in=CaseRevision.objects.filter(**lookups))
    found: list[tuple[int, int, int]] = []
    for rank, kind in enumerate(WORST_FIRST):
        if kind in kinds and rank >= after.rank and len(found) <= size:
            later = results.filter(position__gt=after.position) if rank == after.rank else results
            found += [(rank, *row) for row in _first_of_rank(later, rank, size + 1)]
    rows = Result.objects.select_related("revision").in_bulk([pk for _, _, pk in found[:size]])
    records = result_records(rows[pk] for _, _, pk in found[:size])
    return Page(records, Place(*found[size - 1][:2]) if len(found) > size else None)


def all_worst_first(run: Run) -> Iterator[ResultRecord]:
    after: Place | None = START
    while after:
        records, after = worst_first(run, after=after, size=900)
        yield from records


def _first_of_rank(results: QuerySet[Result], rank: int, most: int) -> list[tuple[int, int]]:
    """Positions and IDs. Those with and without a ruling are asked for apart, so that each has its index."""
    kind, standing = WORST_FIRST[rank], Ruling.objects.filter(withdrawn=False)
    unruled = ~Exists(standing.filter(answer_key=OuterRef("answer_key")))
    parts = [results.filter(unruled, severity=rank).order_by("position")]
    if kind != Verdict.ERROR:
        ruled_so = (
            standing.filter(verdict=kind)
            if isinstance(kind, Verdict)
            else standing.filter(failure_class=kind)
        )
        # Ordered by the bare column, the database would walk the whole run rather than the few rulings.
        parts.append(results.filter(answer_key__in=ruled_so.values("answer_key")).order_by(F("position") + 0))
    return sorted(row for part in parts for row in part.values_list("position", "pk")[:most])[:most]
