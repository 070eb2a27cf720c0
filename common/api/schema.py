from typing import Any

from drf_spectacular.openapi import AutoSchema

from common.api.serializers import ErrorSerializer


class Schema(AutoSchema):
    """Documents the one error shape on every call."""

    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            error = self.resolve_serializer(ErrorSerializer, "response").ref
            operation["responses"]["4XX"] = {
                "description": "The request was refused.",
                "content": {"application/json": {"schema": error}},
            }
        return operation
