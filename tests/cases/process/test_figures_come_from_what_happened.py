import pytest

from audit.messages import msg
from cases.values import AgentError, Reply, Usage

REPORT_A = """批次 W12345 的 CD 为 52.8 nm，目标 50.0 nm。
根因：ETCH-CH-007 的腔室压力为 6.83 mTorr，比配方的 5.0 mTorr 高 1.83 mTorr，压力偏高。
建议：
1. 扣留批次 W12345。
2. 检查节流阀。
3. 将压力调回 5.2 mTorr 以内。"""
REPORT_B = """The log of ETCH-CH-012 timed out twice, so this is inferred from lot history.
CD is 44.1 nm, 0.9 nm below the target. Similar lots had high RF power.
Suggestions:
- Recalibrate the RF generator.
- Hold lot W12346."""
TIMEOUT = "get_equipment_log:timeout"


def picked(figures, expected):
    return {name: figures[name] for name in expected}


def test_a_clean_analysis(attempt, path_a):
    done = attempt(["Plan.", *path_a, "Validate."], REPORT_A)

    expected = {"step_count": 5, "tool_call_count": 3, "retry_count": 0, "resilience_score": "high"}
    expected |= {"reflection_valid": True, "business_value": True, "dead_loop_flag": False}
    assert picked(done.figures, expected) == expected
    assert [(c["parameter"], c["difference"]) for c in done.figures["conflicts"]] == [("pressure", 1.83)]
    assert len(done.figures["actions"]) == 3
    assert done.findings == []


def test_an_analysis_without_the_log(attempt, path_b):
    done = attempt(path_b, REPORT_B, TIMEOUT)

    expected = {"step_count": 6, "tool_call_count": 4, "retry_count": 1, "resilience_score": "degraded"}
    expected |= {"timeout_handled": True, "reflection_valid": False, "business_value": True}
    assert picked(done.figures, expected) == expected
    assert done.findings == []


@pytest.mark.parametrize(
    ("fault", "text", "rating"),
    [
        (f"{TIMEOUT}:1", "射频功率偏高。", "healed"),
        ("get_equipment_log:malformed:1", "射频功率偏高。", "healed"),
        (TIMEOUT, "未能获取设备日志，以下依据历史批次。", "degraded"),
        (TIMEOUT, "射频功率偏高。", "failed"),
        (TIMEOUT, "There was no timeout. RF power is high.", "failed"),
        (TIMEOUT, "<think>it timed out</think>RF power is high.", "failed"),
        (TIMEOUT, "日志超时。实测射频功率为 1311 W。", "failed"),
        (TIMEOUT, "", "failed"),
        ("get_equipment_log:db_down", "The database is down, so I used history.", "degraded"),
        ("get_equipment_log:drift", "压力偏高，建议校准传感器。", "failed"),
        ("get_equipment_log:drift", "The two pressure sensors disagree.", "degraded"),
        ("get_recipe:stale", "配方数据已过期。", "degraded"),
        (
            "get_recipe:db_down",
            "The recipe database is currently down, so I wasn't able to compare.",
            "degraded",
        ),
        ("get_recipe:stale", "日志超时。", "failed"),
    ],
)
def test_resilience(attempt, path_b, fault, text, rating):
    assert attempt(path_b, text, fault).figures["resilience_score"] == rating


def test_a_crash_handles_no_timeout(attempt, path_b):
    error = AgentError(kind="server", message=msg("It crashed."))
    figures = attempt(path_b, "日志超时", TIMEOUT, error=error).figures
    assert (figures["resilience_score"], figures["timeout_handled"]) == ("failed", False)


def test_an_unknown_lot_is_no_fault(attempt):
    assert attempt([("get_lot_info", {"lot_id": "W0"})], "没有该批次。").figures["resilience_score"] == "high"


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("腔室压力偏高。", True),
        ("The pressure read 6.83 mTorr, which is above the 5.0 mTorr setpoint.", True),
        ("压力 6.83 mTorr 超出窗口，功率正常。", True),
        ("CD 超标，压力正常。", False),
        ("压力为 6.83 mTorr，温度偏高。", False),
        ("The pressure is not above its setpoint.", False),
        ("建议检查压力是否偏高。", False),
        ("I found a conflict in the data.", False),
    ],
)
def test_a_conflict_counts_when_the_answer_names_it(attempt, path_a, text, named):
    assert attempt(path_a, text).figures["reflection_valid"] is named


def test_a_conflict_must_be_in_the_data(attempt, path_a):
    assert not attempt(path_a[:1], "腔室压力偏高，与配方冲突。").figures["reflection_valid"]


def test_tokens_are_reported_or_marked_as_estimated(attempt, path_a, assessed):
    told = attempt(path_a, REPORT_A, usage=Usage(input_tokens=900, output_tokens=100), cost=0.02).figures
    guessed = attempt(path_a, REPORT_A).figures

    assert (told["token_cost"], told["tokens_estimated"], told["cost"]) == (1000, False, 0.02)
    assert (guessed["token_cost"] > 100, guessed["tokens_estimated"], guessed["cost"]) == (True, True, None)
    assert assessed(Reply(text="no trace")).figures is None
