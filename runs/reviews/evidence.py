"""What closed studies show. Every figure comes from `counted`, which an open study never passes."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import ROUND_FLOOR, Decimal

from agents.models import AgentVersion
from audit.signatures import is_void, signatures_of
from runs.analysis import Agreement, Gate, Metric, clustered_mean, ordinal_agreement, rate_metric
from runs.analysis.statistics import effective_size
from runs.reviews.models import RUBRIC, Flag, Rating, Sheet, Study

TARGET = 4.5


@dataclass(frozen=True)
class Scores:
    mean: Metric
    scenarios: int
    adoption: Metric
    agreement: Agreement

    @property
    def gate(self) -> Gate:
        """The target is met only when the lower bound reaches it."""
        if self.mean.value is not None and self.mean.value < TARGET:
            return Gate.FAIL
        return Gate.PASS if (self.mean.lower or 0) >= TARGET else Gate.UNDECIDED


@dataclass(frozen=True)
class ExpertEvidence(Scores):
    studies: tuple[Study, ...]
    void_studies: tuple[Study, ...]  # Left out, because signed ratings in them have changed since.
    open_flags: tuple[Flag, ...]  # Safety flags that QA has not decided.


def for_version(version: AgentVersion) -> ExpertEvidence:
    """All closed studies count together, so that nobody can pick the best. Sample studies never count."""
    closed = Study.objects.filter(closed_at__isnull=False, is_sample=False)
    studies = list(closed.filter(items__result__run__agent_version=version).distinct().order_by("pk"))
    void = [study for study in studies if void_sheets(study)]
    sound = [study for study in studies if study not in void]
    ratings = counted(sound, item__result__run__agent_version=version)
    return ExpertEvidence(
        **vars(scores_of(ratings)),
        studies=tuple(study for study in sound if study.pk in {rating.item.study_id for rating in ratings}),
        void_studies=tuple(void),
        open_flags=tuple(Flag.objects.filter(failure__agent_version=version, decision="")),
    )


def counted(studies: Iterable[Study], **conditions: object) -> list[Rating]:
    """The signed ratings of those of these studies that are closed."""
    signed = Rating.objects.filter(sheet__study__closed_at__isnull=False, sheet__signed_at__isnull=False)
    ratings = signed.filter(sheet__study__in=studies, **conditions)
    return list(ratings.select_related("item", "sheet__expert").defer("item__dialog_json"))


def void_sheets(study: Study) -> list[Sheet]:
    signed = study.sheets.filter(signed_at__isnull=False)
    return [sheet for sheet in signed if all(map(is_void, signatures_of(sheet)))]


def scores_of(ratings: Sequence[Rating]) -> Scores:
    """Ratings of one scenario are not independent, so the bounds rest on the number of scenarios."""
    by_scenario, by_item = defaultdict(list), defaultdict(list)
    for rating in ratings:
        if rating.score is not None:
            by_scenario[rating.item.scenario].append(rating.score)
            by_item[rating.item_id].append(rating.score)
    adopted = sum(bool(rating.would_act) for rating in ratings)
    return Scores(
        mean=clustered_mean(by_scenario.values(), scale=(min(RUBRIC), max(RUBRIC))),
        scenarios=len(by_scenario),
        adoption=rate_metric(adopted, len(ratings), effective_size(r.item.scenario for r in ratings)),
        agreement=ordinal_agreement(by_item.values()),
    )


def floored(value: float | None) -> str:
    """Rounding must not turn 4.497 into the target."""
    return "" if value is None else str(Decimal(f"{value:.9f}").quantize(Decimal("0.01"), ROUND_FLOOR))
