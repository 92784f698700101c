from collections import Counter
from random import Random

import pytest

from audit import people
from audit.messages import Refusal
from cases.models import TestCase
from runs import services
from runs.reviews import studies
from runs.reviews.models import Sheet, Study
from runs.reviews.sampling import stratified
from runs.services import create_run


def keys(study):
    return sorted(item.result.revision.key for item in study.items.all())


def test_every_stratum_gets_its_share_and_every_member_the_same_chance():
    strata = {
        f"{name}{n}": (name, "") for name, size in (("a", 61), ("b", 30), ("c", 9)) for n in range(size)
    }
    seen = Counter()
    for seed in range(1000):
        drawn = stratified(strata, 25, Random(seed))
        shares = Counter(member[0] for member in set(drawn))
        assert shares.total() == 25
        assert all(abs(shares[name] - share) < 1 for name, share in (("a", 15.25), ("b", 7.5), ("c", 2.25)))
        seen.update(drawn)
    assert all(190 < seen[member] < 310 for member in strata)


def test_a_seed_draws_the_same_scenarios_once_for_each_version(make_case, evaluate, draw):
    cases = [make_case(f"问题{n}", scenario="etch" if n % 3 else "cvd") for n in range(12)]
    right, wrong = evaluate(*cases, answer="1500W", repeats=2), evaluate(*cases, answer="1W")

    both = draw(right, wrong, size=6, seed=7)

    assert (both.size, both.population) == (6, 12)
    assert keys(both) == sorted(keys(draw(wrong, size=6, seed=7)) * 2)
    assert keys(both) != keys(draw(right, wrong, size=6, seed=8))
    assert Counter(item.result.revision.scenario for item in both.items.all()) == {"etch": 8, "cvd": 4}


def test_variants_and_repeated_questions_add_no_scenario_and_errors_are_counted(make_case, evaluate, draw):
    cases = [
        make_case("甲"),
        make_case("甲", suite="copy"),
        make_case("乙", parent="case-1"),
        make_case("丙"),
    ]
    answers = {case.key: "1500W" for case in cases[:3]}

    study = draw(evaluate(*cases, config={"connector": "recorded", "answers": answers}))

    assert [item.question for item in study.items.all()] == ["甲"]
    assert (study.size, study.unanswered) == (1, 1)


def test_an_unfinished_run_is_refused(run, engineer, draw):
    pending = services.create_run(run.agent_version, TestCase.objects.all(), actor=engineer)
    with pytest.raises(Refusal, match="unfinished"):
        draw(run, pending)


def test_each_item_goes_to_several_experts_in_an_order_of_their_own(run, draw, person, qa):
    panel = [person("expert", f"e{n}") for n in range(4)]
    whole, shared = draw(run), draw(run)

    orders = {
        tuple(rating.item_id for rating in sheet.ratings.all())
        for sheet in studies.assign(whole.pk, panel, actor=qa, reason="Test")
    }
    shares = studies.assign(shared.pk, panel, per_item=2, actor=qa, reason="Test")

    assert len(orders) == 4
    assert {frozenset(order) for order in orders} == {frozenset(item.pk for item in whole.items.all())}
    assert [sheet.ratings.count() for sheet in shares] == [2] * 4
    assert [item.ratings.count() for item in shared.items.all()] == [2] * 4


def test_nobody_reviews_alone_or_a_version_that_they_registered(run, draw, experts, engineer, person, qa):
    study = draw(run)
    people.update_user(engineer.pk, role="expert", full_name="", is_active=True, actor=qa, reason="Moved")
    engineer.refresh_from_db()
    refused = {
        "study.own_version": [experts[0], engineer],
        "study.not_expert": [experts[0], person("auditor")],
        "study.panel": [experts[0], experts[0]],
    }
    for code, panel in refused.items():
        with pytest.raises(Refusal) as refusal:
            studies.assign(study.pk, panel, actor=qa, reason="Test")
        assert refusal.value.code == code
    assert not Sheet.objects.exists()


def test_registering_by_command_counts_as_registering(make_case, make_version, evaluate, draw, person, qa):
    account, case = people.local_account(), make_case()
    version = make_version({"connector": "recorded", "answers": {case.key: "1500W"}}, actor=account)
    panel = [person("expert"), person("expert", account.username.removeprefix("local:"))]

    with pytest.raises(Refusal, match="registered a version"):
        studies.assign(draw(evaluate(case, version=version)).pk, panel, actor=qa, reason="Test")


def test_a_study_that_could_not_be_held_is_refused(
    draw, run, make_case, make_version, finish, close, experts, qa
):
    other = make_case(suite="other")
    version = make_version({"connector": "recorded", "answers": {other.key: "1500W"}})
    with pytest.raises(Refusal, match="different suites"):
        draw(run, finish(create_run(version, other.suite.cases.all(), actor=qa)))

    study = draw(run)
    with pytest.raises(Refusal, match="No expert"):
        close(study)
    experts[0].set_unusable_password()
    with pytest.raises(Refusal, match="cannot sign in"):
        studies.assign(study.pk, experts, actor=qa, reason="Test")


def test_the_masking_is_previewed_before_anything_is_drawn(site, make_case, evaluate):
    run = evaluate(make_case(), answer="I am Qwen. 1500W")
    form = {"name": "Q3", "runs": [run.pk], "size": 5, "seed": 0, "reason": "Test", "preview": ""}

    page = site("qa").post("/admin/reviews/study/add/", form)

    assert "<th>Qwen</th>" in page.text
    assert not Study.objects.exists()
