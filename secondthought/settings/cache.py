"""What is kept only to save work."""

from secondthought.settings.environment import DATA_DIR, REDIS_URL

# Both are shared by all processes, as Django's default is not.
_files = {
    "BACKEND": "django.core.cache.backends.filebased.FileBasedCache",
    "LOCATION": DATA_DIR / "cache",
    "OPTIONS": {"MAX_ENTRIES": 5000},
}
_redis = {
    "BACKEND": "secondthought.cache.RedisCache",
    "LOCATION": REDIS_URL,
    "OPTIONS": {"socket_connect_timeout": 1, "socket_timeout": 1},
}
CACHES = {"default": _redis, "fallback": _files} if REDIS_URL else {"default": _files}

# How far behind on votes a page may be for a reader who is not signed in.
PAGE_CACHE_SECONDS = 2
