"""Gives every API error one shape: {"error": {"code", "message", "fields"}}."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _
from rest_framework.exceptions import UnsupportedMediaType, ValidationError
from rest_framework.response import Response
from rest_framework.views import exception_handler

from common.views import error_body

CODES = {400: "invalid", 401: "unauthenticated", 403: "forbidden", 404: "not_found", 405: "method_not_allowed"}


def handle(exception: Exception, context: dict[str, Any]) -> Response | None:
    """Reshapes the framework's own errors. A RefusalError passes on to RefusalMiddleware, as it does from a page."""
    response = exception_handler(exception, context)
    if response is None:
        return None
    fields = {}
    if isinstance(exception, ValidationError):
        details = exception.detail if isinstance(exception.detail, dict) else {"non_field_errors": exception.detail}
        fields = {str(name): list(_messages(detail)) for name, detail in details.items()}
        message = " ".join(f"{name}: {' '.join(messages)}" for name, messages in fields.items())
        message = message.removeprefix("non_field_errors: ")
    elif isinstance(exception, UnsupportedMediaType):
        wanted = context["request"].parsers[0].media_type
        message = _("Send this call's body with the header Content-Type: %(type)s.") % {"type": wanted}
    elif response.status_code == 404:
        message = _("There is nothing at this address.")
    else:
        message = str(response.data["detail"])
    response.data = error_body(CODES.get(response.status_code, "invalid"), message, fields)
    return response


def _messages(detail: Any) -> Iterator[str]:
    if isinstance(detail, dict | list):
        for part in detail.values() if isinstance(detail, dict) else detail:
            yield from _messages(part)
    else:
        yield str(detail)
