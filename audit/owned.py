"""The managers through which no other project's row exists.

The scope is read when a query is sent, and not when it is built. So a view's or a form's class-level
queryset is as narrow as any other.
"""

from collections.abc import Callable
from typing import Any

from django.db import models
from django.db.models import F, Func
from django.db.models.lookups import In
from django.utils.translation import gettext_lazy as _

from audit.scope import EVERYWHERE, INSTALLATION, NOWHERE, current


class ProjectField(models.CharField):
    """A new row belongs to the project in which it is stored."""

    def pre_save(self, row: models.Model, add: bool) -> str:
        if add:
            if current().project in (EVERYWHERE.project, NOWHERE.project):
                raise RuntimeError("Enter a project before storing its rows.")
            setattr(row, self.attname, current().column)
        return getattr(row, self.attname)


def project_field() -> Any:
    return ProjectField(_("project"), max_length=40, default="", db_default="", blank=True, editable=False)


class InProject(Func):
    output_field = models.BooleanField()

    def __init__(self, *, or_installation: bool = False) -> None:
        super().__init__(F("project"))
        self.or_installation = or_installation

    def as_sql(self, compiler: Any, connection: Any, *args: Any, **kwargs: Any) -> Any:
        scope, (column, _params) = current(), compiler.compile(self.source_expressions[0])
        if scope == EVERYWHERE:
            return "1 = 1", []
        if self.or_installation and scope.sees_installation:
            return f"{column} IN (%s, %s)", [scope.column, INSTALLATION]
        return f"{column} = %s", [scope.column]

    def as_sqlite(self, compiler: Any, connection: Any, **kwargs: Any) -> Any:
        """SQLite would take a project for a few rows, and prefer its index to better ones."""
        sql, params = self.as_sql(compiler, connection)
        return f"likelihood({sql}, 0.5)", params


class Among(Func):
    """The row's key is among those that a function gives when the query is sent. None stands for all."""

    output_field = models.BooleanField()

    def __init__(self, rows: Callable[[], models.QuerySet | None]) -> None:
        super().__init__(F("id"))
        self.rows = rows

    def as_sql(self, compiler: Any, connection: Any, *args: Any, **kwargs: Any) -> Any:
        if (rows := self.rows()) is None:
            return "1 = 1", []
        inner = rows.order_by().values("pk").resolve_expression(compiler.query)
        return compiler.compile(In(self.source_expressions[0], inner))


class ScopedManager(models.Manager):
    model: Any

    def get_queryset(self) -> models.QuerySet:
        """What belongs to a project's row is of that project, so its related managers need no filter."""
        rows, parent = super().get_queryset(), type(getattr(self, "instance", None))
        return rows if getattr(parent, "project", None) else rows.filter(self.model.in_scope())


class Owned(models.Model):
    """A row of one project."""

    project = project_field()

    objects = ScopedManager()

    class Meta:
        abstract = True

    @classmethod
    def in_scope(cls) -> Func:
        return InProject()
