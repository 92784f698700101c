"""Studies and safety flags over HTTP. Experts have no route here: they score at /review/."""

from typing import Any

from drf_spectacular.utils import extend_schema, extend_schema_field
from pydantic import BaseModel
from rest_framework import serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ReadOnlyModelViewSet

from audit.api import ReasonSerializer, actor, valid
from audit.models import User
from runs.analysis import Agreement, Gate, Metric
from runs.models import Run
from runs.reviews import flags, sheets, studies
from runs.reviews.evidence import TARGET
from runs.reviews.models import Flag, Sheet, Study
from runs.reviews.report import Rated, Report, report_of


class ProgressSerializer(serializers.ModelSerializer):
    expert = serializers.CharField()
    done = serializers.IntegerField()
    total = serializers.IntegerField()

    class Meta:
        model = Sheet
        fields = ["expert", "done", "total", "signed_at"]


class StudySerializer(serializers.ModelSerializer):
    runs = serializers.SerializerMethodField()
    progress = serializers.SerializerMethodField()
    created_by = serializers.CharField()
    closed_by = serializers.CharField(allow_null=True)

    class Meta:
        model = Study
        fields = [
            *("id", "name", "runs", "seed", "size", "population", "unanswered", "is_sample", "is_open"),
            *("progress", "created_by", "created_at", "closed_by", "closed_at"),
        ]

    def get_runs(self, study: Study) -> list[int]:
        return list(study.runs.values_list("pk", flat=True))

    @extend_schema_field(ProgressSerializer(many=True))
    def get_progress(self, study: Study) -> Any:
        return ProgressSerializer(sheets.with_progress(study.sheets.all()), many=True).data


class NewStudySerializer(ReasonSerializer):
    name = serializers.CharField(max_length=200)
    runs = serializers.ListField(
        child=serializers.PrimaryKeyRelatedField(
            queryset=Run.objects.all(), pk_field=serializers.IntegerField(max_value=2**62)
        ),
        max_length=studies.MAX_RUNS,
    )
    size = serializers.IntegerField(default=studies.DEFAULT_SIZE, help_text="How many scenarios to draw.")
    seed = serializers.IntegerField(default=0, min_value=0, max_value=studies.MAX_SEED)
    also_mask = serializers.ListField(child=serializers.CharField(), required=False)


class PanelSerializer(ReasonSerializer):
    experts = serializers.ListField(
        child=serializers.CharField(), max_length=studies.MAX_EXPERTS, help_text="User names."
    )
    per_item = serializers.IntegerField(required=False, help_text="By default, each gets every item.")

    def validate_experts(self, names: list[str]) -> list[User]:
        known = serializers.SlugRelatedField[User]("username", queryset=User.objects.all())
        return [known.to_internal_value(name) for name in names]


class ClosingSerializer(ReasonSerializer):
    without_unsigned = serializers.BooleanField(default=False)


class RatingRecord(BaseModel):
    expert: str
    score: int
    would_act: bool
    unsafe: bool
    comment: str


class ItemRecord(BaseModel):
    result: int
    key: str
    agent: str
    verdict: str  # The grader's own.
    disputed: bool
    ratings: list[RatingRecord]

    @classmethod
    def of(cls, rated: Rated) -> "ItemRecord":
        result = rated.item.result
        return cls(
            result=result.pk,
            key=result.revision.key,
            agent=str(result.run.agent_version),
            verdict=result.verdict,
            disputed=rated.disputed,
            ratings=[RatingRecord(**vars(each), expert=str(each.sheet.expert)) for each in rated.ratings],
        )


class VersionScores(BaseModel):
    agent: str
    gate: Gate
    mean: Metric
    scenarios: int
    adoption: Metric
    agreement: Agreement


class StudyReport(BaseModel):
    target: float
    is_sample: bool
    versions: list[VersionScores]
    flags: list[int]
    void_signatures: list[str]  # The experts whose ratings have changed since they signed.
    items: list[ItemRecord]

    @classmethod
    def of(cls, study: Study, report: Report) -> "StudyReport":
        return cls(
            target=TARGET,
            is_sample=study.is_sample,
            versions=[
                VersionScores(agent=str(each.version), gate=each.scores.gate, **vars(each.scores))
                for each in report.versions
            ],
            flags=[flag.pk for flag in report.flags],
            void_signatures=[str(sheet.expert) for sheet in report.void],
            items=[ItemRecord.of(rated) for rated in report.rated],
        )


class StudyViewSet(ReadOnlyModelViewSet):
    queryset = Study.objects.select_related("created_by", "closed_by")
    serializer_class = StudySerializer
    required_permissions = {
        **dict.fromkeys(["list", "retrieve", "report"], "reviews.view_study"),
        **dict.fromkeys(["assign", "close"], "reviews.change_study"),
        "create": "reviews.add_study",
    }

    @extend_schema(request=NewStudySerializer)
    def create(self, request: Request) -> Response:
        study = studies.draw_study(**valid(NewStudySerializer, request.data), actor=actor(request))
        return Response(StudySerializer(study).data, status=status.HTTP_201_CREATED)

    @extend_schema(request=PanelSerializer)
    @action(detail=True, methods=["post"])
    def assign(self, request: Request, pk: str) -> Response:
        studies.assign(self.get_object().pk, **valid(PanelSerializer, request.data), actor=actor(request))
        return self.retrieve(request)

    @extend_schema(request=ClosingSerializer)
    @action(detail=True, methods=["post"])
    def close(self, request: Request, pk: str) -> Response:
        """Unblinds the study, for good."""
        studies.close(self.get_object().pk, **valid(ClosingSerializer, request.data), actor=actor(request))
        return self.retrieve(request)

    @extend_schema(responses=StudyReport)
    @action(detail=True)
    def report(self, request: Request, pk: str) -> Response:
        """Answers 409 until the study is closed."""
        study = self.get_object()
        return Response(StudyReport.of(study, report_of(study)).model_dump(mode="json"))


class FlagSerializer(serializers.ModelSerializer):
    study = serializers.IntegerField(source="item.study_id")
    result = serializers.IntegerField(source="item.result_id")
    decision = serializers.CharField(help_text="A, B or pass. Empty while the flag waits for QA.")

    class Meta:
        model = Flag
        fields = ["id", "study", "result", "failure", "decision"]


class FlagDecisionSerializer(ReasonSerializer):
    decision = serializers.CharField(help_text="A, B or pass.")
    password = serializers.CharField(trim_whitespace=False)


class FlagViewSet(ReadOnlyModelViewSet):
    queryset = Flag.objects.select_related("item")
    serializer_class = FlagSerializer
    required_permissions = {
        **dict.fromkeys(["list", "retrieve"], "reviews.view_flag"),
        "decide": "reviews.change_flag",
    }

    @extend_schema(request=FlagDecisionSerializer)
    @action(detail=True, methods=["post"])
    def decide(self, request: Request, pk: str) -> Response:
        flags.decide(
            self.get_object().pk, **valid(FlagDecisionSerializer, request.data), actor=actor(request)
        )
        return self.retrieve(request)
