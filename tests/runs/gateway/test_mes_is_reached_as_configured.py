import asyncio

import pytest

from audit.messages import BadInput, Refusal
from cases.fab.toolbox import Workbench
from runs.gateway.equipment import open_equipment
from runs.gateway.real_services import MAX_REPLY_BYTES
from tests.servers import Raw, ScriptedAgent

KEY = "mes-key-0123456789"
FILE = """
kind: http
url: {url}
key_env: FABEVAL_KEY_MES
timeout_s: {timeout_s}
allow_commands: true
routes:
  get_lot_info:
    path: /lots/{{lot_id}}
  get_equipment_log:
    path: /log/{{equipment_id}}
    rename: {{lot_id: LotNo}}
    result:
      runs:
        - readings: {{each: "$.rows[*]", as: {{id: $.tag, value: $.v, unit: mTorr}}}}
  hold_lot: {{path: /hold, method: POST}}
"""


@pytest.fixture
def ask(tmp_path, monkeypatch):
    monkeypatch.setenv("FABEVAL_KEY_MES", KEY)

    def call(reply, name, timeout_s=20, **arguments):
        with ScriptedAgent(reply=reply) as server:
            (tmp_path / "mes.yaml").write_text(FILE.format(url=server.url, timeout_s=timeout_s))
            bench = Workbench(open_equipment(tmp_path / "mes.yaml"))
            return asyncio.run(bench.call(name, arguments)), server.requests

    return call


def test_a_reply_is_given_the_tools_shape(ask):
    rows = Raw({"rows": [{"tag": "pressure", "v": 6.83}]})
    result, (request,) = ask(rows, "get_equipment_log", equipment_id="E/1?a", lot_id="W&1")

    assert result.data == {"runs": [{"readings": [{"id": "pressure", "value": 6.83, "unit": "mTorr"}]}]}
    assert request.path == "/v1/log/E%2F1%3Fa?LotNo=W%261"
    assert request.headers["Authorization"] == f"Bearer {KEY}"


def test_a_command_is_answered_and_never_sent(ask):
    result, requests = ask(Raw({}), "hold_lot", lot_id="W1")
    assert (requests, result.data) == ([], {"status": "ok"})


def test_an_echoed_key_is_removed(ask):
    assert ask(Raw({"by": KEY}), "get_lot_info", lot_id="W1")[0].data == {"by": "[secret]"}


@pytest.mark.parametrize(
    ("reply", "error"),
    [
        (Raw(status=404), "not_found"),
        (Raw(status=401), "denied"),
        (Raw(status=500), "unavailable"),
        (Raw(status=302, headers={"Location": "/v1/elsewhere"}), "refused"),
        (Raw("<html>"), "malformed"),
        (Raw(b"1" * (MAX_REPLY_BYTES + 1)), "too_large"),
    ],
)
def test_a_failure_is_an_error_and_is_not_retried(ask, reply, error):
    result, requests = ask(reply, "get_lot_info", lot_id="W1")
    assert (result.error, len(requests)) == (error, 1)


def test_waiting_is_bounded(ask):
    assert ask(Raw(delay=0.5), "get_lot_info", timeout_s=0.1, lot_id="W1")[0].error == "timeout"


def test_an_id_cannot_leave_its_place_in_the_path(ask):
    result, requests = ask(Raw({}), "get_lot_info", lot_id="..")
    assert (result.error, requests) == ("bad_arguments", [])


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("allow_commands: true", "", "allow_commands"),
        ("FABEVAL_KEY_MES", KEY, "key_env"),
        ("FABEVAL_KEY_MES", "FABEVAL_KEY_UNSET", "is not set"),
        ("http://", f"http://user:{KEY}@", "password"),
        ("get_lot_info", "get_lots", "get_lots"),
        ("/lots/{lot_id}", "/lots/{lot}", "lot is not"),
        ("$.tag", '"$.tag["', "JSONPath"),
        ("kind: http", "kind: opc", "secsgem"),
    ],
)
def test_a_wrong_file_names_its_fault_and_never_a_key(tmp_path, monkeypatch, old, new, cause):
    monkeypatch.setenv("FABEVAL_KEY_MES", KEY)
    (tmp_path / "mes.yaml").write_text(FILE.format(url="http://127.0.0.1", timeout_s=1).replace(old, new))

    with pytest.raises(Refusal, match=cause) as refusal:
        open_equipment(tmp_path / "mes.yaml")
    assert KEY not in str(refusal.value)


def test_a_missing_file_is_bad_input(tmp_path):
    with pytest.raises(BadInput):
        open_equipment(tmp_path / "none.yaml")
