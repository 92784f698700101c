"""The two kinds of row that fabeval keeps: records, which change and have history, and evidence."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import Any, ClassVar, NoReturn

from django.apps import apps
from django.db import models
from django.urls import reverse
from simple_history.manager import HistoryManager
from simple_history.models import HistoricalRecords

from audit.owned import Owned, ScopedManager


class UnauditedWrite(RuntimeError):
    def __init__(self) -> None:
        super().__init__("Write through `audit.ledger.audited`, so that the change enters the ledger.")


def _refuse(*args: Any, **kwargs: Any) -> NoReturn:
    raise UnauditedWrite


class ReadOnlyQuerySet(models.QuerySet):
    update = delete = bulk_create = bulk_update = _refuse


class ReadOnlyManager(ScopedManager):
    _queryset_class = ReadOnlyQuerySet


class UnscopedManager(models.Manager):
    _queryset_class = ReadOnlyQuerySet


class Audited(Owned):
    objects: ClassVar[Any] = ReadOnlyManager()
    unscoped: ClassVar[Any] = UnscopedManager()
    is_secret: ClassVar[bool] = False  # The trail and its exports show only that such a row changed.

    class Meta:
        abstract = True

    save = delete = _refuse

    def get_absolute_url(self) -> str:
        return reverse(f"admin:{self._meta.app_label}_{self._meta.model_name}_change", args=[self.pk])

    @property
    def ref(self) -> str:
        """How the ledger names this row."""
        return f"{self._meta.label_lower}:{self.pk}"

    @property
    def is_intact(self) -> bool:
        """False if rows whose digest this one holds have changed, which voids a signature on it."""
        return True

    @property
    def is_withheld(self) -> bool:
        """True while nobody, auditors included, may be shown this row or its history."""
        return False

    @classmethod
    def rests_on(cls, pks: list[int]) -> list[models.QuerySet]:
        """What a partial export of these rows needs, beyond what their foreign keys point to."""
        return []


class Evidence(Audited):
    """Written once. The database refuses to update or delete it."""

    class Meta:
        abstract = True


class ScopedHistory(HistoryManager):
    def get_super_queryset(self) -> models.QuerySet:
        states = super().get_super_queryset()
        return states if self.instance else states.filter(self.model.instance_type.in_scope())


class History(HistoricalRecords):
    def fields_included(self, model: type[models.Model]) -> list[models.Field]:
        """An old password hash must not be kept where auditors can read it."""
        return [field for field in super().fields_included(model) if field.name != "password"]


class Record(Audited):
    """Editable and never deleted. Each state of it is a history row, which is evidence."""

    history = History(inherit=True, history_manager=ScopedHistory)
    skip_history_when_saving = True  # The audited write adds the history row, with its actor and reason.

    class Meta:
        abstract = True

    def describe(self) -> dict[str, object]:
        """Labels and values, as the history page compares them."""
        fields = [
            field
            for field in type(self).history.model.tracked_fields
            if field.editable and not field.primary_key
        ]
        return {
            str(field.verbose_name): getattr(self, f"get_{field.name}_display")()
            if field.choices
            else getattr(self, field.name)
            for field in fields
        }


def is_append_only(model: type[models.Model]) -> bool:
    return issubclass(model, Evidence) or hasattr(model, "instance_type")  # The mark of a history model.


def content(row: models.Model) -> dict[str, Any]:
    """What a row's digest covers. Empty columns are left out, so that adding one changes no old digest."""
    fields = row._meta.concrete_fields
    return _covered((field.attname, field.get_prep_value(getattr(row, field.attname))) for field in fields)


def contents(rows: models.QuerySet) -> Iterator[dict[str, Any]]:
    """The `content` of many rows, without the cost of building them."""
    names = [field.attname for field in rows.model._meta.concrete_fields]
    return (_covered(zip(names, values, strict=True)) for values in rows.values_list(*names).iterator(100))


def _covered(columns: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    return {
        name: value.astimezone(UTC).isoformat() if isinstance(value, datetime) else value
        for name, value in columns
        if value is not None and value is not False and value != ""
    }


def audited_models() -> list[Any]:
    return [model for model in apps.get_models() if issubclass(model, Audited)]


def record_model(model: Any) -> Any:
    """The model whose history this is, or else the model itself."""
    return getattr(model, "instance_type", model)


def differences(history_row: Any) -> list[tuple[str, object, object]]:
    """The label, the value before and the value after, of all that one history row changed."""
    earlier = type(history_row).objects.filter(id=history_row.id, pk__lt=history_row.pk).order_by("pk").last()
    before, after = earlier.instance.describe() if earlier else {}, history_row.instance.describe()
    pairs = ((label, before.get(label, ""), after.get(label, "")) for label in after | before)
    return [(label, old, new) for label, old, new in pairs if old != new and (earlier or new is not None)]
