"""What a run's page and its HTML report show above the results. All of it comes from the assessment."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from operator import attrgetter
from typing import Any, NamedTuple

from django.conf import settings
from django.utils.formats import date_format
from django.utils.timezone import localtime
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.display import say
from cases.models import PRIORITIES
from runs.analysis import METRIC_LABELS, Decision, Metric
from runs.figures import Figures
from runs.models import Assessment, Run
from runs.reports.charts import Plot, Series, pie, plot
from runs.reports.deciders import who_decided

TIERS = {
    1: gettext_lazy("Tier 1: any miss vetoes"),
    2: gettext_lazy("Tier 2: quality"),
    3: gettext_lazy("Tier 3: robustness"),
}
FACETS = {
    "scenario": gettext_lazy("By scenario"),
    "priority": gettext_lazy("By priority"),
    "tag": gettext_lazy("By tag"),
}
LATENCIES = ("latency_p50_ms", "latency_p99_ms", "first_token_ms")
MAX_GROUPS = MAX_FLIPS = 100


class Breakdown(NamedTuple):
    title: Any
    labels: list[str]
    rows: list[tuple[Any, list[tuple[str, Metric]]]]
    left_out: int


def overview(run: Run) -> dict[str, Any]:
    shown = {
        "run": run,
        "facts": facts(run),
        "slices": pie(run.counts),
        "stored": sum(run.counts.values()),
        "judging": None if run.is_over else run.shards.filter(to_judge__gt=0).first(),
        "second_person": settings.FABEVAL_SECOND_PERSON,
    }
    if run.assessment is None:
        return shown
    decision, figures = run.assessment.decision, run.assessment.figures
    return shown | {
        "decision": decision,
        "original": original_assessment(run),
        "tiers": [
            (
                title,
                [j for j in judgements if j.metric.value is not None],
                [j.threshold for j in judgements if j.metric.value is None],
            )
            for title, judgements in by_tier(decision.judgements, attrgetter("threshold.tier"))
        ],
        "latencies": [
            (name, METRIC_LABELS[name], metric)
            for name in LATENCIES
            if (metric := decision.metrics.get(name)) and metric.value is not None
        ],
        "flips": decision.flips[:MAX_FLIPS],
        "breakdowns": [
            _breakdown(facet, groups) for facet in FACETS if any(groups := figures.breakdown.get(facet, {}))
        ],
        "load": figures.load,
        "plots": list(filter(None, _load_plots(figures))),
        "memory_trend": _memory_trend(decision),
    }


def by_tier(
    rows: Sequence[Any], tier_of: Callable[[Any], int] = attrgetter("tier")
) -> list[tuple[Any, list[Any]]]:
    tiers = ((title, [row for row in rows if tier_of(row) == tier]) for tier, title in TIERS.items())
    return [(title, members) for title, members in tiers if members]


def facts(run: Run) -> dict[str, Any]:
    found = {
        _("agent version"): run.agent_version,
        _("suite"): run.suite,
        _("answers of"): run.regrades,
        _("gate policy"): run.policy,
        _("knowledge graph"): run.graph,
        _("requests at once"): None if run.rate or run.regrades else run.concurrency,
        _("requests a second"): run.rate,
        _("duration (s)"): run.duration_s,
        _("injected outage"): run.outage,
        _("pipeline job"): run.pipeline,
        _("exploratory"): run.exploratory and _("It speaks for no version."),
        _("decided by"): " ".join(map(say, who_decided(run))),
        _("started by"): run.created_by.username,
        _("finished"): run.finished_at and date_format(localtime(run.finished_at), "Y-m-d H:i T"),
    }
    return {label: value for label, value in found.items() if value}


def original_assessment(run: Run) -> Assessment | None:
    """The decision with which the run ended, if rulings have led to another since."""
    if run.finished_at is None:
        return None
    assessments = run.assessments.defer("figures_json").order_by("pk")
    first = assessments.filter(created_at__gte=run.finished_at).first()  # A restarted run has older ones.
    return first if first != run.assessment else None


def _breakdown(facet: str, groups: Mapping[str, Mapping[str, Metric]]) -> Breakdown:
    if facet == "priority":
        groups = {str(label): groups[name] for name, label in PRIORITIES.items() if name in groups}
    shown = dict(islice(groups.items(), MAX_GROUPS))
    names = [name for name in METRIC_LABELS if any(name in row and row[name].n for row in shown.values())]
    rows = [(group, [(name, metrics[name]) for name in names]) for group, metrics in shown.items()]
    labels = [say(METRIC_LABELS[name]) for name in names]
    return Breakdown(FACETS[facet], labels, rows, len(groups) - len(shown))


def _load_plots(figures: Figures) -> Iterator[Plot | None]:
    def over_time(title: str, unit: str, *series: Series) -> Plot | None:
        return plot(title, series, x_label=lambda x: f"{x:,.0f} s", y_label=lambda y: f"{y:,g}{unit}")

    buckets = figures.timeline
    yield over_time(
        _("Latency"),
        " ms",
        Series(say(METRIC_LABELS["latency_p50_ms"]), "plain", [(b.start_s, b.p50_ms) for b in buckets]),
        Series(say(METRIC_LABELS["latency_p99_ms"]), "review", [(b.start_s, b.p99_ms) for b in buckets]),
    )
    yield over_time(
        _("Requests a second"),
        "",
        Series(_("Requests"), "plain", [(b.start_s, b.requests / b.width_s) for b in buckets]),
        Series(_("Errors"), "fail", [(b.start_s, b.errors / b.width_s) for b in buckets]),
    )
    samples = figures.load.memory if figures.load else ()
    memory = [(at, round(size / 2**20, 1)) for at, size in samples[:: len(samples) // 400 + 1]]
    yield over_time(_("The agent's memory"), " MB", Series(_("Resident memory"), "plain", memory))


def _memory_trend(decision: Decision) -> str:
    if decision.memory is None:
        return ""
    rate = {"rate": f"{decision.memory.bytes_per_s * 60 / 2**20:,.1f}"}
    if decision.memory.leaking:
        return _("The agent's memory grows steadily, by %(rate)s MB a minute.") % rate
    return _("The agent's memory shows no steady growth.")
