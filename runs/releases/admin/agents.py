"""The pages of agents and versions, with what their runs found. `agents` itself knows of no run."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext as _

from agents.admin import AgentAdmin, AgentVersionAdmin
from agents.models import Agent, AgentVersion
from audit.display import say
from runs.analysis import METRIC_LABELS
from runs.models import Failure, Run
from runs.releases.serving import serving_version
from runs.releases.standing import summaries
from runs.reports.charts import Plot, Series, plot

MAX_VERSIONS = 30
MAX_ROWS = 15

admin.site.unregister([Agent, AgentVersion])


@admin.register(Agent)
class EvaluatedAgentAdmin(AgentAdmin):
    detail_template = "runs/agent.html"

    def detail_context(self, request: HttpRequest, agent: Agent) -> dict[str, Any]:
        versions = list(agent.versions.values_list("pk", flat=True)[:MAX_VERSIONS])
        return {
            "standings": summaries(versions),
            "serving": serving_version(agent.pk),
            "plots": list(filter(None, _plots(versions))),
        }


@admin.register(AgentVersion)
class EvaluatedVersionAdmin(AgentVersionAdmin):
    detail_template = "runs/version.html"

    def detail_context(self, request: HttpRequest, version: AgentVersion) -> dict[str, Any]:
        failures = version.failures.exclude(state=Failure.State.OVERRULED).order_by("failure_class", "-pk")
        return super().detail_context(request, version) | {
            "standing": summaries([version.pk])[0],
            "runs": Run.objects.with_decisions().filter(agent_version=version)[:MAX_ROWS],
            "failures": failures.select_related("result__revision", "owner")[:MAX_ROWS],
        }


def _plots(version_ids: Sequence[int]) -> Iterator[Plot | None]:
    """Only runs of one suite can be compared, so the plots follow the suite that was run last."""
    runs = Run.on_record().filter(agent_version__in=version_ids, duration_s=None)
    if not (last := runs.first()):
        return
    suite = last.suite
    latest = dict(runs.filter(suite=suite).reverse().values_list("agent_version", "pk"))
    chosen = Run.objects.with_decisions().filter(pk__in=latest.values()).select_related("agent_version")
    shown = [
        (run.agent_version, run.assessment.decision.metrics) for run in chosen.order_by("agent_version_id")
    ]

    def series(label: str, tone: str, name: str, field: str = "value", scale: int = 1) -> Series:
        values = (getattr(metrics[name], field) for _version, metrics in shown)
        return Series(label, tone, [(x, y and round(y * scale, 2)) for x, y in enumerate(values)])

    def by_version(title: str, unit: str, *lines: Series) -> Plot | None:
        title = f"{title} · {suite}" if suite else title
        return plot(
            title, lines, x_label=lambda x: shown[int(x)][0].version, y_label=lambda y: f"{y:,g}{unit}"
        )

    label = {name: say(message) for name, message in METRIC_LABELS.items()}
    yield by_version(
        label["pass_rate"],
        "%",
        series(label["pass_rate"], "pass", "pass_rate", scale=100),
        series(_("Its lower confidence bound"), "faint", "pass_rate", "lower", 100),
        series(label["fatal_rate"], "fail", "fatal_rate", scale=100),
    )
    yield by_version(
        _("Latency"),
        " ms",
        series(label["latency_p50_ms"], "plain", "latency_p50_ms"),
        series(label["latency_p99_ms"], "review", "latency_p99_ms"),
    )
