"""The forum's part in deleting an account."""

from accounts.models import Member
from common.site import drop_cached_pages
from discussions.actions.sanctions import request_voiding
from discussions.actions.threads import change_threads
from discussions.actions.withdrawal import delete_posts
from discussions.models import Bookmark, Notification, Post, Report, Thread, Visit


def forget_member(member: Member, erase: bool) -> None:
    """Without `erase`, posts and votes stay under no name. With it they go too; others' replies always stay."""
    if erase:
        posts = Post.objects.filter(author=member)
        change_threads(Thread.objects.filter(pk__in=posts.values("thread")))
        delete_posts(posts)
        request_voiding(member, erase_history=True)
    for model in (Bookmark, Notification, Visit):
        model.objects.filter(member=member).delete()
    Report.objects.filter(reporter=member).delete()
    drop_cached_pages()
