import io
import re
from zipfile import ZipFile

from django.test import Client

from audit import people
from audit.models import ApiToken, LedgerEntry, User
from cases import services
from tests.installation import PASSWORD
from tests.studies import hold_study


def form_of(client, url):
    """What a browser would send of a form as it is shown."""
    page = client.get(url)
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)[1]
    return {**page.context["form"].initial, "csrfmiddlewaretoken": token, "reason": "Test"}


def test_a_deactivation_ends_sessions_and_tokens_for_good(site, api, engineer):
    admin, browser, program, url = (
        site("admin"),
        site("engineer"),
        api("engineer"),
        f"/admin/audit/user/{engineer.pk}/edit/",
    )
    opened_before = form_of(admin, url)
    admin.post(url, form_of(admin, url) | {"is_active": ""})

    assert "changed this account meanwhile" in admin.post(url, opened_before).text
    admin.post(url, form_of(admin, url) | {"is_active": "on"})

    assert User.objects.get(pk=engineer.pk).is_active
    assert (browser.get("/admin/").status_code, program.get("/api/runs").status_code) == (302, 401)


def test_wrong_old_passwords_count_and_the_lock_shows(site, engineer):
    browser, new = (
        site("engineer"),
        dict.fromkeys(["new_password1", "new_password2"], "another long password"),
    )

    for _ in range(5):
        browser.post("/admin/password_change/", {"old_password": "a guess", **new})

    assert not Client().login(username="engineer", password=PASSWORD)
    assert "Locked by wrong passwords" in site("admin").get("/admin/audit/user/").text


def test_a_reload_issues_no_second_token_and_the_trail_says_whose_it_is(site, engineer):
    admin, url = site("admin"), f"/admin/audit/user/{engineer.pk}/token/"
    form = form_of(admin, url)

    first, again = admin.post(url, form), admin.post(url, form)

    assert ("fab_" in first.text, again.status_code, ApiToken.objects.count()) == (True, 302, 1)
    assert 'badge pass">Valid' in admin.get("/admin/audit/apitoken/").text
    people.revoke_token(ApiToken.objects.get().pk, actor=engineer, reason="Test")
    assert set(LedgerEntry.objects.filter(action__startswith="token.").values_list("subject", flat=True)) == {
        engineer.ref
    }


def test_the_trail_is_searched_by_parts_of_names_and_by_reasons(make_case, api):
    wang = people.add_user(
        "wl", role="qa", full_name="Wang Lei", password=None, actor=people.local_account(), reason="New"
    )
    services.edit_case(
        make_case(key="CVD-001").pk, {"name": "Power"}, actor=wang, reason='按 "ECN-4471" 修改'
    )
    auditor = api("auditor")

    for asked in ({"record": "cvd-001"}, {"record": "VD-0"}, {"record": "ecn-4471"}, {"person": "wang lei"}):
        assert "case.revised" in [
            each["action"] for each in auditor.get("/api/trail", asked).json()["results"]
        ]


def test_an_export_reads_without_knowing_fabeval(make_case, evaluate, person, api):
    run = evaluate(make_case(), answer="RF功率是1400W")
    hold_study(run, person, score=lambda place: 2)

    archive = ZipFile(io.BytesIO(api("auditor").post("/api/trail/export", {"reason": "Audit"}).getvalue()))
    read = {name.partition("/")[2] or name: archive.read(name).decode() for name in archive.namelist()}

    assert f"Suite {run.suite_id}: main" in read["ledger-0.html"]
    assert "<th>Answer<td><b>RF功率是1400W</b>" in read["runs.result-0.html"]
    assert '{"' not in read["runs.result-0.html"]
    assert "helper@1: 2.00 / 5" in read["reviews.study-0.html"]
    assert '"false"' in read["reviews.rating.csv"]
    assert "fabeval public_key" in read["index.html"]
