"""What every page's view and template can rely on."""

from functools import cached_property
from typing import Any

from django.conf import settings
from django.contrib.messages import get_messages
from django.http import HttpRequest
from django.template.backends.utils import csrf_input

from common.site import site_of


class CsrfInput:
    """In place of Django's lazy one, which masks a new token three times for each form."""

    def __init__(self, request: HttpRequest) -> None:
        self.request = request

    def __html__(self) -> str:
        return self._html

    @cached_property
    def _html(self) -> str:
        return csrf_input(self.request)


def page_context(request: HttpRequest) -> dict[str, Any]:
    return {
        "csrf_input": CsrfInput(request),
        "is_demo": settings.DEMO,
        "messages": get_messages(request),
        "site": site_of(request),
        "user": request.user,
    }


def is_htmx(request: HttpRequest) -> bool:
    """Whether the browser wants a fragment to swap in, and not a whole page."""
    return "HTTP_HX_REQUEST" in request.META
