import json
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from audit.canonical import sha256
from audit.messages import Message, load_messages
from audit.records import Evidence, Record
from cases.fab.entities import Lot
from cases.fab.tool_sets import ToolSet
from cases.grading import load_site_checks
from cases.readable import PRIORITIES, describe_case
from cases.scoring import CaseSpec
from cases.scoring.library import Document

if TYPE_CHECKING:
    from cases.authoring.lists.layout import Layout
    from cases.fab.graph import Graph


class GraphRevision(Evidence):
    """The whole knowledge graph as it stood after one change. The latest is the current one."""

    spec = models.TextField(_("content"))
    digest = models.CharField(_("digest"), max_length=64)
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, "+", verbose_name=_("person"))
    created_at = models.DateTimeField(_("time"), default=timezone.now)
    reason = models.TextField(_("reason"))

    class Meta:
        verbose_name = _("knowledge graph")
        verbose_name_plural = _("knowledge graph")
        ordering = ["-pk"]

    def __str__(self) -> str:
        return _("Graph revision %(number)s") % {"number": self.pk}

    @cached_property
    def graph(self) -> "Graph":
        from cases.fab.graph import Graph

        return Graph.model_validate_json(self.spec)

    @property
    def is_sample(self) -> bool:
        from cases.fab.graph import sample_graph

        return self.spec == sample_graph().to_json()


class ListLayout(Evidence):
    """What the columns and state words of an imported list meant."""

    spec = models.TextField(_("content"))

    class Meta:
        verbose_name = _("list layout")
        verbose_name_plural = _("list layouts")
        ordering = ["-pk"]

    @property
    def layout(self) -> "Layout":
        from cases.authoring.lists.layout import Layout

        return Layout.model_validate_json(self.spec)


class DocumentRevision(Evidence):
    """The text of an SOP or another document. The highest revision of an ID is the current one."""

    code = models.CharField(_("ID"), max_length=100)
    revision = models.CharField(_("revision"), max_length=20, blank=True)
    title = models.CharField(_("title"), max_length=200, blank=True)
    filename = models.CharField(_("file"), max_length=300)
    text = models.TextField(_("text"))
    digest = models.CharField(_("digest"), max_length=64)
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, "+", verbose_name=_("person"))
    created_at = models.DateTimeField(_("time"), default=timezone.now)
    reason = models.TextField(_("reason"))

    class Meta:
        verbose_name = _("document")
        verbose_name_plural = _("documents")
        ordering = ["-pk"]

    def __str__(self) -> str:
        return str(self.document)

    @classmethod
    def of(cls, document: Document, **more: Any) -> Self:
        told = {"revision": document.revision, "title": document.title, "text": document.text}
        return cls(code=document.id, digest=sha256(document.text), **told, **more)

    @classmethod
    def rests_on(cls, pks: list[int]) -> list[models.QuerySet]:
        return [cls.objects.filter(pk__lt=max(pks))]

    @property
    def document(self) -> Document:
        return Document(self.code, self.revision, self.title, self.text)


class ToolSetRevision(Evidence):
    """A site's own tools as they stood after one change. The latest of a name is the current one."""

    name = models.CharField(_("name"), max_length=100)
    number = models.PositiveIntegerField(_("revision"))
    spec = models.TextField(_("content"))
    digest = models.CharField(_("digest"), max_length=64)
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, "+", verbose_name=_("person"))
    created_at = models.DateTimeField(_("time"), default=timezone.now)
    reason = models.TextField(_("reason"))

    class Meta:
        verbose_name = _("tool set")
        verbose_name_plural = _("tool sets")
        constraints = [
            models.UniqueConstraint(fields=["name", "number", "project"], name="one_tool_set_per_number")
        ]
        ordering = ["name", "-number"]

    def __str__(self) -> str:
        return f"{self.name} r{self.number}"

    @classmethod
    def current(cls) -> models.QuerySet["ToolSetRevision"]:
        latest = cls.objects.order_by().values("name").annotate(last=models.Max("pk")).values("last")
        return cls.objects.filter(pk__in=latest)

    @cached_property
    def tool_set(self) -> ToolSet:
        return ToolSet.model_validate_json(self.spec)


