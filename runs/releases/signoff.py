"""What QA signs for one version: waivers, runs set aside, and the recommendation."""

from collections.abc import Collection

from agents import lifecycle
from agents.models import Status
from audit.ledger import Change, audited
from audit.messages import BadInput, Refusal, msg
from audit.models import User
from audit.signatures import Signer, identify, sign
from runs.releases.models import Recommendation, SetAside, Waiver
from runs.releases.standing import TO_RECOMMEND, standing_of


def waive(version_id: int, requirements: Collection[str], *, password: str, actor: User, reason: str) -> None:
    """All or none."""
    signer = identify(actor, password)
    with audited(actor=actor, reason=reason) as change:
        _waive(change, version_id, requirements, signer)


def set_aside(version_id: int, run_ids: Collection[int], *, password: str, actor: User, reason: str) -> None:
    signer = identify(actor, password)
    with audited(actor=actor, reason=reason) as change:
        track = standing_of(version_id).track
        runs = list(track.all_runs.filter(pk__in=run_ids, finished_at__isnull=False).order_by("pk"))
        if not runs or len(runs) < len(set(run_ids)):
            raise BadInput(
                "run.set_aside", msg("Choose runs of this version that have ended, and still count.")
            )
        for run in runs:
            aside = SetAside(agent_version=track.version, run=run)
            change.save_all([aside], action="run.set_aside", subject=run)
            sign(change, aside, signer=signer, meaning=msg("Set a run aside"))


def recommend(
    version_id: int, *, waive: Collection[str] = (), password: str, actor: User, reason: str
) -> Recommendation:
    """`waive` names requirements to waive under the same signature."""
    signer = identify(actor, password)
    with audited(actor=actor, reason=reason) as change:
        if waive:
            _waive(change, version_id, waive, signer)
        standing = standing_of(version_id)
        if standing.version.status == Status.RECOMMENDED:
            raise Refusal(
                "release.recommended", msg("%(version)s is recommended already.", version=standing.version)
            )
        lifecycle.require_unfrozen(standing.version)  # First, since a freeze is the plainest refusal.
        standing.require(TO_RECOMMEND)
        version = lifecycle.recommend(change, version_id)
        recommendation = Recommendation(agent_version=version)
        change.save_all([recommendation], action="recommendation.stored", subject=version)
        sign(change, recommendation, signer=signer, meaning=msg("Recommended for production"))
    return recommendation


def _waive(change: Change, version_id: int, requirements: Collection[str], signer: Signer) -> None:
    standing = standing_of(version_id)
    waivable = {each.code for each in standing.requirements() if each.can_be_waived}
    if not requirements or not waivable.issuperset(requirements):
        raise Refusal(
            "waiver.refused", msg("Only what was not measured, and may not apply to an agent, can be waived.")
        )
    for code in dict.fromkeys(requirements):
        waiver = Waiver(agent_version=standing.version, requirement=code)
        change.save_all([waiver], action="requirement.waived", subject=standing.version, requirement=code)
        sign(change, waiver, signer=signer, meaning=msg("Waived a requirement that cannot apply"))
