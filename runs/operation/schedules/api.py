from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ReadOnlyModelViewSet

from agents.models import Agent
from agents.versions import find_version
from audit.api import ReasonSerializer, actor, valid
from audit.display import say
from audit.messages import BadInput, msg
from cases.services import find_suite
from runs.operation.schedules import services
from runs.operation.schedules.models import Firing, Schedule

SETTINGS = ["agent", "suite", "every_hours", "starts_at", *services.RUN_OPTIONS]


class ScheduleSerializer(serializers.ModelSerializer):
    agent = serializers.CharField(source="target")
    suite = serializers.CharField(source="suite.name")
    next_due = serializers.DateTimeField(allow_null=True)

    class Meta:
        model = Schedule
        fields = ["id", *SETTINGS, "active", "next_due"]


class NewScheduleSerializer(ReasonSerializer, serializers.ModelSerializer):
    agent = serializers.CharField(help_text="NAME@VERSION, or NAME for whichever version is recommended.")
    suite = serializers.CharField()

    class Meta:
        model = Schedule
        fields = [*SETTINGS, "reason"]


class FiringSerializer(serializers.ModelSerializer):
    outcome = serializers.CharField(source="standing", help_text="open, pass, fail, undecided or missed")
    detail = serializers.SerializerMethodField()

    class Meta:
        model = Firing
        fields = ["due_at", "run", "outcome", "detail"]

    def get_detail(self, firing: Firing) -> str:
        return say(firing.summary)


class ScheduleViewSet(ReadOnlyModelViewSet):
    queryset = Schedule.objects.select_related("agent", "agent_version__agent", "suite")
    serializer_class = ScheduleSerializer
    required_permissions = {
        **dict.fromkeys(["list", "retrieve", "firings"], "schedules.view_schedule"),
        **dict.fromkeys(["pause", "resume"], "schedules.change_schedule"),
        "create": "schedules.add_schedule",
    }

    @extend_schema(request=NewScheduleSerializer)
    def create(self, request: Request) -> Response:
        data = valid(NewScheduleSerializer, request.data)
        label, suite = data.pop("agent"), find_suite(data.pop("suite"))
        version = find_version(label) if "@" in label else None
        agent = version.agent if version else Agent.objects.filter(name=label).first()
        if agent is None:
            raise BadInput("agent.unknown", msg("There is no agent %(name)s.", name=label))
        schedule = services.add_schedule(agent, version, suite, **data, actor=actor(request))
        return Response(ScheduleSerializer(schedule).data, status=status.HTTP_201_CREATED)

    @extend_schema(request=ReasonSerializer)
    @action(detail=True, methods=["post"])
    def pause(self, request: Request, pk: str) -> Response:
        return self._set_active(request, False)

    @extend_schema(request=ReasonSerializer)
    @action(detail=True, methods=["post"])
    def resume(self, request: Request, pk: str) -> Response:
        return self._set_active(request, True)

    @extend_schema(responses=FiringSerializer(many=True))
    @action(detail=True)
    def firings(self, request: Request, pk: str) -> Response:
        """What became of each due time, newest first."""
        firings = self.get_object().firings.select_related("run__assessment", "run__staleness")
        page = self.paginate_queryset(firings.defer("run__assessment__figures_json"))
        return self.get_paginated_response(FiringSerializer(page, many=True).data)

    def _set_active(self, request: Request, active: bool) -> Response:
        data = valid(ReasonSerializer, request.data)
        schedule = services.set_active(self.get_object().pk, active, **data, actor=actor(request))
        return Response(ScheduleSerializer(schedule).data)
