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
APPEND = "INSERT INTO discussions_voteevent (thread_id, member_id, post_id, value, moment, cast_at) {values}"
STAND = """
    INSERT INTO discussions_vote (thread_id, member_id, post_id, value, moment, cast_at, first_value, first_moment)
    {values}
    ON CONFLICT (member_id, post_id) DO UPDATE
    SET value = excluded.value, moment = excluded.moment, cast_at = excluded.cast_at
"""


class Outcome(NamedTuple):
    vote: int
    upvotes: int
    votes: int


@transaction.atomic
def cast_vote(member: Member, post_id: int, value: int) -> Outcome:
    """`value` is the wanted state (1, -1 or 0), so repeating a vote changes nothing."""
    limits.VOTES.spend(member)
    outcome, changed = record_vote(change_thread_of(post_id), member.pk, post_id, value)
    transaction.set_rollback(not changed)
    return outcome


def record_vote(thread: HeldThread, member_id: int, post_id: int, value: int) -> tuple[Outcome, bool]:
    """Also says whether the vote differs from the one that stood."""
    before = _record_of(thread, member_id)
    old = before.vote_on(post_id)
    path, withdrawn_at, upvotes, votes = _count(post_id, old, value)
    if value != old:
        if value and withdrawn_at:
            raise access.withdrawn()
        _store(thread, member_id, before, [Cast(post_id, path, value, thread.newest_post_id)])
    return Outcome(value, upvotes, votes), value != old


@transaction.atomic
def clear_votes_in_thread_of(post_id: int, member_id: int) -> None:
    thread = change_thread_of(post_id)
    before = _record_of(thread, member_id)
    for post in before.voted:
        _count(post, before.vote_on(post), 0)
    _store(
        thread, member_id, before, [Cast(post, path, 0, thread.newest_post_id) for post, path in before.voted.items()]
    )


def _record_of(thread: HeldThread, member_id: int) -> VotingRecord:
    return VotingRecord(sql.fetch_all(RECORD, [thread.id, member_id]))


def _count(post_id: int, old: int, new: int) -> sql.Row:
    return sql.fetch_all(COUNT, [(new > 0) - (old > 0), abs(new) - abs(old), post_id])[0]


def _store(thread: HeldThread, member_id: int, before: VotingRecord, casts: Sequence[Cast]) -> None:
    now = sql.timestamp(timezone.now())
    rows = [(thread.id, member_id, cast.post, cast.value, cast.moment, now) for cast in casts]
    sql.execute_with_rows(APPEND, rows)
    sql.execute_with_rows(STAND, [(*row, cast.value, cast.moment) for row, cast in zip(rows, casts, strict=True)])
    votes_changed.send(Vote, thread_id=thread.id, before=before, after=before.followed_by(casts))
