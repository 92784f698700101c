import json

import pytest

from tests.servers import Answer, Raw, stream

LOOK_UP = ("get_lot", {"lot": "W12345"})


def calls(toolbox):
    return [event for event in toolbox.trace().events if event.kind == "tool"]


@pytest.mark.parametrize("stream", [False, True])
def test_calls_are_made_and_their_results_go_back(agent, ask, toolbox, stream):
    agent.reply = [Answer("先查批次", calls=[LOOK_UP, ("get_lot", {"lot": "批次2"})]), "52.8 nm"]

    reply = ask("CD?", "Again?", toolbox=toolbox, stream=stream)

    first, second, third = agent.requests
    _, asked, *results = second.json["messages"]
    assert first.json["tools"][0]["function"]["name"] == "get_lot"
    assert [each["tool_call_id"] for each in results] == [each["id"] for each in asked["tool_calls"]]
    assert [json.loads(each["content"])["lot"] for each in results] == ["W12345", "批次2"]
    assert third.json["messages"][:4] == second.json["messages"]
    assert len({request.headers["Idempotency-Key"] for request in agent.requests}) == 3
    kinds = [event.kind for event in toolbox.trace().events]
    assert kinds == ["user", "thought", "tool", "tool", "answer", "user", "answer"]
    assert (reply.text, reply.usage.input_tokens) == ("52.8 nm", 30)


def test_the_step_limit_leaves_a_trace_to_grade_and_no_error(agent, ask, toolbox):
    agent.reply = Answer(None, calls=[LOOK_UP])

    reply = ask(toolbox=toolbox, max_steps=4)

    assert (reply.error, reply.text, reply.out_of_steps) == (None, "", True)
    assert len(calls(toolbox)) == len(agent.requests) == 4


@pytest.mark.parametrize("arguments", ['{"lot": ', "[1]", '{"lot": NaN, "x": "\\ud800"}', "[" * 5000])
def test_broken_arguments_are_the_models_mistake_and_it_is_told(agent, ask, toolbox, arguments):
    agent.reply = [Answer(None, calls=[("get_lot", arguments)]), "Sorry"]

    reply = ask(toolbox=toolbox)

    assert (reply.text, calls(toolbox)[0].error) == ("Sorry", "bad_arguments")
    assert json.loads(agent.requests[1].json["messages"][-1]["content"])["error"] == "bad_arguments"


def test_a_call_that_was_cut_off_is_not_made(agent, ask, toolbox):
    agent.reply = Answer(None, calls=[LOOK_UP], finish_reason="length")

    assert ask(toolbox=toolbox).error.kind == "truncated"
    assert not calls(toolbox)


def test_reasoning_goes_back_with_its_call(agent, ask, toolbox):
    message = {"reasoning_content": "Look it up.", "tool_calls": [{"function": {"name": "get_lot"}}]}
    agent.reply = [Raw({"choices": [{"message": message, "finish_reason": "stop"}]}), "Done"]

    ask(toolbox=toolbox)

    _, asked, result = agent.requests[1].json["messages"]
    assert asked["reasoning_content"] == "Look it up."
    assert asked["tool_calls"][0]["id"] == result["tool_call_id"] != ""


def test_with_tools_every_turn_of_the_model_gets_its_reasoning_back_even_if_empty(agent, ask, toolbox):
    messages = [
        {"reasoning_content": "", "tool_calls": [{"function": {"name": "get_lot"}}]},
        {"reasoning_content": "That is all.", "content": "52.8 nm"},
    ]
    agent.reply = [Raw({"choices": [{"message": each, "finish_reason": "stop"}]}) for each in messages]

    ask("CD?", "Again?", toolbox=toolbox)

    said = [each for each in agent.requests[2].json["messages"] if each["role"] == "assistant"]
    assert [each.get("reasoning_content") for each in said] == ["", "That is all."]


def test_calls_that_ollama_streams_under_one_index_stay_apart(agent, ask, toolbox):
    def delta(id, lot):
        function = {"name": "get_lot", "arguments": json.dumps({"lot": lot})}
        return {"choices": [{"delta": {"tool_calls": [{"index": 0, "id": id, "function": function}]}}]}

    end = {"choices": [{"delta": {}, "finish_reason": "stop"}]}
    agent.reply = [stream(delta("a", "W1"), delta("b", "W2"), end, "[DONE]"), "Done"]

    ask(toolbox=toolbox, stream=True)

    assert [call.arguments for call in calls(toolbox)] == [{"lot": "W1"}, {"lot": "W2"}]


def test_an_agent_with_its_own_tools_gets_the_endpoint_instead(agent, ask, served_toolbox):
    agent.reply = lambda request: Answer(request.headers["X-Fabeval-Token"], [LOOK_UP], finish_reason="stop")

    reply = ask(toolbox=served_toolbox, tools=False, callback=True)

    assert "tools" not in agent.requests[0].json
    assert agent.requests[0].headers["X-Fabeval-Mcp-Url"] == served_toolbox.endpoint.mcp_url
    assert (reply.text, reply.trace.events[0].source, calls(served_toolbox)) == ("[secret]", "reported", [])


@pytest.mark.parametrize("field", ["reasoning", "reasoning_content"])
def test_what_a_server_wants_back_goes_back_as_it_came(agent, ask, toolbox, field):
    extra = {"google": {"thought_signature": "c2ln"}}
    call = {"id": "1", "function": {"name": "get_lot", "arguments": "{}"}, "extra_content": extra}
    agent.reply = [Raw({"choices": [{"message": {field: "Look.", "tool_calls": [call]}}]}), "OK"]

    ask(toolbox=toolbox)

    returned = agent.requests[1].json["messages"][-2]
    assert (returned[field], returned["tool_calls"][0]["extra_content"]) == ("Look.", extra)
