"""Gathers who posted, replied and voted in each period. Call these inside one `sql.snapshot()`."""

from collections.abc import Sequence
from datetime import datetime
from itertools import chain
from typing import Any

import numpy as np
from django.db import connection

from common import sql
from common.arrays import Bools, Floats, Ints
from scoring.entropy.activity import Exchanges

ROWS_AT_ONCE = 20_000

MEMBERS = "SELECT id, CASE WHEN is_active THEN 1 ELSE 0 END FROM accounts_member ORDER BY id"
TOPICS = """
    SELECT author_id FROM discussions_post
    WHERE created_at > %s AND created_at <= %s AND parent_id IS NULL AND deleted_at IS NULL AND removed_at IS NULL
    GROUP BY author_id, fingerprint
"""
# Of the replies in which an author pasted the same text, only the first counts, for either side.
REPLIES = """
    SELECT replier, replied_to, bits FROM (
        SELECT reply.author_id AS replier, parent.author_id AS replied_to, reply.bits,
            ROW_NUMBER() OVER (PARTITION BY reply.author_id, reply.fingerprint ORDER BY reply.id) AS repeat
        FROM discussions_post reply JOIN discussions_post parent ON parent.id = reply.parent_id
        WHERE reply.created_at > %s AND reply.created_at <= %s AND reply.author_id <> parent.author_id
            AND reply.deleted_at IS NULL AND reply.removed_at IS NULL
            AND parent.deleted_at IS NULL AND parent.removed_at IS NULL
    ) replies WHERE repeat = 1
"""
# A vote is informed by the rule of `discussions.lineage.considered`: its member voted on the top reply, or below it.
VOTES = """
    SELECT vote.member_id, post.author_id, vote.value, COALESCE(2 * post.informed - 1, 0),
        CASE WHEN post.top_reply_id IS NULL THEN 0 WHEN EXISTS (
            SELECT 1 FROM discussions_vote other JOIN discussions_post below ON below.id = other.post_id
            WHERE other.thread_id = vote.thread_id AND other.member_id = vote.member_id AND other.value <> 0
                AND (below.id = post.top_reply_id OR below.path LIKE '%%/' || post.top_reply_id || '/%%')
        ) THEN 1 ELSE 0 END
    FROM discussions_vote vote JOIN discussions_post post ON post.id = vote.post_id
    WHERE vote.cast_at > %s AND vote.cast_at <= %s AND vote.value <> 0 AND vote.member_id <> post.author_id
        AND post.deleted_at IS NULL AND post.removed_at IS NULL
"""


def load_members() -> tuple[Ints, Bools]:
    """Every member's id, in order, and whether the account is still open."""
    ids, is_open = _columns(MEMBERS, [], 2)
    return ids.astype(np.int64), is_open > 0


def load_exchanges(members: Ints, start: datetime, end: datetime) -> Exchanges:
    places = np.zeros(members.max(initial=0) + 1, np.int64)
    places[members] = np.arange(len(members))

    def numbered(ids: Floats) -> Ints:
        return places[ids.astype(np.int64)]

    span = [sql.timestamp(start), sql.timestamp(end)]
    [topic_authors] = _columns(TOPICS, span, 1)
    repliers, replied_to, bits = _columns(REPLIES, span, 3)
    voters, voted_on, values, merit, is_informed = _columns(VOTES, span, 5)
    return Exchanges(
        topic_authors=numbered(topic_authors),
        repliers=numbered(repliers),
        replied_to=numbered(replied_to),
        reply_bits=bits,
        voters=numbered(voters),
        voted_on=numbered(voted_on),
        is_upvote=np.maximum(values, 0),
        is_informed=is_informed,
        merit=merit,
    )


def _columns(query: str, parameters: Sequence[Any], width: int) -> list[Floats]:
    """Fetched in parts, since a million rows take ten times the memory as tuples."""
    parts = [np.empty(0)]
    with connection.cursor() as cursor:
        cursor.execute(query, parameters)
        while rows := cursor.fetchmany(ROWS_AT_ONCE):
            parts.append(np.fromiter(chain.from_iterable(rows), np.float64, len(rows) * width))
    return [column.copy() for column in np.concatenate(parts).reshape(-1, width).T]
