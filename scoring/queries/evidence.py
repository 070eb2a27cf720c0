"""Loads threads as the arrays that the mathematics takes. Call these inside one `sql.snapshot()`."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from django.db.models import QuerySet

from common import sql
from common.arrays import Bools, Ints, locate
from common.models import SiteSettings
from discussions.lineage import path_below
from discussions.models import Post, Thread, visible
from scoring.informed.evidence import Ballots, Evidence, Forest, Tallies
from scoring.informed.recount import History
from scoring.queries.columns import fetch_columns

POSTS = f"""
    SELECT id, COALESCE(parent_id, 0), author_id, CASE WHEN {visible("discussions_post")} THEN 0 ELSE 1 END
    FROM discussions_post
"""
BALLOTS = "SELECT member_id, post_id, value, moment, first_value, first_moment FROM discussions_vote"
TALLIES = """
    SELECT target_id, reply_id, informed_upvotes, informed_votes, earlier_upvotes, earlier_votes
    FROM scoring_informedtally
"""
EVENTS = "SELECT id, member_id, post_id, value, moment FROM discussions_voteevent"
EVENTS_ON_POST = "SELECT id, member_id, value FROM discussions_voteevent WHERE thread_id = {:d} AND post_id = {:d}"
BATCH_POSTS = 3_000
BATCH_THREADS = 300


class Scope(NamedTuple):
    """Which rows to load, as a condition for each kind of table."""

    posts: str
    votes: str
    tallies: str


def of_threads(threads: Iterable[int]) -> Scope:
    within = f"thread_id IN {sql.id_list(threads)}"
    return Scope(within, within, within)


def of_post(post: Post) -> Scope:
    """All that one post's score depends on: it, what is below it, and the tallies of which it is the target."""
    whole = of_threads([post.thread_id])
    tallies = f"{whole.tallies} AND target_id = {post.pk:d}"
    if post.is_topic:
        return whole._replace(tallies=tallies)
    below = path_below(post.path, post.pk)
    posts = f"{whole.posts} AND (id = {post.pk:d} OR SUBSTR(path, 1, {len(below)}) = '{below}')"
    return Scope(posts, f"{whole.votes} AND post_id IN (SELECT id FROM discussions_post WHERE {posts})", tallies)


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


def load_forest(scope: Scope) -> tuple[Forest, Bools]:
    """The posts in order of id, and which of them are deleted or removed."""
    ids, parents, authors, withdrawn = _sorted_columns(f"{POSTS} WHERE {scope.posts}", 4)
    return Forest(ids, locate(ids, parents), posted_at=ids, author=authors), withdrawn > 0


def load_history(scope: Scope, forest: Forest) -> History:
    _ids, member, post, value, moment = _sorted_columns(f"{EVENTS} WHERE {scope.votes}", 5)
    return History(member, locate(forest.ids, post), value, moment)


def votes_on(post: Post) -> Iterator[tuple[int, int, int]]:
    """The id, member and value of each event on the post, oldest first."""
    return zip(*_sorted_columns(EVENTS_ON_POST.format(post.thread_id, post.pk), 3).tolist(), strict=True)


def stored_evidence(scope: Scope, forest: Forest, method: int, min_voters: int = 1) -> Evidence:
    member, post, *votes = _sorted_columns(f"{BALLOTS} WHERE {scope.votes} AND value <> 0", 6, keys=2)
    counted = f"{TALLIES} WHERE {scope.tallies} AND informed_votes >= {min_voters:d}"
    target, reply, *counts = _sorted_columns(counted, 6, keys=2)
    tallies = Tallies(locate(forest.ids, target), locate(forest.ids, reply), *counts)
    evidence = Evidence(forest, Ballots(member, locate(forest.ids, post), *votes), tallies)
    return without_earlier_votes(evidence) if method == 1 else evidence


def without_earlier_votes(evidence: Evidence) -> Evidence:
    """Method 1. The earlier votes are always stored, so that changing the method needs no recount."""
    none = np.zeros(len(evidence.tallies), np.int64)
    return replace(evidence, tallies=replace(evidence.tallies, earlier_upvotes=none, earlier_votes=none))


def shown_evidence(scope: Scope, site: SiteSettings, method: int | None = None) -> Evidence:
    """What pages, feeds and the API may draw on."""
    forest, withdrawn = load_forest(scope)
    evidence = stored_evidence(scope, forest, method or site.counting_method, site.min_informed_voters)
    return evidence.fit_to_show(site.min_informed_voters, withdrawn)


def _sorted_columns(query: str, width: int, keys: int = 1) -> Ints:
    """With the results in order of their first `keys` columns."""
    columns = fetch_columns(query, width, np.int64)
    return columns[:, np.lexsort(columns[:keys][::-1])]
