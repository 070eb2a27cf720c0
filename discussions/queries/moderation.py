from django.db.models import Prefetch, QuerySet

from accounts.access import require_moderator
from accounts.models import Member
from discussions.models import ModerationEntry, Post, Report
from discussions.queries.feeds import with_topics


def reported_posts(moderator: Member) -> QuerySet[Post]:
    """Oldest first, each with its `open_reports`."""
    require_moderator(moderator)
    reports = Report.objects.filter(closed_at=None)
    details = Prefetch("reports", reports.select_related("reporter").order_by("pk"), to_attr="open_reports")
    posts = Post.objects.for_display().filter(pk__in=reports.values("post"))
    return with_topics(posts).prefetch_related(details).order_by("id")


def reported_count() -> int:
    return Report.objects.filter(closed_at=None).values("post").distinct().count()


def public_log() -> QuerySet[ModerationEntry]:
    return ModerationEntry.objects.select_related("moderator", "member", "post").order_by("-id")
