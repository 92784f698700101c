"""No team can send another's key anywhere."""

import pytest

from audit import people, projects, scope
from audit.messages import BadInput
from runs.alerts.outbox import addresses

ETCH_KEY = {
    "connector": "openai",
    "url": "http://127.0.0.1:9/v1",
    "model": "m",
    "key_env": "FABEVAL_KEY_ETCH_1",
}


@pytest.fixture
def allow(site):
    for name in ("etch", "litho"):
        projects.add_project(name, actor=people.local_account(), reason="Test")
    admin = site("admin")
    return lambda name, **form: admin.post(
        "/admin/audit/project/edit/", {"name": name, "reason": "Test", **form}
    )


def test_a_key_serves_only_the_project_that_it_was_given_to(allow, make_version):
    allow("etch", key_variables="FABEVAL_KEY_ETCH_*")

    with scope.within("etch"):
        assert make_version(ETCH_KEY)
    for name in ("litho", "default"):
        with scope.within(name), pytest.raises(BadInput, match="may not use"):
            make_version(ETCH_KEY)


def test_default_keeps_the_keys_that_it_had_when_a_second_project_comes(make_version):
    make_version(ETCH_KEY)

    projects.add_project("litho", actor=people.local_account(), reason="Test")

    assert make_version(ETCH_KEY | {"model": "next"})
    with pytest.raises(BadInput):
        make_version(ETCH_KEY | {"key_env": "FABEVAL_KEY_ETCH"})


def test_a_host_that_is_taken_away_gets_no_more_requests(
    allow, make_case, make_version, live_agent, evaluate
):
    with scope.within("etch"):
        version = make_version(live_agent.knowing("1500W"))
    assert "as the example shows" in allow("etch", hosts="https://llm.etch.example:8000").text

    allow("etch", hosts="*.etch.example, 10.0.0.7")

    with scope.within("etch"):
        assert "may not be at" in str(evaluate(make_case(), version=version).summary)
    assert live_agent.requests == []


def test_a_destination_of_alerts_is_one_projects(allow, settings):
    settings.FABEVAL_ALERTS = {"QA": "json://a", "ETCH": "json://b"}

    allow("etch", destinations=["ETCH"])

    for name, expected in {"default": ["QA"], "etch": ["ETCH"], "litho": []}.items():
        with scope.within(name):
            assert list(addresses()) == expected
