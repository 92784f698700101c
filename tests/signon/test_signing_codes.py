import pytest

from audit import people, projects, signin
from audit.messages import Refusal
from audit.signatures import identify
from audit.signon import accounts


@pytest.fixture
def pair(db):
    projects.edit_project("default", {"qa_groups": "qa"}, actor=people.local_account(), reason="Test")
    return [accounts.follow(accounts.Identity("oidc", name, name, "", ["qa"])) for name in ("wang", "li")]


def test_a_code_signs_once_and_only_for_its_owner(pair):
    code = signin.signing_code(pair[0])

    with pytest.raises(Refusal):
        identify(pair[1], code)
    assert identify(pair[0], code)
    with pytest.raises(Refusal):
        identify(pair[0], code)


def test_a_code_opens_no_session(pair, client):
    assert not client.login(username="wang", password=signin.signing_code(pair[0]))
