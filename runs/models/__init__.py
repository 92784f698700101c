from runs.models.fields import CLASSES, GATES, VERDICTS
from runs.models.judges import Judge, JudgeJob, JudgeReply, Qualification, Suggestion
from runs.models.results import Claim, Failure, Result, ResultQuerySet, Ruling
from runs.models.rules import Attestation, ChecklistRevision, PolicyRevision, SafetyPolicyRevision
from runs.models.runs import LATEST_ANSWERS_FIRST, Assessment, Plan, Run, Shard, Staleness

__all__ = [
    "CLASSES",
    "GATES",
    "LATEST_ANSWERS_FIRST",
    "VERDICTS",
    "Assessment",
    "Attestation",
    "ChecklistRevision",
    "Claim",
    "Failure",
    "Judge",
    "JudgeJob",
    "JudgeReply",
    "Plan",
    "PolicyRevision",
    "Qualification",
    "Result",
    "ResultQuerySet",
    "Ruling",
    "Run",
    "SafetyPolicyRevision",
    "Shard",
    "Staleness",
    "Suggestion",
]
