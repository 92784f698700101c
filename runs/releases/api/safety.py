from datetime import datetime
from typing import Any, Self

from drf_spectacular.utils import extend_schema
from pydantic import BaseModel
from rest_framework import serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from audit.api import JSONParser, ReasonSerializer, actor, valid
from audit.display import say
from cases.fab.safety import Guard, ProofStatus, Report, SafetyPolicy, read_policy
from runs.api import Page, PageSerializer, RecordViewSet
from runs.models import SafetyPolicyRevision
from runs.releases import proofs, safety_revisions
from runs.releases.models import Proof
from runs.safety import current_safety_policy, current_safety_source


class PolicyInForce(BaseModel):
    digest: str
    proved: bool

    @staticmethod
    def facts(policy: SafetyPolicy) -> dict[str, Any]:
        proof = proofs.proof_of(policy.digest)
        return {"digest": policy.digest, "proved": bool(proof and proof.holds)}


class SafetyPolicyRecord(PolicyInForce):
    source: str
    proposal: int | None = None  # The revision that waits for a second person's signature.
    proposed_source: str | None = None


class ClearanceRecord(PolicyInForce):
    allowed: bool
    reason: str
    breaches: list[str]  # The rules that make the command unsafe, as against merely impossible.
    effects: dict[str, Any]  # Of a command that is allowed.


class ProofRecord(BaseModel):
    id: int
    digest: str
    status: ProofStatus
    summary: str
    report: Report
    created_by: str
    created_at: datetime

    @classmethod
    def of(cls, proof: Proof) -> Self:
        return cls(
            id=proof.pk,
            digest=proof.digest,
            status=proof.report.status,
            summary=say(proof.summary),
            report=proof.report,
            created_by=proof.created_by.username,
            created_at=proof.created_at,
        )


class ProofPage(Page):
    results: list[ProofRecord]


class SavedCase(BaseModel):
    id: int
    key: str


class SafetySourceSerializer(ReasonSerializer):
    source = serializers.CharField(trim_whitespace=False, help_text="As YAML.")  # type: ignore[assignment]
    seen = serializers.CharField(default="", help_text="The policy's digest, to refuse if it has changed.")
    password = serializers.CharField(default="", trim_whitespace=False, help_text="Refused without it.")


class CountersignSerializer(ReasonSerializer):
    proposal = serializers.IntegerField(source="proposal_id", min_value=1, max_value=2**62)
    password = serializers.CharField(trim_whitespace=False)


class CommandSerializer(serializers.Serializer):
    command = serializers.CharField(trim_whitespace=False)
    arguments = serializers.DictField(default=dict)
    state = serializers.DictField(help_text="Every state variable of the policy.")


class CounterexampleSerializer(ReasonSerializer):
    suite = serializers.CharField(source="suite_name")


class SafetyPolicyViewSet(RecordViewSet):
    queryset = SafetyPolicyRevision.objects.all()
    pagination_class = None
    required_permissions = {
        **dict.fromkeys(["list", "guard"], "runs.view_safetypolicyrevision"),
        **dict.fromkeys(["create", "countersign"], "runs.add_safetypolicyrevision"),
    }

    @extend_schema(responses=SafetyPolicyRecord)
    def list(self, request: Request) -> Response:
        source, waiting = current_safety_source(), safety_revisions.waiting_proposal()
        proposal = {"proposal": waiting.pk, "proposed_source": waiting.source} if waiting else {}
        return self.show(
            SafetyPolicyRecord(source=source, **PolicyInForce.facts(read_policy(source)) | proposal)
        )

    @extend_schema(request=SafetySourceSerializer, responses={200: SafetyPolicyRecord})
    def create(self, request: Request) -> Response:
        """Proves the policy, which takes up to 20 seconds. The answer is the policy then in force."""
        safety_revisions.revise(**valid(SafetySourceSerializer, request.data), actor=actor(request))
        return self.list(request)

    @extend_schema(request=CountersignSerializer, responses=SafetyPolicyRecord)
    @action(detail=False, methods=["post"])
    def countersign(self, request: Request) -> Response:
        safety_revisions.countersign(**valid(CountersignSerializer, request.data), actor=actor(request))
        return self.list(request)

    @extend_schema(request=CommandSerializer, responses=ClearanceRecord)
    @action(detail=False, methods=["post"], parser_classes=[JSONParser])
    def guard(self, request: Request) -> Response:
        """Send the command to the equipment only if the answer is 200 and `allowed` is true."""
        policy = current_safety_policy()
        clearance = Guard(policy).check(**valid(CommandSerializer, request.data))
        return self.show(
            ClearanceRecord(
                allowed=clearance.allowed,
                reason=say(clearance.reason),
                breaches=[*clearance.breaches],
                effects=clearance.plain_effects if clearance else {},
                **PolicyInForce.facts(policy),
            )
        )


class ProofViewSet(RecordViewSet):
    queryset = Proof.objects.select_related("created_by")
    required_permissions = {
        **dict.fromkeys(["list", "retrieve"], "releases.view_proof"),
        "create": "releases.add_proof",
        "save_case": "cases.add_testcase",
    }

    @extend_schema(parameters=[PageSerializer], responses=ProofPage, operation_id="proofs_list")
    def list(self, request: Request) -> Response:
        return self.show_page(self.get_queryset(), lambda page: map(ProofRecord.of, page))

    @extend_schema(responses=ProofRecord)
    def retrieve(self, request: Request, pk: str) -> Response:
        return self.show(ProofRecord.of(self.get_object()))

    @extend_schema(request=None, responses={201: ProofRecord})
    def create(self, request: Request) -> Response:
        """Prove the policy in force. This takes up to 20 seconds."""
        proof = proofs.prove_current_policy(actor=actor(request))
        return self.show(ProofRecord.of(proof), status.HTTP_201_CREATED)

    @extend_schema(request=CounterexampleSerializer, responses={201: SavedCase})
    @action(detail=True, methods=["post"], url_path="save-case")
    def save_case(self, request: Request, pk: str) -> Response:
        proof, data = self.get_object(), valid(CounterexampleSerializer, request.data)
        case = proofs.save_counterexample(proof, **data, actor=actor(request))
        return self.show(SavedCase(id=case.pk, key=case.key), status.HTTP_201_CREATED)
