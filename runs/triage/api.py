from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ReadOnlyModelViewSet

from agents.versions import find_version
from audit.api import ReasonSerializer, actor, valid
from runs import failures, fixes
from runs.models import CLASSES, Failure


class FailureSerializer(serializers.ModelSerializer):
    agent = serializers.CharField(source="agent_version")
    key = serializers.CharField(source="result.revision.key")
    run = serializers.IntegerField(source="result.run_id")
    owner = serializers.CharField(allow_null=True)

    class Meta:
        model = Failure
        fields = ["id", "agent", "key", "run", "result", "failure_class", "state", "owner", "fixed_in"]


class FailureFilterSerializer(serializers.Serializer):
    state = serializers.ChoiceField(Failure.State.values, required=False)
    failure_class = serializers.ChoiceField(list(CLASSES), required=False)
    agent = serializers.CharField(source="agent_version", required=False, help_text="NAME@VERSION")
    blocking = serializers.CharField(required=False, help_text="NAME@VERSION: those that block this version.")

    def validate_agent(self, label: str) -> Any:
        return find_version(label)

    validate_blocking = validate_agent


class AssignmentSerializer(ReasonSerializer):
    owner = serializers.SlugRelatedField("username", queryset=failures.possible_owners(), allow_null=True)


class WaiverSerializer(ReasonSerializer):
    password = serializers.CharField(trim_whitespace=False, help_text="Giving it is the signature.")


class FailureViewSet(ReadOnlyModelViewSet):
    """To overrule a failure or change its class, rule on its result."""

    queryset = Failure.objects.select_related("agent_version__agent", "result__revision", "owner").order_by(
        "-pk"
    )
    serializer_class = FailureSerializer
    required_permissions = {
        **dict.fromkeys(["list", "retrieve"], "runs.view_failure"),
        **dict.fromkeys(["assign", "waive", "reopen"], "runs.change_failure"),
    }

    def filter_queryset(self, queryset: QuerySet) -> QuerySet:
        wanted = valid(FailureFilterSerializer, self.request.query_params)
        if version := wanted.pop("blocking", None):
            queryset = queryset.filter(pk__in=fixes.blocking(version))
        return queryset.filter(**wanted)

    @extend_schema(parameters=[FailureFilterSerializer])
    def list(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        return super().list(request)

    @extend_schema(request=AssignmentSerializer)
    @action(detail=True, methods=["post"])
    def assign(self, request: Request, pk: str) -> Response:
        failures.assign(
            [self.get_object().pk], **valid(AssignmentSerializer, request.data), actor=actor(request)
        )
        return self.retrieve(request)

    @extend_schema(request=WaiverSerializer)
    @action(detail=True, methods=["post"])
    def waive(self, request: Request, pk: str) -> Response:
        """Class B only."""
        failures.waive([self.get_object().pk], **valid(WaiverSerializer, request.data), actor=actor(request))
        return self.retrieve(request)

    @extend_schema(request=ReasonSerializer)
    @action(detail=True, methods=["post"])
    def reopen(self, request: Request, pk: str) -> Response:
        """Revokes a waiver."""
        failures.revoke_waiver(
            self.get_object().pk, **valid(ReasonSerializer, request.data), actor=actor(request)
        )
        return self.retrieve(request)
