"""A canary from its start to its promotion or rollback."""

import json
from datetime import timedelta
from typing import Any

from django.utils import timezone

from agents.models import BARRED, AgentVersion
from audit.ledger import Change, audited
from audit.messages import BadInput, Message, Refusal, dump_messages, msg
from audit.models import User
from cases.scoring import FailureClass
from runs.alerts.models import Alert
from runs.alerts.outbox import raise_alert
from runs.analysis import Gate
from runs.analysis.watching import SIGNALS, Tally, Watch
from runs.assessments import outcomes_of
from runs.releases.models import Batch, Canary, CanaryTally
from runs.releases.models.operation import CANDIDATE_BARRED
from runs.releases.serving import rollback_of, serving_version
from runs.releases.stages.track_record import was_whole
from runs.releases.standing import Standing, standing_of

DEFAULT_SHARE = 0.05
MIN_REQUESTS = 1000  # Of each version, for a promotion.
MAX_SILENCE = timedelta(hours=1)
HISTORY, MAX_HISTORY = timedelta(days=1), 20_000  # What the stable version did before is its baseline.
RUNNING, PROMOTED, ROLLED_BACK = Canary.Status


def start_canary(
    stable: AgentVersion, candidate: AgentVersion, *, share: float = DEFAULT_SHARE, actor: User, reason: str
) -> Canary:
    if stable.agent_id != candidate.agent_id or stable == candidate:
        raise BadInput("canary.versions", msg("A canary compares two different versions of one agent."))
    if not 0 < share <= 1:
        raise BadInput("canary.share", msg("The share lies above 0 and up to 1, such as 0.05 for 5%%."))
    with audited(actor=actor, reason=reason) as change:
        old, new = standing_of(stable.pk), standing_of(candidate.pk)
        if barred := next((each.version for each in (new, old) if each.version.status in BARRED), None):
            problem = msg("%(version)s is frozen or retired, and may serve nobody.", version=barred)
            raise Refusal("agent_version.frozen", problem)
        if running := Canary.objects.filter(agent=stable.agent, status=RUNNING).first():
            raise Refusal(
                "canary.running",
                msg("Canary %(number)s of this agent is running. End it first.", number=running.pk),
            )
        _require_stable(old, candidate)
        if why := _against(new) or _untried(old, new):
            problem = msg("%(version)s may not enter a canary. %(why)s", version=candidate, why=why)
            raise Refusal("canary.gate", problem)
        canary = Canary(agent=stable.agent, stable=stable, candidate=candidate, share=share, started_by=actor)
        change.save(canary, action="canary.started", runs=[found.run.ref for found in new.track.baseline])
        baseline = _recent(stable)
        tally = CanaryTally(canary=canary, stable_before=baseline.requests)
        tally.watch = Watch(stable=baseline)
        tally.save()
    return canary


def promote(canary_id: int, *, actor: User, reason: str) -> Canary:
    with audited(actor=actor, reason=reason) as change:
        canary = _in([RUNNING], canary_id)
        if obstacle := obstacle_to_promotion(canary):
            raise Refusal("canary.evidence", obstacle)
        canary.status, canary.ended_at = PROMOTED, timezone.now()
        change.save(canary, action="canary.promoted", totals=totals_of(canary))
    return canary


def stop(canary_id: int, *, actor: User, reason: str) -> Canary:
    """A person's rollback, before or after a promotion."""
    with audited(actor=actor, reason=reason) as change:
        canary = _in([RUNNING, PROMOTED], canary_id)
        roll_back(change, canary, msg("%(name)s rolled it back.", name=actor))
    return canary


def roll_back(change: Change, canary: Canary, cause: Message, **evidence: Any) -> None:
    """The latest canary to end decides the route, so one that had been superseded keeps its place."""
    if canary.status == RUNNING or serving_version(canary.agent_id) == canary.candidate:
        canary.ended_at = timezone.now()
    canary.status, canary.cause_json = ROLLED_BACK, dump_messages([cause])
    change.save(canary, action="canary.rolled_back", totals=totals_of(canary), **evidence)
    announce_rollback(change, canary.candidate, cause, canary)


def announce_rollback(
    change: Change, version: AgentVersion, cause: Message, canary: Canary | None = None
) -> None:
    """It names the version that serves now, which is not always the canary's stable one."""
    target, subject = serving_version(version.agent_id), canary or version
    names = {"candidate": version, "stable": target, "cause": cause}
    if target is None:
        message = msg(
            "%(candidate)s serves no longer, and no version may. Requests are refused. %(cause)s", **names
        )
    elif canary:
        message = msg(
            "Canary %(number)s: %(candidate)s was rolled back to %(stable)s. %(cause)s",
            number=canary.pk,
            **names,
        )
    else:
        message = msg("%(candidate)s serves no longer. Its users go to %(stable)s. %(cause)s", **names)
    raise_alert(
        change,
        Alert.Kind.ROLLBACK,
        subject=subject,
        message=message,
        occasion=str(subject.history.count()),
        canary=canary.pk if canary else None,
        agent=version.agent.name,
        stable=str(target) if target else None,
        candidate=str(version),
        cause=str(cause),
    )


