import pytest
from django.core.management import call_command

from runs.tuning import loop, tasks
from runs.tuning.record import Tuning
from tests.runs.tuning.scripts import BETTER


def test_a_tuning_is_stopped_from_its_page(begin, site):
    tuning, browser = begin(BETTER), site("engineer")
    url = tuning.original.get_absolute_url().removesuffix("change/")

    assert "Stop the tuning" in browser.get(f"{url}tuning/").text
    assert "Stop the tuning" not in site("auditor").get(f"{url}tuning/").text
    assert browser.get(f"{url}tuning/?number=x").status_code == 404
    page = browser.post(f"{url}stop_tuning/", {"number": tuning.number, "reason": "Cost"}, follow=True)

    assert "Stopped by engineer" in page.text
    assert Tuning.load(tuning.number).baseline.status == "cancelled"
    again = browser.post(f"{url}resume_tuning/", {"number": tuning.number, "reason": "Oops"})
    assert "has ended already" in again.text


def test_whoever_resumes_takes_over(begin, carry_on, qa, monkeypatch):
    monkeypatch.setattr("django.db.connection.close", lambda: None)
    tuning = begin(BETTER)
    loop.resume(tuning.number, actor=qa, reason="After a restart")

    tasks.carry_on(tuning.number, tuning.driver.seq)

    assert Tuning.load(tuning.number).baseline.status == "pending"
    assert carry_on(tuning).best.agent_version.registered_by == qa


def test_the_report_is_printed_again_from_what_is_stored(begin, carry_on, capsys):
    tuning = carry_on(begin(f"{BETTER} \x1b[2J"))
    asked = len(begin.agent.requests)

    with pytest.raises(SystemExit, match="3"):
        call_command("tune", resume=tuning.number)

    printed = capsys.readouterr().out
    assert all(part in printed for part in ("+Look the value up.", "4/4", "2/2", "within chance"))
    assert "\x1b" not in printed
    assert len(begin.agent.requests) == asked
