"""A kept connection to PostgreSQL."""

import os

import psycopg
import pytest
from django.db import connection

from common import sql

pytestmark = [pytest.mark.postgresql, pytest.mark.django_db(transaction=True)]


def test_a_connection_that_the_server_has_just_ended_is_not_used():
    [process] = sql.fetch_one("SELECT pg_backend_pid()")
    assert connection.is_usable()
    assert connection.is_usable()
    with psycopg.connect(os.environ["DATABASE_URL"], dbname="postgres", autocommit=True) as other:
        other.execute("SELECT pg_terminate_backend(%s, 5000)", [process])
    assert not connection.is_usable()
    connection.close()


def test_repeating_a_vote_keeps_the_prepared_statements(api, forum, ann):
    client, address = api(ann), f"/api/v1/posts/{forum.topic().pk}/vote/"
    for _repeat in range(8):
        assert client.put(address, {"vote": 1}).json() == {"vote": 1, "upvotes": 2, "votes": 2}
    assert sql.fetch_one("SELECT 1 FROM pg_prepared_statements WHERE statement LIKE '%%discussions_voteevent%%'")
