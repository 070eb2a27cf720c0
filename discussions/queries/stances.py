"""Where one member stands on some posts."""

from collections.abc import Collection
from typing import NamedTuple

from accounts.models import Member
from common import sql
from discussions import lineage
from discussions.models import Post

# A bookmark comes back as a row with no value, which saves a round trip.
VOTES_AND_BOOKMARKS = """
    SELECT post_id, value FROM discussions_vote WHERE member_id = %s AND post_id IN {posts}
    UNION ALL SELECT post_id, NULL FROM discussions_bookmark WHERE member_id = %s AND post_id IN {posts}
"""
VOTED = """
    SELECT post.id, post.path FROM discussions_vote vote JOIN discussions_post post ON post.id = vote.post_id
    WHERE vote.thread_id IN {threads} AND vote.member_id = %s AND vote.value <> 0
"""


class Stance(NamedTuple):
    """All about a reader that changes how a post looks."""

    signed_in: bool = False
    moderates: bool = False
    is_author: bool = False
    vote: int = 0
    is_uninformed: bool = False
    has_bookmark: bool = False
    is_new: bool = False


GUEST = Stance()


def stances(viewer: Member | None, posts: Collection[Post], seen: int | None = None) -> dict[int, Stance]:
    """Posts with an id above `seen` are new to the viewer."""
    ids = [post.pk for post in posts]
    if viewer is None or not ids:
        return dict.fromkeys(ids, GUEST)
    me, moderates = viewer.pk, viewer.can_moderate
    rows = sql.fetch_all(VOTES_AND_BOOKMARKS.format(posts=sql.id_list(ids)), [me, me])
    votes = {post: value for post, value in rows if value}
    bookmarks = {post for post, value in rows if value is None}
    uninformed = _uninformed(viewer, [post for post in posts if post.top_reply_id and post.pk in votes])
    return {
        pk: Stance(
            True,
            moderates,
            post.author_id == me,
            votes.get(pk, 0),
            pk in uninformed,
            pk in bookmarks,
            seen is not None and pk > seen and post.author_id != me,
        )
        for pk, post in zip(ids, posts, strict=True)
    }


def _uninformed(viewer: Member, voted: list[Post]) -> set[int]:
    if not voted:
        return set()
    threads = sql.id_list({post.thread_id for post in voted})
    considered = lineage.considered(sql.fetch_all(VOTED.format(threads=threads), [viewer.pk]))
    return {post.pk for post in voted if post.top_reply_id not in considered}
