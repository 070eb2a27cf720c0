"""Lists of posts: the feeds, a member's posts and bookmarks, and tags."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Count, F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import Member
from common.errors import InputError
from common.paging import PAGE_SIZE, Page, page_of
from discussions.models import Post, Tagging, Thread

SORTS = {
    "hot": (gettext_lazy("Hot"), "-hot"),
    "new": (gettext_lazy("New"), "-created_at"),
    "top": (gettext_lazy("Top"), "-merit"),
    "changed": (gettext_lazy("Changed minds"), "-gap"),
}
PERIODS = {
    "day": (gettext_lazy("Day"), 1),
    "week": (gettext_lazy("Week"), 7),
    "month": (gettext_lazy("Month"), 30),
    "year": (gettext_lazy("Year"), 365),
    "all": (gettext_lazy("All time"), None),
}
KINDS = ("all", "topics", "replies")
MAX_PINNED = 10
MAX_TAGS_LISTED = 200


@dataclass(frozen=True)
class Feed:
    sort: str = "hot"
    period: str = "all"
    tag: str = ""

    def __post_init__(self) -> None:
        if self.sort not in SORTS or self.period not in PERIODS:
            raise InputError(_("There is no such order or period."))

    def topics(self) -> QuerySet[Post]:
        topics = Post.objects.listed().for_display().order_by(SORTS[self.sort][1], "-id")
        if self.tag:
            topics = topics.filter(taggings__tag=self.tag.lower())
        if days := PERIODS[self.period][1]:
            topics = topics.filter(created_at__gte=timezone.now() - timedelta(days=days))
        return topics.filter(gap__gt=0) if self.sort == "changed" else topics

    def page(self, cursor: str | None, size: int = PAGE_SIZE) -> Page[Post]:
        """The hot feed opens with the pinned topics, on top of its usual number."""
        topics = self.topics()
        pinned = Thread.objects.filter(is_pinned=True).order_by("-pk").values_list("topic", flat=True)[:MAX_PINNED]
        if self.sort != "hot" or not pinned:
            return page_of(topics, cursor, size)
        page = page_of(topics.exclude(pk__in=list(pinned)), cursor, size)
        return page if cursor else Page([*topics.filter(pk__in=list(pinned)), *page.items], page.next_cursor)


def with_topics(posts: QuerySet[Post]) -> QuerySet[Post]:
    """For lists that mix in replies, each of which is shown under its topic's title."""
    return posts.annotate(topic_title=F("thread__topic__title"))


def posts_by(author: Member, kind: str) -> QuerySet[Post]:
    if kind not in KINDS:
        raise InputError(_("There is no such kind of post."))
    posts = Post.objects.visible().for_display().filter(author=author).order_by("-created_at", "-id")
    return with_topics(posts if kind == "all" else posts.filter(parent__isnull=kind == "topics"))


def bookmarks_of(member: Member) -> QuerySet[Post]:
    posts = Post.objects.visible().for_display().filter(bookmarks__member=member)
    return with_topics(posts).annotate(bookmark=F("bookmarks__pk")).order_by("-bookmark")


def topics_in_threads(first: int, count: int) -> list[int]:
    return list(Post.objects.listed().filter(thread__gte=first, thread__lt=first + count).values_list("pk", flat=True))


def popular_tags() -> list[tuple[str, int]]:
    counts = Tagging.objects.values_list("tag").annotate(topics=Count("post")).order_by("-topics", "tag")
    return list(counts[:MAX_TAGS_LISTED])
