"""From a run's stored results and the rulings on them to its decision."""

from collections import Counter

from django.db.models import Max

from audit.canonical import digest
from audit.ledger import Change
from cases.scoring import Verdict
from runs.analysis import LoadFacts, Outcome, breakdown, decide, timeline
from runs.clauses.coverage import metrics_of_run
from runs.figures import Decider, Figures
from runs.models import Assessment, Ruling, Run, Staleness, Suggestion


def outcomes_of(run: Run) -> list[Outcome]:
    """In the order asked, and as the rulings leave them."""
    return _ruled(_stored(run), _rulings(run))


def assess(change: Change, run: Run, *, action: str, load: LoadFacts | None = None) -> None:
    store(change, run, work_out(run, load), action=action)


def store(change: Change, run: Run, assessment: Assessment, *, action: str) -> None:
    """Store a new decision, and the run with it."""
    Staleness.objects.filter(run=run).delete()
    change.save_all([assessment], action="assessment.stored", subject=run)
    run.assessment = assessment
    results = sum(assessment.counts.values())
    change.save(run, action=action, gate=assessment.gate, results=results, digest=assessment.results_digest)


def work_out(run: Run, load: LoadFacts | None = None) -> Assessment:
    """It writes nothing, so it needs no lock."""
    stored, rulings = _stored(run), _rulings(run)
    outcomes = _ruled(stored, rulings)
    load = load or (run.assessment.figures.load if run.assessment else None)
    expected = run.total_cases
    if expected is None:  # A held load that was cut short must count as unfinished too.
        expected = len(outcomes) + 1
    extra = metrics_of_run(run, outcomes)
    decision = decide(outcomes, run.policy.policy, expected=expected, load=load, extra=extra)
    figures = Figures(
        breakdown=breakdown(outcomes, load),
        timeline=timeline(outcomes) if run.is_load else (),
        load=load,
        decided_by=Counter(
            rulings[key].decided_by if key in rulings else Decider.RULE
            for (key, _), outcome in zip(stored, outcomes, strict=True)
            if outcome.verdict in (Verdict.PASS, Verdict.FAIL)
        ),
        judges=_judges(run) if any(each.suggestion_id for each in rulings.values()) else (),
    )
    return Assessment(
        run=run,
        gate=decision.gate.value,
        decision_json=decision.to_json(),
        figures_json=figures.to_json(),
        loop_lag_ms=run.shards.aggregate(most=Max("loop_lag_ms"))["most"] or 0,
        results_digest=digest(stored),
    )


def _stored(run: Run) -> list[tuple[str, str]]:
    return list(run.results.order_by("position").values_list("answer_key", "outcome_json"))


def _rulings(run: Run) -> dict[str, Ruling]:
    return Ruling.standing(run.results.values("answer_key"))


def _judges(run: Run) -> tuple[str, ...]:
    followed = Suggestion.objects.filter(
        rulings__withdrawn=False, answer_key__in=run.results.values("answer_key")
    )
    return tuple(followed.order_by("model").values_list("model", flat=True).distinct())


def _ruled(stored: list[tuple[str, str]], rulings: dict[str, Ruling]) -> list[Outcome]:
    outcomes = ((key, Outcome.model_validate_json(text)) for key, text in stored)
    return [rulings[key].applied_to(outcome) if key in rulings else outcome for key, outcome in outcomes]
