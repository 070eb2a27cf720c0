from django.db.models import QuerySet

from accounts.models import Member
from discussions import access
from discussions.models import Post, Revision


def earlier_versions(viewer: Member | None, post: Post) -> QuerySet[Revision]:
    """Newest first."""
    if not access.may_read_history(viewer, post):
        raise access.withdrawn()
    return post.revisions.order_by("-id")
