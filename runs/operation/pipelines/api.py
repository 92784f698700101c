"""What a pipeline asks about its run."""

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from agents.models import Status
from audit.api import valid
from audit.display import say
from runs import reassessing
from runs.analysis import Gate
from runs.api import RecordViewSet, RunViewSet
from runs.execution.local import progress
from runs.releases.regression import Regression, find_regression
from runs.reports.formats import FORMATS
from runs.reports.records import ProgressRecord

MEDIA_TYPES = {"json": "application/json", "junit": "application/xml", "table": "text/plain"}


class ReportSerializer(serializers.Serializer):
    type = serializers.ChoiceField(list(MEDIA_TYPES), default="json")


class PipelineViewSet(RecordViewSet):
    queryset = RunViewSet.queryset
    required_permissions = dict.fromkeys(["progress", "report", "regression"], "runs.view_run")

    @extend_schema(responses=ProgressRecord)
    @action(detail=True)
    def progress(self, request: Request, pk: str) -> Response:
        """Cheap enough to ask every second."""
        run = reassessing.fresh(self.get_object().pk)
        detail = say(run.summary if run.is_over else progress(run))
        frozen = run.agent_version.status == Status.FROZEN
        return self.show(
            ProgressRecord(
                status=run.status, is_over=run.is_over, gate=Gate(run.gate), frozen=frozen, detail=detail
            )
        )

    @extend_schema(
        parameters=[ReportSerializer],
        responses={
            (200, media): OpenApiTypes.OBJECT if name == "json" else OpenApiTypes.STR
            for name, media in MEDIA_TYPES.items()
        },
    )
    @action(detail=True)
    def report(self, request: Request, pk: str) -> HttpResponse:
        """What `fabeval evaluate --format` prints."""
        from rich.text import Text

        format = valid(ReportSerializer, request.query_params)["type"]
        text = "".join(FORMATS[format](self.get_object()))
        if format == "table":  # It is in colour if the server itself runs in a terminal.
            text = Text.from_ansi(text).plain.rstrip() + "\n"
        return HttpResponse(text, content_type=f"{MEDIA_TYPES[format]}; charset=utf-8")

    @extend_schema(responses=Regression)
    @action(detail=True)
    def regression(self, request: Request, pk: str) -> Response:
        """Whether any case does worse than with the agent's recommended version."""
        return self.show(find_regression(self.get_object()))
