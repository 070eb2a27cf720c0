from typing import Any

from django.db.models.signals import pre_save
from django.dispatch import receiver

from common.models import SiteSettings
from common.site import current_site
from discussions.actions.threads import change_threads
from discussions.models import Thread
from discussions.signals import threads_changed, votes_changed
from discussions.voting_record import VotingRecord
from scoring.actions.tallies import apply_change
from scoring.tasks.threads import request_rescore

SCORING_SETTINGS = ("counting_method", "estimator", "min_informed_voters")


@receiver(votes_changed)
def update_tallies(thread_id: int, before: VotingRecord, after: VotingRecord, **kwargs: Any) -> None:
    apply_change(thread_id, before, after)


@receiver(threads_changed)
def nudge_worker(**kwargs: Any) -> None:
    request_rescore()


@receiver(pre_save, sender=SiteSettings)
def rescore_for_new_settings(instance: SiteSettings, raw: bool, **kwargs: Any) -> None:
    """Before the save, since a thread's lock always comes before the settings row's."""
    current = current_site()
    if not raw and any(getattr(instance, name) != getattr(current, name) for name in SCORING_SETTINGS):
        change_threads(Thread.objects.all())
