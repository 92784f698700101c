import json

import pytest
from django.db.models import F
from django.test import Client

from agents.connectors import build_connector
from audit.messages import Refusal
from cases.models import TestCase
from runs import services
from runs.gateway import logbooks
from runs.gateway.address import gateway_url, served_at
from runs.gateway.models import Logbook, ShardKey
from runs.gateway.tickets import Ticket
from runs.models import Run, Shard
from tests.installation import wait_until

CONFIG = {"connector": "openai", "url": "http://127.0.0.1:9/v1", "model": "m", "callback": True}
NEW = "2026-07-28"
META = {"io.modelcontextprotocol/protocolVersion": NEW, "io.modelcontextprotocol/clientCapabilities": {}}
LOT = {"lot_id": "W12345"}


@pytest.fixture
def shard(make_case, make_version, engineer):
    """Of a run that has started, and whose agent is never asked."""
    make_case(tools=True)
    run = services.create_run(make_version(CONFIG), TestCase.objects.all(), actor=engineer, repeats=2)
    return services.start_run(run.pk, actor=engineer).shards.get()


def token(shard, position=0):
    key, _ = ShardKey.objects.get_or_create(shard=shard)
    return Ticket(shard.pk, Shard.objects.get(pk=shard.pk).epoch, position, 0, 0).sign(key.secret)


def post(token, path="tools/get_lot_info", body=LOT, **headers):
    client = Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {token}", **headers})
    return client.post(f"/gateway/{path}", body, "application/json")


def test_attempts_do_not_see_each_others_changes(shard):
    post(token(shard, 0), "tools/hold_lot")

    assert [post(token(shard, n)).json()["data"]["held"] for n in (0, 1)] == [True, False]


def test_an_attempt_asked_again_starts_clean_and_the_old_token_is_dead(shard):
    post(old := token(shard), "tools/hold_lot")
    Shard.objects.update(epoch=F("epoch") + 1)

    assert post(old).status_code == 410
    assert post(token(shard)).json()["data"]["held"] is False


def test_a_token_dies_with_its_run(shard, engineer):
    alive = token(shard)
    services.cancel_run(shard.run_id, actor=engineer, reason="Test")

    assert {post(alive, path).status_code for path in ("tools/hold_lot", "mcp", "v1/traces")} == {410}


def test_a_token_dies_with_its_result_while_the_run_goes_on(work):
    tokens = []

    def act(fab):
        tokens.append(fab.token)
        if len(tokens) == 2:
            wait_until(lambda: fab.post(fab.mcp_url, {"X-Fabeval-Token": tokens[0]}).status_code == 410)
            assert fab.call("get_lot_info", **LOT)["data"]

    assert len(work(act, repeats=2, concurrency=1)) == 2


def test_a_closed_logbook_takes_no_more(shard):
    post(token(shard))
    Logbook.objects.update(closed=True)

    assert post(token(shard)).status_code == 410


def test_a_token_that_was_changed_is_refused(shard):
    first, second = token(shard, 0), token(shard, 1)

    for wrong in ("", "é", first[:-1], second[:-18] + first[-18:], f"9{first}"):
        assert post(wrong).status_code == 401
    assert not Logbook.objects.exists()


@pytest.mark.parametrize(("origin", "status"), [("http://testserver", 200), ("http://other.test", 403)])
def test_only_the_sites_own_origin_may_call(origin, status, shard):
    ping = {"jsonrpc": "2.0", "id": 1, "method": "ping"}
    assert post(token(shard), "mcp", ping, Origin=origin).status_code == status


def test_a_bad_call_is_answered_and_recorded(shard):
    bodies = ["{", "[1]", "[" * 5000, '{"lot_id": NaN, "\\ud800\\u0000": 1}', {"lot_id": 5}]

    assert {post(token(shard), body=body).json()["error"] for body in bodies} == {"bad_arguments"}
    assert Logbook.objects.get().calls == len(bodies)
    assert post(token(shard), body=" " * 2**21).status_code == 413


def rpc(method, **params):
    return {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}


@pytest.mark.parametrize(
    ("body", "headers", "status", "code"),
    [
        ("{", {}, 400, -32700),
        ([rpc("ping")], {}, 400, -32600),
        (rpc("prompts/list"), {}, 200, -32601),
        (rpc("tools/call"), {}, 200, -32602),
        (rpc("tools/list"), {"MCP-Protocol-Version": "2099-01-01"}, 400, -32022),
        (rpc("tools/list"), {"MCP-Protocol-Version": NEW}, 400, -32602),
        (rpc("tools/list", _meta=META), {}, 400, -32020),
        (rpc("tools/list", _meta=META), {"MCP-Protocol-Version": NEW, "Mcp-Method": "ping"}, 400, -32020),
        (rpc("ping", _meta=META), {"MCP-Protocol-Version": NEW, "Mcp-Method": "ping"}, 404, -32601),
    ],
)
def test_mcp_names_what_is_wrong_with_a_message(body, headers, status, code, shard):
    reply = post(token(shard), "mcp", body if body == "{" else json.dumps(body), **headers)

    assert (reply.status_code, reply.json()["error"]["code"]) == (status, code)


def test_an_attempt_with_too_many_calls_cannot_pass(work, monkeypatch):
    monkeypatch.setattr(logbooks, "MAX_CALLS", 2)
    monkeypatch.setattr("runs.gateway.gathering.MAX_CALLS", 2)

    def act(fab):
        errors = [fab.call("hold_lot", lot_id=f"W1234{n}")["error"] for n in (5, 6, 7)]
        assert errors == ["", "", "too_many_calls"]

    [result] = work(act)

    assert (result.verdict, list(result.reply.trace.end_state["lots"])) == ("error", ["W12345", "W12346"])


def test_spans_past_the_limit_leave_the_trace_partial(work, monkeypatch):
    monkeypatch.setattr(logbooks, "MAX_SPANS", 1)
    span = {"traceId": "a" * 32, "spanId": "b" * 16, "name": "execute_tool notes"}

    def act(fab):
        export = {"resourceSpans": [{"scopeSpans": [{"spans": [span]}]}]}
        assert [fab.post(fab.otlp_url, json=export).status_code for _ in range(2)] == [200, 413]

    [result] = work(act)

    assert result.reply.trace.partial


@pytest.mark.parametrize("url", ["", "fabeval.example.com"])
def test_a_worker_without_a_usable_address_stops_the_run(url, make_case, evaluate, settings):
    settings.FABEVAL_URL = url

    run = evaluate(make_case(), config=CONFIG)

    assert run.status == Run.Status.FAILED
    assert "FABEVAL_URL" in str(run.summary)


def test_an_agent_on_another_machine_is_not_sent_to_loopback():
    remote = build_connector(CONFIG | {"url": "http://agent.test/v1"})

    with served_at("http://127.0.0.1:8000"), pytest.raises(Refusal, match="FABEVAL_URL"):
        gateway_url(remote)
