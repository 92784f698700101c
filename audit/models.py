import json
from collections.abc import Collection
from functools import cached_property
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.hashers import check_password
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from audit import roles, scope
from audit.owned import Among, InProject
from audit.records import Evidence, ReadOnlyManager, ReadOnlyQuerySet, Record
from audit.roles import Role
from audit.scope import DEFAULT


class Shared(Record):
    """A record of the installation, and of no project."""

    project: Any = None

    class Meta:
        abstract = True

    @classmethod
    def in_scope(cls) -> models.Func:
        return Among(lambda: None if scope.current().sees_installation else cls.seen_from_project())

    @classmethod
    def seen_from_project(cls) -> models.QuerySet:
        return cls.unscoped.none()


class Project(Shared):
    """`default` has a row only once its settings were changed. Lists hold one entry a line."""

    name = models.CharField(_("name"), max_length=40, unique=True)
    hosts = models.TextField(_("hosts of its agents"), blank=True)
    key_variables = models.TextField(_("key variables"), blank=True)
    destinations = models.TextField(_("destinations of alerts"), blank=True)
    engineer_groups = models.TextField(_("groups of its engineers"), blank=True)
    qa_groups = models.TextField(_("groups of its QA reviewers"), blank=True)
    expert_groups = models.TextField(_("groups of its process experts"), blank=True)
    auditor_groups = models.TextField(_("groups of its auditors"), blank=True)

    class Meta:
        verbose_name = _("project")
        verbose_name_plural = _("projects")
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class UserManager(ReadOnlyManager, BaseUserManager):
    _queryset_class = ReadOnlyQuerySet

    def with_role(self, *wanted: str) -> models.QuerySet:
        """The active people who have one of these roles in the project."""
        return self.filter(Among(lambda: User.holding(wanted)), is_active=True, is_service=False)


class User(Shared, AbstractBaseUser):
    class Source(models.TextChoices):
        LDAP = "ldap", "LDAP"
        OIDC = "oidc", "OpenID Connect"

    username = models.CharField(
        _("user name"), max_length=150, unique=True, validators=[UnicodeUsernameValidator()]
    )
    full_name = models.CharField(_("full name"), max_length=150, blank=True)
    # An administrator's or auditor's holds in every project, and any other in `default`.
    role = models.CharField(_("role"), max_length=20, choices=Role, blank=True)
    is_active = models.BooleanField(_("active"), default=True)
    is_service = models.BooleanField(_("service account"), default=False)
    source = models.CharField(_("signs on through"), max_length=10, choices=Source, blank=True)
    external_id = models.CharField(_("ID in the directory"), max_length=500, blank=True, editable=False)
    deactivations = models.IntegerField(_("deactivations"), null=True, blank=True, editable=False)
    last_login = None  # Sign-ins are in the ledger.

    objects: ClassVar[Any] = UserManager()

    USERNAME_FIELD = "username"

    class Meta:
        verbose_name = _("user")
        verbose_name_plural = _("users")
        ordering = ["username"]

    @classmethod
    def holding(cls, wanted: Collection[str]) -> models.QuerySet:
        here = scope.current()
        members = Membership.unscoped.filter(project=here.column, role__in=wanted).values("user")
        own = [role for role in wanted if role in roles.SPANNING or here.project == DEFAULT]
        return cls.unscoped.filter(models.Q(pk__in=members) | models.Q(role__in=filter(None, own)))

    @classmethod
    def seen_from_project(cls) -> models.QuerySet:
        """Its members, now or earlier, and those who act in every project."""
        return cls.holding([*Role.values, ""]) | cls.unscoped.filter(is_service=True)

    @cached_property
    def roles(self) -> dict[str, str]:
        """By project, apart from a role that spans all."""
        rows = Membership.unscoped.filter(user=self.pk).exclude(role="").values_list("project", "role")
        own = {DEFAULT: self.role} if self.role and not self.spans_projects else {}
        return dict(sorted(({project or DEFAULT: role for project, role in rows} | own).items()))

    @property
    def spans_projects(self) -> bool:
        return self.role in roles.SPANNING

    @property
    def role_here(self) -> str:
        return self.roles.get(scope.current().project) or (self.role if self.spans_projects else "")

    @property
    def role_label(self) -> str:
        return str(Role(self.role_here).label) if self.role_here else ""

    @property
    def is_staff(self) -> bool:
        return self.spans_projects or self.role_here not in (Role.EXPERT, "")

    def check_password(self, raw_password: str) -> bool:
        return check_password(raw_password, self.password)  # Without Django's silent, unaudited re-hash.

    def get_session_auth_hash(self) -> str:
        """A deactivation ends every session for good."""
        return super().get_session_auth_hash() + str(self.deactivations or "")

    def has_perm(self, perm: str, obj: object = None) -> bool:
        if not self.is_active:
            return False
        everywhere = self.spans_projects and roles.allows(self.role, perm)
        return everywhere or (not roles.is_of_installation(perm) and roles.allows(self.role_here, perm))