class Suite(Record):
    name = models.CharField(_("name"), max_length=200)
    description = models.TextField(_("description"), blank=True)
    graph = models.ForeignKey(
        GraphRevision, models.PROTECT, "+", null=True, blank=True, verbose_name=_("generated from")
    )
    is_sample = models.BooleanField(_("a sample of its graph's questions"), default=False)  # It gains none.
    retired = models.BooleanField(_("retired"), default=False)

    class Meta:
        verbose_name = _("suite")
        verbose_name_plural = _("suites")
        constraints = [models.UniqueConstraint(fields=["name", "project"], name="one_suite_per_name")]
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class CaseRevision(Evidence):
    """What a case said at one time. Runs point here, so an edit never changes an old result."""

    suite = models.ForeignKey(Suite, models.PROTECT, "+", db_index=False, verbose_name=_("suite"))
    key = models.CharField(_("key"), max_length=200)
    number = models.PositiveIntegerField(_("revision"))
    spec = models.TextField(_("content"))
    digest = models.CharField(_("digest"), max_length=64)
    scenario = models.CharField(_("scenario"), max_length=200, blank=True)
    priority = models.CharField(_("priority"), max_length=10, choices=PRIORITIES)
    parent = models.TextField(_("variant of"), blank=True)
    tool_set = models.ForeignKey(
        ToolSetRevision, models.PROTECT, "+", null=True, blank=True, verbose_name=_("tool set")
    )
    generated = models.BooleanField(_("generated"), default=False)
    self_test = models.TextField(_("self-test"), blank=True)  # Empty when the self-test found nothing.

    class Meta:
        verbose_name = _("case revision")
        verbose_name_plural = _("case revisions")
        constraints = [
            models.UniqueConstraint(fields=["suite", "key", "number"], name="one_revision_per_number")
        ]

    def __str__(self) -> str:
        return f"{self.key} r{self.number}"

    @cached_property
    def case(self) -> CaseSpec:
        load_site_checks()
        return CaseSpec.model_validate_json(self.spec)

    @property
    def warnings(self) -> list[Message]:
        return load_messages(self.self_test)

    def describe(self) -> dict[str, object]:
        return {str(_("suite")): self.suite, str(_("revision")): self.number, **describe_case(self.case)}


class TestCase(Record):
    """A case's identity and state. What it asks is in its current revision."""

    __test__ = False  # Not one of pytest's.

    class Status(models.TextChoices):
        ACTIVE = "active", _("Active")
        DRAFT = "draft", _("Draft")
        RETIRED = "retired", _("Retired")

    class Cause(models.TextChoices):
        GRAPH = "graph", _("A change of the graph")
        PARENT = "parent", _("Its parent")

    suite = models.ForeignKey(Suite, models.PROTECT, "cases", db_index=False, verbose_name=_("suite"))
    key = models.CharField(_("key"), max_length=200)
    revision = models.ForeignKey(CaseRevision, models.PROTECT, "+", verbose_name=_("revision"))
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.ACTIVE)
    # If nobody chose to retire it: what took it along, and can bring it back.
    retired_with = models.CharField(_("retired with"), max_length=10, blank=True, choices=Cause)

    class Meta:
        verbose_name = _("test case")
        verbose_name_plural = _("test cases")
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["suite", "key"], name="one_case_per_key")]

    def __str__(self) -> str:
        return self.key

    def describe(self) -> dict[str, object]:
        return {str(_("status")): self.get_status_display(), **self.revision.describe()}


class Drafting(Record):
    """One request to a language model for cases or sample lots, and what came of it."""

    class What(models.TextChoices):
        CASES = "cases", _("Test cases")
        LOTS = "lots", _("Sample lots")

    class Status(models.TextChoices):
        WAITING = "waiting", _("Waiting for the model")
        FAILED = "failed", _("No drafts")
        DRAFTED = "drafted", _("Waiting for approval")
        REVIEWED = "reviewed", _("Reviewed")

    what = models.CharField(_("kind"), max_length=10, choices=What)
    author = models.CharField(_("model"), max_length=201, blank=True)  # An agent version, if one was asked.
    count = models.PositiveIntegerField(_("drafts asked for"))
    about = models.TextField(_("about"), blank=True)  # Refs, one on each line.
    suite = models.ForeignKey(Suite, models.PROTECT, "+", null=True, blank=True, verbose_name=_("suite"))
    requested_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, "+", verbose_name=_("person"))
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.WAITING)
    drafts = models.TextField(_("drafts"), default="[]")  # The keys of cases, or whole lots.
    problems = models.TextField(_("problems"), blank=True)

    class Meta:
        verbose_name = _("drafts")
        verbose_name_plural = _("drafts")
        ordering = ["-pk"]

    def __str__(self) -> str:
        return _("Drafts %(number)s") % {"number": self.pk}

    @property
    def is_open(self) -> bool:
        return self.status in (self.Status.WAITING, self.Status.FAILED)

    @property
    def cases(self) -> models.QuerySet[TestCase]:
        keys = json.loads(self.drafts) if self.suite else []
        return TestCase.objects.filter(suite=self.suite, key__in=keys).select_related("revision")

    @property
    def lots(self) -> list[Lot]:
        return [] if self.suite else [Lot.model_validate(lot) for lot in json.loads(self.drafts)]

    def describe(self) -> dict[str, object]:
        shown = super().describe() | {str(_("person")): str(self.requested_by)}
        hidden = [str(f.verbose_name) for f in self._meta.fields if f.name in ("drafts", "problems")]
        return {label: value for label, value in shown.items() if value and label not in hidden}
