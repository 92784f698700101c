"""The runner against a real server on loopback."""

import json
import socket
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.apps import apps
from django.db import connection
from django.db.models.functions import Now

from audit.messages import BadInput
from audit.models import LedgerEntry
from audit.verify import verify_database
from cases import services as case_services
from cases.models import TestCase
from runs import services
from runs.execution import leases, shards
from runs.execution.grading import RunGrader
from runs.execution.shards import execute_shard
from runs.models import Run, Shard
from runs.reports.records import RunRecord, all_result_records
from tests.servers import Answer, Raw, ScriptedAgent


@pytest.fixture
def cases(make_case):
    return [make_case(f"RF power of tool ETCH-{number}?") for number in range(10)]


def test_errors_stay_in_the_denominator(cases, evaluate):
    with ScriptedAgent(["1500W"] * 6 + [Raw(status=500)]) as agent:
        run = RunRecord.of(evaluate(*cases, config=agent.config, concurrency=1))

    assert (run.passed, run.errors, run.metrics["pass_rate"].value, run.gate) == (6, 4, 0.6, "fail")
    assert len(agent.requests) == 10  # Nothing was retried.


def test_a_run_of_nothing_but_errors_fails(cases, evaluate):
    with ScriptedAgent(Raw("1500W", status=500)) as agent:
        run = RunRecord.of(evaluate(*cases, config=agent.config))

    assert (run.passed, run.errors, run.metrics["pass_rate"].value, run.gate) == (0, 10, 0, "fail")


def test_a_timeout_is_a_result_and_counts_as_latency(cases, evaluate):
    with ScriptedAgent(["1500W"] * 9 + [Answer("1500W", delay=5)]) as agent:
        run = RunRecord.of(evaluate(*cases, config=agent.config, timeout_s=0.5))

    assert run.errors == 1
    assert run.metrics["latency_p99_ms"].value >= 500


def test_repeats_are_all_asked_and_all_stored(make_case, evaluate):
    with ScriptedAgent(lambda request: ("1500W", "1400W")[request.number % 2]) as agent:
        run = RunRecord.of(evaluate(case := make_case(), config=agent.config, repeats=4))

    assert (len(agent.requests), run.total_cases, run.flips) == (4, 4, [case.key])
    assert (run.metrics["pass_rate"].value, run.metrics["pass_k"].value) == (0.5, 0)


def test_a_second_run_asks_the_agent_again(make_case, evaluate):
    with ScriptedAgent(["1500W", "1400W"]) as agent:
        first = evaluate(case := make_case(), config=agent.config)
        second = evaluate(case, version=first.agent_version)

    assert (first.gate, second.gate) == ("pass", "fail")


def test_a_throttled_request_waits_and_says_so(make_case, evaluate):
    with ScriptedAgent([Raw(status=429, headers={"Retry-After": "0.1"}), "1500W"]) as agent:
        [result] = all_result_records(evaluate(make_case(), config=agent.config))

    assert (result.verdict, result.throttled_s) == ("pass", [0.1])


def test_requests_in_flight_reach_the_limit_and_never_pass_it(cases, evaluate):
    together, now, seen = threading.Barrier(5), [], []

    def reply(request):
        now.append(request)
        seen.append(len(now))
        together.wait(10)
        time.sleep(0.02)
        now.pop()
        return "1500W"

    with ScriptedAgent(reply) as agent:
        run = evaluate(*cases, config=agent.config, concurrency=5)

    assert (max(seen), run.counts["pass"]) == (5, 10)


def test_the_shards_share_out_the_cases_and_the_concurrency(cases, evaluate, settings):
    settings.FABEVAL_SHARD_CONCURRENCY = 3

    run = evaluate(*cases, answer="1500W", concurrency=8)

    assert sorted(run.shards.values_list("concurrency", flat=True)) == [2, 3, 3]
    assert (run.counts["pass"], run.status) == (10, "completed")


def test_a_wrong_key_stops_the_run_at_once_and_is_stored_nowhere(cases, evaluate, finish, monkeypatch):
    def reply(request):
        sent = request.headers["Authorization"]
        return (
            f"1500W ({sent})" if sent.endswith("right-key") else Raw({"error": {"message": sent}}, status=401)
        )

    with ScriptedAgent(reply) as agent:
        monkeypatch.setenv("FABEVAL_KEY_TEST", "sk-wrong-key")
        run = evaluate(*cases, config=agent.config | {"key_env": "FABEVAL_KEY_TEST"}, concurrency=1)
        assert (run.status, run.gate, len(agent.requests), run.results.count()) == ("failed", "fail", 1, 0)
        assert "refused the key" in str(run.summary)

        monkeypatch.setenv("FABEVAL_KEY_TEST", "sk-right-key")
        assert finish(run).results.count() == 10

    everything = json.dumps([list(model.objects.values()) for model in apps.get_models()], default=str)
    assert "sk-wrong-key" not in everything
    assert "sk-right-key" not in everything


