import pytest
from django.core.management import call_command

from runs.models import Run
from tests.servers import Raw, ScriptedAgent


@pytest.fixture
def program(api):
    return api("engineer")


@pytest.mark.parametrize("slash", ["", "/"])
def test_a_pipeline_goes_from_cases_to_a_decision(slash, program, finish):
    row = {"key": "rf", "input_text": "RF功率是多少？", "expected_output": "1500W", "priority": "critical"}
    case = program.post(f"/api/testcases{slash}", row).json()
    version = {"agent": "helper", "version": "1", "connector": "recorded", "answers": {"rf": "1.6 kW"}}
    assert program.post(f"/api/agent-versions{slash}", version).status_code == 201
    run = program.post(
        f"/api/runs{slash}", {"run_name": "n", "agent": "helper@1", "test_case_ids": [case["id"]]}
    ).json()
    assert (run["status"], run["gate"], run["metrics"]["pass_rate"]["value"]) == (
        "pending",
        "undecided",
        None,
    )

    assert [program.post(f"/api/runs/{run['id']}/execute{slash}").status_code for _ in range(2)] == [202, 202]
    finish(Run.objects.get())

    [run] = program.get(f"/api/runs{slash}").json()["results"]
    [result] = program.get(f"/api/runs/{run['id']}/results{slash}").json()["results"]
    assert (run["status"], run["gate"], run["failed"], run["total_cases"]) == ("completed", "fail", 1, 1)
    assert (result["key"], result["passed"], result["failure_class"]) == ("rf", False, "A")
    assert "1.6 kW" in result["details"][0]["message"]
    assert program.get(f"/api/agent-versions{slash}").json()["results"][0]["status"] == "frozen"


@pytest.mark.parametrize(
    "body",
    [
        {"agent": "helper@1"},
        {"agent": "helper@1", "suite": "main", "test_case_ids": [1]},
        {"agent": "helper@1", "suite": "no such"},
        {"agent": "helper@9", "suite": "main"},
        {"agent": "helper@1", "test_case_ids": []},
        {"agent": "helper@1", "test_case_ids": [987654]},
        {"agent": "helper@1", "suite": "main", "concurrency": 0},
        {"agent": "helper@1", "suite": "main", "duration_s": 5, "memory_source": "1"},
        {
            "agent": "helper@1",
            "suite": "main",
            "duration_s": 5,
            "memory_source": "http://other.invalid/metrics",
        },
        ["not an object"],
    ],
)
def test_a_bad_request_for_a_run_stores_nothing(body, program, make_case, make_version):
    make_case(), make_version({"connector": "recorded", "answers": {}})

    assert program.post("/api/runs", body).status_code == 400
    assert not Run.objects.exists()


def test_lists_take_as_many_queries_for_many_rows_as_for_one(
    program, make_case, evaluate, django_assert_max_num_queries
):
    cases = [make_case() for _ in range(12)]
    runs = [evaluate(*cases, answer="1400W") for _ in range(6)]

    for url in ("/api/runs", f"/api/runs/{runs[0].pk}/results", "/api/testcases", "/api/agent-versions"):
        with django_assert_max_num_queries(8):
            assert program.get(url).json()["count"] >= 6


def test_two_runs_are_compared_with_the_answers_side_by_side(program, make_case, evaluate):
    cases = [make_case(priority="critical"), make_case()]
    before, after = evaluate(*cases, answers=["1500W", "1W"]), evaluate(*cases, answers=["2W", "1500W"])

    found = program.get(f"/api/runs/{before.pk}/compare/{after.pk}").json()

    [pair] = found["newly_failing"]
    assert (pair["before"]["actual_output"], pair["after"]["actual_output"]) == ("1500W", "2W")
    assert (found["newly_fatal"], found["newly_fixed"][0]["key"], found["significant"]) == (
        ["case-1"],
        "case-2",
        False,
    )


def test_qa_rules_and_withdraws(api, make_case, evaluate):
    run, qa = evaluate(make_case(), answer="1400W"), api("qa")
    url = f"/api/results/{run.results.get().pk}"

    assert (
        qa.post(f"{url}/rule", {"verdict": "pass", "reason": "The case is old"}).json()["verdict"] == "pass"
    )
    assert qa.get(f"/api/runs/{run.pk}/results?verdict=fail").json()["count"] == 0
    assert qa.post(f"{url}/rule", {"verdict": "fail", "reason": "Crossed"}).status_code == 409
    assert qa.post(f"{url}/withdraw", {"reason": "It is not"}).json()["verdict"] == "fail"


def test_the_schema_is_valid_and_complete(client, tmp_path, db):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yaml")

    assert "/api/runs/{id}/execute" in client.get("/api/schema?format=json").json()["paths"]


def test_a_run_states_its_tokens_and_cost(program, make_case, evaluate):
    with ScriptedAgent(
        reply=Raw(
            {
                "choices": [{"message": {"reasoning": "1500W"}}],
                "usage": {"prompt_tokens": 7, "completion_tokens": 2},
            }
        )
    ) as agent:
        run = evaluate(
            make_case(), make_case(), config=agent.config | {"prices": {"input": 1e6, "output": 0}}
        )

    told = program.get(f"/api/runs/{run.pk}").json()
    assert (told["total_tokens"], told["total_cost"]) == (18, 14)
    assert run.results.first().grade.findings[0].code == "reply.only_reasoning"
