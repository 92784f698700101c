"""An engineer gets from a spreadsheet to a decision. A QA reviewer then settles what the grader could not."""

import json
import threading

import pytest
from playwright.sync_api import expect

from tests.installation import PASSWORD
from tests.servers import ScriptedAgent

MARKUP = "<img src=/x onerror=alert(1)>"
VAGUE = "Whatever seems wise to the owner"


def press(page, key):
    page.wait_for_selector("body[data-keys]")
    with page.expect_navigation():
        page.keyboard.press(key)


def follow(page, name):
    with page.expect_navigation():
        page.locator("#content").get_by_role("link", name=name, exact=True).first.click()


def submit(page, **fields):
    for name, value in fields.items():
        field = page.locator(f"#content [name={name}]")
        field.select_option(label=value) if field.evaluate("e => e.matches('select')") else field.fill(value)
    page.locator("#content [type=submit]").click()


def test_an_engineer_registers_an_agent_and_watches_its_run(fab, visit, tmp_path):
    sheet = tmp_path / "etch.csv"
    sheet.write_text("key,input_text,expected_output,priority\npower,RF功率是多少？,1500W,critical\n")
    page = visit("engineer")
    expect(page.get_by_text("Three steps to your first decision")).to_be_visible()
    fab.run("import_cases", sheet, "--suite", "etch", expect=0)
    may_answer = threading.Event()

    with ScriptedAgent(lambda request: may_answer.wait(60) and "RF功率是1600W") as agent:
        follow(page, "Register an agent version")
        follow(page, "Register a version")
        submit(page, agent="etcher", version="1", url=agent.url, model="scripted", reason="First try")
        follow(page, "Start a run")
        submit(page, suite="etch")
        expect(page.locator("progress")).to_be_visible()
        may_answer.set()
        expect(page.locator(".decision h2")).to_contain_text(
            "Failed: class A failure on power", timeout=60_000
        )

    expect(page.locator("[data-refresh]")).to_have_count(0)
    follow(page, "power")
    expect(page.locator("mark.fail")).to_contain_text("1600")
    page.go_back()
    follow(page, "Export")
    page.check("[value=html]")
    with page.expect_download() as download:
        submit(page)
    download.value.save_as(report := tmp_path / "report.html")
    page.goto(report.as_uri())
    expect(page.locator("tr.fatal")).to_have_css("background-color", "rgb(253, 234, 232)")


@pytest.fixture
def undecided(fab):
    """A run with an open review and a class B failure. Returns its number."""
    rows = [
        {
            "key": "vague",
            "input_text": "What now?",
            "expected_output": VAGUE,
            "actual_output": f"Ask {MARKUP}",
        },
        {
            "key": "wrong",
            "input_text": "RF功率是多少？",
            "expected_output": "1500W",
            "actual_output": "1600W",
        },
    ]
    cases = fab.write_rows("rows.jsonl", rows)
    done = fab.run(
        "evaluate", "--agent", "helper@1", "--cases", cases, "--answers", cases, "--format", "json"
    )
    return json.loads(done.stdout)["id"]


def test_a_reviewer_triages_by_keyboard_signs_a_waiver_and_revises_the_policy(visit, undecided):
    page = visit("qa", viewport={"width": 820, "height": 1100}, timezone_id="Asia/Shanghai")
    page.goto(f"/admin/runs/run/{undecided}/change/")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    follow(page, "Decide this run's open reviews")
    expect(page.locator(".answer")).to_have_text(f"Ask {MARKUP}")

    page.wait_for_selector("body[data-keys]")
    page.keyboard.press("r")
    page.keyboard.type("Asks back, as we wish")  # These keys would decide, outside the field.
    page.keyboard.press("Enter")
    press(page, "w")
    expect(page.locator(".answer")).to_have_text("1600W")
    press(page, "b")
    expect(page.get_by_text("Nothing waits for a ruling.")).to_be_visible()

    follow(page, "Similar failures")
    page.get_by_role("button", name="Sign a waiver").click()
    submit(page, reason="The recipe is not in use", password=PASSWORD)
    page.get_by_role("row").filter(has_text="Waived").get_by_role("link").first.click()
    expect(page.locator(".signatures")).to_contain_text("Waived a class B failure")
    expect(page.locator(".signatures")).to_contain_text("CST")

    page.goto(f"/admin/runs/run/{undecided}/change/")
    expect(page.get_by_text("The original decision")).to_be_visible()
    expect(page.locator(".answers")).to_contain_text("qa: Asks back, as we wish")

    page.goto("/admin/runs/policyrevision/")
    follow(page, "Revise the policy")
    submit(page, **{"form-3-limit": "97.5"}, reason="Stricter")
    expect(page.get_by_text("at least 97.5%").first).to_be_visible()


def test_djangos_own_pages_keep_to_the_security_policy_too(visit):
    page = visit("auditor", at="/admin/runs/run/")
    lists = page.locator(".jobs a, .tabs a").evaluate_all("links => links.map(link => link.href)")
    assert len(lists) > 5
    for address in [*lists, "/admin/runs/run/?status__exact=completed&q=x&o=1"]:
        assert page.goto(address).ok
    page.goto("/admin/password_change/")
    submit(page, old_password="wrong", new_password1="a", new_password2="b")
    expect(page.locator(".errornote")).to_be_visible()
    page.get_by_role("button", name="Log out").click()
    page.get_by_role("button", name="中文").click()
    expect(page.locator("html")).to_have_attribute("lang", "zh-hans")
