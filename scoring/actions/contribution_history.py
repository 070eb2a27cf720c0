"""Keeps the history of contribution scores within bounds."""

from datetime import timedelta

from django.utils import timezone

from scoring.models import Contribution, ContributionRun

DAYS_KEPT = 7
WEEKS_KEPT = 8
ABANDONED_AFTER = timedelta(hours=1)
DELETED_AT_ONCE = 5_000


def prune_runs() -> None:
    """Keep the last run of each recent day and week, and the last but one, which a page may still be reading."""
    runs = list(ContributionRun.objects.published().only("as_of"))
    kept = {run.pk for run in runs[:2]}
    for length, count in ((1, DAYS_KEPT), (7, WEEKS_KEPT)):
        last_in = {run.as_of.toordinal() // length: run.pk for run in reversed(runs)}
        kept.update(pk for span, pk in last_in.items() if span > max(last_in) - count)

    surplus = [run.pk for run in runs if run.pk not in kept]
    ContributionRun.objects.filter(pk__in=surplus).update(is_published=False)
    abandoned = ContributionRun.objects.filter(is_published=False, started_at__lt=timezone.now() - ABANDONED_AFTER)
    for run in {*surplus, *abandoned.values_list("pk", flat=True)}:
        batch = Contribution.objects.filter(run=run).values("pk")[:DELETED_AT_ONCE]
        while Contribution.objects.filter(pk__in=batch).delete()[0]:
            pass
        ContributionRun.objects.filter(pk=run).delete()
