"""Who is asking, and whether their account may act."""

from dataclasses import dataclass
from datetime import timedelta

from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework.request import Request

from accounts.models import Member
from common.errors import ForbiddenError
from common.rates import Rate

NEW_FOR = timedelta(days=1)


def viewer_of(request: HttpRequest | Request) -> Member | None:
    return request.user if request.user.is_authenticated else None


def member_of(request: HttpRequest | Request) -> Member:
    """For views that already require signing in."""
    if (member := viewer_of(request)) is None:
        raise ForbiddenError(_("Sign in to do that."))
    return member


def require_good_standing(member: Member) -> None:
    if not member.is_active:
        raise ForbiddenError(_("This account is closed."))
    if member.is_suspended:
        raise ForbiddenError(
            _("Your account is suspended until %(time)s.") % {"time": f"{member.suspended_until:%Y-%m-%d %H:%M} UTC"}
        )


def require_moderator(member: Member) -> None:
    require_good_standing(member)
    if not member.can_moderate:
        raise ForbiddenError(_("Only moderators can do that."))


def lock(member: Member) -> None:
    """Makes the member's other transactions wait, so that two at once cannot pass a limit together."""
    Member.objects.select_for_update(no_key=True).only("pk").get(pk=member.pk)


@dataclass(frozen=True)
class Allowance:
    """How often one account may do something, and how often in its first day. Moderators have no limit."""

    name: str
    per_hour: int
    per_hour_when_new: int

    def spend(self, member: Member) -> None:
        require_good_standing(member)
        if not member.can_moderate:
            is_new = timezone.now() - member.date_joined < NEW_FOR
            Rate(self.name, self.per_hour_when_new if is_new else self.per_hour, 3600).spend(member.pk)
