from django.db.models import QuerySet

from accounts.models import Member
from common import sql
from discussions.models import Notification

UNREAD = "SELECT COUNT(*) FROM discussions_notification WHERE member_id = %s AND read_at IS NULL"


def unread_count(member: Member) -> int:
    """Asked on every page."""
    return int(sql.fetch_all(UNREAD, [member.pk])[0][0])


def inbox_of(member: Member) -> QuerySet[Notification]:
    return member.notifications.select_related("post__author", "post__thread__topic").order_by("-id")
