import json
from itertools import count

from tests.benchmarks.judge import name_of
from tests.installation import ROOT, wait_until
from tests.runs.judge.scripts import STEPS, careful
from tests.servers import Answer, ScriptedAgent

REPLIES = dict(
    line.split(" ", 1) for line in (ROOT / "tests/runs/judge/replies.txt").read_text("utf-8").splitlines()
)


def recorded(request):
    """A large model's replies on the reference set, written without sight of the labels."""
    return REPLIES.get(name_of(request.question)) or Answer(careful(request), delay=0.1)


def test_a_sound_agent_whose_wording_changes_passes_a_pipeline_even_through_a_kill(installation):
    numbers = count()
    cases = [
        {"key": n, "input_text": f"What do I do on a leak in bay {n}?", "expected_output": STEPS}
        for n in range(12)
    ]
    installation.env["FABEVAL_LEASE_SECONDS"] = "2"

    with (
        ScriptedAgent(recorded) as judge,
        ScriptedAgent(
            lambda request: f"Kill the feed. Clear the room. Quote ticket {next(numbers)}."
        ) as agent,
    ):
        installation.env["FABEVAL_JUDGE"] = str(installation.write_rows("j.json", [judge.config]))
        command = ["evaluate", "--agent", "sop@1", "--url", agent.url, "--model", "sop"]
        command += ["--cases", installation.write_rows("cases.jsonl", cases)]
        installation.run(*command, expect=3)

        report = json.loads(installation.run("qualify_judge", "--format", "json", expect=0).stdout)
        assert report["wrong_passed_bound"] <= 0.02
        assert "12 passed" in installation.run("evaluate", "--resume", 1, expect=0).stdout

        installation.write_rows("j.json", [judge.config | {"concurrency": 1}])
        judge.requests.clear()
        killed = installation.start(*command)
        wait_until(lambda: len(judge.requests) >= 4)
        killed.kill()
        assert (
            "by a judge: 12; by a person: 0" in installation.run("evaluate", "--resume", 2, expect=0).stdout
        )
        assert len(judge.requests) <= 13  # Only the one in flight is asked again.

    installation.run("audit_verify", expect=0)
