"""Rolls up what would take a scan of the posts or the votes."""

from datetime import UTC, datetime, time, timedelta

from django.utils import timezone

from accounts.models import Member
from common import sql
from discussions.models import Post
from discussions.queries.feeds import Feed
from secondthought.models import SiteSummary

DAYS = 30
POSTS_KEPT = 20
SUMMARIZE_EVERY = timedelta(minutes=10)
# With this few posts, counting costs nothing and an admin is watching for the first ones.
SMALL_SITE = 1_000
SUMMARIZE_SOON = timedelta(minutes=1)

POSTS = "SELECT DATE(created_at), COUNT(*) FROM discussions_post WHERE created_at >= %s GROUP BY 1"
# Posting casts the author's own upvote, so whoever posted is among the voters.
VOTES = """
    SELECT DATE(cast_at), COUNT(*), COUNT(DISTINCT member_id) FROM discussions_voteevent
    WHERE cast_at >= %s AND value <> 0 GROUP BY 1
"""
ACTIVE = "SELECT COUNT(DISTINCT member_id) FROM discussions_voteevent WHERE cast_at >= %s AND value <> 0"


def is_summary_due() -> bool:
    last = SiteSummary.objects.first()
    if last is None:
        return True
    return timezone.now() - last.counted_at > (SUMMARIZE_SOON if last.totals["posts"] < SMALL_SITE else SUMMARIZE_EVERY)


def summarize() -> None:
    now = timezone.now()
    dates = [now.date() - timedelta(days=back) for back in reversed(range(DAYS))]
    since = [sql.timestamp(datetime.combine(dates[0], time.min, UTC))]
    with sql.snapshot():
        posts = {str(day): count for day, count in sql.fetch_all(POSTS, since)}
        votes = {str(day): counts for day, *counts in sql.fetch_all(VOTES, since)}
        totals = {
            "members": Member.objects.filter(is_active=True).count(),
            "posts": Post.objects.visible().count(),
            "active": sql.fetch_all(ACTIVE, since)[0][0],
        }
        topics = list(Feed("changed").topics().values_list("pk", flat=True)[:POSTS_KEPT])
        persuasive = Post.objects.visible().filter(minds_changed__gte=0.5).order_by("-minds_changed", "-id")
        replies = list(persuasive.values_list("pk", flat=True)[:POSTS_KEPT])

    days = []
    for day in map(str, dates):
        posted, (cast, active) = posts.get(day, 0), votes.get(day, (0, 0))
        days.append((day, posted, max(cast - posted, 0), active))
    SiteSummary(pk=1, counted_at=now, totals=totals, days=days, moved_topics=topics, persuasive_replies=replies).save()
