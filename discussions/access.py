"""The gates that load a post or a member, and the rules on who may do what to a post."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from accounts.models import Member, username_key
from common import sql
from common.columns import Columns
from common.errors import ConflictError, ForbiddenError, NotFoundError
from discussions import limits
from discussions.models import AUTHOR_FIELDS, Post, Thread

# As `Post.objects.for_display()`, without the cost of building that query on every request.
POST, THREAD, AUTHOR = Columns(Post, "post"), Columns(Thread, "thread"), Columns(Member, "author", AUTHOR_FIELDS)
FOR_DISPLAY = f"""
    SELECT {POST}, {THREAD}, {AUTHOR} FROM discussions_post post
    JOIN discussions_thread thread ON thread.id = post.thread_id
    JOIN accounts_member author ON author.id = post.author_id
    WHERE post.id
"""


def no_such_post() -> NotFoundError:
    return NotFoundError(_("There is no such post."))


def get_post(post_id: int) -> Post:
    for row in sql.fetch_all(f"{FOR_DISPLAY} = %s", [post_id]):
        return _post_from(row)
    raise no_such_post()


def get_posts(ids: Collection[int]) -> dict[int, Post]:
    rows = sql.fetch_all(f"{FOR_DISPLAY} IN {sql.id_list(ids)}") if ids else []
    return {post.pk: post for post in map(_post_from, rows)}


def _post_from(row: sql.Row) -> Post:
    post = POST.load(row)
    post.thread, post.author = THREAD.load(row, len(POST)), AUTHOR.load(row, len(POST) + len(THREAD))
    return post


def get_member(username: str) -> Member:
    try:
        return Member.objects.get(username_key=username_key(username), deleted_at=None)
    except Member.DoesNotExist:
        raise NotFoundError(_("There is no such member.")) from None


def withdrawn() -> ConflictError:
    return ConflictError(_("That post has been deleted or removed."))


def require_visible(post: Post) -> None:
    if not post.is_visible:
        raise withdrawn()


def require_author(member: Member, post: Post) -> None:
    if post.author_id != member.pk:
        raise ForbiddenError(_("Only its author can change a post."))


def require_editable(member: Member, post: Post) -> None:
    require_author(member, post)
    require_unlocked(member, post)


def require_unlocked(member: Member, post: Post) -> None:
    require_visible(post)
    if post.thread.is_locked and not member.can_moderate:
        raise ConflictError(_("This thread is locked."))


def require_repliable(member: Member, post: Post) -> None:
    require_unlocked(member, post)
    if post.depth >= limits.MAX_DEPTH:
        message = _("Replies nest at most %(limit)d deep. Reply to a post further up instead.")
        raise ConflictError(message % {"limit": limits.MAX_DEPTH})


def may_read_history(viewer: Member | None, post: Post) -> bool:
    """A removed post's text is in its history, which only its author and moderators can then read."""
    return post.is_visible or (viewer is not None and (viewer.can_moderate or viewer.pk == post.author_id))
