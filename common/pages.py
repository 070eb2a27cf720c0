"""What every page's view and template can rely on."""

from typing import Any

from django.conf import settings
from django.contrib.messages import get_messages
from django.http import HttpRequest

from common.site import site_of


def page_context(request: HttpRequest) -> dict[str, Any]:
    return {"site": site_of(request), "user": request.user, "messages": get_messages(request), "is_demo": settings.DEMO}


def is_htmx(request: HttpRequest) -> bool:
    """Whether the browser wants a fragment to swap in, and not a whole page."""
    return "HTTP_HX_REQUEST" in request.META
