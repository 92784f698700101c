from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from django.db.models import QuerySet
from django.http import FileResponse
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from pydantic import BaseModel
from rest_framework import serializers, status
from rest_framework.decorators import action
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import GenericViewSet

from agents.versions import find_version
from audit.api import ReasonSerializer, actor, valid
from cases.models import TestCase
from cases.services import find_suite
from runs import policies, rulings, services, tasks
from runs.analysis import Policy, build_policy
from runs.figures import Figures
from runs.models import CLASSES, VERDICTS, PolicyRevision, Result, Run
from runs.reports import exports
from runs.reports.comparison import ComparisonRecord
from runs.reports.records import PolicyRecord, ResultRecord, RunRecord, result_records, results_of

MAX_IDS = 50_000
IDEMPOTENCY_KEY = OpenApiParameter(
    "Idempotency-Key", location="header", description="Any text. A retry that repeats it gets the same run."
)


class Page(BaseModel):
    count: int
    next: str | None
    previous: str | None


class RunPage(Page):
    results: list[RunRecord]


class ResultPage(Page):
    results: list[ResultRecord]


class ResultInFull(ResultRecord):
    reply: dict[str, Any]  # With the earlier turns, usage and trace.


class PageSerializer(serializers.Serializer):
    page = serializers.IntegerField(required=False)
    page_size = serializers.IntegerField(required=False)


class RecordViewSet(GenericViewSet):
    """Answers with the records of `runs.reports`, which the command line prints too."""

    def show(self, record: BaseModel, code: int = status.HTTP_200_OK) -> Response:
        return Response(record.model_dump(mode="json"), status=code)

    def show_page(self, rows: QuerySet, records: Callable[[Any], Iterable[BaseModel]]) -> Response:
        page = records(self.paginate_queryset(rows))
        return self.get_paginated_response([record.model_dump(mode="json") for record in page])


class NewRunSerializer(serializers.ModelSerializer):
    agent = serializers.CharField(help_text="NAME@VERSION")
    suite = serializers.CharField(required=False)
    test_case_ids = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=2**62), required=False, max_length=MAX_IDS
    )

    class Meta:
        model = Run
        fields = ["run_name", "agent", "suite", "test_case_ids", *services.OPTIONS]
        extra_kwargs = {"run_name": {"required": False}}

    def validate(self, data: dict[str, Any]) -> dict[str, Any]:
        suite, ids = data.pop("suite", None), data.pop("test_case_ids", None)
        if (suite is None) == (ids is None):
            raise serializers.ValidationError(_("Give either suite or test_case_ids."))
        cases = TestCase.objects.filter(pk__in=ids) if suite is None else find_suite(suite).cases.all()
        if ids and (
            missing := set(ids)
            - set(cases.filter(status=TestCase.Status.ACTIVE).values_list("pk", flat=True))
        ):
            problem = _("These are not active cases: %(ids)s") % {"ids": sorted(missing)[:20]}
            raise serializers.ValidationError({"test_case_ids": problem})
        return {"version": find_version(data.pop("agent")), "cases": cases, **data}


class ResultFilterSerializer(serializers.Serializer):
    verdict = serializers.ChoiceField(list(VERDICTS), source="current_verdict", required=False)
    failure_class = serializers.ChoiceField(list(CLASSES), source="current_class", required=False)


class RunExportSerializer(serializers.Serializer):
    type = serializers.ChoiceField(list(exports.WRITERS), default="xlsx")


