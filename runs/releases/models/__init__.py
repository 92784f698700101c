from runs.releases.models.certification import (
    Certificate,
    Dossier,
    Recommendation,
    SetAside,
    Waiver,
    freezes_of,
)
from runs.releases.models.operation import Batch, Canary, CanaryTally, Exchange, SeenObservation
from runs.releases.models.plans import ReleaseSuite
from runs.releases.models.proofs import Proof

__all__ = [
    "Batch",
    "Canary",
    "CanaryTally",
    "Certificate",
    "Dossier",
    "Exchange",
    "Proof",
    "Recommendation",
    "ReleaseSuite",
    "SeenObservation",
    "SetAside",
    "Waiver",
    "freezes_of",
]
