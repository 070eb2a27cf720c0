"""Checking and changing passwords."""

import time
from collections.abc import Callable
from typing import TypeVar

from allauth.account import app_settings
from allauth.account.authentication import get_authentication_records
from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts import limits
from accounts.models import Member, digest_of, username_key
from common.errors import ForbiddenError, InputError
from common.site import absolute_url

WRONG_PASSWORD = _("That is not your password.")
T = TypeVar("T")


def guess(request: HttpRequest, login: str, check: Callable[[], T]) -> T:
    """Runs a check of a password under the limits on wrong ones, which every page and API call shares."""
    counts = {
        limits.GUESSES_FROM_ADDRESS: request.META["REMOTE_ADDR"],
        limits.GUESSES_AT_ACCOUNT: digest_of(username_key(login)),
    }
    for guesses, who in counts.items():
        guesses.spend(who)
    if outcome := check():
        for guesses, who in counts.items():
            guesses.refund(who)
    return outcome


def require_password(request: HttpRequest, member: Member, password: str) -> None:
    if not member.has_usable_password():
        raise ForbiddenError(_("That needs a password, and your account has none. Set one in your settings."))
    if not guess(request, member.username, lambda: member.check_password(password)):
        raise ForbiddenError(WRONG_PASSWORD)


def signed_in_recently(request: HttpRequest) -> bool:
    """Whether this session has just shown who it is, in any way."""
    since = time.time() - app_settings.REAUTHENTICATION_TIMEOUT
    return any(record["at"] > since for record in get_authentication_records(request, request.user))


def set_password(member: Member, password: str) -> None:
    """This also signs the member out everywhere."""
    try:
        validate_password(password, member)
    except ValidationError as error:
        raise InputError(" ".join(error.messages)) from None
    member.set_password(password)
    member.save(update_fields=["password"])


def password_link(member: Member) -> str:
    """Lets its holder choose the member's password, once. Two-factor still applies."""
    parts = [user_pk_to_url_str(member), default_token_generator.make_token(member)]
    return absolute_url(reverse("account_reset_password_from_key", args=parts))
