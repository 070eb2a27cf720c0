"""The database, the cache and uploaded files."""

from typing import Any

from secondthought.settings.environment import DATA_DIR, DATABASE_URL, REDIS_URL, env

_database: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "site.sqlite3"}
if DATABASE_URL:
    _database = env.db_url_config(DATABASE_URL)

if _database["ENGINE"].endswith("sqlite3"):
    _database["OPTIONS"] = {
        # FULL makes an acknowledged write survive a power cut.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA journal_size_limit=8000000",
        # A writer waits for the lock at BEGIN, rather than failing when it first writes.
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
    }

DATABASES = {"default": {**_database, "CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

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

MEDIA_ROOT = DATA_DIR / "media"

# How far behind on votes a page may be for a reader who is not signed in.
PAGE_CACHE_SECONDS = 2
