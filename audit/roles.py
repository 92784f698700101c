"""What each role may do. The site and the API both ask here."""

from fnmatch import fnmatchcase

from django.db import models
from django.utils.translation import gettext_lazy as _


class Role(models.TextChoices):
    ENGINEER = "engineer", _("Engineer")
    QA = "qa", _("QA reviewer")
    EXPERT = "expert", _("Process expert")
    AUDITOR = "auditor", _("Auditor")
    ADMIN = "admin", _("Administrator")


SPANNING = (Role.ADMIN, Role.AUDITOR)  # As an account's own role, these hold in every project.
_INSTALLATION = ("audit.*_user", "audit.*_apitoken", "audit.*_project")
_ENGINEER = (
    "cases.*",
    "agents.view_*",
    "alerts.view_*",
    "agents.add_agentversion",
    "runs.view_*",
    "releases.view_*",
    "releases.add_batch",
    "releases.add_proof",
    "runs.add_run",
    "runs.change_run",
    "schedules.view_*",
    "schedules.add_schedule",
)

PERMISSIONS: dict[str, tuple[str, ...]] = {
    Role.ENGINEER: _ENGINEER,
    Role.QA: (
        *_ENGINEER,
        "agents.*",
        "runs.*",
        "reviews.*",
        "releases.*",
        "schedules.*",
        "audit.view_ledgerentry",
        "audit.view_signature",
    ),
    Role.EXPERT: (),
    Role.AUDITOR: ("*.view_*",),
    Role.ADMIN: _INSTALLATION,
}


def allows(role: str, permission: str) -> bool:
    return any(fnmatchcase(permission, pattern) for pattern in PERMISSIONS.get(role, ()))


def is_of_installation(permission: str) -> bool:
    """No role in a single project gives it."""
    return allows(Role.ADMIN, permission)
