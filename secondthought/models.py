from django.db import models


class SiteSummary(models.Model):
    """The one row of figures that the dashboard cannot count quickly. A task keeps it fresh."""

    counted_at = models.DateTimeField()
    totals = models.JSONField(help_text="Members, posts and members active in the days shown.")
    days = models.JSONField(help_text="For each day, the oldest first: date, posts, votes and active members.")
    # Ids only, so that a withdrawn post is gone at once.
    moved_topics = models.JSONField()
    persuasive_replies = models.JSONField()

    def __str__(self) -> str:
        return f"Summary at {self.counted_at}"
