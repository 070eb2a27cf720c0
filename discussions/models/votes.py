"""Votes record the thread's newest post at the time, as `moment`.

Post ids are taken under the thread's lock, so a vote came before a reply exactly when its moment is below that id.
"""

from django.db import models

from accounts.models import Member
from discussions.models.posts import Post, Thread


class CastVote(models.Model):
    thread = models.ForeignKey(Thread, models.PROTECT, related_name="+", db_index=False)
    member = models.ForeignKey(Member, models.PROTECT, related_name="+", db_index=False)
    post = models.ForeignKey(Post, models.PROTECT, related_name="+", db_index=False)
    value = models.SmallIntegerField(help_text="1, -1, or 0 for cleared.")
    moment = models.BigIntegerField()
    cast_at = models.DateTimeField()

    class Meta:
        abstract = True


class VoteEvent(CastVote):
    """The history, in order of id. It is only ever appended to, unless its member erases their account."""

    class Meta:
        indexes = [models.Index(fields=["thread", "member", "post"], name="event_by_thread")]

    def __str__(self) -> str:
        return f"Vote event {self.pk}"


class Vote(CastVote):
    """A member's latest vote on a post, and their first."""

    first_value = models.SmallIntegerField()
    first_moment = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "post"], name="one_vote")]
        indexes = [models.Index(fields=["thread", "member", "post"], name="vote_by_thread")]

    def __str__(self) -> str:
        return f"Vote {self.pk}"