class RunViewSet(RecordViewSet):
    queryset = Run.objects.with_decisions().select_related("agent_version__agent", "suite")
    required_permissions = {
        **dict.fromkeys(["list", "retrieve", "results", "figures", "compare", "export"], "runs.view_run"),
        **dict.fromkeys(["create", "regrade"], "runs.add_run"),
        **dict.fromkeys(["execute", "cancel"], "runs.change_run"),
    }

    @extend_schema(operation_id="runs_list", parameters=[PageSerializer], responses=RunPage)
    def list(self, request: Request) -> Response:
        return self.show_page(self.get_queryset(), lambda runs: map(RunRecord.of, runs))

    @extend_schema(responses=RunRecord)
    def retrieve(self, request: Request, pk: str) -> Response:
        return self.show(RunRecord.of(self.get_object()))

    @extend_schema(request=NewRunSerializer, parameters=[IDEMPOTENCY_KEY], responses={201: RunRecord})
    def create(self, request: Request) -> Response:
        """Pins the cases. `execute` then starts the run."""
        create = partial(services.create_run, **valid(NewRunSerializer, request.data), actor=actor(request))
        key = request.headers.get(IDEMPOTENCY_KEY.name)
        asked = {
            name: str(value) for name, value in request.data.items() if name in NewRunSerializer.Meta.fields
        }
        run = services.create_once(key, asked, create, actor=actor(request)) if key else create()
        return self.show(RunRecord.of(run), status.HTTP_201_CREATED)

    @extend_schema(request=None, responses={202: RunRecord})
    @action(detail=True, methods=["post"])
    def execute(self, request: Request, pk: str) -> Response:
        """Safe to repeat."""
        run = services.start_run(self.get_object().pk, actor=actor(request))
        tasks.announce(run)
        return self.show(RunRecord.of(run), status.HTTP_202_ACCEPTED)

    @extend_schema(request=ReasonSerializer, responses=RunRecord)
    @action(detail=True, methods=["post"])
    def cancel(self, request: Request, pk: str) -> Response:
        run = services.cancel_run(
            self.get_object().pk, **valid(ReasonSerializer, request.data), actor=actor(request)
        )
        return self.show(RunRecord.of(run))

    @extend_schema(request=ReasonSerializer, responses={201: RunRecord})
    @action(detail=True, methods=["post"])
    def regrade(self, request: Request, pk: str) -> Response:
        """Makes a new run that grades this one's answers again. `execute` then starts it."""
        run = services.regrade_run(
            self.get_object(), **valid(ReasonSerializer, request.data), actor=actor(request)
        )
        return self.show(RunRecord.of(run), status.HTTP_201_CREATED)

    @extend_schema(parameters=[ResultFilterSerializer, PageSerializer], responses=ResultPage)
    @action(detail=True)
    def results(self, request: Request, pk: str) -> Response:
        results = results_of(self.get_object())
        if wanted := valid(ResultFilterSerializer, request.query_params):
            likely = results.possibly(wanted.get("current_verdict", "fail"))  # Only a failure has a class.
            results = likely.with_rulings().filter(**wanted)
        return self.show_page(results, result_records)

    @extend_schema(responses=Figures)
    @action(detail=True)
    def figures(self, request: Request, pk: str) -> Response:
        """Every metric by scenario, priority and tag, and a load test's course over time."""
        assessment = self.get_object().assessment
        return self.show(assessment.figures if assessment else Figures())

    @extend_schema(parameters=[RunExportSerializer], responses={(200, "*/*"): OpenApiTypes.BINARY})
    @action(detail=True)
    def export(self, request: Request, pk: str) -> FileResponse:
        """As a workbook, or as one HTML page. The ledger records it."""
        format = valid(RunExportSerializer, request.query_params)["type"]
        return exports.download(self.get_object(), format, actor=actor(request))

    @extend_schema(responses=ComparisonRecord)
    @action(detail=True, url_path=r"compare/(?P<other>\d+)")
    def compare(self, request: Request, pk: str, other: str) -> Response:
        """What changed from this run to the other."""
        return self.show(
            ComparisonRecord.of(self.get_object(), get_object_or_404(self.get_queryset(), pk=other))
        )


class SignedSerializer(ReasonSerializer):
    password = serializers.CharField(
        required=False, trim_whitespace=False, help_text="To lower a class A failure."
    )


