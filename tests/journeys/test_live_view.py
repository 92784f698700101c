from playwright.sync_api import expect


def test_an_engineer_watches_the_agent_get_round_a_timeout(visit):
    page = visit("engineer")
    page.get_by_role("link", name="Agents", exact=True).click()
    page.get_by_role("link", name="Live view").first.click()
    page.get_by_role("button", name="W12346").click()

    expect(page.locator(".events")).to_contain_text("Injected: timeout")
    expect(page.locator(".trace-figures")).to_contain_text("Degraded")
