"""Which entries and rows a partial export holds. This is read from the models' foreign keys.

A row belongs to a version if it cannot exist without it, as a run, its results and their failures cannot.
The export holds what was done to those rows in the period, and all that they refer to, however old.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from django.apps import apps
from django.db.models import QuerySet

from audit import chain, scope
from audit.chain import Entry
from audit.marks import Marks, batched
from audit.models import LedgerEntry, Signature
from audit.records import Audited, Record, audited_models, record_model
from audit.trail.periods import Period

CHUNK = 500
Step = Callable[[Any, list[int]], Iterator[tuple[Any, QuerySet]]]


class Closure:
    """A set of rows that also takes in whatever `step` leads to from each of them."""

    def __init__(self, step: Step) -> None:
        self.step = step
        self.marks: dict[str, Marks] = defaultdict(Marks)
        self.waiting: dict[Any, list[int]] = defaultdict(list)

    def add(self, model: Any, pks: Iterable[int | None]) -> None:
        marks = self.marks[model._meta.label_lower]
        for pk in pks:
            if pk is not None and not marks[pk]:
                marks[pk] = 1
                self.waiting[model].append(pk)

    def complete(self) -> None:
        while self.waiting:
            model, pks = self.waiting.popitem()
            for chunk in batched(pks, CHUNK):
                for target, found in self.step(model, chunk):
                    self.add(target, found.order_by().iterator())

    def holds(self, ref: str) -> bool:
        label, _, pk = ref.partition(":")
        return bool(pk and self.marks[label][int(pk)])

    def rows_of(self, entry: Entry) -> list[int]:
        marks = self.marks[entry.sealed]
        return [pk for pk in map(int, entry.digests) if marks[pk]]


class Everything:
    """All that the current scope sees."""

    def __init__(self) -> None:
        self.project = None if scope.current() == scope.EVERYWHERE else scope.current().column

    def is_ours(self, entry: Entry) -> bool:
        return self.project in (None, entry.said.get("project", ""))

    def includes(self, entry: Entry) -> bool:
        return self.is_ours(entry)

    def rows_of(self, entry: Entry) -> Iterable[int]:
        return map(int, entry.digests) if self.is_ours(entry) else ()

    def holds(self, ref: str) -> bool:
        return True


class Selection(Everything):
    def __init__(self, version: Audited | None, period: Period) -> None:
        super().__init__()
        self.period, self.chosen, self.needed = period, Marks(), Closure(_referred_to)
        own = Closure(_dependents)
        if version:
            own.add(type(version), [version.pk])
            own.complete()
        for entry in chain.entries({}):
            if entry.at not in period or not self.is_ours(entry):
                continue
            if version is None or own.holds(entry.said["subject"]):
                self._choose(entry, map(int, entry.digests))
            elif pks := own.rows_of(entry):
                self._choose(entry, pks)
        self.needed.complete()
        signatures = Signature.objects.values_list("pk", "subject")
        self.needed.add(Signature, [pk for pk, subject in signatures if self.holds(subject)])
        self.needed.complete()

    def _choose(self, entry: Entry, pks: Iterable[int]) -> None:
        self.chosen[entry.seq] = 1
        if entry.sealed:
            self.needed.add(apps.get_model(entry.sealed), pks)
        if subject := entry.said["subject"]:
            label, _, pk = subject.partition(":")
            self.needed.add(apps.get_model(label), [int(pk)])

    def includes(self, entry: Entry) -> bool:
        return bool(self.chosen[entry.seq] or self.rows_of(entry))

    def rows_of(self, entry: Entry) -> list[int]:
        return self.needed.rows_of(entry) if entry.at <= self.period.until and self.is_ours(entry) else []

    def holds(self, ref: str) -> bool:
        return self.needed.holds(ref)


def _dependents(model: Any, pks: list[int]) -> Iterator[tuple[Any, QuerySet]]:
    yield from _history(model, pks)
    for other in audited_models():
        for field in other._meta.concrete_fields:
            if field.related_model is model and not field.null and other is not LedgerEntry:
                yield other, _keys(other.objects.filter(**{f"{field.name}__in": pks}))


def _referred_to(model: Any, pks: list[int]) -> Iterator[tuple[Any, QuerySet]]:
    yield from _history(model, pks)
    rows = model.objects.filter(pk__in=pks)
    if record_model(model) is not model:
        yield record_model(model), rows.values_list("id", flat=True)
    else:
        yield from ((found.model, _keys(found)) for found in model.rests_on(pks))
    for field in model._meta.concrete_fields:
        if field.related_model and issubclass(field.related_model, Audited):
            yield field.related_model, rows.values_list(field.attname, flat=True).distinct()


def _history(model: Any, pks: list[int]) -> Iterator[tuple[Any, QuerySet]]:
    if issubclass(model, Record):
        yield model.history.model, _keys(model.history.filter(id__in=pks))


def _keys(rows: QuerySet) -> QuerySet:
    return rows.values_list("pk", flat=True)
