"""The forum's part of a member's own data."""

from typing import Any

from accounts.models import Member
from discussions.models import Bookmark, Post, Report, Revision, Vote, VoteEvent

WRITTEN = ("title", "url", "body", "tags")


def export_member(member: Member) -> dict[str, list[Any]]:
    threads = Vote.objects.filter(member=member).values("thread")
    tables = {
        "posts": Post.objects.filter(author=member, deleted_at=None).values(
            "id", "parent", *WRITTEN, "created_at", "edited_at", "removed_at", "upvotes", "votes"
        ),
        "revisions": Revision.objects.filter(post__author=member).values("post", *WRITTEN, "written_at"),
        "votes": VoteEvent.objects.filter(thread__in=threads, member=member).values("post", "value", "cast_at"),
        "bookmarks": Bookmark.objects.filter(member=member).values("post"),
        "reports": Report.objects.filter(reporter=member).values("post", "reason", "created_at"),
        "notifications": member.notifications.values("kind", "post", "created_at", "read_at"),
    }
    return {name: list(rows.order_by("pk")) for name, rows in tables.items()}
