import asyncio
import json
import sys
import venv

import pytest

from agents.connectors.python import Python
from audit.messages import BadInput
from cases.values import Input

AGENT = """
import asyncio, os, sys, threading, time

print("loading")
together = threading.Barrier(4)

def plain(question):
    print('{"id": 0, "answer": "stray"}')
    os.write(1, b"lower down\\n")
    if question == "crash":
        time.sleep(0.2)
        os._exit(9)
    if question == "quit":
        sys.exit(2)
    if question == "wait":
        together.wait(20)
    time.sleep({"hang": 600, "slow": 0.4}.get(question, 0))
    return f"{question}: {1 / len(question)}"

async def remembering(question, history):
    await asyncio.sleep(0)
    said = [each["content"] for each in history]
    return {"answer": str(said), "usage": {"input_tokens": 3, "output_tokens": 1}}
"""


@pytest.fixture
def agent(tmp_path):
    def of(function, source=AGENT):
        (file := tmp_path / "mine.py").write_text(source)
        return Python.of(file, file.read_bytes(), function, sys.executable)

    return of


def ask(connector, *dialogs, timeout_s=30):
    async def all_at_once():
        async with connector.open(timeout_s) as session:
            return await asyncio.gather(*(session.ask(Input(turns=each.split("|"))) for each in dialogs))

    return asyncio.run(all_at_once())


def test_plain_functions_run_at_once_and_may_print(agent):
    assert [reply.text for reply in ask(agent("plain"), *["wait"] * 4)] == ["wait: 0.25"] * 4


def test_an_async_function_gets_the_history_if_it_takes_one(agent):
    (reply,) = ask(agent("remembering"), "a|b")

    assert (reply.text, reply.usage.input_tokens) == ("['a', '[]']", 6)
    assert "user: a" in ask(agent("plain"), "a|b")[0].text


def test_a_crash_is_billed_to_its_own_question_alone(agent):
    replies = ask(agent("plain"), "slow", "crash", "slow", "", "quit")

    assert [bool(reply.error) for reply in replies] == [False, True, False, True, True]
    assert "ZeroDivisionError" in str(replies[3].error.message)


def test_a_function_that_hangs_times_out(agent):
    hung, quick = ask(agent("plain"), "hang", "ok", timeout_s=2)

    assert (hung.error.kind, quick.text) == ("timeout", "ok: 0.5")


def test_a_changed_file_is_not_the_version(agent):
    registered = agent("plain")
    agent("plain", AGENT + "# Edited")

    with pytest.raises(BadInput, match="has changed"):
        ask(registered, "ok")


def test_a_file_that_cannot_load_says_why(agent):
    with pytest.raises(BadInput, match=r"No module named 'absent'.*mine\.py:1"):
        agent("plain", "import absent")


def test_the_api_does_not_register_one(agent, api):
    body = {"agent": "a", "version": "1", "config": agent("plain").dump(), "reason": "Test"}

    reply = api("engineer").post("/api/agent-versions", body, format="json")

    assert (reply.status_code, "only by a command" in reply.text) == (400, True)


def test_the_users_interpreter_sees_nothing_of_fabeval(installation):
    installation.env.pop("PYTHONPATH", None)
    venv.create(installation.folder / "env", symlinks=True)
    (installation.folder / "mine.py").write_text(
        "from importlib.util import find_spec\ndef answer(q): "
        "return 'ours' if find_spec('agents') else '1500 W'"
    )
    cases = installation.write_rows("c.jsonl", [{"input_text": "RF power?", "expected_output": "1500 W"}])
    own = ["--python", "mine.py:answer", "--interpreter", "env/bin/python"]

    done = installation.run(
        "evaluate", "--agent", "a@1", "--cases", cases, "--format", "json", *own, expect=0
    )

    assert json.loads(done.stdout)["passed"] == 1
