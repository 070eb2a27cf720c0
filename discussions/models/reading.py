from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Member
from discussions.models.posts import Post, Thread


class Bookmark(models.Model):
    member = models.ForeignKey(Member, models.CASCADE, related_name="+", db_index=False)
    post = models.ForeignKey(Post, models.CASCADE, related_name="bookmarks")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "post"], name="one_bookmark")]

    def __str__(self) -> str:
        return f"Bookmark {self.pk}"


class Visit(models.Model):
    """How far a member has read a thread, as the id of its newest post at the time."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="+", db_index=False)
    thread = models.ForeignKey(Thread, models.CASCADE, related_name="+", db_index=False)
    seen = models.BigIntegerField()
    seen_before = models.BigIntegerField(help_text="As of the visit before this one.")
    began_at = models.BigIntegerField(help_text="Seconds since 1970.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "thread"], name="one_visit")]

    def __str__(self) -> str:
        return f"Visit {self.pk}"


class Notification(models.Model):
    class Kind(models.TextChoices):
        REPLY = "reply"
        MENTION = "mention"
        CHANGING_MINDS = "changing_minds"

    member = models.ForeignKey(Member, models.CASCADE, related_name="notifications")
    kind = models.CharField(max_length=20, choices=Kind)
    post = models.ForeignKey(Post, models.CASCADE, related_name="+", db_index=False, help_text="The post to read.")
    created_at = models.DateTimeField(default=timezone.now)
    read_at = models.DateTimeField(null=True, blank=True)
    email_due = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["post", "member", "kind"], name="one_notification")]
        indexes = [
            models.Index(fields=["member"], condition=Q(read_at__isnull=True), name="notification_unread"),
            models.Index(fields=["id"], condition=Q(email_due=True), name="notification_email_due"),
        ]

    def __str__(self) -> str:
        return f"Notification {self.pk}"

    @property
    def summary(self) -> str:
        if self.kind == self.Kind.CHANGING_MINDS:
            return _("A reply is changing minds on a post you voted on")
        text = _("%(name)s replied to you") if self.kind == self.Kind.REPLY else _("%(name)s mentioned you")
        return text % {"name": self.post.author_name or _("A former member")}
