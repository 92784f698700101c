from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from pydantic import RootModel
from rest_framework import serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import GenericViewSet, ReadOnlyModelViewSet

from agents.models import BARRED, Agent
from agents.versions import find_version
from audit.api import JSONParser, ReasonSerializer, actor, valid
from audit.display import say
from audit.messages import Refusal, msg
from runs.operation import canaries, observations
from runs.releases.models import Canary
from runs.releases.models.operation import CANDIDATE_BARRED
from runs.releases.serving import Split, split_of


class CanarySerializer(serializers.ModelSerializer):
    stable = serializers.CharField()
    candidate = serializers.CharField()
    verdict = serializers.SerializerMethodField(help_text="pass, fail or undecided")
    detail = serializers.SerializerMethodField()
    totals = serializers.SerializerMethodField(
        help_text="By signal and version: how many were bad, of how many."
    )

    class Meta:
        model = Canary
        fields = [
            "id",
            "stable",
            "candidate",
            "share",
            "status",
            "verdict",
            "detail",
            "totals",
            "started_at",
            "ended_at",
        ]

    def get_verdict(self, canary: Canary) -> str:
        return canaries.verdict(canary).value

    def get_detail(self, canary: Canary) -> str:
        return say(canaries.explanation(canary))

    def get_totals(self, canary: Canary) -> dict[str, Any]:
        return canaries.totals_of(canary)


class NewCanarySerializer(ReasonSerializer):
    stable = serializers.CharField(help_text="NAME@VERSION")
    candidate = serializers.CharField(help_text="NAME@VERSION")
    share = serializers.FloatField(default=canaries.DEFAULT_SHARE)


class CanaryViewSet(ReadOnlyModelViewSet):
    queryset = Canary.objects.select_related("stable__agent", "candidate__agent", "tally")
    serializer_class = CanarySerializer
    required_permissions = {
        **dict.fromkeys(["list", "retrieve"], "releases.view_canary"),
        **dict.fromkeys(["promote", "rollback"], "releases.change_canary"),
        "create": "releases.add_canary",
    }

    @extend_schema(request=NewCanarySerializer)
    def create(self, request: Request) -> Response:
        data = valid(NewCanarySerializer, request.data)
        versions = find_version(data.pop("stable")), find_version(data.pop("candidate"))
        canary = canaries.start_canary(*versions, **data, actor=actor(request))
        return Response(CanarySerializer(canary).data, status=status.HTTP_201_CREATED)

    @extend_schema(request=ReasonSerializer)
    @action(detail=True, methods=["post"])
    def promote(self, request: Request, pk: str) -> Response:
        canaries.promote(self.get_object().pk, **valid(ReasonSerializer, request.data), actor=actor(request))
        return self.retrieve(request)

    @extend_schema(request=ReasonSerializer)
    @action(detail=True, methods=["post"])
    def rollback(self, request: Request, pk: str) -> Response:
        canaries.stop(self.get_object().pk, **valid(ReasonSerializer, request.data), actor=actor(request))
        return self.retrieve(request)


class UserKeySerializer(serializers.Serializer):
    key = serializers.CharField(
        trim_whitespace=False, help_text="Names the user. The same key gets the same version."
    )


class RouteSerializer(serializers.Serializer):
    agent = serializers.CharField()


class SplitSerializer(serializers.Serializer):
    stable = serializers.CharField()
    candidate = serializers.CharField(allow_null=True)
    share = serializers.FloatField()
    salt = serializers.CharField()


class CanaryVerdictSerializer(serializers.Serializer):
    verdict = serializers.CharField(help_text="pass, fail or undecided")
    detail = serializers.CharField()


class VersionNameSerializer(serializers.Serializer):
    version = serializers.CharField(help_text="The candidate's version, without the agent's name.")


class RoutingViewSet(GenericViewSet):
    queryset = Agent.objects.all()
    lookup_field = "name"
    lookup_value_regex = r"[\w.+-]+"
    required_permissions = dict.fromkeys(["route", "split", "verdict"], "releases.view_canary")

    @extend_schema(parameters=[UserKeySerializer], responses=RouteSerializer)
    @action(detail=True)
    def route(self, request: Request, name: str) -> Response:
        split = self._split()
        return Response({"agent": str(split.route(valid(UserKeySerializer, request.query_params)["key"]))})

    @extend_schema(responses=SplitSerializer)
    @action(detail=True)
    def split(self, request: Request, name: str) -> Response:
        return Response(SplitSerializer(self._split()).data)

    @extend_schema(parameters=[VersionNameSerializer], responses=CanaryVerdictSerializer)
    @action(detail=True)
    def verdict(self, request: Request, name: str) -> Response:
        """For Argo Rollouts, which takes any status but 2xx for an error of ours."""
        version = valid(VersionNameSerializer, request.query_params)["version"]
        agent = self.get_object()
        if agent.versions.filter(version=version, status__in=BARRED).exists():
            return Response({"verdict": "fail", "detail": say(CANDIDATE_BARRED)})
        canary = agent.canaries.filter(candidate__version=version).first()
        if canary is None:
            return Response({"verdict": "undecided", "detail": _("This version has had no canary.")})
        return Response(CanaryVerdictSerializer(CanarySerializer(canary).data).data)

    def _split(self) -> Split:
        agent = self.get_object()
        if split := split_of(agent.pk):
            return split
        problem = msg("%(agent)s has no sound version that was recommended or promoted.", agent=agent)
        raise Refusal("route.none", problem)


class Observations(RootModel[list[observations.Observation]]):
    pass


class CanaryStatusSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    status = serializers.CharField()


class ReceiptSerializer(serializers.Serializer):
    accepted = serializers.IntegerField()
    repeated = serializers.IntegerField()
    canaries = CanaryStatusSerializer(many=True)


class ObservationViewSet(GenericViewSet):
    parser_classes = [JSONParser]
    required_permissions = {"create": "releases.add_batch"}

    @extend_schema(request=Observations, responses={201: ReceiptSerializer})
    def create(self, request: Request) -> Response:
        """Stores all or none, and evaluates the agent's canary before it answers."""
        receipt = observations.record(observations.read_observations(request.data), actor=actor(request))
        return Response(ReceiptSerializer(receipt).data, status=status.HTTP_201_CREATED)
