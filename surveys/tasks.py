from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from surveys.actions.storing import store_results
from surveys.models import Figure, Suggestions

# After this long, a request for suggestions is taken to be lost.
PATIENCE = timedelta(seconds=60)


@shared_task
def suggest_groups(question_id: int) -> None:
    from surveys.actions.meaning import find_suggestions

    while find_suggestions(question_id):
        pass


@shared_task
def rank_survey(survey_id: int) -> None:
    store_results(survey_id)


@shared_task
def sweep_surveys() -> None:
    """Drops the charts of deleted topics, asks again for suggestions whose message was lost, and stores results."""
    if withdrawn := list(Figure.objects.filter(topic__deleted_at__isnull=False).values_list("pk", flat=True)):
        Figure.objects.filter(pk__in=withdrawn).delete()
    now = timezone.now()
    for question_id in Suggestions.objects.filter(wanted_at__lt=now - PATIENCE).values_list("pk", flat=True):
        Suggestions.objects.filter(pk=question_id).update(wanted_at=now)
        suggest_groups.delay(question_id)
    store_results()
