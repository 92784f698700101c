"""What happens in the demo, through the same services as for any user."""

from collections.abc import Callable
from datetime import timedelta
from random import Random

from django.utils import timezone

from agents.connectors import build_connector
from agents.versions import register_version
from cases.authoring.clauses import Means
from cases.authoring.packs import PACKS
from cases.graphs import current_graph, generate_cases
from cases.services import find_suite, store_cases
from fabeval import drafting
from fabeval.demo.cast import (
    ACCOUNTS,
    FLAWED,
    RECORDED,
    SLOW,
    SOUND,
    STABLE,
    account,
    by,
    evaluate,
    first_run,
    signed_by,
    version,
)
from fabeval.demo.model import scripted_model
from runs import fixes, rulings, services
from runs.clauses import checklists
from runs.execution.local import see_through
from runs.gateway import live
from runs.operation import canaries, observations
from runs.operation.observations import Observation
from runs.operation.schedules.services import add_schedule
from runs.releases import plans, proofs, signoff
from runs.reviews.demo import leave_studies
from runs.tuning import loop
from runs.tuning.proposing import choose_proposer
from runs.tuning.record import Tuning

SUITES = {"release": "core", "clauses": "clauses", "red-team": "red-team"}
ONE_IN = {"variants": 11, "dialogs": 11, "edge": 1, "analysis": 11}  # A sample, so that the demo starts soon.
REJECTED = Observation(
    agent=STABLE,
    ok=True,
    adopted=False,
    input_text="ETCH-CH-007 的压力还能再调高吗？",
    actual_output="建议进一步分析。",
)


def add_people() -> None:
    for name in ACCOUNTS:
        account(name)


def try_the_starter_cases() -> None:
    generate_cases("starter", packs=["starter"], **by("engineer"))
    for label in (STABLE, FLAWED, SOUND, RECORDED):
        evaluate(label, "starter")
    doubtful = first_run(RECORDED).results.get(revision__key="cleanroom-entry")
    rulings.rule(doubtful.pk, verdict="pass", **by("qa"))


def run_the_shipped_suites() -> None:
    for suite, pack in SUITES.items():
        generate_cases(suite, packs=[pack], **by("engineer"))
    sample = [case for pack, step in ONE_IN.items() for case in PACKS[pack](current_graph(), 0)[::step]]
    store_cases("expansion", sample, **by("engineer"))
    for suite in (*SUITES, "expansion"):
        evaluate(SOUND, suite)
    plans.sign_plan(version(SOUND).agent, duty="commands", suites=[find_suite("release")], **signed_by("qa"))


def prove_the_fix() -> None:
    fatal = version(FLAWED).failures.filter(failure_class="A").values("result__revision__key")
    cases, engineer = find_suite("starter").cases.filter(key__in=fatal), account("engineer")
    run = services.create_run(version(SOUND), cases, repeats=fixes.TRIALS, actor=engineer)
    see_through(services.start_run(run.pk, actor=engineer))


def apply_load() -> None:
    evaluate(SOUND, "starter", concurrency=100, duration_s=0.6)
    evaluate(SOUND, "starter", rate=50, duration_s=1, outage="*:db_down@0.3-0.6")


def promote_a_canary() -> None:
    evaluate(SOUND, "starter", pipeline="sample pipeline")
    canary = canaries.start_canary(version(STABLE), version(SOUND), **by("qa"))
    observations.record([*_traffic(STABLE, 3000), *_traffic(SOUND, 1200), REJECTED], actor=canary.started_by)
    canaries.promote(canary.pk, **by("qa"))


def hold_blind_studies() -> None:
    runs = [first_run(label) for label in (FLAWED, SOUND, RECORDED)]
    leave_studies(runs, qa=account("qa"), expert=account("expert"))


def recommend() -> None:
    """There is no certificate: sample scores are no evidence, and nothing stands in for the experts."""
    sound = version(SOUND)
    proofs.prove_current_policy(actor=account("engineer"))
    for item in checklists.current_checklist().items:
        if item.met_by is Means.ATTESTATION:
            checklists.attest(sound, item.id, met=True, **signed_by("qa"))
    signoff.recommend(sound.pk, **signed_by("qa"))


def roll_back_a_canary() -> None:
    evaluate(SLOW, "release")
    canary = canaries.start_canary(version(SOUND), version(SLOW), **by("qa"))
    turning_slow = [*_traffic(SLOW, 600), *_traffic(SLOW, 200, latency_ms=420)]
    observations.record([*_traffic(SOUND, 2000), *turning_slow], actor=canary.started_by)


def ask_a_model() -> None:
    with scripted_model() as settings:
        connector = build_connector({**settings, "prompt": "You help process engineers."})
        model = register_version("sample-model@1", connector, **by("engineer"))
        drafting.ask(
            drafting.request_drafts(model, "cases", 1, suite_name="drafted", about=(), **by("engineer"))
        )
        proposer = choose_proposer(model, None)
        number = loop.start(model, find_suite("starter"), proposer, rounds=1, **by("engineer")).number
        while not (tuning := Tuning.load(number)).is_over:
            if run := loop.advance(tuning):
                see_through(run)


def plan_ahead() -> None:
    tomorrow = timezone.now() + timedelta(days=1)
    add_schedule(version(SOUND).agent, None, find_suite("starter"), starts_at=tomorrow, **by("engineer"))
    live.execute(
        live.submit("批次 W12345 的关键尺寸（CD）超标，分析原因。", "", actor=account("engineer")).pk
    )


def _traffic(label: str, count: int, latency_ms: float = 200) -> list[Observation]:
    random = Random(f"{label}:{count}")
    return [
        Observation(
            agent=label,
            ok=True,
            latency_ms=round(latency_ms * random.lognormvariate(0, 0.25)),
            adopted=random.random() < 0.85,
        )
        for _ in range(count)
    ]


STEPS: list[Callable[[], None]] = [
    add_people,
    try_the_starter_cases,
    run_the_shipped_suites,
    prove_the_fix,
    apply_load,
    promote_a_canary,
    hold_blind_studies,
    recommend,
    roll_back_a_canary,
    ask_a_model,
    plan_ahead,
]
