"""Clears every vote of a banned or erased account, through the same path as any other cleared vote."""

from django.db import transaction
from django.db.models import Min

from discussions.actions.votes import clear_votes_in_thread_of
from discussions.models import PendingVoiding, Vote, VoteEvent


def void_pending() -> None:
    for pending in PendingVoiding.objects.all():
        votes = Vote.objects.filter(member=pending.member_id)
        unfinished = votes if pending.erase_history else votes.exclude(value=0)
        # A vote that was on its way when the account closed is caught by the next round.
        while threads := list(unfinished.values_list("thread").annotate(Min("post"))):
            for thread, post in threads:
                _void_in_thread(pending, thread, post)
        PendingVoiding.objects.filter(pk=pending.pk, erase_history=pending.erase_history).delete()


@transaction.atomic
def _void_in_thread(pending: PendingVoiding, thread_id: int, post_id: int) -> None:
    clear_votes_in_thread_of(post_id, pending.member_id)
    if pending.erase_history:
        # With no standing vote left the member is in no tally, so their history can go without a recount noticing.
        for model in (Vote, VoteEvent):
            model.objects.filter(thread=thread_id, member=pending.member_id).delete()
