"""The vote path. Its cost follows the member's own votes in the thread, never the thread's size."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from accounts.models import Member
from common import sql
from discussions import access, limits
from discussions.actions.threads import HeldThread, change_thread_of
from discussions.models import Vote
from discussions.signals import votes_changed
from discussions.voting_record import Cast, VotingRecord

RECORD = """
    SELECT event.post_id, post.path, event.value, event.moment
    FROM discussions_voteevent event JOIN discussions_post post ON post.id = event.post_id
    WHERE event.thread_id = %s AND event.member_id = %s ORDER BY event.id
"""
# SQLite 3.40 gets IS NULL wrong in RETURNING, so the time itself comes back.
COUNT = """
    UPDATE discussions_post SET upvotes = upvotes + %s, votes = votes + %s WHERE id = %s
    RETURNING path, COALESCE(deleted_at, removed_at), upvotes, votes
"""
APPEND = """
    INSERT INTO discussions_voteevent (thread_id, member_id, post_id, value, moment, cast_at)
    VALUES (%s, %s, %s, %s, %s, %s)
"""
STAND = """
    INSERT INTO discussions_vote (thread_id, member_id, post_id, value, moment, cast_at, first_value, first_moment)
    VALUES (%s, %s, %s, %s, %s, %s, %s, %s)
    ON CONFLICT (member_id, post_id) DO UPDATE
    SET value = excluded.value, moment = excluded.moment, cast_at = excluded.cast_at
"""


class Outcome(NamedTuple):
    vote: int
    upvotes: int
    votes: int


@transaction.atomic
def cast_vote(member: Member, post_id: int, value: int) -> Outcome:
    """`value` is the wanted state (1, -1 or 0), so repeating a vote changes nothing.

    A repeat still commits, since psycopg forgets its prepared statements at every rollback.
    """
    limits.VOTES.spend(member)
    return record_vote(change_thread_of(post_id), member.pk, post_id, value)


def record_vote(thread: HeldThread, member_id: int, post_id: int, value: int) -> Outcome:
    before = _record_of(thread, member_id)
    path, withdrawn_at, upvotes, votes = _store(thread, before, member_id, post_id, value)
    if value != before.vote_on(post_id):
        if value and withdrawn_at:
            raise access.withdrawn()
        _announce(thread, before, [Cast(post_id, path, value, thread.newest_post_id)])
    return Outcome(value, upvotes, votes)


@transaction.atomic
def clear_votes_in_thread_of(post_id: int, member_id: int) -> None:
    thread = change_thread_of(post_id)
    before = _record_of(thread, member_id)
    for post in before.voted:
        _store(thread, before, member_id, post, 0)
    _announce(thread, before, [Cast(post, path, 0, thread.newest_post_id) for post, path in before.voted.items()])


def _record_of(thread: HeldThread, member_id: int) -> VotingRecord:
    return VotingRecord(sql.fetch_all(RECORD, [thread.id, member_id]))


def _store(thread: HeldThread, before: VotingRecord, member_id: int, post_id: int, value: int) -> sql.Row:
    old = before.vote_on(post_id)
    event = [thread.id, member_id, post_id, value, thread.newest_post_id, sql.timestamp(timezone.now())]
    writes = [(APPEND, event), (STAND, [*event, value, thread.newest_post_id])] if value != old else []
    return sql.fetch_after(writes, COUNT, [(value > 0) - (old > 0), abs(value) - abs(old), post_id])[0]


def _announce(thread: HeldThread, before: VotingRecord, casts: Sequence[Cast]) -> None:
    votes_changed.send(Vote, thread_id=thread.id, before=before, after=before.followed_by(casts))