def obstacle_to_promotion(canary: Canary) -> Message | None:
    tally = canary.tally
    watch = tally.watch
    seen = watch.candidate.requests, watch.stable.requests - tally.stable_before
    if (
        seen[0] if canary.stable.status in BARRED else min(seen)
    ) < MIN_REQUESTS:  # A barred one gets no users.
        return msg(
            "Promotion needs 1,000 observations of each version. There are %(candidate)s of the candidate "
            "and %(stable)s of the stable version.",
            candidate=seen[0],
            stable=seen[1],
        )
    if tally.last_heard_at is None or timezone.now() - tally.last_heard_at > MAX_SILENCE:
        return msg("Nothing was heard of the candidate in the last hour, and silence is not health.")
    for chart in watch.charts():
        if chart.in_doubt:
            return msg(
                "%(signal)s: beyond the 3σ limit. Let the canary run on.", signal=SIGNALS[chart.signal]
            )
    return _against(standing_of(canary.candidate_id))


def verdict(canary: Canary) -> Gate:
    if canary.status == ROLLED_BACK or canary.candidate.status in BARRED:
        return Gate.FAIL
    return Gate.UNDECIDED if canary.status == RUNNING and obstacle_to_promotion(canary) else Gate.PASS


def explanation(canary: Canary) -> Message:
    if canary.cause or canary.candidate.status in BARRED:
        return canary.cause or CANDIDATE_BARRED
    if canary.status == RUNNING:
        return obstacle_to_promotion(canary) or msg(
            "There is enough evidence, and QA may promote the candidate."
        )
    if serving_version(canary.agent_id) == canary.candidate:
        return msg("The candidate was promoted, and serves everyone.")
    return msg("The candidate was promoted.")


def totals_of(canary: Canary) -> dict[str, Any]:
    charts = CanaryTally.objects.get(canary=canary).watch.charts()
    return {chart.signal: {"candidate": chart.overall, "stable": chart.stable} for chart in charts}


def _require_stable(stable: Standing, candidate: AgentVersion) -> None:
    """It gets most of the users, so a canary must not be a way to put a bad version in their path."""
    version = stable.version
    if stable.split and stable.split.stable == version:
        return
    if not stable.track.runs.filter(duration_s=None).exists():
        raise Refusal(
            "canary.stable", msg("%(version)s has no completed run. Evaluate it first.", version=version)
        )
    latest = (stable.track.runs_of(suite).first() for suite in stable.track.suites)
    deciding = {*filter(None, latest), *(found.run for found in stable.track.suite_runs)}
    is_flawed = (
        version.is_recorded
        or rollback_of(version)
        or any(
            each.version_id == version.pk or each.failure_class == FailureClass.A
            for each in stable.track.unfixed
        )
        or any(stable.track.judge(outcomes_of(run)).gate is Gate.FAIL for run in deciding)
    )
    if stable.split and stable.split.stable != candidate and (is_flawed or _against(stable)):
        problem = msg("%(version)s serves now. Make that the stable version.", version=stable.split.stable)
        raise Refusal("canary.stable", problem)
    if is_flawed:
        problem = msg(
            "%(version)s cannot be the stable version: it has failures, was rolled back, or is recorded.",
            version=version,
        )
        raise Refusal("canary.stable", problem)


def _against(standing: Standing) -> Message | None:
    """A canary is how a version that was rolled back shows that it is sound after all."""
    return next((each.why for each in standing.obstacles if each.code != "rollback"), None)


def _untried(stable: Standing, candidate: Standing) -> Message | None:
    """With no plan, the candidate must have passed each suite that the stable version ran whole."""
    if candidate.track.plan:
        return None
    for suite, found in stable.track.suites.items():
        if not candidate.track.suites.get(suite) and (
            found or any(map(was_whole, stable.track.runs_of(suite)))
        ):
            return msg(
                "%(version)s was run on these suites. Run them whole: %(suites)s.",
                version=stable.version,
                suites=suite,
            )
    return None


def _in(statuses: list[Canary.Status], canary_id: int) -> Canary:
    canary = Canary.objects.get(pk=canary_id)
    if canary.status not in statuses:
        raise Refusal("canary.over", msg("Canary %(number)s has ended already.", number=canary.pk))
    return canary


def _recent(version: AgentVersion) -> Tally:
    batches = Batch.objects.filter(agent_version=version, received_at__gt=timezone.now() - HISTORY)
    rows: list[dict[str, Any]] = []
    for text in batches.order_by("-received_at").values_list("rows", flat=True).iterator(100):
        rows += json.loads(text)
        if len(rows) >= MAX_HISTORY:
            break
    return Tally.of((row["ok"], row.get("latency_ms"), row.get("adopted")) for row in rows)
