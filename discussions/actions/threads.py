"""Locks and marks threads. Take this lock before writing to any of a thread's posts, votes or tallies."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import F, QuerySet, Value
from django.db.models.functions import Coalesce
from django.utils import timezone

from common import sql
from discussions import access
from discussions.models import Post, Thread
from discussions.signals import threads_changed

CHANGE = """
    UPDATE discussions_thread SET version = version + 1, stale_since = COALESCE(stale_since, %s)
    WHERE id = (SELECT thread_id FROM discussions_post WHERE id = %s)
    RETURNING id, newest_post_id
"""


class HeldThread(NamedTuple):
    id: int
    newest_post_id: int


def change_thread_of(post_id: int) -> HeldThread:
    """Lock the post's thread until the transaction ends, and mark it as changed."""
    if (row := sql.fetch_one(CHANGE, [sql.timestamp(timezone.now()), post_id])) is None:
        raise access.no_such_post()
    threads_changed.send(Thread)
    return HeldThread(*row)


def change_post(post_id: int) -> Post:
    """As `change_thread_of`, and read the post under the lock."""
    change_thread_of(post_id)
    return access.get_post(post_id)


def lock_threads(ids: Iterable[int]) -> list[Thread]:
    """In order of id, so that two callers cannot deadlock."""
    return list(Thread.objects.filter(pk__in=ids).order_by("pk").select_for_update(no_key=True))


def change_threads(threads: QuerySet[Thread]) -> None:
    locked = threads.order_by("pk").select_for_update(no_key=True).values("pk")
    stale_since = Coalesce("stale_since", Value(timezone.now()))
    Thread.objects.filter(pk__in=locked).update(version=F("version") + 1, stale_since=stale_since)
    threads_changed.send(Thread)
