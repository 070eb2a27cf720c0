from collections.abc import Iterable

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from accounts.models import Member
from common.queue import enqueue
from discussions.lineage import path_below
from discussions.models import Notification, Post, Vote
from discussions.tasks import send_notification_mail

Kind = Notification.Kind


def notify_of_post(post: Post, mentioned: Iterable[Member]) -> None:
    """Each member hears of a post once, even if it both answers and mentions them, and however often it is edited."""
    kinds = dict.fromkeys((member.pk for member in mentioned), Kind.MENTION)
    if post.parent:
        kinds[post.parent.author_id] = Kind.REPLY
    kinds.pop(post.author_id, None)
    _notify(post, kinds)


def notify_of_changing_minds(reply: Post) -> None:
    """Tells those who voted on its parent without considering it, once for that parent. The thread must be locked."""
    if not Post.objects.visible().filter(pk=reply.ancestor_ids[-1], voters_alerted=False).update(voters_alerted=True):
        return
    standing = Vote.objects.filter(thread=reply.thread_id).exclude(value=0)
    informed = standing.filter(Q(post=reply) | Q(post__path__startswith=path_below(reply.path, reply.pk)))
    voters = set(standing.filter(post=reply.parent_id).values_list("member", flat=True))
    _notify(reply, dict.fromkeys(voters - set(informed.values_list("member", flat=True)), Kind.CHANGING_MINDS))


def mark_read(member: Member, ids: Iterable[int] | None) -> None:
    """With no ids, all of them."""
    unread = member.notifications.filter(read_at=None)
    (unread if ids is None else unread.filter(pk__in=ids)).update(read_at=timezone.now(), email_due=False)


def _notify(post: Post, kinds: dict[int, Kind]) -> None:
    if not kinds:
        return
    recipients = Member.objects.filter(pk__in=kinds, is_active=True).values_list("pk", "wants_email")
    notifications = [
        Notification(member_id=member, post=post, kind=kinds[member], email_due=wants_email and settings.MAIL_ENABLED)
        for member, wants_email in recipients
    ]
    Notification.objects.bulk_create(notifications, ignore_conflicts=True)
    if any(notification.email_due for notification in notifications):
        enqueue(send_notification_mail)
