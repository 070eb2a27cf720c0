"""Asks the worker for suggestions. The mark in the database is the truth, and the message only a hint."""

from django.utils import timezone

from common.queue import enqueue
from surveys import tasks
from surveys.models import Question, Suggestions
from surveys.queries.groups import Suggested, suggested_for


def want_suggestions(question: Question) -> None:
    now = timezone.now()
    found, _created = Suggestions.objects.get_or_create(question=question)
    if found.revision == question.revision or (found.wanted_at and found.wanted_at > now - tasks.PATIENCE):
        return
    Suggestions.objects.filter(question=question).update(wanted_at=now)
    enqueue(tasks.suggest_groups, question.pk)


def refresh_suggestions(question: Question) -> Suggested:
    """The suggestions as they stand. If they are behind the responses, new ones are asked for."""
    want_suggestions(question)
    # A quick worker may already have placed late answers.
    question.refresh_from_db(fields=["revision", "responses_revision"])
    return suggested_for(question)
