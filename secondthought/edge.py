"""The outermost middleware. Every request passes through, so all that can be is worked out once."""

import ipaddress
from collections.abc import Callable
from functools import lru_cache

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from common.views import error_response, too_large

Handler = Callable[[HttpRequest], HttpResponse]


class ProxyMiddleware:
    """Takes the client's address and scheme from the X-Forwarded headers, if a trusted proxy sent them."""

    def __init__(self, get_response: Handler) -> None:
        if not (settings.TRUSTED_PROXIES or settings.SECURE_SSL_REDIRECT):
            raise MiddlewareNotUsed
        self.get_response = get_response
        self.inspect = lru_cache(maxsize=4096)(_inspect)

    def __call__(self, request: HttpRequest) -> HttpResponse:
        meta = request.META
        says_https = meta.get("HTTP_X_FORWARDED_PROTO", "").startswith("https")
        if self.inspect(meta["REMOTE_ADDR"])[1]:
            meta["REMOTE_ADDR"] = self.client(meta["REMOTE_ADDR"], meta.get("HTTP_X_FORWARDED_FOR", ""))
            if says_https:
                meta["wsgi.url_scheme"] = "https"
        elif says_https and settings.SECURE_SSL_REDIRECT and request.path != "/healthz":
            # Redirecting to HTTPS would go round for ever, and leave the admin guessing why.
            message = _("This came through a proxy, %(address)s, that is not in SECONDTHOUGHT_TRUSTED_PROXIES.")
            return error_response(request, 400, "invalid", message % {"address": meta["REMOTE_ADDR"]})
        return self.get_response(request)

    def client(self, peer: str, forwarded: str) -> str:
        """Each proxy appends whom it heard from. Anything before the last stranger is that stranger's own claim."""
        for hop in reversed(forwarded.split(",")):
            address, is_trusted = self.inspect(hop.strip()[:64])
            peer = address or peer
            if not is_trusted:
                break
        return peer


def _inspect(text: str) -> tuple[str, bool]:
    """The address in its usual spelling, or nothing if it is not one, and whether it is a trusted proxy's."""
    try:
        address = ipaddress.ip_address(text)
    except ValueError:
        return "", False
    address = getattr(address, "ipv4_mapped", None) or address
    return str(address), any(address in network for network in settings.TRUSTED_PROXIES)


class AdmissionMiddleware:
    """Refuses an oversized request before reading any of it, and lets a health probe in under any host name."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response
        self.max_bytes = settings.MAX_REQUEST_MEGABYTES * 2**20

    def __call__(self, request: HttpRequest) -> HttpResponse:
        meta = request.META
        if request.method == "GET" or request.method == "HEAD":
            if request.path == "/healthz":
                meta["HTTP_HOST"] = settings.ALLOWED_HOSTS[0]
        elif (length := str(meta.get("CONTENT_LENGTH", ""))).isdecimal():
            if int(length) > self.max_bytes:
                return too_large(request)
        elif "HTTP_TRANSFER_ENCODING" in meta and "CONTENT_TYPE" in meta:
            # Django would take such a body to be empty.
            return error_response(request, 411, "invalid", _("A request with a body needs a Content-Length header."))
        return self.get_response(request)


class ContentPolicyMiddleware:
    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response
        self.strict, self.looser = settings.CONTENT_POLICY, settings.CONTENT_POLICY_BY_PREFIX
        self.prefixes = tuple(self.looser)

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response, policy = self.get_response(request), self.strict
        if request.path.startswith(self.prefixes):
            policy = next(self.looser[prefix] for prefix in self.prefixes if request.path.startswith(prefix))
        response.headers.setdefault("Content-Security-Policy", policy)
        return response
