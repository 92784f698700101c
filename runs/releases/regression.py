"""Whether a run does worse on any case than its agent's recommended version did."""

from collections.abc import Sequence

from django.db.models import QuerySet
from pydantic import BaseModel

from agents.lifecycle import recommendations
from audit.display import say
from audit.messages import Message, msg
from cases.scoring import Verdict
from runs.analysis import Gate, Outcome, compare
from runs.analysis.wording import some_of
from runs.assessments import outcomes_of
from runs.models import Failure, Run


class Regression(BaseModel):
    gate: Gate
    summary: str
    baseline: int | None = None  # The recommended version's run.
    cases: list[str] = []


def find_regression(run: Run) -> Regression:
    if run.status != Run.Status.COMPLETED or run.is_load:
        why = msg("Only a completed run that is no load test can show a regression.")
        return Regression(gate=Gate.UNDECIDED, summary=say(why))
    agent = run.agent_version.agent
    if not (recommended := [version for version, _ in recommendations(agent.pk)]):
        why = msg("%(agent)s has no recommended version to regress from.", agent=agent)
        return Regression(gate=Gate.PASS, summary=say(why))
    baseline = best_match(Run.on_record().filter(agent_version=recommended[0], duration_s=None), run)
    if baseline is None:
        why = msg(
            "Regressions are not measured: %(version)s has no other run on these cases. Run it first.",
            version=recommended[0],
        )
        return Regression(gate=Gate.UNDECIDED, summary=say(why))
    gate, why, cases = against(baseline, run, outcomes_of(run))
    return Regression(gate=gate, summary=say(why), baseline=baseline.pk, cases=cases)


def best_match(runs: QuerySet[Run], run: Run) -> Run | None:
    """The run that asked most of these cases as they are now; of several, the latest that passed.

    So neither a few cases retried alone nor a night's outage lowers the bar.
    """
    wanted, best, best_rank = set(run.plan.revision_ids), None, (0, True)
    others = runs.exclude(pk=run.pk).select_related("plan", "assessment", "staleness")
    for other in others.defer("assessment__figures_json").iterator(20):
        rank = len(wanted.intersection(other.plan.revision_ids)), other.gate == Gate.PASS
        if rank > best_rank:
            best, best_rank = other, rank
        if rank == (len(wanted), True):
            break
    return best


def against(baseline: Run, run: Run, outcomes: Sequence[Outcome]) -> tuple[Gate, Message, list[str]]:
    """The one rule: what passed must pass. Left out are what QA waived, and slips under typing errors."""
    waived = Failure.objects.filter(agent_version=run.agent_version_id, state=Failure.State.WAIVED)
    excused = set(waived.values_list("result__revision__key", flat=True))
    found = compare(outcomes_of(baseline), outcomes)
    excused |= {each.key for each in outcomes if each.stressed}
    untested = {*found.revised, *found.only_after}
    slips = [each for each in found.newly_failing if each.before == "pass" and each.key not in excused]
    failing = {change.key for change in slips if change.after is not Verdict.REVIEW}
    source = msg("%(version)s in run %(number)s", version=baseline.agent_version, number=baseline.pk)
    if cases := sorted((failing | set(found.newly_fatal)) - untested):
        why = msg("Regression against %(source)s: %(cases)s.", source=source, cases=some_of(cases))
        return Gate.FAIL, why, cases
    if cases := sorted(change.key for change in slips):
        why = msg(
            "Possible regression against %(source)s, on cases that wait for review or were edited since: "
            "%(cases)s.",
            source=source,
            cases=some_of(cases),
        )
        return Gate.UNDECIDED, why, cases
    why = msg(
        "No regression against %(source)s. Compared: %(compared)s; new, edited or left out: %(others)s.",
        source=source,
        compared=found.shared - len(found.revised),
        others=len(untested) + len(found.only_before),
    )
    return Gate.PASS, why, []
