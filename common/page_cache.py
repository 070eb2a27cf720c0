"""Keeps whole pages for readers with no session, in the memory of each web process."""

import time
from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control, patch_vary_headers

from common.memo import Memo
from common.site import site_of

View = Callable[..., HttpResponse]


class Kept(NamedTuple):
    expires: float
    content: bytes
    content_type: str


kept_pages: Memo[Kept] = Memo(capacity=8_000_000)


def cached_for_guests(view: View) -> View:
    """The site's revision is part of the key, so a page is gone from every process as soon as text is withdrawn."""

    @wraps(view)
    def cached(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.method != "GET" or request.COOKIES.keys() & {
            settings.SESSION_COOKIE_NAME,
            CookieStorage.cookie_name,
        }:
            response = view(request, *args, **kwargs)
        else:
            response = _kept_or_made(request, lambda: view(request, *args, **kwargs))
        # A proxy or a browser that kept the page would not hear of a deletion.
        patch_cache_control(response, private=True, no_cache=True)
        patch_vary_headers(response, ["Cookie"])
        return response

    return cached


def _kept_or_made(request: HttpRequest, make: Callable[[], HttpResponse]) -> HttpResponse:
    key = (site_of(request).revision, request.get_full_path(), request.LANGUAGE_CODE, "HTTP_HX_REQUEST" in request.META)
    now = time.monotonic()
    if (kept := kept_pages.get(key)) and kept.expires > now:
        return HttpResponse(kept.content, content_type=kept.content_type)
    response = make()
    is_personal = response.cookies or request.META.get("CSRF_COOKIE_NEEDS_UPDATE")
    if response.status_code == 200 and not is_personal:
        kept = Kept(now + settings.PAGE_CACHE_SECONDS, response.content, response["Content-Type"])
        kept_pages.put(key, kept, len(kept.content) + len(key[1]))
    return response
