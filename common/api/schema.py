from typing import Any

from drf_spectacular.openapi import AutoSchema

from common.api.serializers import ErrorSerializer

ERRORS = {"4XX": "The request was refused.", "503": "The database is down.", "507": "The disk is full."}


class Schema(AutoSchema):
    """Documents the one error shape on every call."""

    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            error = self.resolve_serializer(ErrorSerializer, "response").ref
            for status, description in ERRORS.items():
                content = {"application/json": {"schema": error}}
                operation["responses"][status] = {"description": description, "content": content}
        return operation
