from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ReadOnlyModelViewSet

from agents.models import AgentVersion
from audit.api import ReasonSerializer, actor, valid
from cases.services import find_suite
from runs import tasks
from runs.api import RecordViewSet
from runs.releases import certificates, missing, plans, signoff
from runs.releases.models import Certificate, ReleaseSuite
from runs.releases.records import ReleaseRecord
from runs.releases.standing import standing_of


def _names(help_text: str, **options: Any) -> serializers.ListField:
    return serializers.ListField(
        child=serializers.CharField(), max_length=200, help_text=help_text, **options
    )


class ReleaseSuiteSerializer(ReasonSerializer):
    suite = serializers.CharField()


class SignatureSerializer(ReasonSerializer):
    password = serializers.CharField(trim_whitespace=False)


class PlanSerializer(SignatureSerializer):
    duty = serializers.ChoiceField(ReleaseSuite.Duty.values)
    suites = _names("The release suites, by name.")
    scope = _names("Patterns of the graph's IDs. Null: all. Empty: none.", default=None, allow_null=True)
    seen = serializers.IntegerField(
        default=None, min_value=0, max_value=2**62, help_text="`last_edit`, as read."
    )


class StageWaiverSerializer(SignatureSerializer):
    requirement = serializers.CharField(default="", help_text="The requirement's code.")
    requirements = _names("Several codes, under one signature.", default=list)


class SetAsideSerializer(SignatureSerializer):
    runs = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=2**62), max_length=200, source="run_ids"
    )


class RecommendationSerializer(SignatureSerializer):
    waive = _names("Codes of requirements to waive under the same signature.", default=list)


class StagesViewSet(RecordViewSet):
    """Every route answers with the version's stages as they then stand."""

    queryset = AgentVersion.objects.all()
    required_permissions = {
        "stages": "agents.view_agentversion",
        "release_suite": "releases.change_releasesuite",
        "plan": "releases.change_releasesuite",
        "run_missing": "runs.add_run",
        "set_aside": "releases.add_setaside",
        "waive": "releases.add_waiver",
        "recommend": "releases.add_recommendation",
        "certify": "releases.add_certificate",
    }

    @extend_schema(responses=ReleaseRecord)
    @action(detail=True)
    def stages(self, request: Request, pk: str) -> Response:
        return self._standing()

    @extend_schema(request=ReleaseSuiteSerializer, responses=ReleaseRecord)
    @action(detail=True, methods=["post"], url_path="release-suite")
    def release_suite(self, request: Request, pk: str) -> Response:
        version, data = self.get_object(), valid(ReleaseSuiteSerializer, request.data)
        plans.choose_release_suite(version.agent, find_suite(data.pop("suite")), **data, actor=actor(request))
        return self._standing()

    @extend_schema(request=PlanSerializer, responses=ReleaseRecord)
    @action(detail=True, methods=["post"])
    def plan(self, request: Request, pk: str) -> Response:
        """Signs the agent's plan, which approves its cases as they are now."""
        version, data = self.get_object(), valid(PlanSerializer, request.data)
        suites = list(map(find_suite, data.pop("suites")))
        plans.sign_plan(version.agent, suites=suites, **data, actor=actor(request))
        return self._standing()

    @extend_schema(request=None, responses=ReleaseRecord)
    @action(detail=True, methods=["post"], url_path="run-missing")
    def run_missing(self, request: Request, pk: str) -> Response:
        """Starts the runs that `missing` lists, one after the other."""
        for run in missing.run_missing(self.get_object().pk, actor=actor(request))[:1]:
            tasks.announce(run)
        return self._standing()

    @extend_schema(request=SetAsideSerializer, responses=ReleaseRecord)
    @action(detail=True, methods=["post"], url_path="set-aside")
    def set_aside(self, request: Request, pk: str) -> Response:
        signoff.set_aside(
            self.get_object().pk, **valid(SetAsideSerializer, request.data), actor=actor(request)
        )
        return self._standing()

    @extend_schema(request=StageWaiverSerializer, responses=ReleaseRecord)
    @action(detail=True, methods=["post"])
    def waive(self, request: Request, pk: str) -> Response:
        data = valid(StageWaiverSerializer, request.data)
        codes = list(filter(None, [data.pop("requirement"), *data.pop("requirements")]))
        signoff.waive(self.get_object().pk, codes, **data, actor=actor(request))
        return self._standing()

    @extend_schema(request=RecommendationSerializer, responses=ReleaseRecord)
    @action(detail=True, methods=["post"])
    def recommend(self, request: Request, pk: str) -> Response:
        data = valid(RecommendationSerializer, request.data)
        signoff.recommend(self.get_object().pk, **data, actor=actor(request))
        return self._standing()

    @extend_schema(request=SignatureSerializer, responses=ReleaseRecord)
    @action(detail=True, methods=["post"])
    def certify(self, request: Request, pk: str) -> Response:
        """The second person's signature issues the certificate."""
        certificates.sign_certificate(
            self.get_object().pk, **valid(SignatureSerializer, request.data), actor=actor(request)
        )
        return self._standing()

    def _standing(self) -> Response:
        return self.show(ReleaseRecord.of(standing_of(self.get_object().pk)))


class CertificateSerializer(serializers.ModelSerializer):
    agent = serializers.CharField(source="dossier.agent_version")
    state = serializers.CharField()

    class Meta:
        model = Certificate
        fields = ["id", "agent", "state", "issued_at", "expires_at"]


class CertificateViewSet(ReadOnlyModelViewSet):
    queryset = Certificate.objects.select_related("dossier__agent_version__agent").defer(
        "file", "dossier__statement"
    )
    serializer_class = CertificateSerializer
    required_permissions = dict.fromkeys(["list", "retrieve", "file"], "releases.view_certificate")

    @extend_schema(responses=OpenApiTypes.OBJECT)
    @action(detail=True)
    def file(self, request: Request, pk: str) -> HttpResponse:
        content = certificates.export_certificate(self.get_object(), actor=actor(request))
        return HttpResponse(content, content_type="application/json")
