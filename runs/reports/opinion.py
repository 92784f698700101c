"""What a judge said of a result: each point beside its quotation."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from cases.scoring.judging import PointRead
from cases.scoring.judging.brief import DECLINES, OFFERS
from cases.scoring.judging.opinion import Status
from runs.models import Result, Suggestion

STATUSES = {
    Status.STATED: (_("Stated"), "pass"),
    Status.CONTRADICTED: (_("Contradicted"), "fail"),
    Status.ABSENT: (_("Absent"), "fail"),
}
OWN_POINTS = {DECLINES: _("Refuses"), OFFERS: _("offers an alternative")}


class PointRow(NamedTuple):
    read: PointRead
    point: str
    label: str
    tone: str
    quotations: list[str]

    @property
    def can_be_ruled(self) -> bool:
        return bool(self.quotations) and self.read.turn is None


def suggestion_for(result: Result) -> Suggestion | None:
    return Suggestion.objects.filter(answer_key=result.answer_key).order_by("pk").last()


def point_rows(result: Result, suggestion: Suggestion | None) -> list[PointRow]:
    def row(read: PointRead) -> PointRow:
        answer = result.reply.text if read.turn is None else result.reply.earlier[read.turn]
        label, tone = STATUSES[read.status]
        quotations = [answer[start:end] for start, end in read.spans]
        return PointRow(read, str(OWN_POINTS.get(read.point, read.point)), str(label), tone, quotations)

    return [row(each) for each in suggestion.opinion.points] if suggestion and suggestion.opinion else []