def test_an_unset_key_stops_the_run_before_any_request(make_case, evaluate):
    with ScriptedAgent() as agent:
        run = evaluate(make_case(), config=agent.config | {"key_env": "FABEVAL_KEY_UNSET"})

    assert (run.status, agent.requests) == ("failed", [])
    assert "FABEVAL_KEY_UNSET" in str(run.summary)


def test_a_wrong_path_stops_the_run_and_blames_the_url(cases, evaluate):
    with ScriptedAgent(Raw(status=404)) as agent:
        run = evaluate(*cases, config=agent.config, concurrency=2, repeats=10)

    assert (run.status, len(agent.requests)) == ("failed", 2)
    assert "at this URL" in str(run.summary)


def test_a_closed_port_stops_the_run(make_case, evaluate):
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # Held but not listening, so a connection is refused.
        url = f"http://127.0.0.1:{ours.getsockname()[1]}/v1"
        run = evaluate(make_case(), config={"connector": "openai", "url": url, "model": "m"})

    assert (run.status, run.results.count()) == ("failed", 0)


def test_one_404_among_answers_is_only_an_error(cases, evaluate):
    with ScriptedAgent([Raw(status=404), Answer("1500W", delay=0.05)]) as agent:
        run = evaluate(*cases, config=agent.config)

    assert (run.status, run.counts["error"], run.counts["pass"]) == ("completed", 1, 9)


def test_a_dialog_is_asked_turn_by_turn(make_case, evaluate):
    case = make_case("Which lot was it?", "W12345", turns=[{"input_text": "Remember lot W12345."}])

    with ScriptedAgent(["Noted.", "W12345"]) as agent:
        run = evaluate(case, config=agent.config)

    assert (run.gate, len(agent.requests[1].json["messages"])) == ("pass", 3)


def test_a_model_works_in_the_simulated_fab_and_meets_the_cases_faults(make_case, evaluate):
    call = Answer(None, calls=[("get_lot_info", {"lot_id": "W12345"})])
    case = make_case(
        "CD of lot W12345?", "52.8 nm", faults=[{"tool": "get_lot_info", "kind": "timeout", "first": 1}]
    )

    with ScriptedAgent([call, call, "52.8 nm"]) as agent:
        [result] = all_result_records(evaluate(case, config=agent.config))

    assert (result.verdict, result.process["retry_count"], result.process["resilience_score"]) == (
        "pass",
        1,
        "healed",
    )


def test_a_run_keeps_the_revisions_that_it_was_created_with(make_case, make_version, finish, engineer):
    case = make_case()
    version = make_version({"connector": "recorded", "answers": {case.key: "1500W"}})
    run = services.create_run(version, TestCase.objects.all(), actor=engineer)

    case_services.edit_case(case.pk, {"expected_output": "1600W"}, actor=engineer, reason="New recipe")

    [result] = all_result_records(finish(run))
    assert (result.expected_output, result.revision, result.verdict) == ("1500W", 1, "pass")


def test_a_finished_run_enters_the_ledger_as_a_digest(cases, evaluate):
    run = evaluate(*cases, answer="1500W")

    entry = LedgerEntry.objects.get(action="run.completed")
    assert entry.data == {"gate": "pass", "results": 10, "digest": run.assessment.results_digest}
    assert verify_database().problem is None


def test_a_run_without_cases_is_refused(make_version, engineer):
    with pytest.raises(BadInput):
        services.create_run(
            make_version({"connector": "recorded", "answers": {}}), TestCase.objects.all(), actor=engineer
        )


@pytest.mark.parametrize(
    "option",
    [{"concurrency": 0}, {"repeats": 101}, {"timeout_s": float("nan")}, {"timeout_s": -1}, {"rate": 5}],
)
def test_an_impossible_option_is_refused(option, make_case, evaluate):
    with pytest.raises(BadInput):
        evaluate(make_case(), answer="1500W", **option)
    assert not Run.objects.exists()


@pytest.fixture
def started(cases, make_version, engineer):
    version = make_version({"connector": "recorded", "answers": {case.key: "1500W" for case in cases}})
    return services.start_run(
        services.create_run(version, TestCase.objects.all(), actor=engineer).pk, actor=engineer
    )


