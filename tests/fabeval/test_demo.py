import re

import pytest
from django.contrib.auth.password_validation import validate_password

from audit.messages import Refusal
from fabeval.demo import cast, story

EMPTY_PAGES = """
from django.apps import apps
from fabeval.urls import admin

shown = filter(admin.site.is_registered, apps.get_models())
print(*(each.__name__ for each in shown if not each.objects.exists()))
"""


def test_the_demo_freezes_one_version_passes_another_and_can_be_repeated(fresh_installation):
    installation = fresh_installation
    del installation.env["FABEVAL_HOME"]

    done = installation.run("demo", "--no-serve", expect=0)
    first = done.stdout
    installation.serve("demo")
    installation.env |= {"FABEVAL_HOME": "var-demo", "DATABASE_URL": ""}

    assert "left out" not in done.stderr
    assert installation.run("shell", "--no-imports", "--command", EMPTY_PAGES).stdout.split() == [
        "Certificate",
        "Judge",
        "DocumentRevision",
        "ToolSetRevision",
        "Project",
        "ApiToken",
    ]
    assert f"{cast.FLAWED} is frozen" in first
    assert re.search(rf"{cast.SOUND}: 12 passed.*\nPassed", first)
    assert [path.name for path in installation.folder.iterdir() if path.is_dir()] == ["var-demo"]
    assert first in next(installation.folder.glob("*.log")).read_text()
    assert installation.call("", "/healthz") == (200, {"status": "ok"})


def test_the_demo_refuses_a_database_with_real_records(make_case):
    make_case()

    with pytest.raises(Refusal, match="real records"):
        story.play(print)


def test_every_secret_key_gives_a_password_that_is_accepted(settings):
    for number in range(2000):
        settings.SECRET_KEY = f"key-{number}"

        assert validate_password(cast.password_of("qa")) is None
