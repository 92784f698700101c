from playwright.sync_api import expect

from tests.cases.stored.test_documents import sop
from tests.cases.stored.test_lists import RECIPES, TOOLS


def file(content, name):
    return {"name": name, "mimeType": "text/plain", "buffer": content}


def submit(page, **fields):
    for name, value in fields.items():
        page.fill(f"[name={name}]", value)
    with page.expect_navigation():
        page.click("form.operation [type=submit]")


def test_lists_and_sops_become_cases_through_the_site(visit):
    page = visit("engineer", locale="zh-CN")
    for text in (RECIPES.format(1380), TOOLS.format("停机")):
        page.goto("/admin/cases/graphrevision/upload_list/")
        page.set_input_files("[name=file]", file(text.encode(), "导出.csv"))
        submit(page)
        if "停机" in text:
            page.get_by_label("停机", exact=True).select_option("UDT")
            submit(page)
        submit(page)
        expect(page.get_by_text("已保存为图谱")).to_be_visible()

    page.goto("/admin/cases/documentrevision/upload/")
    page.set_input_files("[name=documents]", [file(*sop("B", 85))])
    submit(page, reason="新版")
    page.get_by_role("link", name="从全部文件起草用例").click()
    submit(page, suite="二厂", reason="起草")
    expect(page.locator(".draft q").last).to_contain_text("| Bake time | 120 min |")
    page.get_by_label("全选").check()
    submit(page, reason="已核对")
    page.goto("/admin/cases/suite/generate/")
    submit(page, suite="二厂", reason="生成")

    page.goto("/admin/cases/testcase/?status__exact=active")
    expect(page.locator("#result_list")).to_contain_text("XD01")
    expect(page.locator("#result_list")).to_contain_text("120 min")
