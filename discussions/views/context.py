from django.http import HttpRequest

from accounts.access import viewer_of
from discussions.queries.moderation import reported_count
from discussions.queries.notifications import unread_count


def header_counts(request: HttpRequest) -> dict[str, object]:
    """Functions, so that only a page with the header runs the queries."""
    viewer = viewer_of(request)
    return {"unread_count": lambda: viewer and unread_count(viewer), "reported_count": reported_count}
