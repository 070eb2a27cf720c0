"""What is kept only to save work."""

from typing import Any

from secondthought.settings.environment import DATA_DIR, REDIS_URL

# Either cache is shared by all processes, as Django's default is not.
_cache: dict[str, Any] = {
    "BACKEND": "django.core.cache.backends.filebased.FileBasedCache",
    "LOCATION": DATA_DIR / "cache",
    "OPTIONS": {"MAX_ENTRIES": 5000},
}
if REDIS_URL:
    _cache = {
        "BACKEND": "django.core.cache.backends.redis.RedisCache",
        "LOCATION": REDIS_URL,
        "OPTIONS": {"socket_connect_timeout": 1, "socket_timeout": 1},
    }
CACHES = {"default": _cache}

# How far behind on votes a page may be for a reader who is not signed in.
PAGE_CACHE_SECONDS = 2
