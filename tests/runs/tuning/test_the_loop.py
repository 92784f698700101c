import json
import re

import pytest

from agents.models import AgentVersion
from audit.messages import BadInput
from cases import services as case_services
from cases.models import CaseRevision, TestCase
from cases.services import find_suite
from runs.fixes import blocking
from runs.models import Run
from runs.releases.standing import Standing
from runs.tuning import loop
from runs.tuning.proposing import choose_proposer, proposer_at
from runs.tuning.record import Tuning
from runs.tuning.report import Report
from runs.tuning.split import split
from tests.runs.tuning.scripts import BETTER, PROMPT, answer, chamber_in, prompt_in, question
from tests.servers import Answer, Raw


def specs(revision_ids):
    return [each.case for each in CaseRevision.objects.filter(pk__in=revision_ids).order_by("pk")]


def test_a_better_prompt_is_kept_and_only_then_meets_the_held_out_cases(make_case, begin, carry_on):
    for n in range(6, 18):
        make_case(question(n), f"{1500 + n}W")
    tuning = begin(["Try harder.", f"Between <prompt> and </prompt>: <prompt>\n{BETTER}\n</prompt> Done."])
    original, held_out = tuning.original, specs(tuning.terms.held_out)

    tuning = carry_on(tuning)

    report = Report.of(tuning)
    assert [(each.kept, each.practice.passed) for each in report.rounds] == [(False, 0), (True, 12)]
    assert report.rounds[1].diff == [" You help in a fab.", "-Be brief.", "+Look the value up."]
    assert (report.gain, [each.passed for each in report.finals]) == ("pass", [0, 6])
    assert report.tokens == 15 * (3 * 12 + 2 * 6 + 2)
    assert [(each.status, each.parent) for each in AgentVersion.objects.order_by("pk")] == [
        ("candidate", None),
        ("retired", original),
        ("candidate", original),
    ]
    is_held_out = [each.question in [case.input_text for case in held_out] for each in begin.agent.requests]
    assert is_held_out == [False] * 36 + [True] * 12
    assert "Try harder." in begin.proposer.requests[1].question

    # Its runs speak for no version, and close no failure.
    assert not any(Standing(each).track.suites for each in AgentVersion.objects.all())
    assert blocking(original).count() == 18


def test_nothing_held_out_reaches_the_proposer(cases, make_case, begin, carry_on, evaluate):
    for n, case in enumerate(cases):
        make_case(f"Tell me again, of CH-{n}?", f"{1500 + n}W", parent=case.key)
    paste_all = " ".join(f"{1500 + n}W" for n in range(6))
    tuning = begin([paste_all, "Try harder.", "And harder."], lambda request: f"{800 + chamber_in(request)}W")
    evaluate(*TestCase.objects.all(), version=tuning.original)  # So that held-out failures are on file.

    tuning = carry_on(tuning)

    sent = json.dumps([request.json for request in begin.proposer.requests]).replace(paste_all, "")
    assert len(begin.proposer.requests) == 3
    assert any(case.input_text in sent for case in specs(tuning.terms.practice))
    assert len(tuning.terms.held_out) == 4
    for case in specs(tuning.terms.held_out):
        n = int(case.expected_output[:4]) - 1500
        assert not [word for word in (f"CH-{n}", case.expected_output, f"{800 + n}W") if word in sent]
        assert not re.search(rf"{case.key}\b", sent)
    assert not tuning.finals
    assert Report.of(tuning).gain == "fail"


def test_variants_and_twins_stay_on_one_side(cases, make_case, engineer):
    for n, case in enumerate(cases):
        middle = make_case(f"Variant of CH-{n}?", parent=case.key)
        leaf = make_case(f"Variant of a variant of CH-{n}?", parent=middle.key)
        make_case(question(n), facts=[f"chamber:CH-{n}"])
        make_case(f"射频功率是多少，CH-{n}？", facts=[f"chamber:CH-{n}"])
        for each, status in ((middle, "retired"), (leaf, "active")):
            case_services.set_status(TestCase.objects.filter(pk=each.pk), status, actor=engineer, reason="T")

    sides = [[case.input_text[-2] for case in specs(side)] for side in split(find_suite("main"))]

    assert [len(side) for side in sides] == [16, 8]
    assert not set(sides[0]) & set(sides[1])


@pytest.mark.parametrize(
    ("slip", "why", "status"),
    [("900W", "New class A failure", "frozen"), ("大概{}吧，不确定", "may be of class A", "retired")],
)
def test_no_gain_makes_up_for_a_new_class_a(slip, why, status, cases, begin, carry_on, engineer):
    critical = specs(split(find_suite("main"))[0])[0]
    case = TestCase.objects.get(key=critical.key)
    case_services.edit_case(case.pk, {"priority": "critical"}, actor=engineer, reason="Test")

    def agent(request):
        if request.question != critical.input_text:
            return answer(request)
        right = critical.expected_output
        return right if prompt_in(request) == PROMPT else slip.format(right)

    report = Report.of(carry_on(begin(BETTER, agent, rounds=1)))

    (only,) = report.rounds
    assert (report.original.passed, only.practice.passed, only.kept) == (1, 3, False)
    assert why in only.why
    assert (only.practice.agent_status, report.best) == (status, None)


