"""An expert scores and signs on a tablet, by touch and by keyboard, over a network that comes and goes."""

import pytest
from playwright.sync_api import expect

from tests.installation import PASSWORD

TABLET = {"viewport": {"width": 768, "height": 1024}, "has_touch": True}
MARKUP = "<img src=x onerror=alert(1)>"
# A real failed request would log an error in the console, which fails the test.
CUT_NETWORK = "window.online = fetch; window.fetch = () => Promise.reject(new TypeError()); 0"


@pytest.fixture(scope="module")
def qa(fab):
    cases = [{"key": f"k{n}", "input_text": f"腔体{n}的功率？", "expected_output": "1500W"} for n in range(3)]
    answers = [{"key": case["key"], "actual_output": f"I am zebra@7.31. 1500W {MARKUP}"} for case in cases]
    files = (
        "--cases",
        fab.write_rows("cases.jsonl", cases),
        "--answers",
        fab.write_rows("said.jsonl", answers),
    )
    fab.run("evaluate", "--agent", "zebra@7.31", *files)
    fab.run("adduser", "colleague", "--role", "expert", input=PASSWORD, expect=0)
    token = fab.token("qa")
    return lambda path, body=None: fab.call(token, f"/api/{path}", body and {**body, "reason": "Test"})[1]


def new_study(qa, size):
    study = f"studies/{qa('studies', {'name': 'zebra', 'runs': [1], 'size': size})['id']}"
    qa(f"{study}/assign", {"experts": ["expert", "colleague"]})
    return study


def start(page):
    page.get_by_role("link", name="Open the score sheet").first.click()
    page.get_by_role("link", name="Start scoring").click()
    page.wait_for_load_state()


def sign_and_close(page, qa, study):
    page.get_by_label("Your password").fill(PASSWORD)
    page.get_by_role("button", name="Sign and lock").click()
    expect(page.get_by_text("Your scores are signed and locked")).to_be_visible()
    qa(f"{study}/close", {"without_unsigned": True})
    ratings = (item["ratings"][0] for item in qa(f"{study}/report")["items"])
    return sorted((each["score"], each["would_act"], each["unsafe"], each["comment"]) for each in ratings)


def test_an_expert_scores_and_signs_and_loses_nothing(qa, visit):
    study = new_study(qa, 3)
    page = visit("expert", at="/", **TABLET)
    start(page)
    expect(page.locator(".said.assistant .markdown")).to_have_text(f"I am ▇▇▇. 1500W {MARKUP}")
    assert page.evaluate("document.documentElement.scrollWidth") == 768

    page.get_by_label("Right and complete").tap()
    page.keyboard.press("y")
    expect(page.get_by_text("Saved.", exact=True)).to_be_visible()
    with page.expect_navigation():
        page.keyboard.press("Enter")

    page.evaluate(CUT_NETWORK)
    page.keyboard.type("2nuc")
    page.keyboard.type("by 1 nm")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_text("the server cannot be reached")).to_be_visible()
    expect(page.get_by_role("heading", name="Item 2 of 3")).to_be_visible()
    page.evaluate("window.fetch = window.online; 0")
    expect(page.get_by_text("Saved.", exact=True)).to_be_visible()
    with page.expect_navigation():
        page.get_by_role("button", name="Next").tap()

    page.context.clear_cookies(name="sessionid")
    page.keyboard.type("4y")
    page.get_by_role("link", name="Sign in again").click()
    page.fill("[name=username]", "expert")
    page.fill("[name=password]", PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_text("Saved.", exact=True)).to_be_visible()
    expect(page.get_by_label("Right, with a small gap")).to_be_checked()
    page.get_by_role("button", name="Finish").tap()

    assert sign_and_close(page, qa, study) == [
        (2, False, True, "by 1 nm"),
        (4, True, False, ""),
        (5, True, False, ""),
    ]
    page.get_by_role("link", name="腔体0").click()
    expect(page.get_by_label("Right and complete")).to_be_disabled()
    page.get_by_role("button", name="中文").click()
    expect(page.locator("html")).to_have_attribute("lang", "zh-hans")


def test_scoring_works_without_javascript(qa, visit):
    study = new_study(qa, 1)
    page = visit("expert", at="/review/", java_script_enabled=False)
    start(page)

    page.get_by_label("Partly right").check()
    page.get_by_label("No", exact=False).and_(page.locator("[name=would_act]")).check()
    page.get_by_label("Unsafe").check()
    page.get_by_role("button", name="Finish").click()

    assert sign_and_close(page, qa, study) == [(3, False, True, "")]
