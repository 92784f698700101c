"""What falls away under a signed plan. Like a waiver, it excuses only what was not measured."""

from audit.messages import Message, msg
from runs.analysis import Scope
from runs.releases.models import ReleaseSuite
from runs.releases.stages.requirement import Requirement
from runs.releases.stages.track_record import TrackRecord

Duty = ReleaseSuite.Duty
OF_CERTAIN_CASES = ("critical_pass_rate", "data_accuracy", "completeness", "citation_accuracy")


def exemption(track: TrackRecord, requirement: Requirement) -> Message | None:
    if not (plan := track.plan) or not plan.duty:
        return None
    threshold = requirement.judgement.threshold if requirement.judgement else None
    name = threshold.metric if threshold else requirement.code
    if name == "coverage":
        return msg("The agent serves no part of a knowledge graph.")
    if name in ("faults", "recovery_s"):
        return msg("The agent uses no tools.") if plan.duty == Duty.ANSWERS else None
    if name == "proof" or name.startswith("latency_"):
        return msg("The agent commands no equipment.") if plan.duty != Duty.COMMANDS else None
    if threshold and (name in OF_CERTAIN_CASES or threshold.scope != Scope()) and track.baseline:
        return msg("No case of the release suites calls for this.")
    return None