class ReplacingSerializer(SignedSerializer):
    replaces = serializers.IntegerField(
        required=False, help_text="The ID of the ruling that stands, if one does."
    )


class RulingSerializer(ReplacingSerializer):
    verdict = serializers.ChoiceField(["pass", "fail"])
    failure_class = serializers.ChoiceField(list(CLASSES), required=False)


class ResultViewSet(RecordViewSet):
    queryset = Result.objects.select_related("revision")
    required_permissions = {
        "retrieve": "runs.view_result",
        "rule": "runs.add_ruling",
        "accept": "runs.add_ruling",
        "withdraw": "runs.change_ruling",
    }

    @extend_schema(responses=ResultInFull)
    def retrieve(self, request: Request, pk: str) -> Response:
        result = self.get_object()
        return self.show(ResultInFull(**dict(result_records([result])[0]), reply=result.reply.dump()))

    @extend_schema(request=RulingSerializer, responses=ResultInFull)
    @action(detail=True, methods=["post"])
    def rule(self, request: Request, pk: str) -> Response:
        rulings.rule(self.get_object().pk, **valid(RulingSerializer, request.data), actor=actor(request))
        return self.retrieve(request, pk)

    @extend_schema(request=ReplacingSerializer, responses=ResultInFull)
    @action(detail=True, methods=["post"])
    def accept(self, request: Request, pk: str) -> Response:
        """Passes the answer, and adds it to the case as an accepted wording."""
        data = valid(ReplacingSerializer, request.data)
        rulings.accept_wording(self.get_object().pk, **data, actor=actor(request))
        return self.retrieve(request, pk)

    @extend_schema(request=SignedSerializer, responses=ResultInFull)
    @action(detail=True, methods=["post"])
    def withdraw(self, request: Request, pk: str) -> Response:
        """Withdraws the ruling that stands on this answer."""
        result, data = self.get_object(), valid(SignedSerializer, request.data)
        if ruling := rulings.standing_ruling(result):
            rulings.withdraw(ruling.pk, **data, actor=actor(request))
        return self.retrieve(request, pk)


class PolicyPage(Page):
    results: list[PolicyRecord]


class NewPolicySerializer(ReasonSerializer):
    thresholds = serializers.ListField(
        child=serializers.DictField(), help_text="All of them, as `/api/policies/current` lists them."
    )
    judge = serializers.DictField(
        required=False, help_text="The judge's limits. Left out, they stay as they are."
    )


class PolicyViewSet(RecordViewSet):
    queryset = PolicyRevision.objects.select_related("created_by")
    required_permissions = {
        **dict.fromkeys(["list", "retrieve", "current"], "runs.view_policyrevision"),
        "create": "runs.add_policyrevision",
    }

    @extend_schema(operation_id="policies_list", parameters=[PageSerializer], responses=PolicyPage)
    def list(self, request: Request) -> Response:
        return self.show_page(self.get_queryset(), lambda revisions: map(PolicyRecord.of, revisions))

    @extend_schema(responses=PolicyRecord)
    def retrieve(self, request: Request, pk: str) -> Response:
        return self.show(PolicyRecord.of(self.get_object()))

    @extend_schema(responses=Policy)
    @action(detail=False)
    def current(self, request: Request) -> Response:
        """The thresholds that judge new runs."""
        return self.show(policies.policy_in_force())

    @extend_schema(request=NewPolicySerializer, responses={201: PolicyRecord})
    def create(self, request: Request) -> Response:
        data = valid(NewPolicySerializer, request.data)
        policy = build_policy(
            {"thresholds": data["thresholds"], "judge": data.get("judge", policies.policy_in_force().judge)}
        )
        revision = policies.revise_policy(policy, actor=actor(request), reason=data["reason"])
        return self.show(PolicyRecord.of(revision), status.HTTP_201_CREATED)
