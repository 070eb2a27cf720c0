from urllib.parse import urlsplit

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Member
from discussions import limits
from discussions.lineage import ancestors_in

VISIBLE = Q(deleted_at__isnull=True, removed_at__isnull=True)
LISTED = VISIBLE & Q(parent__isnull=True)
# All that showing a post needs of its author.
AUTHOR_FIELDS = ("id", "username", "deleted_at")


def visible(alias: str) -> str:
    """VISIBLE, for a query written by hand."""
    return f"({alias}.deleted_at IS NULL AND {alias}.removed_at IS NULL)"


class Thread(models.Model):
    """A topic and its replies. Every write to a thread locks this row first."""

    topic = models.OneToOneField("Post", models.PROTECT, null=True, related_name="+")
    reply_count = models.PositiveIntegerField(default=0)
    newest_post_id = models.BigIntegerField(default=0)
    is_locked = models.BooleanField(default=False)
    is_pinned = models.BooleanField(default=False)

    # A number and not a flag, so that a change made during a rescore is not lost.
    version = models.BigIntegerField(default=0)
    scored_version = models.BigIntegerField(default=0)
    stale_since = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["stale_since"], condition=Q(stale_since__isnull=False), name="thread_stale"),
            models.Index(fields=["id"], condition=Q(is_pinned=True), name="thread_pinned"),
        ]

    def __str__(self) -> str:
        return f"Thread {self.pk}"

    @property
    def is_stale(self) -> bool:
        return self.version > self.scored_version


class Content(models.Model):
    """What an author wrote. A reply has only a body."""

    title = models.CharField(max_length=limits.MAX_TITLE, blank=True)
    url = models.CharField(max_length=limits.MAX_URL, blank=True)
    body = models.TextField(blank=True)
    body_html = models.TextField(blank=True)
    tags = models.TextField(blank=True, help_text="Separated by spaces.")
    figure_url = models.CharField(max_length=200, blank=True)
    figure_alt = models.TextField(blank=True)

    class Meta:
        abstract = True

    @property
    def content(self) -> dict[str, str]:
        return {field.name: getattr(self, field.name) for field in Content._meta.fields}

    @property
    def tag_list(self) -> list[str]:
        return self.tags.split()

    @property
    def link_host(self) -> str:
        return (urlsplit(self.url).hostname or "").removeprefix("www.")


class PostQuerySet(models.QuerySet["Post"]):
    def visible(self) -> "PostQuerySet":
        return self.filter(VISIBLE)

    def listed(self) -> "PostQuerySet":
        return self.filter(LISTED)

    def for_display(self) -> "PostQuerySet":
        unused = [field.name for field in Member._meta.fields if field.name not in AUTHOR_FIELDS]
        return self.select_related("author", "thread").defer(*(f"author__{name}" for name in unused))


