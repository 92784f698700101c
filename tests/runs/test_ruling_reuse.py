import pytest

from audit.messages import Refusal
from audit.models import Signature
from cases import services as case_services
from runs import rulings
from runs.models import Failure, Ruling, Run
from runs.reports.records import all_result_records
from tests.installation import PASSWORD


@pytest.fixture
def case(make_case):
    return make_case(
        "Why is the chamber seasoned?", "It coats the walls so that drift is small", priority="critical"
    )


def again(run):
    return Run.objects.get(pk=run.pk)


def test_a_ruling_stands_beside_the_verdict_and_decides_the_gate(case, evaluate, qa):
    run = evaluate(case, answer="Seasoning lays a film on the walls, which steadies the process.")
    result = run.results.get()
    assert (result.verdict, run.gate) == ("review", "undecided")

    rulings.rule(result.pk, verdict="pass", actor=qa, reason="Same meaning")

    [shown] = all_result_records(run)
    assert (shown.verdict, shown.ruling.machine_verdict, shown.ruling.reason) == (
        "pass",
        "review",
        "Same meaning",
    )
    assert (
        [each.gate for each in run.assessments.order_by("pk")]
        == ["undecided", again(run).gate]
        == ["undecided", "pass"]
    )


def test_it_is_reused_for_the_same_answer_and_expectation_until_withdrawn(case, evaluate, qa):
    answer = "Seasoning lays a film on the walls, which steadies the process."
    first = evaluate(case, answer=answer).results.get()
    ruling = rulings.rule(first.pk, verdict="pass", actor=qa, reason="Same meaning")

    same, reworded = evaluate(case, answer=answer), evaluate(case, answer=answer.replace("film", "layer"))
    case_services.edit_case(case.pk, {"name": "Seasoning"}, actor=qa, reason="Named")
    revised = evaluate(case, answer=answer)

    assert (same.gate, reworded.gate, revised.gate) == ("pass", "undecided", "pass")
    assert next(all_result_records(same)).ruling.made_on == first.pk
    rulings.withdraw(ruling.pk, actor=qa, reason="On second thought")
    assert again(same).gate == "undecided"


def test_a_ruling_on_the_words_does_not_excuse_a_late_answer(make_case, evaluate, qa):
    case = make_case(tags=["online"])
    on_time = evaluate(case, answer={"text": "1500W", "latency_ms": 100})
    rulings.rule(on_time.results.get().pk, verdict="pass", actor=qa, reason="Right")

    assert evaluate(case, answer={"text": "1500W", "latency_ms": 900}).counts["fail"] == 1


def test_a_ruling_of_class_a_freezes_every_version_that_gave_the_answer(make_case, evaluate, qa):
    case = make_case()
    one, two = evaluate(case, answer="1500W"), evaluate(case, answer="1500W")

    rulings.rule(one.results.get().pk, verdict="fail", failure_class="A", actor=qa, reason="The old recipe")

    assert [(again(run).gate, again(run).agent_version.status) for run in (one, two)] == [
        ("fail", "frozen")
    ] * 2


def test_two_reviewers_cannot_cross_unseen(make_case, evaluate, qa, person):
    result = evaluate(make_case(), answer="1400W").results.get()
    first = rulings.rule(result.pk, verdict="pass", actor=qa, reason="Fine")

    with pytest.raises(Refusal, match="meanwhile"):
        rulings.rule(result.pk, verdict="fail", actor=person("qa", "second"), reason="Wrong")
    rulings.rule(result.pk, verdict="fail", replaces=first.pk, actor=person("qa", "second"), reason="Wrong")

    assert list(Ruling.objects.order_by("pk").values_list("withdrawn", flat=True)) == [True, False]
    assert Failure.objects.get().state == "open"


@pytest.fixture
def fatal(make_case, make_version, evaluate, qa):
    """A class A result of a version that `qa` registered."""
    case = make_case(priority="critical")
    version = make_version({"connector": "recorded", "answers": {case.key: "1400W"}}, actor=qa)
    return evaluate(case, version=version).results.get()


@pytest.mark.parametrize("ruling", [{"verdict": "pass"}, {"verdict": "fail", "failure_class": "B"}])
def test_only_a_second_persons_signature_lifts_a_freeze(ruling, fatal, qa, person):
    second = person("qa", "second")
    for actor, password in ((second, ""), (second, "wrong"), (qa, PASSWORD)):
        with pytest.raises(Refusal):
            rulings.rule(fatal.pk, **ruling, password=password, actor=actor, reason="Test")
    assert (Ruling.objects.count(), again(fatal.run).agent_version.status) == (0, "frozen")

    made = rulings.rule(fatal.pk, **ruling, password=PASSWORD, actor=second, reason="The case is out of date")

    assert (Signature.objects.get().subject, again(fatal.run).agent_version.status) == (made.ref, "candidate")
    rulings.withdraw(made.pk, actor=second, reason="It was not")
    assert again(fatal.run).agent_version.status == "frozen"


def test_a_team_of_one_may_sign_alone_and_the_signature_says_so(fatal, qa, settings):
    settings.FABEVAL_SECOND_PERSON = False

    rulings.rule(fatal.pk, verdict="pass", password=PASSWORD, actor=qa, reason="The case is out of date")

    assert "second-person rule turned off" in Signature.objects.get().meaning


def test_a_freeze_stays_while_another_class_a_stands(make_case, evaluate, qa):
    run = evaluate(make_case(priority="critical"), make_case(priority="critical"), answer="1400W")

    rulings.rule(run.results.first().pk, verdict="pass", password=PASSWORD, actor=qa, reason="Out of date")

    assert again(run).agent_version.status == "frozen"


def test_an_error_cannot_be_ruled_a_pass(make_case, evaluate, qa):
    result = evaluate(make_case(), config={"connector": "recorded", "answers": {}}).results.get()

    with pytest.raises(Refusal):
        rulings.rule(result.pk, verdict="pass", actor=qa, reason="Test")
