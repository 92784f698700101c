"""A real browser on a real `fabeval serve`.

    def test_something(fab, visit):
        fab.run("import_cases", ...)   # `fab` is an Installation that serves, shared by one file's tests.
        page = visit("qa")             # A Playwright page, signed in. Each role has a user of its name.
        page.goto("/admin/runs/run/")

A console error, a breach of the content security policy or a request to the outside fails the test.
"""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.installation import PASSWORD, Installation

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
PATIENCE_MS = 30_000
REPORT_VIOLATIONS = """
addEventListener("securitypolicyviolation", e => console.error(`CSP: ${e.violatedDirective} ${e.blockedURI}`))
"""
ADD_USERS = f"""
from audit import people
from audit.roles import Role

for role in Role.values:
    people.add_user(role, role=role, password={PASSWORD!r}, actor=people.local_account(), reason="Test")
"""


@pytest.fixture(scope="module")  # Playwright holds an event loop, under which Django refuses to query.
def chromium():
    with sync_playwright() as playwright:
        names = ("chromium", "chromium-browser", "google-chrome", playwright.chromium.executable_path)
        path = next(filter(None, map(shutil.which, names)), None)
        if path is None:
            stop = pytest.fail if os.environ.get("CI") else pytest.skip
            stop("Browser tests need Chromium. Install it, or run `playwright install chromium`.")
        expect.set_options(timeout=PATIENCE_MS)
        yield playwright.chromium.launch(executable_path=Path(path), args=QUIET)


@pytest.fixture(scope="module")
def fab(chromium, tmp_path_factory):
    with Installation(tmp_path_factory.mktemp("fab")) as installed:
        installed.serve()
        installed.run("shell", "--no-imports", "--command", ADD_USERS, expect=0)
        yield installed


@pytest.fixture
def visit(chromium, fab):
    """`visit(name, at="/admin/", **options)`. Without a name it stays signed out; options are a context's."""
    contexts, problems = [], []

    def refuse(route):
        problems.append(f"A request to the outside: {route.request.url}")
        route.abort()

    def note(message):
        if message.type == "error":
            problems.append(f"{message.text} ({message.location['url']})")

    def open_page(name=None, at="/admin/", **options):
        context = chromium.new_context(**{"base_url": fab.url, "locale": "en-GB", **options})
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(REPORT_VIOLATIONS)
        context.route(lambda url: not url.startswith((f"{fab.url}/", "file:", *fab.friends)), refuse)
        context.on("console", note)
        context.on("weberror", lambda error: problems.append(str(error.error)))
        page = context.new_page()
        page.goto(at)
        if name:
            page.fill("[name=username]", name)
            page.fill("[name=password]", PASSWORD)
            with page.expect_navigation():
                page.press("[name=password]", "Enter")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not problems
