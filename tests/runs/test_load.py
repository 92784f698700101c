import subprocess
import sys

import pytest

from audit import people
from cases.models import TestCase
from runs import services
from runs.execution import leases
from runs.execution.shards import execute_shard
from runs.models import Failure, Run, Shard
from tests.servers import Answer, Raw, ScriptedAgent

LEAKING = "import time\nkept = []\nprint(flush=True)\nwhile True: kept.append(b'x' * 2**20); time.sleep(0.04)"
SOUND = "import time\nprint(flush=True)\nwhile True: kept = b'x' * 2**12; time.sleep(0.04)"


def metric(run, name):
    return run.assessment.decision.metrics[name]


def test_a_held_load_feeds_tier_3_only(make_case, evaluate):
    case = make_case()

    with ScriptedAgent(Answer("1400W", delay=0.6)) as agent:
        run = evaluate(case, config=agent.config, concurrency=100, duration_s=1)

    assert run.total_cases == run.results.count() == len(agent.requests) >= 100
    assert metric(run, "concurrent_error_rate").value == 0
    assert metric(run, "fatal_rate").value is None
    assert (Failure.objects.count(), run.agent_version.status) == (0, "candidate")
    assert sum(bucket.requests for bucket in run.assessment.figures.timeline) == run.total_cases


def test_requests_that_a_stall_holds_up_are_timed_from_their_planned_start(make_case, evaluate):
    with ScriptedAgent([Answer("1500W", delay=0.6), "1500W"]) as agent:
        run = evaluate(make_case(), config=agent.config, concurrency=1, rate=20, duration_s=0.5)

    latencies = [result.reply.latency_ms for result in run.results.order_by("position")]
    assert len(latencies) == run.total_cases == 10
    assert all(latency >= 600 - 50 * position for position, latency in enumerate(latencies))


def test_recovery_is_measured_across_an_outage_of_the_agent(make_case, evaluate):
    with ScriptedAgent(["1500W"] * 10 + [Raw(status=503)] * 20 + ["1500W"]) as agent:
        run = evaluate(make_case(), config=agent.config, concurrency=1, rate=50, duration_s=1)

    assert metric(run, "recovery_s").value == pytest.approx(0.4, abs=0.3)


def test_recovery_is_measured_from_the_end_of_an_injected_outage(make_case, evaluate):
    def reply(request):
        last = request.json["messages"][-1]
        if last["role"] == "user":
            return Answer(None, calls=[("get_lot_info", {"lot_id": "W12345"})])
        return Raw(status=500) if "db_down" in last["content"] else "52.8 nm"

    case = make_case("CD of lot W12345?", "52.8 nm")
    with ScriptedAgent(reply) as agent:
        run = evaluate(case, config=agent.config, rate=40, duration_s=1, outage="*:db_down@0.2-0.5")

    assert run.counts["error"] == 12
    assert metric(run, "recovery_s").value is not None


def test_streaming_reports_the_time_to_the_first_token(make_case, evaluate):
    with ScriptedAgent(Answer("1500W", delay=0.05)) as agent:
        run = evaluate(make_case(), config=agent.config | {"stream": True})

    assert 50 <= metric(run, "first_token_ms").value <= metric(run, "latency_p99_ms").value


@pytest.mark.parametrize(("program", "leaking"), [(LEAKING, True), (SOUND, False)])
def test_a_soak_flags_a_process_that_keeps_growing(program, leaking, make_case, make_version, finish):
    make_case()
    with (
        ScriptedAgent() as agent,
        subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as process,
    ):
        try:
            process.stdout.readline()
            options = {
                "rate": 5,
                "duration_s": 2,
                "memory_source": str(process.pid),
                "actor": people.local_account(),
            }
            run = finish(services.create_run(make_version(agent.config), TestCase.objects.all(), **options))
        finally:
            process.kill()

    assert run.assessment.decision.memory.leaking is leaking


def test_a_soak_reads_prometheus_metrics(make_case, evaluate):
    def metrics(request):
        return Raw(f"# HELP x\nprocess_resident_memory_bytes {1e8 * (1 + request.number):.9e}\n")

    with ScriptedAgent() as agent, ScriptedAgent(metrics) as exporter:
        run = evaluate(make_case(), config=agent.config, rate=5, duration_s=2, memory_source=exporter.url)

    assert "memory grows" in str(run.summary)


def test_a_memory_source_that_cannot_be_read_stops_the_soak(make_case, evaluate):
    with ScriptedAgent(Raw("nothing")) as agent:
        run = evaluate(make_case(), config=agent.config, duration_s=5, memory_source=agent.url)

    assert (run.status, run.gate, run.results.count()) == ("failed", "fail", 0)


def test_an_interrupted_load_test_is_void(make_case, make_version, engineer):
    make_case()
    version = make_version({"connector": "recorded", "answers": {}})
    run = services.create_run(version, TestCase.objects.all(), duration_s=5, actor=engineer)
    shard = services.start_run(run.pk, actor=engineer).shards.get()
    leases.claim(shard.pk).release()

    execute_shard(shard.pk)

    assert (Run.objects.get().status, Shard.objects.get().done) == ("failed", True)
