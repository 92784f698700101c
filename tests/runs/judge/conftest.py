"""A scripted judge that reads well, on a reference set that is just large enough."""

import json

import pytest

from runs.triage.judge import labelled, qualification
from tests.runs.judge.scripts import STEPS, careful
from tests.servers import ScriptedAgent


@pytest.fixture
def small_reference(monkeypatch, tmp_path):
    """With 150 wrong answers, the bound is within 2% only while none passes."""
    answers = [("pass", f"Shut off the source. Get everyone out. Note {n}.") for n in range(10)]
    answers += [("fail", f"Shut off the source. Note {n}.") for n in range(150)]
    rows = [
        {"key": n, "input_text": "Leak?", "expected_output": STEPS, "actual_output": text, "label": label}
        for n, (label, text) in enumerate(answers)
    ]
    path = tmp_path / "reference.jsonl"
    path.write_text("\n".join(map(json.dumps, rows)))
    monkeypatch.setattr(labelled, "REFERENCE", path)


@pytest.fixture
def model(settings, tmp_path):
    with ScriptedAgent(careful) as served:
        settings.FABEVAL_JUDGE = tmp_path / "judge.json"
        settings.FABEVAL_JUDGE.write_text(json.dumps(served.config))
        yield served


@pytest.fixture
def qualify(qa):
    return lambda *rows: qualification.qualify(*rows, actor=qa, keep_going=lambda done, total: True)


@pytest.fixture
def judge(model, small_reference, qualify):
    qualified = qualify().judge
    assert qualified.qualified
    model.requests.clear()
    return qualified


@pytest.fixture
def leak(make_case):
    return lambda **fields: make_case("What do I do on a gas leak?", STEPS, **fields)
