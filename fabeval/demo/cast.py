"""The demo's accounts and agent versions, and how they act."""

from pathlib import Path
from typing import Any

from django.utils.crypto import salted_hmac

from agents.connectors import build_connector
from agents.models import AgentVersion
from agents.versions import register_version
from audit import people
from audit.models import User
from audit.roles import Role
from cases.authoring.files import read_document
from cases.services import find_suite
from runs import services
from runs.execution.local import see_through
from runs.models import Run

REASON = "Sample data for the demo"
ACCOUNTS = {role: role for role in Role.values} | {"qa2": Role.QA}
STABLE, FLAWED, SOUND, SLOW = (f"sample-agent@{number}" for number in ("0.9", "1.0", "1.1", "1.2"))
RECORDED = "sample-answers@1"
ANSWERS = read_document(Path(__file__).with_name("answers.yaml").read_bytes(), "answers.yaml")
CONFIGS: dict[str, dict[str, Any]] = {
    STABLE: {"connector": "reference", "strategy": "history_first"},
    FLAWED: {"connector": "reference", "flaw": "stale_recipe"},
    SOUND: {"connector": "reference"},
    SLOW: {"connector": "reference", "strategy": "history_first"},
    RECORDED: {"connector": "recorded", "answers": ANSWERS},
}


def password_of(name: str) -> str:
    """Made from this installation's secret key, so it is nobody else's and can be printed again."""
    digest = salted_hmac("fabeval.demo", name, algorithm="sha256").hexdigest()
    return f"{digest[:6]}-{digest[6:12]}"  # Without the hyphen it could be all digits, which is refused.


def account(name: str) -> User:
    return User.objects.filter(username=name).first() or people.add_user(
        name, role=ACCOUNTS[name], password=password_of(name), actor=people.local_account(), reason=REASON
    )


def by(name: str) -> dict[str, Any]:
    """The arguments with which a service is called by this account."""
    return {"actor": account(name), "reason": REASON}


def signed_by(name: str, reason: str = REASON) -> dict[str, Any]:
    return {"actor": account(name), "reason": reason, "password": password_of(name)}


def version(label: str) -> AgentVersion:
    return register_version(label, build_connector(CONFIGS[label]), **by("engineer"))


def evaluate(label: str, suite: str, **options: Any) -> Run:
    engineer = account("engineer")
    run = services.create_run(version(label), find_suite(suite).cases.all(), actor=engineer, **options)
    return see_through(services.start_run(run.pk, actor=engineer))


def first_run(label: str) -> Run:
    return version(label).runs.filter(status=Run.Status.COMPLETED).earliest("pk")
