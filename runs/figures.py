from enum import StrEnum

from cases.values import Value
from runs.analysis import Bucket, LoadFacts, Metric


class Decider(StrEnum):
    RULE = "rule"
    JUDGE = "judge"
    PERSON = "person"


class Figures(Value):
    """What a run's page shows beside the decision. It is stored, so that the page reads no results."""

    breakdown: dict[str, dict[str, dict[str, Metric]]] = {}  # By dimension, group and metric.
    timeline: tuple[Bucket, ...] = ()
    load: LoadFacts | None = None
    decided_by: dict[Decider, int] = {}  # Of the results that passed or failed.
    judges: tuple[str, ...] = ()  # The models that decided some.
