import pytest

from audit.messages import BadInput
from cases.fab.faults import Fault, parse_fault, parse_faults
from cases.scoring import CaseSpec


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("get_recipe:timeout", {}),
        (" Get_Recipe： TIMEOUT ", {}),
        ("get_recipe:timeout:2", {"first": 2}),
        ("get_recipe:timeout:first=2:rate=0.5", {"first": 2, "rate": 0.5}),
        ("get_recipe:timeout:30％", {"rate": 0.3}),
        ("get_recipe:timeout:0.3", {"rate": 0.3}),
        ("get_recipe:timeout:rate=1@10s-20.5s", {"window_s": (10, 20.5)}),
    ],
)
def test_a_fault_is_read_and_written_back(text, fields):
    fault = Fault(tool="get_recipe", kind="timeout", **fields)
    assert parse_fault(text) == fault == parse_fault(str(fault))


def test_a_cell_lists_several():
    assert [fault.kind for fault in parse_faults("*:db-down；get_sop:stale,\n")] == ["db_down", "stale"]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("timeout", "unreadable"),
        ("get_recipe:timeout:0", "unreadable"),
        ("get_recipe:timeout:130%", "unreadable"),
        ("get_recipes:timeout", "unknown_tool"),
        ("get_recipe:slow", "unknown_kind"),
        ("get_recipe:drift", "wrong_tool"),
        ("hold_lot:stale", "wrong_tool"),
        ("*:timeout@20-10", "bad_window"),
    ],
)
def test_a_fault_that_could_not_strike_is_refused(text, code):
    with pytest.raises(BadInput) as refusal:
        CaseSpec(key="k", input_text="", faults=[parse_fault(text)])
    assert refusal.value.code == f"fault.{code}"
