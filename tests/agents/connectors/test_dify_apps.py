from functools import partial

import pytest

from cases.scoring.process.loops import find_loop
from cases.values import ChatMessage, Passage
from tests.servers import Raw, stream

METADATA = {
    "usage": {"prompt_tokens": 7, "completion_tokens": 2},
    "retriever_resources": [{"document_name": "SOP-1", "content": "1500 W", "score": 0.9}],
}
END = {"event": "message_end", "conversation_id": "c-1", "metadata": METADATA}


def say(text, event="message"):
    return {"event": event, "answer": text}


def finished(**run):
    return {"event": "workflow_finished", "data": {"status": "succeeded", **run}}


@pytest.fixture
def ask(ask, key):
    return partial(ask, connector="dify", key_env="FABEVAL_KEY_TEST")


def test_a_dialog_continues_its_conversation(agent, ask):
    agent.reply = stream(say("15"), {"event": "tts_message"}, say("00 W"), finished(), END)
    agent.reply.chunks.insert(1, b"event: ping\n\n")

    reply = ask("1", "2", context=(ChatMessage(role="system", content="Night shift."),))

    sent = [(request.json["conversation_id"], request.json["query"]) for request in agent.requests]
    assert sent == [("", "system: Night shift.\n\nuser: 1"), ("c-1", "2")]
    assert agent.requests[0].path == "/v1/chat-messages"
    assert (reply.error, reply.text, reply.usage.input_tokens) == (None, "1500 W", 14)


def test_what_was_retrieved_is_not_taken_for_a_citation(agent, ask):
    agent.reply = Raw(say("1500 W") | {"metadata": METADATA})

    reply = ask(stream=False)

    assert (reply.text, reply.trace) == ("1500 W", None)
    assert reply.retrieved == (Passage(document="SOP-1", text="1500 W"),)


def test_moderation_replaces_the_answer(agent, ask):
    agent.reply = stream(say("1500 W"), say("无法回答", "message_replace"), END)

    assert ask().text == "无法回答"


def test_a_step_that_is_sent_again_counts_once(agent, ask):
    step = {"event": "agent_thought", "id": "s-1", "thought": "", "tool": ""}
    called = step | {"thought": "Look.", "tool": "lot;log", "tool_input": '{"lot": {"id": "W1"}, "log": {}}'}
    observed = called | {"observation": '{"lot": "{\\"cd\\": 52.8}", "log": "quiet"}'}
    last = step | {"id": "s-2", "thought": "52.8 nm"}
    agent.reply = stream(step, called, observed, say("52.8 nm", "agent_message"), last, END)

    thought, lot, log, _ = ask().trace.events

    assert (thought.text, lot.arguments, lot.result, log.result) == (
        "Look.",
        {"id": "W1"},
        {"cd": 52.8},
        "quiet",
    )


def test_a_workflow_takes_the_dialog_and_the_endpoint_as_inputs(agent, ask, served_toolbox):
    agent.reply = stream({"event": "node_finished", "data": {"status": "failed"}}, finished(outputs={"n": 0}))

    reply = ask("1", "2", app="workflow", input_name="q", inputs={"fab": "A"}, toolbox=served_toolbox)

    inputs = agent.requests[1].json["inputs"]
    assert (reply.text, agent.requests[1].path) == ("0", "/v1/workflows/run")
    assert (inputs["q"], inputs["fab"]) == ("user: 1\n\nassistant: 0\n\nuser: 2", "A")
    assert inputs["fabeval_tools_token"] == "attempt-secret"


def test_one_of_several_outputs_must_be_named(agent, ask):
    agent.reply = Raw({"data": {"status": "succeeded", "outputs": {"draft": "400", "final": "350"}}})

    assert "Set output_name" in str(ask(app="workflow", stream=False).error.message)
    assert ask(app="workflow", stream=False, output_name="final").text == "350"


@pytest.mark.parametrize(
    ("app", "reply", "kind"),
    [
        ("chat", stream(say("1500 W")), "truncated"),
        ("chat", stream(say("1500 W"), finished()), "truncated"),
        ("chat", stream(say("1500 W"), {"event": "error", "message": "boom"}), "server"),
        ("chat", stream(say("1500 W"), END, finished(status="stopped")), "server"),
        ("chat", Raw({"code": "provider_quota_exceeded"}, status=400), "server"),
        ("chat", Raw({"code": "not_chat_app"}, status=400), "wrong_url"),
        ("chat", Raw({"result": "1500 W"}), "malformed"),
        ("workflow", stream(finished(status="failed", outputs={"text": "1500 W"})), "server"),
        ("workflow", stream({"event": "human_input_required"}), "server"),
    ],
)
def test_an_app_that_did_not_finish_is_an_error(agent, ask, app, reply, kind):
    agent.reply = reply

    assert ask(app=app).error.kind == kind


def node(kind, title="", **data):
    return {
        "event": "node_finished",
        "data": {"node_type": kind, "title": title, "status": "succeeded", **data},
    }


def calls_of(reply):
    return [(e.name, e.arguments, e.error or e.result) for e in reply.trace.events if e.kind == "tool"]


def test_a_chatflows_nodes_and_agent_log_are_read(agent, ask):
    called = {
        "tool_call_name": "hold_lot",
        "tool_call_input": {"id": "W1"},
        "tool_response": "tool invoke error: 504",
    }
    log = {
        "event": "agent_log",
        "data": {"label": "CALL hold_lot", "status": "success", "data": {"output": called}},
    }
    found = {"result": [{"content": "1500 W", "metadata": {"document_name": "SOP-1"}}]}
    tool = node("tool", "query_wip", inputs={"id": "W1"}, outputs={"text": "held"})
    agent.reply = stream(
        node("start"), node("knowledge-retrieval", outputs=found), tool, log, node("agent"), say("OK"), END
    )

    reply = ask()

    assert calls_of(reply) == [
        ("query_wip", {"id": "W1"}, {"text": "held"}),
        ("hold_lot", {"id": "W1"}, "tool invoke error: 504"),
    ]
    assert (reply.retrieved, reply.trace.partial) == ((Passage(document="SOP-1", text="1500 W"),), False)
    assert reply.trace.events[-1].error


@pytest.mark.parametrize(
    "event",
    [
        node("http-request", "mes"),
        node("tool", "扣留批次"),
        node("agent"),
        node("new-kind"),
        {"event": "something_new"},
        {
            "event": "agent_thought",
            "id": "1",
            "tool": "a;a;a",
            "tool_input": '{"a": {"n": 3}}',
            "observation": '{"a": "x"}',
        },
    ],
)
def test_what_is_not_understood_leaves_the_trace_partial(agent, ask, event):
    agent.reply = stream(event, say("OK"), END)
    reply = ask()
    assert reply.trace.partial
    assert find_loop(reply) is None


def test_a_flow_that_moderation_stopped_has_its_answer(agent, ask):
    agent.reply = stream(say("15"), say("无法回答", "message_replace"), finished(status="stopped"))
    reply = ask()
    assert (reply.text, reply.error) == ("无法回答", None)


def test_a_workflows_total_counts_as_tokens_and_sets_no_price(agent, ask):
    agent.reply = stream(finished(outputs={"text": "OK"}, total_tokens=90))
    reply = ask(app="workflow", prices={"input": 1, "output": 4})
    assert (reply.usage.input_tokens + reply.usage.output_tokens, reply.cost) == (90, None)
