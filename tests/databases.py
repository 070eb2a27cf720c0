"""Empty databases for sites that run in processes of their own."""

import os
import secrets
from contextlib import contextmanager
from urllib.parse import urlsplit

import psycopg


@contextmanager
def new_database(server=None):
    """The address of a new database, beside the one in `server` or DATABASE_URL."""
    address, name = urlsplit(server or os.environ["DATABASE_URL"]), f"test_site_{secrets.token_hex(6)}"

    def run(statement):
        with psycopg.connect(address._replace(path="/postgres").geturl(), autocommit=True) as connection:
            connection.execute(statement)

    run(f"CREATE DATABASE {name}")
    try:
        yield address._replace(path=f"/{name}").geturl()
    finally:
        run(f"DROP DATABASE {name} WITH (FORCE)")
