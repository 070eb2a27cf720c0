from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.middleware.common import CommonMiddleware
from django.utils.translation import gettext as _

from common.errors import ForbiddenError, InputError, RefusalError
from common.jinja import url
from common.pages import is_htmx
from common.text import CONTROL
from common.views import refusal_response


class SameMethodRedirect(HttpResponsePermanentRedirect):
    status_code = 308


class SlashMiddleware(CommonMiddleware):
    """Adds a missing last slash. After Django's 301, a client would turn a POST into a GET and take it for success."""

    response_redirect_class = SameMethodRedirect


class RefusalMiddleware:
    """Shows the reason when a page's action is refused."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # PostgreSQL fails on a NUL in any query, and XML on any control character, so none gets as far as a view.
        if CONTROL.search(request.path) or "\x00" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return refusal_response(request, InputError(_("The address holds a character that is not text.")))
        response = self.get_response(request)
        # htmx would follow this redirect and swap the whole sign-in page into a corner of the one on screen.
        if is_htmx(request) and response.get("Location", "").startswith(url(settings.LOGIN_URL)):
            return refusal_response(request, ForbiddenError(_("You are signed out. Reload the page and sign in.")))
        return response

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return refusal_response(request, exception) if isinstance(exception, RefusalError) else None
