"""The secret, hosts, cookies and headers. An https address in SECONDTHOUGHT_URL turns on all that needs HTTPS."""

import ipaddress
import os
import secrets
import tempfile
from contextlib import suppress
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from secondthought.settings.environment import DATA_DIR, DEMO, SITE_URL, env

SECRET_FILE = DATA_DIR / "secret"


def _stored_secret() -> str:
    if not SECRET_FILE.exists():
        # Linking a finished file means that processes which start together agree on one secret.
        with tempfile.NamedTemporaryFile("w", dir=DATA_DIR) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, SECRET_FILE)
    return SECRET_FILE.read_text()


def _listed(variable: str) -> list[str]:
    return list(env.str(variable, "").replace(",", " ").split())


SECRET_IS_GENERATED = not env.str("SECONDTHOUGHT_SECRET_KEY", "")
SECRET_KEY = _stored_secret() if SECRET_IS_GENERATED else env.str("SECONDTHOUGHT_SECRET_KEY")
METRICS_TOKEN = env.str("SECONDTHOUGHT_METRICS_TOKEN", "")

_address = urlsplit(SITE_URL)
if _address.scheme not in ("http", "https") or not _address.hostname or _address.path:
    raise ImproperlyConfigured(f"SECONDTHOUGHT_URL must look like https://forum.example.org, and is {SITE_URL}")

_host = f"[{_address.hostname}]" if ":" in _address.hostname else _address.hostname
ALLOWED_HOSTS = [_host, *_listed("SECONDTHOUGHT_HOSTS")]
CSRF_TRUSTED_ORIGINS = [SITE_URL]
CSRF_FAILURE_VIEW = "common.views.csrf_failure"

try:
    TRUSTED_PROXIES = [ipaddress.ip_network(entry) for entry in _listed("SECONDTHOUGHT_TRUSTED_PROXIES")]
except ValueError as error:
    raise ImproperlyConfigured(f"SECONDTHOUGHT_TRUSTED_PROXIES: {error}") from None

# Well above the largest upload, so that a file a little too large gets its own form's message.
MAX_REQUEST_MEGABYTES = 16

# Browsers share cookies between ports, so the demo would otherwise sign you out of a real site on the same machine.
SESSION_COOKIE_NAME = "demo_sessionid" if DEMO else "sessionid"

if _address.scheme == "https":
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    # With this prefix, another site in the same school's domain cannot plant a session.
    SESSION_COOKIE_NAME = f"__Host-{SESSION_COOKIE_NAME}"
    SECURE_SSL_HOST = _address.netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # These ask for HSTS on every subdomain, and in browsers' built-in lists. Either would lock people out of the
    # owner's other, plain HTTP, hosts for a year or more, which is not for one application to decide.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
else:
    ALLOWED_HOSTS += ["localhost", "127.0.0.1", "[::1]"]

_policy = "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'; object-src 'none'"
_inline_styles = "style-src 'self' 'unsafe-inline'"
CONTENT_POLICY = _policy
CONTENT_POLICY_BY_PREFIX = {
    # Unfold's Alpine.js evaluates attributes as code.
    "/admin/": f"{_policy}; {_inline_styles}; script-src 'self' 'unsafe-eval'",
    "/api/docs/": f"{_policy}; {_inline_styles}",
}