class Membership(Record):
    """A person's role in a project. It is empty once they have left."""

    user = models.ForeignKey(User, models.PROTECT, "+", verbose_name=_("user"))
    role = models.CharField(_("role"), max_length=20, choices=Role, blank=True)

    class Meta:
        verbose_name = _("role in a project")
        verbose_name_plural = _("roles in projects")
        constraints = [models.UniqueConstraint(fields=["user", "project"], name="one_role_per_project")]

    def __str__(self) -> str:
        return f"{self.user}: {self.get_role_display() or '–'}"


class DirectoryCheck(models.Model):
    """When a person's groups were last asked for. This is scheduling, so it is not audited."""

    user = models.OneToOneField(User, models.PROTECT, primary_key=True, related_name="+")
    tried_at = models.DateTimeField()
    answered_at = models.DateTimeField()
    refresh_token = models.TextField(blank=True)  # Encrypted.

    def __str__(self) -> str:
        return str(self.user)


class Submission(models.Model):
    """A form that has acted, and where it led. This is scheduling, so it is not audited."""

    key = models.CharField(max_length=64, primary_key=True)
    url = models.TextField(blank=True)  # Empty while it is at work.
    at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.key


class ApiToken(Shared):
    user = models.ForeignKey(User, models.PROTECT, related_name="tokens", verbose_name=_("user"))
    prefix = models.CharField(_("starts with"), max_length=12)
    digest = models.CharField(_("digest"), max_length=64, unique=True)
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    revoked = models.BooleanField(_("revoked"), default=False)

    is_secret = True

    class Meta:
        verbose_name = _("API token")
        verbose_name_plural = _("API tokens")

    def __str__(self) -> str:
        return f"{self.prefix}…"


class LedgerEntry(Evidence):
    """One link of the hash chain. `body` is what is hashed; the other columns repeat it for searching."""

    seq = models.BigIntegerField(_("number"), primary_key=True)
    prev_hash = models.CharField(_("previous hash"), max_length=64, unique=True)
    hash = models.CharField(_("hash"), max_length=64)
    body = models.TextField()
    mac = models.CharField(max_length=64, default="", db_default="")  # Of the hash, by the home's key.
    project = models.CharField(_("project"), max_length=40, default="", db_default="")
    at = models.DateTimeField(_("time"), db_index=True)
    actor = models.ForeignKey(
        User, models.PROTECT, related_name="+", db_index=False, verbose_name=_("person")
    )
    action = models.CharField(_("action"), max_length=60)
    subject = models.CharField(_("record"), max_length=80)
    # Writers take turns, so a table's rows enter in order: the last of each batch finds any row's entry.
    sealed = models.CharField(max_length=80, default="")
    last_row = models.BigIntegerField(default=0)

    class Meta:
        verbose_name = _("ledger entry")
        verbose_name_plural = _("audit trail")
        ordering = ["-seq"]
        indexes = [
            models.Index(fields=["project", "seq"], name="ledger_by_project"),
            models.Index(fields=["actor", "seq"], name="ledger_by_person"),
            models.Index(fields=["action", "seq"], name="ledger_by_action"),
            models.Index(fields=["subject", "seq"], name="ledger_by_record"),
            models.Index(fields=["sealed", "last_row"], name="ledger_by_row"),
        ]

    def __str__(self) -> str:
        return f"#{self.seq}"

    @classmethod
    def in_scope(cls) -> models.Func:
        return InProject(or_installation=True)

    @cached_property
    def parsed(self) -> dict[str, Any]:
        return json.loads(self.body)

    @property
    def reason(self) -> str:
        return self.parsed["reason"]

    @property
    def data(self) -> dict[str, Any]:
        return self.parsed["data"]


class Adoption(models.Model):
    """A key's word for the ledger up to an entry, given on upgrading from format 1 and at each rotation."""

    seq = models.BigIntegerField()
    mac = models.CharField(max_length=64)  # Of that entry's hash.

    def __str__(self) -> str:
        return f"#{self.seq}"


class Signature(Evidence):
    """A person's name, the time and a meaning, bound to one record as it then stood."""

    signer = models.ForeignKey(User, models.PROTECT, related_name="+", verbose_name=_("signer"))
    printed_name = models.CharField(pgettext_lazy("person", "name"), max_length=150)
    at = models.DateTimeField(_("time"), default=timezone.now)
    meaning = models.CharField(_("meaning"), max_length=200)  # In English; translated when shown.
    reason = models.TextField(_("reason"))
    subject = models.CharField(_("record"), max_length=80, db_index=True)
    digest = models.CharField(_("digest"), max_length=64)

    class Meta:
        verbose_name = _("signature")
        verbose_name_plural = _("signatures")

    def __str__(self) -> str:
        return f"{self.printed_name}: {_(self.meaning)}"
