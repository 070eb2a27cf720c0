"""Notifications by email, and leaving them in one click."""

import logging
from smtplib import SMTPRecipientsRefused

from allauth.account.models import EmailAddress
from django.core import signing
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Member
from common.errors import NotFoundError
from common.site import absolute_url, current_site
from discussions.models import Notification

logger = logging.getLogger(__name__)
SALT = "unsubscribe"


def send_due_mail() -> None:
    for due in list(Notification.objects.filter(email_due=True).order_by("pk").values_list("pk", flat=True)):
        row = Notification.objects.filter(pk=due)
        # Claiming the row first keeps two workers from both sending it.
        if row.filter(email_due=True).update(email_due=False):
            try:
                for notification in row.select_related("member", "post__author", "post__thread__topic"):
                    _send(notification)
            except SMTPRecipientsRefused:
                logger.warning("The mail server refused the address for notification %d.", due)
            except OSError:
                row.update(email_due=True)
                raise


def member_to_unsubscribe(token: str) -> Member:
    try:
        return Member.objects.get(pk=signing.Signer(salt=SALT).unsign(token))
    except (signing.BadSignature, Member.DoesNotExist):
        raise NotFoundError(_("That link is not valid. You can turn email off in your settings.")) from None


def unsubscribe(member: Member) -> None:
    Member.objects.filter(pk=member.pk).update(wants_email=False)


def _send(notification: Notification) -> None:
    member = notification.member
    # Without this check, anyone could have the site mail a stranger.
    address = EmailAddress.objects.filter(user=member, primary=True, verified=True).first()
    if not (address and member.wants_email and member.is_active):
        return
    site = current_site()
    leave_url = absolute_url(reverse("unsubscribe", args=[signing.Signer(salt=SALT).sign(str(member.pk))]))
    body = render_to_string(
        "discussions/notification_mail.jinja", {"notification": notification, "leave_url": leave_url}
    )
    headers = {"List-Unsubscribe": f"<{leave_url}>", "List-Unsubscribe-Post": "List-Unsubscribe=One-Click"}
    EmailMessage(f"[{site.name}] {notification.summary}", body, to=[address.email], headers=headers).send()
