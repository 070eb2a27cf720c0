"""Writing and editing posts."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.access import lock
from accounts.models import Member
from common import sql
from common.site import drop_cached_pages
from discussions import access, limits
from discussions.actions import content, notifications
from discussions.actions.content import Written
from discussions.actions.threads import HeldThread, change_post
from discussions.actions.votes import record_vote
from discussions.heat import heat
from discussions.lineage import path_below
from discussions.models import Post, Revision, Thread, Vote
from discussions.signals import threads_changed

# The same text in the same place within this time is a double click or a retry.
REPEAT_WINDOW = timedelta(minutes=10)
RECENT = "SELECT id FROM discussions_post WHERE author_id = %s AND created_at > %s AND body = %s"
COUNT_REPLY = "UPDATE discussions_thread SET newest_post_id = %s, reply_count = reply_count + 1 WHERE id = %s"


def create_topic(
    author: Member,
    *,
    title: str,
    body: str = "",
    url: str = "",
    tags: Iterable[str] = (),
    figure_url: str = "",
    figure_alt: str = "",
) -> Post:
    """A figure is a picture that the site itself made, such as a survey's chart."""
    written = content.write_topic(title, body, url, tags)
    written.fields.update(figure_url=figure_url, figure_alt=figure_alt)
    with transaction.atomic():
        # There is no thread to lock yet, so a double click waits on its author.
        lock(author)
        if repeat := _repeat_of(author, None, written):
            return repeat
        limits.TOPICS.spend(author)
        now = timezone.now()
        thread = Thread.objects.create(version=1, stale_since=now)
        post = _insert(author, written, thread=thread, hot=heat(0, now.timestamp()))
        Thread.objects.filter(pk=thread.pk).update(topic=post, newest_post_id=post.pk)
        threads_changed.send(Thread)
    return post


def create_reply(author: Member, parent_id: int, body: str) -> Post:
    written = content.write_reply(body)
    with transaction.atomic():
        parent = change_post(parent_id)
        if repeat := _repeat_of(author, parent, written):
            return repeat
        limits.REPLIES.spend(author)
        access.require_repliable(author, parent)
        post = _insert(author, written, thread=parent.thread, parent=parent, path=path_below(parent.path, parent.pk))
        sql.execute(COUNT_REPLY, [post.pk, post.thread_id])
    return post


@transaction.atomic
def edit_post(member: Member, post_id: int, **changes: Any) -> Post:
    """`changes` may hold a body and, for a topic, a title, url and tags. What it leaves out stays."""
    limits.EDITS.spend(member)
    post = change_post(post_id)
    access.require_editable(member, post)
    if post.is_topic:
        current: dict[str, Any] = {"title": post.title, "body": post.body, "url": post.url, "tags": post.tag_list}
        written = content.write_topic(**current | changes)
    else:
        written = content.write_reply(content.body_of_reply({"body": post.body} | changes))
    if written.fields.items() <= post.content.items():
        return post

    keep_revision(post)
    own_votes = Vote.objects.filter(member=member, post=post).exclude(value=0).count()
    post.edited_at, post.edited_after_votes = timezone.now(), post.edited_after_votes or post.votes > own_votes
    replace_content(post, written.fields)
    notifications.notify_of_post(post, written.mentioned)
    return post


def keep_revision(post: Post) -> None:
    Revision.objects.create(post=post, written_at=post.edited_at or post.created_at, **post.content)


def replace_content(post: Post, fields: dict[str, str]) -> None:
    """Saves the whole post, which must have been read under its thread's lock."""
    vars(post).update(fields)
    post.fingerprint = content.fingerprint(post.title, post.body)
    post.save()
    content.unindex([post.pk])
    content.index([post])
    drop_cached_pages()


def _repeat_of(author: Member, parent: Post | None, written: Written) -> Post | None:
    since = sql.timestamp(timezone.now() - REPEAT_WINDOW)
    alike = access.get_posts([pk for (pk,) in sql.fetch_all(RECENT, [author.pk, since, written.fields["body"]])])
    same_place = (post for post in alike.values() if post.parent_id == (parent and parent.pk))
    return next((post for post in same_place if written.fields.items() <= post.content.items()), None)


def _insert(author: Member, written: Written, **placement: Any) -> Post:
    post = Post(author=author, **placement, **written.fields)
    post.fingerprint = content.fingerprint(post.title, post.body)
    post.save()
    outcome = record_vote(HeldThread(post.thread_id, post.pk), author.pk, post.pk, 1)
    post.upvotes, post.votes = outcome.upvotes, outcome.votes
    content.index([post])
    notifications.notify_of_post(post, written.mentioned)
    return post
