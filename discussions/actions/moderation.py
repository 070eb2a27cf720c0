"""Reports, and what moderators do to posts. Repeating an action changes nothing and is not logged again."""

from collections.abc import Callable
from functools import partial

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.access import require_moderator
from accounts.models import Member
from common.errors import ConflictError, InputError
from common.site import drop_cached_pages
from common.text import clean_line
from discussions import access, limits
from discussions.actions import withdrawal
from discussions.actions.posts import keep_revision, replace_content
from discussions.actions.threads import change_post
from discussions.models import ModerationEntry, Post, Report, Thread

Action = ModerationEntry.Action


def clean_reason(reason: str, *, required: bool = False) -> str:
    return clean_line(reason, _("The reason"), limits.MAX_REASON, required=required)


@transaction.atomic
def report_post(member: Member, post_id: int, reason: str) -> None:
    limits.REPORTS.spend(member)
    post = access.get_post(post_id)
    access.require_visible(post)
    defaults = {"reason": clean_reason(reason, required=True)}
    Report.objects.update_or_create(post=post, reporter=member, closed_at=None, defaults=defaults)


@transaction.atomic
def moderate_post(moderator: Member, post_id: int, action: str, reason: str = "") -> None:
    require_moderator(moderator)
    if action not in POST_ACTIONS:
        raise InputError(_("That is not something that can be done to a post."))
    reason, post = clean_reason(reason), change_post(post_id)
    if POST_ACTIONS[action](post):
        subject = post.pk if action in (Action.REMOVE, Action.RESTORE) else post.thread.topic_id
        ModerationEntry.objects.create(moderator=moderator, action=action, post_id=subject, reason=reason)


def _remove(post: Post) -> bool:
    if not post.is_visible:
        return False
    keep_revision(post)
    row = Post.objects.filter(pk=post.pk)
    row.update(removed_at=timezone.now())
    withdrawal.blank(row)
    return True


def _restore(post: Post) -> bool:
    if post.deleted_at:
        raise ConflictError(_("Its author deleted that post, so it cannot be restored."))
    if not post.removed_at:
        return False
    held = post.revisions.latest("pk")
    post.removed_at = None
    replace_content(post, held.content)
    held.delete()
    withdrawal.recount_replies(Thread.objects.filter(pk=post.thread_id))
    return True


def _set_on_thread(post: Post, **flag: bool) -> bool:
    drop_cached_pages()
    return bool(Thread.objects.filter(pk=post.thread_id).exclude(**flag).update(**flag))


def _dismiss_reports(post: Post) -> bool:
    withdrawal.close_reports(Post.objects.filter(pk=post.pk))
    # Logging this would tell everyone that the post was reported.
    return False


# Each returns whether there is anything to log.
POST_ACTIONS: dict[str, Callable[[Post], bool]] = {
    Action.REMOVE.value: _remove,
    Action.RESTORE.value: _restore,
    Action.LOCK.value: partial(_set_on_thread, is_locked=True),
    Action.UNLOCK.value: partial(_set_on_thread, is_locked=False),
    Action.PIN.value: partial(_set_on_thread, is_pinned=True),
    Action.UNPIN.value: partial(_set_on_thread, is_pinned=False),
    "dismiss": _dismiss_reports,
}
