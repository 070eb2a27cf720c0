"""A member's email address, and the mail that the site sends about their account."""

import logging

from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.conf import settings
from django.core.mail import EmailMessage
from django.db import transaction
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import limits
from accounts.access import lock
from accounts.models import Member, digest_of
from accounts.queries.account import addresses_of
from common.errors import ConflictError
from common.site import absolute_url, current_site

logger = logging.getLogger(__name__)


@transaction.atomic
def change_email(member: Member, email: str) -> None:
    """`email` is a valid address, or empty to have none. Giving the confirmed one again cancels a change."""
    lock(member)
    email, addresses = email.lower(), EmailAddress.objects.filter(user=member)
    # The confirmed address stays for as long as a new one can be waiting for its link.
    kept = addresses_of(member).confirmed if email and settings.MAIL_ENABLED else None
    addresses.exclude(email__in=[email, kept or ""]).delete()
    if email:
        addresses.get_or_create(user=member, email=email)
    member.email = kept or email
    member.save(update_fields=["email"])


def send_confirmation(member: Member) -> str:
    """Returns the address that the link went to."""
    if not settings.MAIL_ENABLED:
        raise ConflictError(_("This site sends no mail."))
    if not (email := addresses_of(member).unconfirmed):
        raise ConflictError(_("You have no address that needs confirming."))
    limits.CONFIRMATIONS_BY_MEMBER.spend(member.pk)
    limits.CONFIRMATIONS_TO_MAILBOX.spend(digest_of(email))
    address = EmailAddress.objects.get_or_create(user=member, email=email)[0]
    link = absolute_url(reverse("account_confirm_email", args=[EmailConfirmationHMAC(address).key]))
    if not send(email, _("Confirm your email address"), "confirm", member=member, link=link):
        raise ConflictError(
            _("The mail to confirm your address could not be sent. Your account works; try again from your settings.")
        )
    return email


def send(address: str, subject: object, template: str, **context: object) -> bool:
    """Whether the mail server took it."""
    name = current_site().name
    body = render_to_string(f"accounts/mail/{template}.jinja", {"site_name": name, **context})
    try:
        EmailMessage(f"[{name}] {subject}", body, to=[address]).send()
    except (OSError, ValueError) as error:
        logger.error("Could not send the mail %r: %s", template, error)
        return False
    return True
