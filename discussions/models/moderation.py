from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Member
from discussions import limits
from discussions.models.posts import Post


class Report(models.Model):
    post = models.ForeignKey(Post, models.CASCADE, related_name="reports")
    reporter = models.ForeignKey(Member, models.CASCADE, related_name="+")
    reason = models.CharField(max_length=limits.MAX_REASON)
    created_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["post", "reporter"], condition=Q(closed_at__isnull=True), name="one_open_report"
            )
        ]

    def __str__(self) -> str:
        return f"Report on post {self.post_id}"


class ModerationEntry(models.Model):
    """A line of the public log. It is never edited, and never quotes a post."""

    class Action(models.TextChoices):
        REMOVE = "remove", _("Removed")
        RESTORE = "restore", _("Restored")
        LOCK = "lock", _("Locked")
        UNLOCK = "unlock", _("Unlocked")
        PIN = "pin", _("Pinned")
        UNPIN = "unpin", _("Unpinned")
        SUSPEND = "suspend", _("Suspended")
        BAN = "ban", _("Banned")
        VOID_VOTES = "void_votes", _("Votes voided")
        REINSTATE = "reinstate", _("Reinstated")

    moderator = models.ForeignKey(Member, models.PROTECT, related_name="+")
    action = models.CharField(max_length=20, choices=Action)
    post = models.ForeignKey(Post, models.PROTECT, null=True, blank=True, related_name="+")
    member = models.ForeignKey(Member, models.PROTECT, null=True, blank=True, related_name="+")
    reason = models.CharField(max_length=limits.MAX_REASON, blank=True)
    until = models.DateTimeField(null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "moderation log"

    def __str__(self) -> str:
        return f"{self.get_action_display()} ({self.pk})"


class PendingVoiding(models.Model):
    """A member whose votes a worker has yet to clear."""

    member = models.OneToOneField(Member, models.CASCADE, primary_key=True, related_name="+")
    erase_history = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Voiding for member {self.member_id}"
