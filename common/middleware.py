from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from common.errors import InputError, RefusalError
from common.views import refusal_response


class RefusalMiddleware:
    """Shows the reason when a page's action is refused."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # PostgreSQL fails on a NUL in any query, so none gets as far as a view.
        if "\x00" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return refusal_response(request, InputError(_("The address holds a character that is not text.")))
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return refusal_response(request, exception) if isinstance(exception, RefusalError) else None
