"""The demo's leaderboard and dashboard."""

from datetime import timedelta

from django.utils import timezone

from scoring.actions.contributions import score_members
from secondthought.dashboard.summary import summarize

TREND_DAYS = 3


def score_demo() -> None:
    """Call once the threads are scored. The earlier runs give each profile a trend."""
    for back in reversed(range(TREND_DAYS)):
        score_members(timezone.now() - timedelta(days=back))
    summarize()