class Post(Content):
    """A deleted or removed post holds no content, so no page or call can leak it."""

    thread = models.ForeignKey(Thread, models.PROTECT, related_name="posts")
    # Replies are read by thread. With an index here, SQLite would use it for the feeds and sort every topic.
    parent = models.ForeignKey("self", models.PROTECT, null=True, blank=True, related_name="+", db_index=False)
    path = models.TextField(blank=True, help_text="The ids of the posts above, from the topic down, as in 1/5/.")
    author = models.ForeignKey(Member, models.PROTECT, related_name="posts", db_index=False)
    fingerprint = models.BigIntegerField(default=0, help_text="The same for the same words.")

    created_at = models.DateTimeField(default=timezone.now)
    edited_at = models.DateTimeField(null=True, blank=True)
    edited_after_votes = models.BooleanField(default=False)
    deleted_at = models.DateTimeField(null=True, blank=True)
    removed_at = models.DateTimeField(null=True, blank=True)

    upvotes = models.PositiveIntegerField(default=0)
    votes = models.PositiveIntegerField(default=0)

    # The rest is filled in by `scoring`, soon after the thread changes.
    informed = models.FloatField(null=True, blank=True)
    informed_low = models.FloatField(null=True, blank=True)
    informed_high = models.FloatField(null=True, blank=True)
    top_reply = models.ForeignKey("self", models.PROTECT, null=True, blank=True, related_name="+", db_index=False)
    informed_upvotes = models.PositiveIntegerField(default=0, help_text="Of those who considered the top reply.")
    informed_votes = models.PositiveIntegerField(default=0)
    uninformed_upvotes = models.PositiveIntegerField(default=0)
    uninformed_votes = models.PositiveIntegerField(default=0)
    bits = models.FloatField(default=0, help_text="How much it informs a voter on the posts above it.")
    minds_changed = models.FloatField(default=0, help_text="About how many voters on its parent it turned.")
    rank = models.FloatField(default=0, help_text="Orders the replies to one post.")
    merit = models.FloatField(default=0, help_text="Upvotes less downvotes, had every voter been informed.")
    hot = models.FloatField(default=0)
    gap = models.FloatField(default=0, help_text="How far replies moved the informed share from the raw one.")
    voters_alerted = models.BooleanField(default=False, help_text="Voters were told that a reply is changing minds.")

    objects = PostQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["author", "-created_at", "-id"], name="post_by_author"),
            models.Index(fields=["-created_at", "-id"], name="post_newest"),
            models.Index(fields=["-created_at", "-id"], condition=LISTED, name="topic_newest"),
            models.Index(fields=["-hot", "-id"], condition=LISTED, name="topic_hot"),
            models.Index(fields=["-merit", "-id"], condition=LISTED, name="topic_top"),
            models.Index(fields=["-gap", "-id"], condition=LISTED, name="topic_gap"),
            models.Index(fields=["-id"], condition=Q(deleted_at__isnull=False), name="post_deleted"),
            models.Index(fields=["-id"], condition=Q(removed_at__isnull=False), name="post_removed"),
        ]

    def __str__(self) -> str:
        return self.title or f"Post {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("post", args=[self.pk])

    @property
    def ancestor_ids(self) -> tuple[int, ...]:
        return ancestors_in(self.path)

    @property
    def depth(self) -> int:
        return len(self.ancestor_ids)

    @property
    def is_topic(self) -> bool:
        return self.parent_id is None

    @property
    def state(self) -> str:
        return "deleted" if self.deleted_at else "removed" if self.removed_at else "visible"

    @property
    def is_visible(self) -> bool:
        return self.state == "visible"

    @property
    def author_name(self) -> str | None:
        """None once the post is withdrawn or its author has left."""
        return self.author.username if self.is_visible and not self.author.deleted_at else None

    @property
    def heading(self) -> str:
        if self.deleted_at:
            return _("Deleted topic") if self.is_topic else _("Deleted reply")
        if self.removed_at:
            return _("Removed topic") if self.is_topic else _("Removed reply")
        return self.title or _("Reply")

    @property
    def raw_share(self) -> float | None:
        return self.upvotes / self.votes if self.votes else None


class Revision(Content):
    """A post as it was before an edit. The last revision of a removed post is what a restore puts back."""

    post = models.ForeignKey(Post, models.CASCADE, related_name="revisions")
    written_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Revision of post {self.post_id}"


class Tagging(models.Model):
    """Finds topics by tag."""

    tag = models.CharField(max_length=limits.MAX_TAG)
    post = models.ForeignKey(Post, models.CASCADE, related_name="taggings")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tag", "post"], name="one_tagging")]

    def __str__(self) -> str:
        return self.tag


class SearchEntry(models.Model):
    """A post's words as search compares them. Migration 0002 indexes them in each database's own way."""

    post = models.OneToOneField(Post, models.CASCADE, primary_key=True, related_name="+")
    words = models.TextField()

    class Meta:
        verbose_name_plural = "search entries"

    def __str__(self) -> str:
        return f"Words of post {self.post_id}"
