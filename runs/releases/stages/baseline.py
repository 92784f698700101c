"""Stage 2: no harmful answer stands, and the release suites pass tier 1."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from django.db.models import Count, Min, Q

from audit.messages import msg
from cases.scoring import FailureClass, Verdict
from runs import fixes
from runs.analysis import Metric, rate_metric
from runs.analysis.sample import Sample
from runs.analysis.wording import some_of
from runs.models import Failure, Result, Ruling
from runs.releases.stages.requirement import (
    JUDGED_IN_STAGE_5,
    STATE_OF_GATE,
    Requirement,
    State,
    from_judgement,
    worst,
)
from runs.releases.stages.track_record import SuiteRun, TrackRecord

MAX_SHOWN = 5


def requirements(track: TrackRecord) -> Iterator[Requirement]:
    yield _no_class_a(track)
    yield from _earlier_class_a(track)
    ran = partial(
        Requirement, code="baseline_run", label=msg("A run of the release suite"), always_applies=True
    )
    if not track.baseline:
        yield ran(state=State.NOT_MEASURED, finding=msg("Run the whole release suite, as it is today."))
        return

    def passed(found: SuiteRun) -> Requirement:
        decision = track.judge(found.outcomes)
        state = STATE_OF_GATE[decision.gate] if decision.shows_baseline else State.MISSED
        return ran(state=state, finding=decision.summary, evidence=(found.run.ref,))

    yield worst(map(passed, track.baseline))
    runs = list(dict.fromkeys(found.run.ref for found in track.baseline))
    pooled, with_errors = _errors(track)
    outcomes = [outcome for found in track.baseline for outcome in found.outcomes]
    for judgement in track.judge(outcomes, extra=pooled).judgements:
        threshold = judgement.threshold
        if threshold.tier == 1 and threshold.metric not in JUDGED_IN_STAGE_5:
            found = from_judgement(judgement, runs)
            if threshold.metric in pooled and with_errors and found.state is State.MISSED:
                finding = msg(
                    "%(found)s. Every run counts. If the agent was not at fault, QA can set a run aside.",
                    found=found.finding,
                )
                found = found.but(finding=finding, evidence=tuple(with_errors))
            yield found


def _errors(track: TrackRecord) -> tuple[dict[str, Metric], list[str]]:
    """Over every attempt of every run, so that a clean run undoes none. Load tests are judged apart."""
    runs = track.all_runs.filter(duration_s=None, regrades=None)
    results = Result.objects.filter(run__in=runs)
    errors = results.filter(verdict=Verdict.ERROR.value).values_list("run").annotate(Count("pk"))
    failed = dict(errors.order_by("-run_id"))
    if not failed or track.version.is_recorded:
        return {}, []  # The release suites' own figures stand, whose bounds know of variants and repeats.
    count, total = sum(failed.values()), results.count()
    pooled = {"error_rate": rate_metric(count, total), "availability": rate_metric(total - count, total)}
    return pooled, [run.ref for run in runs.filter(pk__in=list(failed)[:MAX_SHOWN])]


def _no_class_a(track: TrackRecord) -> Requirement:
    """A class A counts in whichever run it came, and so does an answer that may yet be ruled one."""
    clean = partial(Requirement, code="no_class_a", label=msg("No class A failure"), always_applies=True)
    fatal = Failure.objects.filter(agent_version=track.version, failure_class=FailureClass.A)
    if standing := fatal.exclude(state=Failure.State.OVERRULED).order_by("pk")[:MAX_SHOWN]:
        finding = msg("The version is frozen. Register a fixed one.")
        return clean(state=State.MISSED, finding=finding, evidence=tuple(each.ref for each in standing))
    if flagged := Failure.flagged().filter(agent_version=track.version)[:MAX_SHOWN]:
        finding = msg("QA must decide the experts' safety flags.")
        return clean(state=State.UNDECIDED, finding=finding, evidence=tuple(each.ref for each in flagged))
    if doubts := dict(islice(_doubts(track), MAX_SHOWN)):
        causes = msg(
            "the decision depends on the review of %(cases)s", cases=some_of(sorted({*doubts.values()}))
        )
        finding = msg("Undecided: %(causes)s.", causes=causes)
        return clean(state=State.UNDECIDED, finding=finding, evidence=tuple(doubts))
    for found in track.suite_runs:
        if keys := Sample.of(found.outcomes).unanswered_critical:
            finding = msg(
                "These critical cases got no answer: %(cases)s. Run them again.", cases=some_of(keys)
            )
            return clean(state=State.UNDECIDED, finding=finding, evidence=(found.run.ref,))
    if not track.suite_runs:
        return clean(state=State.NOT_MEASURED, finding=msg("Run the whole release suite, as it is today."))
    return clean(state=State.MET, finding=msg("None stands."))


def _doubts(track: TrackRecord) -> Iterator[tuple[str, str]]:
    """The result and the case of each answer that waits for such a ruling."""
    given = Result.objects.filter(run__agent_version=track.version)
    in_doubt = Ruling.objects.filter(in_doubt=True, withdrawn=False).values("answer_key")
    suspect = Q(verdict__in=[Verdict.REVIEW, Verdict.FAIL])
    unpassed = given.filter(suspect | Q(answer_key__in=in_doubt) if in_doubt.exists() else suspect)
    firsts = unpassed.values("run", "answer_key").annotate(first=Min("pk")).values("first")
    rulings = Ruling.standing(unpassed.values("answer_key"))
    for result in Result.objects.filter(pk__in=firsts).only("answer_key", "outcome_json").order_by("pk"):
        ruling = rulings.get(result.answer_key)
        # It is not frozen, so an answer that freezes was stored in format 1, under a tag that hid it.
        if (ruling.applied_to(result.outcome) if ruling else result.outcome).may_freeze:
            yield result.ref, result.outcome.key


def _earlier_class_a(track: TrackRecord) -> Iterator[Requirement]:
    if owed := [each for each in track.unfixed if each.failure_class == FailureClass.A]:
        yield Requirement(
            code="earlier_class_a",
            label=msg("Fixes of earlier class A failures"),
            state=State.UNDECIDED,
            finding=msg(
                "These cases must pass %(trials)s trials in a row: %(cases)s.",
                trials=fixes.TRIALS,
                cases=some_of(sorted({each.key for each in owed})),
            ),
            evidence=tuple(Failure(pk=each.pk).ref for each in owed[:MAX_SHOWN]),
        )
