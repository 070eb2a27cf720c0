from discussions.models.moderation import ModerationEntry, PendingVoiding, Report
from discussions.models.posts import AUTHOR_FIELDS, Content, Post, Revision, SearchEntry, Tagging, Thread, visible
from discussions.models.reading import Bookmark, Notification, Visit
from discussions.models.votes import Vote, VoteEvent

__all__ = [
    "AUTHOR_FIELDS",
    "Bookmark",
    "Content",
    "ModerationEntry",
    "Notification",
    "PendingVoiding",
    "Post",
    "Report",
    "Revision",
    "SearchEntry",
    "Tagging",
    "Thread",
    "Visit",
    "Vote",
    "VoteEvent",
    "visible",
]
