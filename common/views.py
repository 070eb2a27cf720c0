"""Errors, as a page, a line of text for htmx, or the API's one error shape."""

import sys

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from common import outages
from common.errors import RateLimitError, RefusalError
from common.pages import is_htmx


def error_body(code: str, message: str, fields: dict[str, list[str]] | None = None) -> dict[str, object]:
    return {"error": {"code": code, "message": message, "fields": fields or {}}}


def error_response(request: HttpRequest, status: int, code: str, message: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse(error_body(code, message), status=status)
    if is_htmx(request):
        return HttpResponse(message, status=status, content_type="text/plain; charset=utf-8")
    # The full layout needs the session and the database, which may be the very things that failed.
    if status >= 500 or not hasattr(request, "user"):
        return HttpResponse(
            render_to_string("errors/bare.jinja", {"status": status, "message": message}), status=status
        )
    page = render_to_string("errors/error.jinja", {"status": status, "message": message}, request)
    return HttpResponse(page, status=status)


def refusal_response(request: HttpRequest, refusal: RefusalError) -> HttpResponse:
    response = error_response(request, refusal.status, refusal.code, str(refusal))
    if isinstance(refusal, RateLimitError):
        response["Retry-After"] = refusal.retry_after
    return response


def too_large(request: HttpRequest) -> HttpResponse:
    message = _("That is more than the site accepts in one request: %(text)g MB, or %(files)d MB with a file.")
    sizes = {"text": settings.DATA_UPLOAD_MAX_MEMORY_SIZE / 2**20, "files": settings.MAX_REQUEST_MEGABYTES}
    return error_response(request, 413, "too_large", message % sizes)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        return too_large(request)
    if isinstance(exception, TooManyFieldsSent | TooManyFilesSent):
        message = _("A request can have at most %(fields)d fields and %(files)d files.")
        counts = {"fields": settings.DATA_UPLOAD_MAX_NUMBER_FIELDS, "files": settings.DATA_UPLOAD_MAX_NUMBER_FILES}
        return error_response(request, 400, "invalid", message % counts)
    return error_response(request, 400, "invalid", _("The site could not understand that request."))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(request, 403, "forbidden", _("Your account is not allowed to do that."))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = _("That form has expired, or cookies are off. Go back, reload the page and try again.")
    return error_response(request, 403, "forbidden", message)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(request, 404, "not_found", _("There is nothing at this address."))


def server_error(request: HttpRequest) -> HttpResponse:
    # Django calls this while it handles the exception, whether that came from a view or from a middleware.
    error = sys.exception()
    if outages.is_disk_full(error):
        message = _("The server's disk is full, so that was not saved. Tell the site's admin, and try again later.")
        return error_response(request, 507, "disk_full", message)
    if outages.is_database_down(error):
        message = _("The site's database is not answering. Try again in a moment.")
        response = error_response(request, 503, "unavailable", message)
        response["Retry-After"] = 5
        return response
    return error_response(request, 500, "server_error", _("Something went wrong on the server. Please try again."))
