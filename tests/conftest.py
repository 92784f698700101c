import gc
from itertools import count
from uuid import uuid4

import pytest
from django.db import connection
from django.test import Client
from rest_framework.test import APIClient

from agents.connectors import build_connector
from agents.versions import register_version
from audit import people, scope, triggers
from audit.models import User
from cases import services as case_services
from cases.models import TestCase
from runs import services as run_services
from runs.execution import leases
from runs.execution.shards import execute_shard
from runs.models import Run
from tests.installation import PASSWORD, Installation
from tests.servers import ScriptedAgent


def pytest_collection_finish():
    """Collecting garbage among all the imported code would take a fifth of the tests' time."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def own_checkpoints(settings):
    """Each test begins a new ledger, which another test's checkpoints would call rewritten."""
    settings.FABEVAL_CHECKPOINTS = settings.FABEVAL_HOME / "checkpoints" / uuid4().hex


@pytest.fixture
def committed(transactional_db):
    """Rows that other threads can see. The triggers would refuse the flush that follows the test."""
    yield
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("PRAGMA synchronous=OFF")  # They come back one commit at a time.
        for name, model, _ in triggers._wanted():
            table = f" ON {model._meta.db_table}" if connection.vendor == "postgresql" else ""
            cursor.execute(f"DROP TRIGGER {name}{table}")


@pytest.fixture
def person(db):
    """`person("qa")` is the user named for that role; `person("qa", "second")` is another.

    Outside `default`, they belong to the current project, whose name leads theirs.
    """

    def get(role, name=None):
        project = scope.current().column or None
        name = f"{project}-{name or role}" if project else name
        found = User.objects.filter(username=name or role).first()
        actor = people.local_account()
        return found or people.add_user(
            name or role, role=role, project=project, password=PASSWORD, actor=actor, reason="Test"
        )

    return get


@pytest.fixture
def engineer(person):
    return person("engineer")


@pytest.fixture
def qa(person):
    return person("qa")


@pytest.fixture
def site(person):
    """A browser session of a role."""

    def sign_in(role, name=None):
        client = Client()
        client.force_login(person(role, name))
        return client

    return sign_in


@pytest.fixture
def api(person):
    """An API client with a role's token."""

    def connect(role, name=None):
        token = people.issue_token(person(role, name), actor=people.local_account(), reason="Test")
        return APIClient(HTTP_AUTHORIZATION=f"Token {token}")

    return connect


@pytest.fixture
def make_case(engineer):
    numbers = count(1)

    def make(question="RF功率是多少？", expected="1500W", suite="main", **fields):
        row = {"key": f"case-{next(numbers)}", "input_text": question, "expected_output": expected, **fields}
        return case_services.add_case(suite, row, actor=engineer, reason="Test")

    return make


@pytest.fixture
def make_version(engineer):
    numbers = count(1)

    def make(config, label=None, actor=None):
        label = label or f"helper@{next(numbers)}"
        return register_version(label, build_connector(config), actor=actor or engineer, reason="Test")

    return make


@pytest.fixture
def finish(engineer):
    """Start a run and work through its shards, as a worker would, but in the test's own transaction."""

    def work(run):
        run_services.start_run(run.pk, actor=engineer)
        for shard_id in leases.free_shards(run.pk):
            execute_shard(shard_id)
        return Run.objects.get(pk=run.pk)

    return work


@pytest.fixture
def evaluate(engineer, make_version, finish):
    """Run cases against a version, a connector's `config`, one `answer` to all, or `answers` in order."""

    def run(*cases, answer=None, answers=None, config=None, version=None, **options):
        if version is None and config is None:
            given = answers or [answer] * len(cases)
            config = {
                "connector": "recorded",
                "answers": {c.key: a for c, a in zip(cases, given, strict=True)},
            }
        chosen = TestCase.objects.filter(pk__in=[case.pk for case in cases])
        return finish(
            run_services.create_run(version or make_version(config), chosen, actor=engineer, **options)
        )

    return run


@pytest.fixture
def live_agent():
    """One server for a test's live versions. `live_agent.knowing({question: reply})` is a configuration."""
    books = {}

    def reply(request):
        said = books[request.json["model"]]
        said = said.get(request.question, "I do not know.") if isinstance(said, dict) else said
        return said(request) if callable(said) else said

    def knowing(book):
        books[model := f"model-{len(books)}"] = book
        return agent.config | {"model": model}

    with ScriptedAgent(reply) as agent:
        agent.knowing = knowing
        yield agent


@pytest.fixture
def evaluate_live(evaluate, live_agent):
    """`evaluate`, where `answer` and `answers` come from a live agent, which can be released."""

    def run(*cases, answer=None, answers=None, **options):
        if answer or answers:
            questions = (case.revision.case.input_text for case in cases)
            options["config"] = live_agent.knowing(
                dict(zip(questions, answers, strict=True)) if answers else answer
            )
        return evaluate(*cases, **options)

    return run


@pytest.fixture
def installation(tmp_path):
    """A fabeval of its own, with no records, driven through real processes."""
    with Installation(tmp_path) as installed:
        yield installed


@pytest.fixture
def fresh_installation(tmp_path):
    """One that has not even a home yet."""
    with Installation(tmp_path, empty=True) as installed:
        yield installed
