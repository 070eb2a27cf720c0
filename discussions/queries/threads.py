"""One page of a thread: a post, the posts above it and the replies below it."""

from dataclasses import dataclass
from functools import lru_cache

from django.utils.translation import gettext as _

from common import sql
from common.errors import InputError
from common.paging import decode_cursor, encode_cursor
from discussions import access
from discussions.lineage import ancestors_in
from discussions.models import Post, visible
from discussions.outline import ORDERS, Branch, outline

VERSIONS = """
    SELECT thread.version, thread.scored_version, (SELECT revision FROM common_sitesettings WHERE id = 1)
    FROM discussions_post post JOIN discussions_thread thread ON thread.id = post.thread_id WHERE post.id = %s
"""
REPLIES = f"""
    SELECT id, parent_id, rank, {visible("post")} FROM discussions_post post
    WHERE thread_id = %s AND parent_id IS NOT NULL
"""


@dataclass(frozen=True)
class ThreadPage:
    """The same for every reader, and shared between requests: never change its posts."""

    order: str
    root: Branch
    posts: dict[int, Post]

    @property
    def focus(self) -> Post:
        return self.posts[self.root.post]

    @property
    def ancestors(self) -> list[Post]:
        return [self.posts[pk] for pk in self.focus.ancestor_ids]

    @property
    def topic(self) -> Post:
        return (self.ancestors or [self.focus])[0]


def thread_page(post_id: int, order: str = "best", cursor: str = "") -> ThreadPage:
    if order not in ORDERS:
        raise InputError(_("There is no such order."))
    return load_page(post_id, order, cursor, versions_of(post_id))


def versions_of(post_id: int) -> sql.Row:
    """Every change to the post's thread alters these, so what is kept under them is never out of date."""
    if (versions := sql.fetch_one(VERSIONS, [post_id])) is None:
        raise access.no_such_post()
    return versions


def cursor_for_more(branch: Branch) -> str | None:
    """Where the branch's other direct replies start. None where none of them is shown, or all are."""
    return encode_cursor(branch.resume_after) if branch.more and branch.resume_after else None


def post_and_ancestors(post_id: int) -> list[Post]:
    """The posts whose figures a vote on this one can move, from the topic down."""
    post = access.get_post(post_id)
    above = access.get_posts(post.ancestor_ids)
    return [*(above[pk] for pk in post.ancestor_ids), post]


def with_top_replies(posts: list[Post]) -> dict[int, Post]:
    """The posts by id, and with them the top reply of each."""
    found = {post.pk: post for post in posts}
    missing = {post.top_reply_id for post in posts if post.top_reply_id} - found.keys()
    return found | access.get_posts(missing)


@lru_cache(maxsize=32)
def load_page(post_id: int, order: str, cursor: str, versions: sql.Row) -> ThreadPage:
    after = tuple(decode_cursor(cursor, 2, (int, float))) if cursor else None
    with sql.snapshot():
        thread_id, path = Post.objects.values_list("thread", "path").get(pk=post_id)
        root = outline(sql.fetch_all(REPLIES, [thread_id]), post_id, order, after)
        shown = [*ancestors_in(path), post_id, *(branch.post for branch in root.below())]
        return ThreadPage(order, root, with_top_replies(list(access.get_posts(shown).values())))
