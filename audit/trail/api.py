from typing import Any

from django.db.models import QuerySet
from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_field, extend_schema_view
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.viewsets import ReadOnlyModelViewSet

from audit.api import ReasonSerializer, actor, valid
from audit.bundles.download import download
from audit.models import LedgerEntry, Signature
from audit.records import Audited
from audit.signatures import is_void
from audit.trail.actions import action_name
from audit.trail.changes import changes, sealed_keys
from audit.trail.search import search


def _text(help_text: str) -> serializers.CharField:
    return serializers.CharField(required=False, allow_blank=True, max_length=300, help_text=help_text)


class PeriodSerializer(serializers.Serializer):
    since = _text("A date or an ISO 8601 time.")
    until = _text("A date or an ISO 8601 time. It is included.")


class TrailSearchSerializer(PeriodSerializer):
    person = _text("A user name or full name, or a part of one.")
    record = _text(
        "A key, a name, NAME@VERSION or runs.run:3. Failing those, a part of a name or of a reason."
    )
    action = _text("A code such as agent_version.frozen.")


class TrailExportSerializer(PeriodSerializer, ReasonSerializer):
    agent = _text("NAME@VERSION")
    all_projects = serializers.BooleanField(default=False, help_text="For an auditor of all projects.")


class EntrySerializer(serializers.ModelSerializer):
    person = serializers.CharField(source="actor.username")
    action_name = serializers.SerializerMethodField()
    record = serializers.CharField(source="subject")
    reason = serializers.CharField()
    details = serializers.DictField(source="data")

    class Meta:
        model = LedgerEntry
        fields = [
            "seq",
            "at",
            "person",
            "action",
            "action_name",
            "record",
            "reason",
            "details",
            "prev_hash",
            "hash",
        ]

    def get_action_name(self, entry: LedgerEntry) -> str:
        return action_name(entry.action)


class EntryChangesSerializer(EntrySerializer):
    changes = serializers.SerializerMethodField(help_text="Each row's `record`, `withheld` and `fields`.")

    class Meta(EntrySerializer.Meta):
        fields = [*EntrySerializer.Meta.fields, "changes"]

    @extend_schema_field(serializers.ListField(child=serializers.DictField()))
    def get_changes(self, entry: LedgerEntry) -> list[dict[str, Any]]:
        return [
            {
                "record": change.ref,
                "withheld": change.record is None,
                "fields": [
                    {"name": name, "before": _plain(before), "after": _plain(after)}
                    for name, before, after in change.differences
                ],
            }
            for change in changes(entry, sealed_keys(entry))
        ]


def _plain(value: object) -> object:
    return value.ref if isinstance(value, Audited) else value


@extend_schema_view(list=extend_schema(parameters=[TrailSearchSerializer]))
class TrailViewSet(ReadOnlyModelViewSet):
    queryset = LedgerEntry.objects.all()
    lookup_value_regex = "[0-9]{1,18}"
    required_permissions = dict.fromkeys(["list", "retrieve", "export"], "audit.view_ledgerentry")

    def get_queryset(self) -> QuerySet[LedgerEntry]:
        asked = valid(TrailSearchSerializer, self.request.query_params) if self.action == "list" else {}
        return search(**asked).prefetch_related("actor")

    def get_serializer_class(self) -> type[EntrySerializer]:
        return EntrySerializer if self.action == "list" else EntryChangesSerializer

    @extend_schema(request=TrailExportSerializer, responses={(200, "application/zip"): OpenApiTypes.BINARY})
    @action(detail=False, methods=["post"])
    def export(self, request: Request) -> FileResponse:
        """A signed ZIP: everything, or one version or period."""
        return download(**valid(TrailExportSerializer, request.data), actor=actor(request))


class SignatureSerializer(serializers.ModelSerializer):
    signer = serializers.CharField(source="signer.username")
    record = serializers.CharField(source="subject")
    valid = serializers.SerializerMethodField()

    class Meta:
        model = Signature
        fields = ["id", "signer", "printed_name", "at", "meaning", "reason", "record", "digest", "valid"]

    def get_valid(self, signature: Signature) -> bool:
        return not is_void(signature)


class SignatureViewSet(ReadOnlyModelViewSet):
    queryset = Signature.objects.select_related("signer").order_by("-pk")
    serializer_class = SignatureSerializer
    lookup_value_regex = "[0-9]{1,18}"
    required_permissions = dict.fromkeys(["list", "retrieve"], "audit.view_signature")
