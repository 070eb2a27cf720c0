"""A throwaway site on the stack that the environment names."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

import psycopg

from benchmarks.site import Site, new_site

END_OWN_SESSIONS = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = %s AND usename = user"


def stack_name() -> str:
    return "PostgreSQL and Redis" if os.getenv("DATABASE_URL") else "SQLite"


@contextmanager
def scratch_database() -> Iterator[str]:
    """A new database on the server in DATABASE_URL, whose own database is never touched. Empty without one."""
    if not (server := os.getenv("DATABASE_URL")):
        yield ""
        return
    name, address = f"secondthought_scratch_{secrets.token_hex(4)}", urlsplit(server)
    with psycopg.connect(address._replace(path="/postgres").geturl(), autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        try:
            yield address._replace(path=f"/{name}").geturl()
        finally:
            # WITH (FORCE) would fail an ordinary role whenever autovacuum is at work there.
            admin.execute(END_OWN_SESSIONS, [name])
            admin.execute(f"DROP DATABASE {name}")


@contextmanager
def scratch_site(**variables: str) -> Iterator[Site]:
    with scratch_database() as database:
        services = {"DATABASE_URL": database, "REDIS_URL": os.getenv("REDIS_URL", "")}
        with new_site(**{"SECONDTHOUGHT_RATE_LIMITS": "off", **services, **variables}) as site:
            yield site
