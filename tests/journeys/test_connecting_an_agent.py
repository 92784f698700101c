import pytest
from playwright.sync_api import expect

from tests.servers import Raw, ScriptedAgent

ANSWER = "### 结论\n\n| 参数 | 值 |\n| --- | --- |\n| 射频功率 | **1500 W** |\n\n" + "- 请核对。\n" * 30


@pytest.mark.parametrize(
    ("locale", "name", "try_it", "refused", "copy"),
    [
        ("en-GB", "etch(trial)", "Try it", "nothing listens there", "Copy and change"),
        ("zh-CN", "刻蚀助手（试用）", "试一试", "没有服务在监听", "复制并修改"),
    ],
)
def test_an_engineer_tries_a_service_clicks_its_answer_and_copies_it(
    locale, name, try_it, refused, copy, visit
):
    page = visit("engineer", at="/admin/agents/agentversion/add/?connector=http", locale=locale)
    with ScriptedAgent(Raw({"code": 0, "数据": {"回答": ANSWER}})) as agent:
        page.fill("[name=url]", "nowhere")
        page.get_by_role("button", name=try_it).click()
        expect(page.locator("#id_url_error")).to_be_visible()
        page.fill("[name=url]", agent.url)
        page.get_by_role("button", name=try_it).click()
        page.locator(".pick", has_text="结论").click()
        expect(page.locator(".trial").get_by_role("cell", name="1500 W")).to_be_visible()
    page.get_by_role("button", name=try_it).click()
    expect(page.locator(".trial")).to_contain_text(refused)

    for field, value in {"agent": name, "version": "1", "reason": "Trial"}.items():
        page.fill(f"[name={field}]", value)
    page.click("input.default")
    page.get_by_role("link", name=copy).click()

    expect(page.locator("[name=reply_path]")).to_have_value('$["数据"]["回答"]')
    expect(page.locator("[name=agent]")).to_have_value(name)
