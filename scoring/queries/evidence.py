"""Loads threads as the arrays that the mathematics takes. Call these inside one `sql.snapshot()`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np
from django.db.models import QuerySet

from common import sql
from common.arrays import Bools, Ints, locate
from common.models import SiteSettings
from discussions.models import Post, Thread
from scoring.informed.evidence import Ballots, Evidence, Forest, Tallies
from scoring.informed.recount import History

POSTS = """
    SELECT id, COALESCE(parent_id, 0), author_id, CASE WHEN deleted_at IS NULL AND removed_at IS NULL THEN 0 ELSE 1 END
    FROM discussions_post WHERE thread_id IN {threads}
"""
BALLOTS = """
    SELECT member_id, post_id, value, moment, first_value, first_moment FROM discussions_vote
    WHERE thread_id IN {threads} AND value <> 0
"""
TALLIES = """
    SELECT target_id, reply_id, informed_upvotes, informed_votes, earlier_upvotes, earlier_votes
    FROM scoring_informedtally WHERE thread_id IN {threads} AND informed_votes >= {min_voters:d}
"""
EVENTS = "SELECT id, member_id, post_id, value, moment FROM discussions_voteevent WHERE thread_id IN {threads}"
EVENTS_ON_POST = (
    "SELECT id, member_id, value FROM discussions_voteevent WHERE thread_id IN {threads} AND post_id = {post:d}"
)
BATCH_POSTS = 3_000
BATCH_THREADS = 300


def sizes(threads: QuerySet[Thread]) -> list[tuple[int, int]]:
    return list(threads.values_list("pk", "reply_count"))


def in_batches(thread_sizes: Iterable[tuple[int, int]]) -> Iterator[list[int]]:
    """Small threads are scored together, since the arrays cost little more for many than for one."""
    batch: list[int] = []
    posts = 0
    for thread, replies in thread_sizes:
        batch.append(thread)
        posts += 1 + replies
        if posts >= BATCH_POSTS or len(batch) >= BATCH_THREADS:
            yield batch
            batch, posts = [], 0
    if batch:
        yield batch


def load_forest(threads: Sequence[int]) -> tuple[Forest, Bools]:
    """The posts in order of id, and which of them are deleted or removed."""
    ids, parents, authors, withdrawn = _columns(POSTS, threads, 4, sort_by=1)
    return Forest(ids, locate(ids, parents), posted_at=ids, author=authors), withdrawn > 0


def load_history(threads: Sequence[int], forest: Forest) -> History:
    _ids, member, post, value, moment = _columns(EVENTS, threads, 5, sort_by=1)
    return History(member, locate(forest.ids, post), value, moment)


def votes_on(post: Post) -> Iterator[tuple[int, int, int]]:
    """The id, member and value of each event on the post, oldest first."""
    columns = _columns(EVENTS_ON_POST, [post.thread_id], 3, sort_by=1, post=post.pk)
    return zip(*(column.tolist() for column in columns), strict=True)


def stored_evidence(threads: Sequence[int], forest: Forest, method: int, min_voters: int = 1) -> Evidence:
    member, post, *votes = _columns(BALLOTS, threads, 6, sort_by=2)
    target, reply, *counts = _columns(TALLIES, threads, 6, sort_by=2, min_voters=min_voters)
    tallies = Tallies(locate(forest.ids, target), locate(forest.ids, reply), *counts)
    evidence = Evidence(forest, Ballots(member, locate(forest.ids, post), *votes), tallies)
    return without_earlier_votes(evidence) if method == 1 else evidence


def without_earlier_votes(evidence: Evidence) -> Evidence:
    """Method 1. The earlier votes are always stored, so that changing the method needs no recount."""
    none = np.zeros(len(evidence.tallies), np.int64)
    return replace(evidence, tallies=replace(evidence.tallies, earlier_upvotes=none, earlier_votes=none))


def shown_evidence(threads: Sequence[int], site: SiteSettings, method: int | None = None) -> Evidence:
    """What pages, feeds and the API may draw on."""
    forest, withdrawn = load_forest(threads)
    evidence = stored_evidence(threads, forest, method or site.counting_method, site.min_informed_voters)
    return evidence.fit_to_show(site.min_informed_voters, withdrawn)


def _columns(query: str, threads: Sequence[int], width: int, sort_by: int, **values: int) -> list[Ints]:
    """The result's columns, with the rows in order of the first `sort_by` of them."""
    texts = sql.fetch_joined_columns(query.format(threads=sql.id_list(threads), **values), width)
    table = np.array([np.fromstring(text, np.int64, sep=",") for text in texts])
    return list(table[:, np.lexsort(table[:sort_by][::-1])])