def test_a_shard_has_one_holder_and_the_last_one_is_fenced_off(started):
    shard = started.shards.get()
    first = leases.claim(shard.pk)
    assert leases.claim(shard.pk) is None

    Shard.objects.update(leased_until=Now())
    second = leases.claim(shard.pk)

    second.renew()
    with pytest.raises(leases.LeaseLost):
        first.renew()


def test_a_second_delivery_does_nothing(started, engineer):
    for _ in range(2):
        services.start_run(started.pk, actor=engineer)
        execute_shard(started.shards.get().pk)

    assert (started.results.count(), started.assessments.count()) == (10, 1)


def test_two_workers_at_once_ask_each_case_once(committed, cases, make_version, engineer):
    together = threading.Barrier(2)

    def work(shard_id):
        with closing(connection):
            together.wait(30)
            execute_shard(shard_id)

    with ScriptedAgent("1500W") as agent, ThreadPoolExecutor(2) as workers:
        run = services.create_run(make_version(agent.config), TestCase.objects.all(), actor=engineer)
        shard = services.start_run(run.pk, actor=engineer).shards.get()
        list(workers.map(work, [shard.pk] * 2))

    assert (run.results.count(), len(agent.requests)) == (10, 10)


def test_an_interrupted_run_keeps_its_results_and_asks_only_for_the_rest(cases, make_version, engineer):
    resumed = threading.Event()

    def reply(request):
        return "1500W" if request.number < 7 or resumed.wait(60) else "Too late"

    def die_after_seven():
        if run.results.count() == 7:
            raise KeyboardInterrupt
        return False

    with ScriptedAgent(reply) as agent:
        version = make_version(agent.config)
        run = services.create_run(version, TestCase.objects.all(), actor=engineer, concurrency=1)
        shard = services.start_run(run.pk, actor=engineer).shards.get()
        with pytest.raises(KeyboardInterrupt):
            execute_shard(shard.pk, die_after_seven)
        halfway = RunRecord.of(Run.objects.get())
        resumed.set()
        Shard.objects.update(leased_until=Now())
        execute_shard(shard.pk)

    assert (halfway.passed, halfway.status, halfway.gate) == (7, "running", "undecided")
    asked = Counter(request.question for request in agent.requests)
    assert [asked[request.question] for request in agent.requests[:7]] == [1] * 7
    assert (len(asked), Run.objects.get().counts["pass"]) == (10, 10)


def test_a_cancelled_run_stops_its_worker_and_cannot_pass(started, engineer):
    lease = leases.claim(started.shards.get().pk)

    run = services.cancel_run(started.pk, actor=engineer, reason="Wrong suite")

    assert (run.status, run.gate) == ("cancelled", "fail")
    assert services.start_run(run.pk, actor=engineer).status == "cancelled"
    with pytest.raises(leases.LeaseLost):
        lease.renew()


def test_a_cancelled_run_keeps_the_answers_that_had_arrived(
    make_case, make_version, engineer, finish, monkeypatch
):
    cases, graded = [make_case(priority="critical"), make_case()], RunGrader.grade

    def cancel_first(grader, answer):
        services.cancel_run(Run.objects.get().pk, actor=engineer, reason="It looks bad")
        return graded(grader, answer)

    monkeypatch.setattr(RunGrader, "grade", cancel_first)
    with ScriptedAgent(["1400W", Answer("1500W", delay=60)]) as agent:
        version = make_version(agent.config)
        run = finish(services.create_run(version, cases[0].suite.cases.all(), concurrency=1, actor=engineer))

    assert (run.status, run.counts["fail"], run.agent_version.status) == ("cancelled", 1, "frozen")


def test_other_processes_grade_as_this_one_does(make_case, evaluate, monkeypatch):
    cases = [make_case() for _ in range(4)]
    answers = ["1500W", "1600W", "Maybe 1500 W.", "功率为 **1.5 kW**。"]
    here = evaluate(*cases, answers=answers)
    monkeypatch.setattr(shards, "MIN_GRADED_APART", 1)
    monkeypatch.setattr("os.cpu_count", lambda: 3)
    monkeypatch.setattr(RunGrader, "grade", None)  # So it cannot be done here.

    apart = evaluate(*cases, answers=answers)

    columns = "position", "verdict", "answer_key", "grader", "grade_json"
    assert sorted(apart.results.values_list(*columns)) == sorted(here.results.values_list(*columns))
    assert apart.counts["pass"] == 2
