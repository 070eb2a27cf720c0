"""Two-factor for the API and for admins. The pages are allauth's own views, over the same records."""

from allauth.mfa.adapter import get_adapter
from allauth.mfa.models import Authenticator
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret, validate_totp_code
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.access import lock
from accounts.models import Member
from accounts.queries.account import has_two_factor
from common.errors import ConflictError, InputError


def new_secret(member: Member) -> dict[str, str]:
    secret = generate_totp_secret()
    return {"secret": secret, "url": get_adapter().build_totp_url(member, secret)}


@transaction.atomic
def turn_on(member: Member, secret: str, code: str) -> list[str]:
    """Returns the recovery codes."""
    lock(member)
    if has_two_factor(member):
        raise ConflictError(_("Two-factor sign-in is already on."))
    if not validate_totp_code(secret, code):
        raise InputError(_("That code does not match the secret."))
    TOTP.activate(member, secret)
    return renew_recovery_codes(member)


@transaction.atomic
def renew_recovery_codes(member: Member) -> list[str]:
    lock(member)
    if not has_two_factor(member):
        raise ConflictError(_("Two-factor sign-in is off."))
    Authenticator.objects.filter(user=member, type=Authenticator.Type.RECOVERY_CODES).delete()
    return list(RecoveryCodes.activate(member).get_unused_codes())


def turn_off(member: Member) -> None:
    Authenticator.objects.filter(user=member).delete()
