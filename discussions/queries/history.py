from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import Member
from common.errors import ForbiddenError
from discussions import access
from discussions.models import Post, Revision


def earlier_versions(viewer: Member | None, post: Post) -> QuerySet[Revision]:
    """Newest first."""
    if not access.may_read_history(viewer, post):
        raise ForbiddenError(_("That post has been deleted or removed."))
    return post.revisions.order_by("-id")
