from django.db import models
from django.utils import timezone

from discussions.models import Post, Thread


class InformedTally(models.Model):
    """The votes on a target of the members who considered one reply below it.

    The uninformed tally is not stored: a vote would have to update it for every reply in the thread. It is the
    informed tally of the reply's parent, less this one, plus (under Method 3) the earlier votes.
    """

    # Posts are never deleted, and checking three keys would slow every vote.
    thread = models.ForeignKey(Thread, models.DO_NOTHING, related_name="+", db_index=False, db_constraint=False)
    target = models.ForeignKey(Post, models.DO_NOTHING, related_name="+", db_index=False, db_constraint=False)
    reply = models.ForeignKey(Post, models.DO_NOTHING, related_name="+", db_index=False, db_constraint=False)

    informed_upvotes = models.IntegerField()
    informed_votes = models.IntegerField()
    earlier_upvotes = models.IntegerField(help_text="The same members' votes when the reply was posted.")
    earlier_votes = models.IntegerField()

    class Meta:
        verbose_name_plural = "informed tallies"
        constraints = [models.UniqueConstraint(fields=["thread", "target", "reply"], name="one_tally")]

    def __str__(self) -> str:
        return f"Votes on {self.target_id}, informed of {self.reply_id}"


class VoteImport(models.Model):
    """A file that `import_votes` has loaded."""

    digest = models.CharField(max_length=64, unique=True)
    events = models.PositiveIntegerField()
    loaded_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.digest[:12]
