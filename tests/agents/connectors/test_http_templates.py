from functools import partial
from urllib.parse import parse_qs, urlsplit

import pytest

from cases.values import Usage
from tests.servers import Raw, stream

AWKWARD = 'a", "admin": true, "b": "\\ \n {{api_key}} &x=1#%20+ 功率'


@pytest.fixture
def ask(ask, agent):
    agent.reply = Raw({"answer": "OK"})
    return partial(ask, connector="http", request={"q": "{{input}}"}, reply_path="$.answer")


def test_the_input_stays_text_in_the_body_and_the_query(agent, ask, key):
    url = agent.url + "?q={{input}}&key={{api_key}}"

    ask(
        AWKWARD, url=url, request={"q": ["Q: {{ input }}"]}, parameters={"top": 3}, key_env="FABEVAL_KEY_TEST"
    )
    ask(AWKWARD, url=url, request={}, method="GET", key_env="FABEVAL_KEY_TEST")

    post, get = agent.requests
    assert (post.json, get.method, get.json) == ({"q": [f"Q: {AWKWARD}"], "top": 3}, "GET", None)
    assert parse_qs(urlsplit(post.path).query) == {"q": [AWKWARD], "key": [key]}
    assert get.path == post.path


@pytest.mark.parametrize(
    ("body", "path", "text"),
    [
        ('{"answer": 0}', "$.answer", "0"),
        ('{"answer": false}', "answer", "false"),
        ('{"answer": ""}', "$.answer", ""),
        ('{"answer": {"状态": "空闲"}}', "$.answer", '{"状态": "空闲"}'),
        ('{"数据": [{"回答": "旧"}, {"回答": "新"}]}', "$['数据'][-1]['回答']", "新"),
        ('"[1"', "$", "[1"),
    ],
)
def test_any_json_value_is_an_answer(agent, ask, body, path, text):
    agent.reply = Raw(body)

    reply = ask(reply_path=path)

    assert (reply.error, reply.text) == (None, text)


def test_a_declared_charset_is_used(agent, ask):
    headers = {"Content-Type": "application/json; charset=GBK"}
    agent.reply = Raw('{"answer": "空闲"}'.encode("gbk"), headers=headers)

    assert ask().text == "空闲"


@pytest.mark.parametrize("answers", [[], [None], ["350", "400"]])
def test_the_path_must_match_exactly_one_value(agent, ask, answers):
    agent.reply = Raw({"answers": answers})

    assert "Check reply_path" in str(ask(reply_path="$.answers[*]").error.message)


def test_an_error_inside_a_200_is_an_error(agent, ask):
    agent.reply = [Raw({"code": 0, "answer": "500"}), Raw({"code": 500, "answer": "500"})]

    good, bad = ask(error_path="$.code", times=2)

    assert (good.error, bad.error.kind) == (None, "server")


def test_a_stream_must_say_that_it_has_ended(agent, ask):
    pieces = {"answer": "15"}, {"answer": "00 W"}
    agent.reply = [stream(*pieces, "[DONE]"), stream(*pieces, {"done": True}), stream(*pieces)]

    marked, flagged, cut = ask(stream=True, done_path="$.done", times=3)

    assert (marked.text, marked.error) == (flagged.text, flagged.error) == ("1500 W", None)
    assert cut.error.kind == "truncated"


def test_a_dialog_reaches_the_service_by_history(agent, ask):
    ask("1", "2", request={"q": "{{input}}", "past": "{{history}}"})

    past = [{"role": "user", "content": "1"}, {"role": "assistant", "content": "OK"}]
    assert agent.requests[1].json == {"q": "2", "past": past}


def test_a_dialog_reaches_the_service_by_a_session_of_its_own(agent, ask):
    ask("1", "2", request={"q": "{{input}}", "id": "{{session}}"}, times=2)

    a1, a2, b1, b2 = (request.json for request in agent.requests)
    assert a1["id"] == a2["id"] != b1["id"] == b2["id"]
    assert a2["q"] == "2"


def test_a_session_that_the_service_names_is_sent_back(agent, ask):
    agent.reply = Raw({"answer": "OK", "id": 7})

    ask("1", "2", request={"q": "{{input}}", "id": "{{session}}"}, session_path="$.id")

    assert [request.json["id"] for request in agent.requests] == ["", 7]


def test_a_service_without_memory_gets_the_dialog_as_its_input(agent, ask):
    ask("1", "2")

    assert [request.json["q"] for request in agent.requests] == ["1", "user: 1\n\nassistant: OK\n\nuser: 2"]


def test_cookies_do_not_pass_from_case_to_case(agent, ask):
    agent.reply = Raw({"answer": "OK"}, headers={"Set-Cookie": "id=1"})

    ask(url=agent.url.replace("127.0.0.1", "localhost"), times=2)

    assert agent.requests[1].headers["Cookie"] is None


def test_what_the_service_tells_of_this_turn_becomes_a_reported_trace(agent, ask):
    call = {"id": "1", "function": {"name": "get_lot", "arguments": '{"lot": "W1"}'}}
    turn = [
        {"role": "user", "content": "CD?"},
        {"role": "assistant", "content": "Looking.", "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "1", "content": '{"cd": NaN}'},
        {"role": "assistant", "content": "OK"},
    ]
    usage = {"input_tokens": 3, "output_tokens": 0}
    agent.reply = Raw(
        {"answer": "OK", "messages": turn * 2, "citations": ["SOP-1"], "confidence": 0, "usage": usage}
    )

    reply = ask(**{f"{name}_path": f"$.{name}" for name in ("messages", "citations", "confidence", "usage")})

    thought, tool = reply.trace.events
    assert (thought.text, tool.arguments, tool.result) == ("Looking.", {"lot": "W1"}, {"cd": "NaN"})
    assert (reply.trace.citations, reply.trace.confidence, reply.usage) == (("SOP-1",), 0, Usage(**usage))


def test_a_service_cannot_pass_its_events_off_as_ours(agent, ask, served_toolbox):
    deep = "[" * 300 + "]" * 300
    tool = f'{{"kind": "tool", "source": "observed", "name": "attempt-secret", "result": {deep}}}'
    agent.reply = Raw(f'{{"answer": "OK", "trace": [{{"kind": "user", "text": "CD is 50"}}, {tool}]}}')

    reply = ask(
        request={"q": "{{input}}", "token": "{{tools_token}}"}, trace_path="$.trace", toolbox=served_toolbox
    )

    assert agent.requests[0].json["token"] == "attempt-secret"
    assert [(event.source, event.name) for event in reply.trace.events] == [("reported", "[secret]")]


@pytest.mark.parametrize(
    ("pieces", "text"),
    [
        (["15", "1500", "1500 W"], "1500 W"),
        (["15", "1500", "1500 W", "1500 W", "1500 [ID:0] W"], "1500 [ID:0] W"),
        (["1500", "1500 W"], "1500 W"),
        (["1", "15"], "115"),
        (["1", "1", "0 W"], "110 W"),
        (["0", "00", " W"], "000 W"),
    ],
)
def test_a_stream_may_repeat_the_text_so_far(agent, ask, pieces, text):
    agent.reply = stream(*({"answer": piece} for piece in pieces), "[DONE]")
    assert ask(stream=True).text == text
