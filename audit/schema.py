"""What the OpenAPI schema would otherwise get wrong about every route."""

from typing import Any

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter
from pydantic import BaseModel

from audit.scope import PROJECT_HEADER

PROBLEM = {
    "description": "`detail` says what to do, or each wrong field is listed under its own name.",
    "content": {
        "application/json": {
            "schema": {
                "type": "object",
                "properties": {"code": {"type": "string"}, "detail": {"type": "string"}},
            }
        }
    },
}


class Schema(AutoSchema):
    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            operation["responses"]["4XX"] = PROBLEM
        return operation

    def get_override_parameters(self) -> list[Any]:
        about = "Needed only by a token with several projects."
        header = OpenApiParameter(PROJECT_HEADER, str, OpenApiParameter.HEADER, description=about)
        return [*super().get_override_parameters(), header]

    def _is_list_view(self, serializer: Any = None) -> bool:
        """A record is the whole reply. Taken for one item, it would be wrapped in a page or an array."""
        reply = serializer or self.get_response_serializers()
        if isinstance(reply, type) and issubclass(reply, BaseModel):
            return False
        return super()._is_list_view(serializer)
