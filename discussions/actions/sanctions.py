"""What moderators do to accounts."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.access import require_moderator
from accounts.models import Member
from common.errors import ForbiddenError, InputError
from common.queue import enqueue
from discussions import limits
from discussions.actions.moderation import Action, clean_reason
from discussions.models import ModerationEntry, PendingVoiding
from discussions.tasks import void_votes as void_votes_task

MEMBER_ACTIONS = (Action.SUSPEND.value, Action.BAN.value, Action.REINSTATE.value)


def may_sanction(moderator: Member, member: Member) -> bool:
    """A moderator answers to an admin, and nobody can lock an admin out from here."""
    return moderator.can_moderate and not member.is_staff and (moderator.is_staff or not member.is_moderator)


@transaction.atomic
def moderate_member(
    moderator: Member, member: Member, action: str, reason: str = "", days: int | None = None, void_votes: bool = False
) -> None:
    require_moderator(moderator)
    if not may_sanction(moderator, member):
        raise ForbiddenError(_("Only an admin can act on a moderator's account, and nobody on an admin's."))
    if void_votes and action != Action.BAN:
        raise InputError(_("Votes can be voided only with a ban."))
    reason, account = clean_reason(reason), Member.objects.filter(pk=member.pk, deleted_at=None)

    def log(action: str, until: datetime | None = None) -> None:
        ModerationEntry.objects.create(moderator=moderator, member=member, action=action, reason=reason, until=until)

    if action == Action.SUSPEND:
        until = _end_of_suspension(days)
        account.update(suspended_until=until)
        log(action, until)
    elif action == Action.BAN:
        if account.filter(banned_at=None).update(banned_at=timezone.now(), is_active=False):
            log(action)
        if void_votes:
            request_voiding(member, erase_history=False)
            log(Action.VOID_VOTES)
    elif action == Action.REINSTATE:
        sanctioned = account.exclude(banned_at=None, suspended_until=None)
        if sanctioned.update(banned_at=None, suspended_until=None, is_active=True):
            log(action)
    else:
        raise InputError(_("That is not something that can be done to an account."))
    member.refresh_from_db()


def request_voiding(member: Member, *, erase_history: bool) -> None:
    """A worker does it, since the votes may be in thousands of threads."""
    PendingVoiding.objects.update_or_create(member=member, defaults={"erase_history": erase_history})
    enqueue(void_votes_task, countdown=1)


def _end_of_suspension(days: int | None) -> datetime:
    if days is None or not 1 <= days <= limits.MAX_SUSPENSION_DAYS:
        raise InputError(_("A suspension lasts from 1 to %(limit)d days.") % {"limit": limits.MAX_SUSPENSION_DAYS})
    return timezone.now() + timedelta(days=days)
