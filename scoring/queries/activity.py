"""Gathers who posted, replied and voted in each period. Call these inside one `sql.snapshot()`."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

import numpy as np

from common import sql
from common.arrays import Bools, Floats, Ints, locate
from discussions.models import visible
from scoring.entropy.activity import Exchanges
from scoring.informed.considered import considered_slots
from scoring.queries.columns import fetch_columns
from scoring.queries.evidence import load_forest, of_threads

MEMBERS = "SELECT id, CASE WHEN is_active THEN 1 ELSE 0 END FROM accounts_member"
TOPICS = f"""
    SELECT author_id FROM discussions_post post
    WHERE created_at > %s AND created_at <= %s AND parent_id IS NULL AND {visible("post")}
    GROUP BY author_id, fingerprint
"""
# Of the replies in which an author pasted the same text, only the first counts, for either side.
REPLIES = f"""
    SELECT replier, replied_to, bits FROM (
        SELECT reply.author_id AS replier, parent.author_id AS replied_to, reply.bits,
            ROW_NUMBER() OVER (PARTITION BY reply.author_id, reply.fingerprint ORDER BY reply.id) AS repeat
        FROM discussions_post reply JOIN discussions_post parent ON parent.id = reply.parent_id
        WHERE reply.created_at > %s AND reply.created_at <= %s AND reply.author_id <> parent.author_id
            AND {visible("reply")} AND {visible("parent")}
    ) replies WHERE repeat = 1
"""
COUNTED_VOTES = f"""
    FROM discussions_vote vote JOIN discussions_post post ON post.id = vote.post_id
    WHERE vote.cast_at > %s AND vote.cast_at <= %s AND vote.value <> 0 AND vote.member_id <> post.author_id
        AND {visible("post")}
"""
VOTES = f"""
    SELECT vote.member_id, post.author_id, vote.value, COALESCE(post.informed, 0.5), COALESCE(post.top_reply_id, 0)
    {COUNTED_VOTES}
"""
# For each vote on a post that has a top reply, all of that member's votes in the thread, whenever they were cast.
VOTES_NEARBY = f"""
    SELECT member_id, post_id, thread_id FROM discussions_vote WHERE value <> 0 AND (thread_id, member_id) IN (
        SELECT vote.thread_id, vote.member_id {COUNTED_VOTES} AND post.top_reply_id IS NOT NULL
    )
"""


def load_members() -> tuple[Ints, Bools]:
    """Every member's id, in order, and whether the account is still open."""
    ids, is_open = fetch_columns(MEMBERS, 2, np.int64)
    order = np.argsort(ids)
    return ids[order], is_open[order] > 0


def load_exchanges(members: Ints, start: datetime, end: datetime) -> Exchanges:
    places = np.zeros(members.max(initial=0) + 1, np.int64)
    places[members] = np.arange(len(members))

    def numbered(ids: Floats) -> Ints:
        return places[ids.astype(np.int64)]

    span = [sql.timestamp(start), sql.timestamp(end)]
    [topic_authors] = fetch_columns(TOPICS, 1, np.float64, span)
    repliers, replied_to, bits = fetch_columns(REPLIES, 3, np.float64, span)
    voters, voted_on, values, informed, top_replies = fetch_columns(VOTES, 5, np.float64, span)
    return Exchanges(
        topic_authors=numbered(topic_authors),
        repliers=numbered(repliers),
        replied_to=numbered(replied_to),
        reply_bits=bits,
        voters=numbered(voters),
        voted_on=numbered(voted_on),
        is_upvote=np.maximum(values, 0),
        is_informed=_have_considered(voters.astype(np.int64), top_replies.astype(np.int64), span).astype(np.float64),
        merit=2 * informed - 1,
    )


def _have_considered(voters: Ints, replies: Ints, span: Sequence[Any]) -> Bools:
    members, posts, threads = fetch_columns(VOTES_NEARBY, 3, np.int64, span)
    forest, _withdrawn = load_forest(of_threads(np.unique(threads).tolist()))
    considered = considered_slots(forest, members * len(forest) + locate(forest.ids, posts))
    rows = locate(forest.ids, replies)
    return (rows >= 0) & (locate(considered, voters * len(forest) + rows) >= 0)
