from collections.abc import Callable
from typing import Any

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponseBase

from common.site import site_of


class PrivateSiteMiddleware(LoginRequiredMiddleware):
    """On a private site, every page needs a member unless its view is marked `login_not_required`."""

    def process_view(
        self, request: HttpRequest, view_func: Callable[..., HttpResponseBase], *arguments: Any
    ) -> HttpResponseBase | None:
        if getattr(view_func, "login_required", True) and site_of(request).is_private:
            return super().process_view(request, view_func, *arguments)
        return None
