"""Finding entries by person, record, action and time. Each way has an index."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.utils.module_loading import import_string

from audit.canonical import canonical
from audit.messages import BadInput, msg
from audit.models import LedgerEntry, User
from audit.records import Audited, Record, audited_models
from audit.trail.periods import Period

NAME_FIELDS = {"key", "name", "run_name", "username", "full_name"}
NUMBERED = re.compile(r"(\D+?)\s*[:：#]?\s*([0-9]{1,18})")
MAX_NAMESAKES = 200
IN_REASON = r'"reason":"([^"\\]|\\.)*'


def search(
    *, person: str = "", record: str = "", action: str = "", since: str = "", until: str = ""
) -> QuerySet[LedgerEntry]:
    """Newest first."""
    lookups = {"since": "at__gte", "until": "at__lte"}
    bounds = {lookups[name]: end for name, end in Period.read(since, until).bounds().items()}
    entries = LedgerEntry.objects.filter(**bounds)
    if person:
        entries = entries.filter(actor__in=_people(person))
    if action:
        entries = entries.filter(action=action)
    if record and (named := _few(record, list(_named(record)))):
        return entries.filter(seq__in=_entries_of(named))
    if record:
        in_reason = Q(body__icontains=_in_json(record), body__iregex=IN_REASON + re.escape(_in_json(record)))
        if not (similar := find_records(record)) and not LedgerEntry.objects.filter(in_reason).exists():
            raise BadInput(
                "trail.record", msg("No record's name, and no reason, holds “%(text)s”.", text=record)
            )
        entries = entries.filter(in_reason | Q(seq__in=_entries_of(similar)))
    return entries


def find_version(label: str) -> Audited:
    return import_string(settings.AUDIT_FIND_VERSION)(label)


def find_records(text: str) -> list[Audited]:
    """By a name or key, NAME@VERSION, a kind and a number such as `run 3`, or the ledger's `runs.run:3`.

    Failing those, by a part of a name or key, in any letter case.
    """
    return _few(text, list(_named(text)) or list(_by_name(text, "icontains")))


def _few(text: str, found: list[Audited]) -> list[Audited]:
    if len(found) > MAX_NAMESAKES:
        raise BadInput(
            "trail.record", msg("Too many records are called %(text)s. Give a kind and a number.", text=text)
        )
    return found


def _named(text: str) -> Iterator[Audited]:
    numbered = NUMBERED.fullmatch(text)
    for model in audited_models() if numbered else ():
        meta = model._meta
        if numbered and numbered[1].lower() in (
            meta.label_lower,
            meta.model_name,
            str(meta.verbose_name).lower(),
        ):
            yield from model.objects.filter(pk=numbered[2])
    yield from _by_name(text, "exact")
    if "@" in text:
        with suppress(BadInput):
            yield find_version(text)


def _by_name(text: str, lookup: str) -> Iterator[Audited]:
    for model in audited_models() if text else ():
        if issubclass(model, Record):
            for name in NAME_FIELDS & {field.name for field in model._meta.concrete_fields}:
                yield from model.objects.filter(**{f"{name}__{lookup}": text})[: MAX_NAMESAKES + 1]


def _people(name: str) -> list[User]:
    by_part = User.objects.filter(Q(username__icontains=name) | Q(full_name__icontains=name))
    if found := list(User.objects.filter(username=name)) or list(by_part[:MAX_NAMESAKES]):
        return found
    raise BadInput("trail.person", msg("There is no user %(name)s.", name=name))


def _in_json(text: str) -> str:
    return canonical(text)[1:-1]


def _entries_of(records: list[Audited]) -> QuerySet:
    """Those that name one of the records, and those that hold one in a batch."""
    naming = LedgerEntry.unscoped.filter(subject__in=[record.ref for record in records])
    holding = [
        _holding(model, [record.pk for record in records if type(record) is model])
        for model in {type(record) for record in records}
    ]
    return naming.order_by().values("seq").union(*holding, all=True)


def _holding(model: Any, pks: list[int]) -> QuerySet:
    table = model.history.model if issubclass(model, Record) else model
    later = LedgerEntry.unscoped.filter(sealed=table._meta.label_lower, last_row__gte=OuterRef("pk"))
    entry = Subquery(later.order_by("last_row").values("seq")[:1])
    rows = table.objects.filter(**{f"{model._meta.pk.name}__in": pks})
    return rows.order_by().values(entry=entry)
