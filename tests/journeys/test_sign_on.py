"""Two teams and the company's sign-on, in a browser, against a real OpenLDAP and a real OpenID provider."""

import subprocess
import sys
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.installation import PASSWORD, ROOT, Installation, wait_until
from tests.journeys.conftest import ADD_USERS
from tests.servers import ScriptedAgent
from tests.signon.directory import Directory, free_port, is_listening


@pytest.fixture(scope="module")
def fab(chromium, tmp_path_factory):
    folder, port, own_port = tmp_path_factory.mktemp("fab"), free_port(), free_port()
    with Installation(folder) as installed:
        (folder / "groups").write_text("etch-qa litho-engineers")
        callback = f"http://127.0.0.1:{own_port}/signon/callback"
        script = ROOT / "tests/signon/provider.py"
        process = subprocess.Popen([sys.executable, script, folder, str(port), callback, PASSWORD])
        installed.callback(process.wait), installed.callback(process.kill)
        installed.provider = SimpleNamespace(process=process, groups=folder / "groups")
        installed.directory = installed.enter_context(Directory(folder))
        installed.friends = [issuer := f"http://127.0.0.1:{port}"]
        installed.env |= installed.directory.settings | {
            "FABEVAL_OIDC_ISSUER": issuer,
            "FABEVAL_OIDC_CLIENT_ID": "fabeval",
            "FABEVAL_OIDC_SECRET": "a-client-secret",
            "FABEVAL_SIGNON_CHECK_SECONDS": "1",
        }
        installed.serve(port=own_port)
        installed.run("shell", "--no-imports", "--command", ADD_USERS, expect=0)
        wait_until(lambda: is_listening(port))
        yield installed


def authenticate(page):
    page.fill("[name=username]", "wang")
    page.fill("[name=password]", PASSWORD)
    page.get_by_role("button", name="Go on").click()


def test_from_groups_to_roles_to_a_signature_and_out_again(fab, visit):
    admin = visit("admin")
    for name, field, group in [
        ("etch", "qa_groups", "etch-qa"),
        ("litho", "engineer_groups", "litho-engineers"),
    ]:
        fab.run("addproject", name, expect=0)
        admin.goto(f"/admin/audit/project/edit/?name={name}")
        admin.fill(f"[name={field}]", group)
        admin.fill("[name=reason]", "A new team")
        admin.get_by_role("button", name="Save").click()
    fab.directory.add("li", "etch-qa")
    expect(visit("li").locator("#user-tools")).to_contain_text("王磊 · QA reviewer")

    page = visit()
    page.get_by_role("link", name="Sign in with your company account").click()
    authenticate(page)
    expect(page.locator("#user-tools")).to_contain_text("Wang Lei · QA reviewer")

    with ScriptedAgent("1500 W") as agent:  # A run from the site is done by a worker, inside the project.
        rows = fab.write_rows("sheet.jsonl", [{"input_text": "RF power?", "expected_output": "1500 W"}])
        where = ("--url", agent.url, "--model", "m", "--project", "etch")
        fab.run("evaluate", "--cases", rows, "--agent", "helper@1", *where, expect=0)
        page.goto("/admin/runs/run/1/regrade/")
        page.fill("[name=reason]", "Once more")
        page.get_by_role("button", name="Grade again").click()
        expect(page.get_by_role("heading", name="Passed:")).to_be_visible()

    page.goto("/admin/agents/agentversion/1/plan/")
    page.get_by_label("It answers questions").check()
    page.fill("[name=reason]", "Agreed")
    with page.expect_popup() as opened:
        page.get_by_role("button", name="Confirm with your company account").click()
    authenticate(opened.value)
    expect(page.get_by_role("button", name="Confirmed")).to_be_visible()
    page.get_by_role("button", name="Sign the plan").click()
    expect(page.locator("dl.facts")).to_contain_text("Wang Lei")

    page.locator(".projects summary").click()
    page.get_by_role("button", name="litho").click()
    expect(page.locator("#user-tools")).to_contain_text("Engineer")
    assert page.request.get("/admin/runs/run/1/change/").status == 404

    fab.provider.groups.write_text("etch-qa")
    wait_until(lambda: "QA reviewer" in page.request.get("/admin/").text())

    fab.provider.process.kill()
    stranger = visit()
    stranger.get_by_role("link", name="Sign in with your company account").click()
    expect(stranger.get_by_text("does not answer")).to_be_visible()
    expect(visit("qa").locator("#user-tools")).to_contain_text("QA reviewer")
    assert "QA reviewer" in page.request.get("/admin/").text()
