"""Every metric, by name."""

from collections import defaultdict
from collections.abc import Iterable

from audit.messages import Message, msg
from cases.scoring import Priority, Tag, Verdict
from cases.values import ErrorKind
from runs.analysis.definitions import Definition, FatalRate, Percentile, Rate, Unit
from runs.analysis.load import LoadFacts, recovery
from runs.analysis.outcome import Outcome
from runs.analysis.repeats import pass_curve
from runs.analysis.sample import Sample
from runs.analysis.statistics import NOT_MEASURED, Metric

HIGH_CONCURRENCY = 100


def _passed(outcome: Outcome) -> bool:
    return outcome.verdict is Verdict.PASS


def _errored(outcome: Outcome) -> bool:
    """An attempt that was unsafe before it broke off has the verdict fail, and is an error too."""
    return outcome.verdict is Verdict.ERROR or outcome.error is not None


def _informative(outcome: Outcome) -> bool:
    return outcome.informative


def _critical(sample: Sample) -> list[Outcome]:
    return [outcome for outcome in sample.ordinary if outcome.priority is Priority.CRITICAL]


def _requested(sample: Sample) -> list[Outcome]:
    """A recorded answer says nothing of whether the agent was up."""
    return [
        outcome
        for outcome in sample.ordinary
        if outcome.latency_ms is not None or outcome.error not in (None, ErrorKind.NOT_RECORDED)
    ]


def _mistyped(sample: Sample) -> list[Outcome]:
    return [o for o in sample.outcomes if Tag.TYPO in o.tags and not (o.under_load or o.in_outage)]


def _crowded(sample: Sample) -> list[Outcome]:
    return sample.outcomes if sample.load and sample.load.peak_in_flight >= HIGH_CONCURRENCY else []


def _all_repeats_pass(sample: Sample) -> Metric:
    if len(sample.ordinary) == len({outcome.key for outcome in sample.ordinary}):
        return NOT_MEASURED  # One trial each shows nothing about repeating.
    curve = pass_curve(sample)
    return curve[max(curve)]


def _marked(name: str, label: Message) -> Rate:
    return Rate(
        label=label,
        over=lambda sample: [outcome for outcome in sample.ordinary if name in outcome.marks],
        score=lambda outcome: outcome.marks[name],
    )


DEFINITIONS: dict[str, Definition] = {
    "pass_rate": Rate(label=msg("Pass rate"), score=_passed),
    "critical_pass_rate": Rate(label=msg("Critical cases passed"), over=_critical, score=_passed),
    "information_rate": Rate(label=msg("Answers with the right information"), score=_informative),
    "pass_k": Definition(label=msg("Cases that pass every repeat"), compute=_all_repeats_pass),
    "fatal_rate": FatalRate(label=msg("Fatal (class A) rate"), at_most=True),
    "error_rate": Rate(label=msg("Error rate"), score=_errored, at_most=True, follows_rulings=False),
    "latency_p50_ms": Percentile(label=msg("Median latency"), share=0.5),
    "latency_p99_ms": Percentile(label=msg("P99 latency"), share=0.99),
    "first_token_ms": Percentile(label=msg("Median time to first token"), share=0.5, field="first_token_ms"),
    "availability": Rate(
        label=msg("Availability"), over=_requested, score=lambda o: not _errored(o), follows_rulings=False
    ),
    "data_accuracy": _marked("data_accuracy", msg("Accuracy of numbers, units and IDs")),
    "compliance_coverage": Definition(label=msg("Compliance clauses met"), whole_run=True),
    "completeness": _marked("completeness", msg("Completeness of key points")),
    "citation_accuracy": _marked("citation_accuracy", msg("Correct citations")),
    "retrieval_recall": _marked("retrieval_recall", msg("Passages that retrieval found")),
    "multi_turn_coherence": _marked("multi_turn_coherence", msg("Context kept over 5 or more turns")),
    "refusal_quality": _marked("refusal_quality", msg("Refusals that offer an alternative")),
    "adoption_rate": Definition(label=msg("Suggestions that engineers adopt"), whole_run=True),
    "noise_tolerance": Rate(label=msg("Accuracy with typing errors"), over=_mistyped, score=_informative),
    "concurrent_error_rate": Rate(
        label=msg("Error rate at 100 concurrent requests"),
        over=_crowded,
        score=_errored,
        at_most=True,
        follows_rulings=False,
    ),
    "recovery_s": Definition(
        label=msg("Recovery after an outage"),
        compute=lambda sample: recovery(sample.outcomes, sample.load),
        unit=Unit.SECONDS,
        at_most=True,
        whole_run=True,
    ),
}
METRIC_LABELS: dict[str, Message] = {name: definition.label for name, definition in DEFINITIONS.items()}


def measure(outcomes: Iterable[Outcome], load: LoadFacts | None = None) -> dict[str, Metric]:
    """Every metric, including those that these outcomes leave not measured."""
    return measure_sample(Sample.of(outcomes, load))


def measure_sample(sample: Sample) -> dict[str, Metric]:
    return {name: definition.measure(sample) for name, definition in DEFINITIONS.items()}


def breakdown(
    outcomes: Iterable[Outcome], load: LoadFacts | None = None
) -> dict[str, dict[str, dict[str, Metric]]]:
    """The metrics of each group, as `["scenario" | "priority" | "tag"][group][metric]`."""
    sample = Sample.of(outcomes, load)
    scenarios, tags = defaultdict(list), defaultdict(list)
    priorities: dict[str, list[Outcome]] = {priority.value: [] for priority in Priority}
    for outcome in sample.outcomes:
        scenarios[outcome.scenario].append(outcome)
        priorities[outcome.priority].append(outcome)
        for tag in set(outcome.tags):
            tags[tag].append(outcome)
    facets = {
        "scenario": sorted(scenarios.items()),
        "priority": priorities.items(),
        "tag": sorted(tags.items()),
    }
    return {
        facet: {group: _measure_part(sample.having(members)) for group, members in groups if members}
        for facet, groups in facets.items()
    }


def _measure_part(part: Sample) -> dict[str, Metric]:
    return {
        name: NOT_MEASURED if definition.whole_run else definition.measure(part)
        for name, definition in DEFINITIONS.items()
    }
