from django.db import models

from discussions.models import Thread


class TopicAnalysis(models.Model):
    """The analysis of a topic with too many votes below it to work through while a reader waits."""

    thread = models.OneToOneField(Thread, models.CASCADE, primary_key=True, related_name="+")
    version = models.BigIntegerField(help_text="It holds while this is the version at which the thread was scored.")
    figures = models.JSONField(help_text="Posts are given by id, so it holds no text.")

    class Meta:
        verbose_name_plural = "topic analyses"

    def __str__(self) -> str:
        return f"Analysis of thread {self.thread_id}"
