"""SQLite in the data folder, or whatever DATABASE_URL names."""

from typing import Any

from secondthought.settings.environment import DATA_DIR, DATABASE_URL, env

_database: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "site.sqlite3"}
if DATABASE_URL:
    _database = env.db_url_config(DATABASE_URL)

if _database["ENGINE"].endswith("sqlite3"):
    _database["ENGINE"] = "secondthought.sqlite"
    _database["OPTIONS"] = {
        # FULL makes an acknowledged write survive a power cut.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA journal_size_limit=8000000",
        # A writer waits for the lock at BEGIN, rather than failing when it first writes.
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
    }
else:
    _database["ENGINE"] = "secondthought.postgresql"
    # PostgreSQL then plans each busy query once. Planning would be much of the time that a vote holds its thread.
    _prepared = {"server_side_binding": True, "prepare_threshold": 5}
    # At the default cost, which is a spinning disk's, a plan made while a table is small scans it however it grows.
    _connection = {"connect_timeout": 5, "options": "-c random_page_cost=1.1"}
    _database["OPTIONS"] = {**_prepared, **_connection, **_database.get("OPTIONS", {})}

DATABASES = {"default": {**_database, "CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}}
SESSION_ENGINE = "common.sessions"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
