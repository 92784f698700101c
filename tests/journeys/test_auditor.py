"""An auditor finds a change, follows a verdict to its sources, and takes the evidence away to check it."""

from zipfile import ZipFile

from playwright.sync_api import expect

from tests.installation import Installation
from tests.journeys.test_engineer_and_reviewer import MARKUP, follow, submit

CALL = {"id": "1", "type": "function", "function": {"name": "read_recipe", "arguments": "{}"}}
ROW = {
    "key": "power",
    "input_text": "RF功率是多少？",
    "expected_output": "1500W",
    "priority": "critical",
    "messages": [
        {"role": "user", "content": "RF功率是多少？"},
        {"role": "assistant", "content": None, "tool_calls": [CALL]},
        {"role": "tool", "tool_call_id": "1", "content": MARKUP},
        {"role": "assistant", "content": "RF功率是1501W"},
    ],
}


def test_an_auditor_searches_follows_exports_and_verifies(fab, visit, tmp_path):
    rows = fab.write_rows("rows.jsonl", [ROW])
    fab.run("import_cases", rows, "--suite", "etch", expect=0)
    fab.run("evaluate", "--agent", "helper@1", "--suite", "etch", "--answers", rows, expect=1)
    revised = fab.write_rows("revised.jsonl", [ROW | {"expected_output": "1600W"}])
    fab.run("import_cases", revised, "--suite", "etch", "--reason", f"New recipe {MARKUP}", expect=0)
    page = visit("auditor")

    page.get_by_role("link", name="Audit", exact=True).click()
    submit(page, person="auditor")
    expect(page.locator(".trail tbody tr")).to_contain_text(["Signed in"])
    submit(page, person="Anyone", record="power", since="2020-01-01")
    follow(page, "Case revised")
    expect(page.locator(".facts")).to_contain_text(f"New recipe {MARKUP}")
    expect(page.locator(".changes tr", has_text="1600W").locator("td")).to_have_text(["1500W", "1600W"])

    page.goto("/admin/runs/result/1/change/")
    expect(page.locator("#content")).to_contain_text("read_recipe")
    expect(page.locator("dt:text-is('Grader version') + dd")).not_to_be_empty()
    page.locator("dt:text-is('Case revision') + dd a").click()
    expect(page.locator("#content")).to_contain_text("1500W")
    page.go_back()
    follow(page, "helper@1")
    follow(page, "Its trail")
    expect(page.locator(".trail")).to_contain_text("Version frozen")

    follow(page, "Export")
    with page.expect_download() as download:
        submit(page, agent="helper@1", reason="Yearly audit")
    download.value.save_as(bundle := tmp_path / "bundle.zip")
    key = fab.run("public_key", expect=0).stdout.strip()
    with Installation(tmp_path, database_url=f"sqlite:///{tmp_path}/absent/none.sqlite3") as laptop:
        assert "Intact" in laptop.run("audit_verify", bundle, "--key", key, expect=0).stdout

    with ZipFile(bundle) as archive:
        archive.extractall(tmp_path / "bundle")
    page.goto((tmp_path / "bundle/index.html").as_uri())
    page.locator("a[href^='html/runs.result']").click()
    expect(page.locator("body")).to_contain_text(MARKUP)
    page.locator("a[href^='cases.caserevision']").click()
    expect(page.locator(":target + p + table")).to_contain_text("1500W")
