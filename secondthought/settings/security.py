"""The secret, hosts, cookies and headers. An https address in SECONDTHOUGHT_URL turns on all that needs HTTPS."""

import os
import secrets
import tempfile
from contextlib import suppress
from urllib.parse import urlsplit

from secondthought.settings.environment import DATA_DIR, DEMO, SITE_URL, env


def _stored_secret() -> str:
    path = DATA_DIR / "secret"
    if not path.exists():
        # Linking a finished file means that processes which start together agree on one secret.
        with tempfile.NamedTemporaryFile("w", dir=DATA_DIR) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, path)
    return path.read_text()


SECRET_KEY = env.str("SECONDTHOUGHT_SECRET_KEY", "") or _stored_secret()

ALLOWED_HOSTS = [
    urlsplit(SITE_URL).hostname,
    "localhost",
    "127.0.0.1",
    "[::1]",
    *env.list("SECONDTHOUGHT_HOSTS", default=[]),
]
CSRF_TRUSTED_ORIGINS = [SITE_URL]
CSRF_FAILURE_VIEW = "common.views.csrf_failure"

# Browsers share cookies between ports, so the demo would otherwise sign you out of a real site on the same machine.
SESSION_COOKIE_NAME = "demo_sessionid" if DEMO else "sessionid"

if SITE_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "base-uri": ["'none'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    },
    # Unfold's scripts evaluate strings.
    "EXCLUDE_URL_PREFIXES": ["/admin/"],
}
