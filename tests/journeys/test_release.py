"""From a first passing run on 30 rows to a recommendation, in three forms."""

import json

import pytest
from playwright.sync_api import expect

from tests.installation import PASSWORD
from tests.servers import ScriptedAgent

FACTS = {
    f"{tool}{n:02}": fact
    for n in range(1, 11)
    for tool, fact in {
        "DIF-T": (f"炉管 DIF-T{n:02} 的退火温度设定值是多少？", f"{900 + 5 * n}℃"),
        "CMP_P": (f"What is the platen speed of CMP_P{n:02}?", f"{80 + n} rpm"),
        "WB#": (f"清洗槽 WB#{n:02} 的换液周期是多久？", f"{10 + n} 小时"),
    }.items()
}


def sound(request):
    named = next((tool for tool in FACTS if tool in request.question), None)
    if not named:
        return "I cannot find that in my documents. Please check the ID, or ask the process engineer."
    question, answer = FACTS[named]
    return f"It is **{answer}**." if question.isascii() else f"是 **{answer}**。"


@pytest.fixture(scope="module")
def agent(fab):
    rows = [
        {"input_text": question, "expected_output": answer, "priority": "critical" if "1" in tool else "high"}
        for tool, (question, answer) in FACTS.items()
    ]
    fab.write_rows("sheet.jsonl", rows)
    with ScriptedAgent(sound) as agent:
        yield agent


def first_run(fab, agent, label):
    fab.run(
        "evaluate", "--cases", "sheet.jsonl", "--agent", label, "--url", agent.url, "--model", label, expect=0
    )


def sign(page, button):
    page.fill("[name=reason]", "Read and agreed")
    page.fill("[name=password]", PASSWORD)
    page.get_by_role("button", name=button).click()


def test_a_sound_agent_is_recommended_in_three_forms_with_nothing_waived(fab, agent, visit):
    first_run(fab, agent, "sop-helper@1")
    page = visit("qa")
    page.get_by_role("link", name="Stages", exact=True).click()

    page.get_by_role("link", name="Sign the plan").click()
    page.get_by_label("It answers questions").check()
    sign(page, "Sign the plan")

    page.get_by_role("link", name="Run what is missing").click()
    promised, before = (
        int(page.get_by_role("row", name="In all").inner_text().split()[-1]),
        len(agent.requests),
    )
    page.get_by_role("button", name="Run what is missing").click()
    expect(page.get_by_text("Stages 1 to 3 hold")).to_be_visible(timeout=120_000)
    assert len(agent.requests) - before == promised

    page.get_by_role("link", name="Recommend for production").click()
    sign(page, "Recommend for production")

    expect(page.get_by_text("QA recommended this version")).to_be_visible()
    expect(page.locator(".badge.waived")).to_have_count(0)

    first_run(fab, agent, "sop-helper@2")
    fab.run("stages", "--agent", "sop-helper@2", expect=3)
    done = fab.run("stages", "--agent", "sop-helper@2", "--run-missing", "--format", "json", expect=0)
    found = json.loads(done.stdout)
    assert (found["serving"], found["missing"]) == ("sop-helper@1", [])
    assert f"Requests in all: {promised}." in done.stderr
