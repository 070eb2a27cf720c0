"""What a member can see of their own account."""

from typing import Any, NamedTuple

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from django.db.models import QuerySet

from accounts import limits
from accounts.models import ApiToken, Invitation, Member

EXPORTED = ("username", "bio", "date_joined", "last_login", "is_moderator", "wants_email", "on_leaderboard")


class Addresses(NamedTuple):
    """A confirmed address stays in use until the one that is to replace it has been confirmed."""

    confirmed: str | None
    unconfirmed: str | None


def addresses_of(member: Member) -> Addresses:
    known = dict(EmailAddress.objects.filter(user=member).order_by("pk").values_list("verified", "email"))
    # `add_members` puts an address on the member alone.
    return Addresses(known.get(True), known.get(False)) if known else Addresses(None, member.email or None)


def members_with_email(email: str) -> list[Member]:
    """Whoever has confirmed the address or, if nobody has, the first few who gave it."""
    confirmed = Member.objects.filter(
        pk__in=EmailAddress.objects.filter(email=email.lower(), verified=True).values("user")
    )
    return list(confirmed or Member.objects.filter(email=email.lower()).order_by("pk")[: limits.MAX_ACCOUNTS_BY_EMAIL])


def has_two_factor(member: Member) -> bool:
    return bool(Authenticator.objects.filter(user=member, type=Authenticator.Type.TOTP).exists())


def tokens_of(member: Member) -> QuerySet[ApiToken]:
    return member.tokens.order_by("-id")


def invitations_of(member: Member) -> QuerySet[Invitation]:
    return member.invitations.select_related("invitee").order_by("-id")


def export_member(member: Member) -> dict[str, Any]:
    """Everything but secrets and their hashes."""
    account = {name: getattr(member, name) for name in EXPORTED}
    return {
        "account": {**account, "email": addresses_of(member)._asdict(), "two_factor": has_two_factor(member)},
        "tokens": list(tokens_of(member).values("name", "created_at")),
        "invitations": list(invitations_of(member).values("note", "created_at", "expires_at")),
        "connections": list(SocialAccount.objects.filter(user=member).values("date_joined", "extra_data")),
    }
