import pytest
from django.test import Client

from audit import people, projects, scope
from audit.messages import Refusal
from audit.models import LedgerEntry, User
from audit.signatures import identify
from audit.signon.checks import check_due
from tests.installation import PASSWORD
from tests.signon.directory import BASE, Directory


@pytest.fixture
def directory(db, settings, tmp_path):
    by = {"actor": people.local_account(), "reason": "Test"}
    projects.add_project("etch", **by)
    projects.edit_project(
        "etch", {"qa_groups": "ETCH-QA", "engineer_groups": f"cn=etch-engineers,{BASE}"}, **by
    )
    with Directory(tmp_path) as served:
        for name, value in (served.settings | {"FABEVAL_SIGNON_CHECK_SECONDS": 0}).items():
            setattr(settings, name, value)
        served.add("wang", "etch-qa", "etch-engineers")
        yield served


def sign_in(name, password=PASSWORD):
    client = Client()
    reply = client.post("/admin/login/?next=/admin/", {"username": name, "password": password}, follow=True)
    return reply.context["user"] if reply.context["user"].is_authenticated else reply.text


def test_groups_give_the_strongest_role_and_a_stranger_no_account(directory):
    directory.add("visitor")

    assert (sign_in("WANG").roles, sign_in("wang").full_name) == ({"etch": "qa"}, "王磊")
    assert "no role here" in sign_in("visitor")
    assert User.objects.filter(source="ldap").count() == 1


@pytest.mark.parametrize(
    ("name", "password"), [("wang", "wrong"), ("wang", ""), ("w*", PASSWORD), ("*)(uid=*", PASSWORD)]
)
def test_nothing_but_the_name_and_its_password_signs_in(name, password, directory):
    assert not Client().login(username=name, password=password)
    assert not User.objects.filter(source="ldap").exists()


def test_a_local_account_is_never_taken_over(directory, person):
    local = person("admin", "li")
    directory.add("li", "etch-engineers", password="the directory's password")

    assert "do not open this site" in sign_in("li", "the directory's password")
    assert sign_in("li") == local
    assert sign_in("li+ldap", "the directory's password").roles == {"etch": "engineer"}


def test_a_name_that_is_given_to_a_newcomer_does_not_bring_the_old_account(directory):
    first = sign_in("wang")
    directory.root.delete(f"uid=wang,{BASE}")
    directory.add("wang")

    assert isinstance(sign_in("wang"), str)
    assert sign_in("wang+ldap") != first


def test_leaving_a_group_takes_the_role_and_the_tokens_at_the_next_check(directory):
    token = people.issue_token(sign_in("wang"), actor=people.local_account(), reason="Test")
    check_due()
    assert people.token_holder(token)

    directory.change("wang", "etch-qa")
    check_due()

    assert (User.objects.get(username="wang").roles, people.token_holder(token)) == (
        {"etch": "engineer"},
        None,
    )


def test_signing_asks_the_directory_for_the_password_and_the_role(directory):
    wang = sign_in("wang")
    with scope.within("etch"):
        assert identify(wang, PASSWORD)
        with pytest.raises(Refusal, match="password is wrong"):
            identify(wang, "wrong")

        directory.change("wang", "etch-qa")

        with pytest.raises(Refusal, match="role has changed"):
            identify(wang, PASSWORD)


def test_with_the_directory_down_nobody_is_locked_out_or_loses_a_role(directory, qa):
    wang = sign_in("wang")

    directory.__exit__()
    check_due()

    assert "does not answer" in sign_in("wang")
    with pytest.raises(Refusal, match="does not answer"):
        identify(wang, PASSWORD)
    assert (sign_in("qa"), User.objects.get(pk=wang.pk).roles) == (qa, {"etch": "qa"})
    assert not LedgerEntry.objects.filter(action="user.sign_in_failed").exists()