def test_a_gain_on_the_practice_cases_alone_is_no_gain(cases, begin, carry_on):
    known = [case.input_text for case in specs(split(find_suite("main"))[0])]
    tuning = begin(BETTER, lambda request: answer(request) if request.question in known else "900W")

    report = Report.of(carry_on(tuning))

    assert (report.rounds[0].kept, report.gain) == (True, "fail")
    assert "shows no gain" in report.summary


def test_a_second_use_of_the_held_out_cases_is_told(begin, carry_on):
    first, second = (Report.of(carry_on(begin(BETTER))) for _ in range(2))

    assert (first.gain, len(first.remarks)) == ("undecided", 1)
    assert "held-out cases: 1." in second.remarks[1]


def test_useless_proposals_cost_a_round_and_no_run(begin, carry_on):
    pasted = "The powers are " + ", ".join(f"1.50{n} kW" for n in range(6))
    proposals = [pasted, f" {PROMPT}\n", "<prompt></prompt>", Answer("Look", finish_reason="length")]

    whys = [str(each.why) for each in carry_on(begin(proposals, rounds=4)).rounds]

    for why, words in zip(whys, ("expected answer", "tried already", "empty", "stopped before"), strict=True):
        assert words in why
    assert (AgentVersion.objects.count(), Run.objects.count()) == (1, 1)


@pytest.mark.parametrize("usage", [(3000, 1000), None])
def test_the_search_ends_while_the_tokens_still_cover_the_held_out_runs(usage, begin, carry_on):
    def proposer(request):
        return Answer(f"Attempt {'x' * request.number}. " + "Think again. " * 120, usage=usage)

    tuning = begin(proposer, lambda request: Answer("900W", usage=usage and (10, 5)), rounds=9, tokens=11_000)

    report = Report.of(carry_on(tuning))

    assert len(report.rounds) == 2
    assert 5000 < report.tokens <= 11_000
    assert "do not cover" in report.remarks[0]


def test_a_broken_proposer_stops_it_unless_there_is_a_gain_to_test(cases, begin, carry_on):
    stubborn = specs(split(find_suite("main"))[0])[0].input_text
    broken = Raw({"error": "no"}, status=401)

    stopped = Report.of(carry_on(begin(broken)))
    tested = Report.of(
        carry_on(begin([BETTER, broken], lambda r: "9W" if r.question == stubborn else answer(r)))
    )

    assert (stopped.stopped, stopped.gain, stopped.rounds) == (True, "undecided", [])
    assert (tested.stopped, tested.held_out.better) == (False, 2)
    assert "gave no answer" in stopped.summary
    assert "gave no answer" in tested.remarks[0]


def test_an_agent_that_cannot_be_run_or_an_edited_case_stops_it(begin, carry_on, engineer):
    refused = carry_on(begin(BETTER, Raw({"error": "no"}, status=401)))
    assert "did not complete" in str(refused.stopped_by)

    tuning = begin(BETTER)
    case = TestCase.objects.get(revision=tuning.terms.practice[0])
    case_services.edit_case(case.pk, {"expected_output": "7W"}, actor=engineer, reason="Test")
    assert "was edited" in str(carry_on(tuning).stopped_by)
    assert not tuning.original.children.exists()


def test_a_step_that_is_delivered_twice_happens_once(begin, carry_on):
    tuning = carry_on(begin([BETTER, "Another."]), until=lambda tuning: not tuning.awaited)

    loop.advance(tuning)
    loop.advance(tuning)

    assert [each.prompt for each in Tuning.load(tuning.number).rounds] == [BETTER]
    assert Run.objects.count() == 2


def test_what_cannot_be_tuned_is_refused_before_anything_is_stored(cases, make_case, make_version, engineer):
    make_case(suite="tiny")
    model = {"connector": "openai", "url": "http://127.0.0.1:9/v1", "model": "m"}
    service = {"connector": "http", "url": model["url"], "request": {"q": "{{input}}"}, "reply_path": "$.a"}
    local = proposer_at(model["url"], "m")

    def refusal(config, suite="main", proposer=local, **options):
        with pytest.raises(BadInput) as raised:
            loop.start(
                make_version(config), find_suite(suite), proposer, actor=engineer, reason="T", **options
            )
        return raised.value.code

    assert refusal({"connector": "recorded", "answers": {"case-1": "1W"}}) == "tuning.no_prompt"
    assert refusal(service) == "connector.invalid"
    assert refusal(model, "tiny") == "tuning.too_few"
    assert refusal(model, rounds=0) == "tuning.budget"
    assert refusal(model, repeats=0) == "run.invalid"
    assert refusal(model, proposer=proposer_at("http://model.invalid/v1", "m")) == "agent_version.host"
    with pytest.raises(BadInput, match="Name one as the proposer"):
        choose_proposer(make_version(service), None)
    assert not Run.objects.exists()
