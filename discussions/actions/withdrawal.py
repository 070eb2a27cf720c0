"""Taking posts out of view, whoever does it. Their replies and votes stay."""

from django.db import transaction
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.models import Member
from common.site import drop_cached_pages
from discussions import access
from discussions.actions import content
from discussions.actions.threads import change_post
from discussions.models import Content, Notification, Post, Report, Revision, Thread

NO_CONTENT = {field.name: "" for field in Content._meta.fields}


@transaction.atomic
def delete_post(member: Member, post_id: int) -> None:
    post = change_post(post_id)
    access.require_author(member, post)
    delete_posts(Post.objects.filter(pk=post.pk))


def delete_posts(posts: QuerySet[Post]) -> None:
    """For good, with their history. Their threads must be locked."""
    posts.filter(deleted_at=None).update(deleted_at=timezone.now())
    Revision.objects.filter(post__in=posts).delete()
    blank(posts)


def blank(posts: QuerySet[Post]) -> None:
    """Clear the content of posts just marked as deleted or removed, and all that points readers to it."""
    posts.update(**NO_CONTENT, fingerprint=0)
    content.unindex(posts.values_list("pk", flat=True))
    Notification.objects.filter(post__in=posts).delete()
    close_reports(posts)
    threads = posts.values("thread")
    # The worker would get to this too, but a withdrawn reply must not be promoted even for a moment.
    Post.objects.filter(pk__in=posts.values("parent"), top_reply__in=posts).update(
        top_reply=None, informed_upvotes=0, informed_votes=0, uninformed_upvotes=0, uninformed_votes=0
    )
    recount_replies(Thread.objects.filter(pk__in=threads))
    drop_cached_pages()


def close_reports(posts: QuerySet[Post]) -> None:
    Report.objects.filter(post__in=posts, closed_at=None).update(closed_at=timezone.now())


def recount_replies(threads: QuerySet[Thread]) -> None:
    replies = Post.objects.visible().filter(thread=OuterRef("pk"), parent__isnull=False)
    threads.update(reply_count=Coalesce(Subquery(replies.values("thread").annotate(n=Count("pk")).values("n")), 0))
