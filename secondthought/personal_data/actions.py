from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts import limits
from accounts.actions import leaving as account_leaving
from accounts.models import Member
from accounts.queries import account
from discussions.actions import leaving as forum_leaving
from discussions.queries import export as forum
from surveys import site_wide as surveys


def export_member(member: Member) -> dict[str, Any]:
    limits.EXPORTS.spend(member.pk)
    return {
        "exported_at": timezone.now(),
        **account.export_member(member),
        **forum.export_member(member),
        **surveys.export_member(member),
        "contribution_scores": list(member.contributions.values("run__as_of", "rank", "multiple").order_by("run")),
    }


@transaction.atomic
def delete_member(member: Member, erase: bool) -> None:
    """Without `erase`, what they wrote and their votes stay, under no name."""
    forum_leaving.forget_member(member, erase)
    surveys.forget_member(member, erase)
    member.contributions.all().delete()
    # Last, since other writes lock a thread or a survey first and then wait for the member's row.
    account_leaving.forget_member(member)
