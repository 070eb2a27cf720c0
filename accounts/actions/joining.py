"""Who may sign up, and invitations."""

import secrets
import unicodedata

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import limits
from accounts.access import lock, require_good_standing
from accounts.models import Invitation, Member, digest_of, username_key
from common.errors import ConflictError, ForbiddenError, NotFoundError
from common.models import SiteSettings
from common.site import absolute_url, current_site
from common.text import clean_line

SignUp = SiteSettings.SignUp

# Names that readers would take for the site's own voice.
RESERVED = {"admin", "administrator", "moderator"}
TAKEN = _("That username is taken.")
UNUSABLE_INVITATION = _("That invitation has been used, has expired or was revoked. Ask for a new one.")


def clean_username(username: str) -> str:
    # Some keyboards send É as a letter and an accent.
    username = unicodedata.normalize("NFKC", username)
    Member.username.field.run_validators(username)
    key = username_key(username)
    if key in RESERVED or Member.objects.filter(username_key=key).exists():
        raise ValidationError(TAKEN)
    return username


def may_sign_up(invitation_digest: str) -> bool:
    mode = current_site().sign_up
    if mode == SignUp.INVITATION:
        return Invitation.objects.usable().filter(digest=invitation_digest).exists()
    return mode == SignUp.OPEN


@transaction.atomic
def admit(member: Member, invitation_digest: str) -> None:
    """Saves a new member, using up their invitation if the site needs one."""
    try:
        member.save()
    except IntegrityError:
        raise ConflictError(TAKEN) from None
    if current_site().sign_up == SignUp.INVITATION:
        # The lock makes the second of two people with one link find it used.
        invitation = Invitation.objects.usable().filter(digest=invitation_digest).select_for_update(of=["self"]).first()
        if not invitation:
            raise ConflictError(UNUSABLE_INVITATION)
        invitation.invitee = member
        invitation.save(update_fields=["invitee"])


def why_not_invite(member: Member) -> str | None:
    site = current_site()
    if site.sign_up != SignUp.INVITATION:
        return str(_("This site does not use invitations."))
    if member.can_moderate:
        return None
    if site.is_private:
        return str(_("On a private site, only moderators can invite people."))
    if timezone.now() - member.date_joined < limits.MEMBERSHIP_TO_INVITE:
        return _("You can invite people after %(days)d days as a member.") % {"days": limits.MEMBERSHIP_TO_INVITE.days}
    return None


def invitation_limit(member: Member) -> int:
    return limits.MAX_MODERATOR_INVITATIONS if member.can_moderate else limits.MAX_INVITATIONS


@transaction.atomic
def invite(member: Member, note: str = "") -> tuple[Invitation, str]:
    """This is the only time that the link can be read."""
    require_good_standing(member)
    if reason := why_not_invite(member):
        raise ForbiddenError(reason)
    note, now = clean_line(note, str(_("The note")), limits.MAX_LABEL), timezone.now()
    lock(member)
    if member.invitations.filter(expires_at__gt=now).count() >= invitation_limit(member):
        raise ConflictError(
            _("You can make %(limit)d invitations in %(days)d days. Revoke one, or wait.")
            % {"limit": invitation_limit(member), "days": limits.INVITATION_LIFE.days}
        )
    secret = secrets.token_urlsafe(24)
    invitation = member.invitations.create(note=note, digest=digest_of(secret), expires_at=now + limits.INVITATION_LIFE)
    return invitation, absolute_url(reverse("invitation", args=[secret]))


def revoke_invitation(member: Member, invitation_id: int) -> None:
    if not member.invitations.filter(pk=invitation_id, invitee=None).delete()[0]:
        raise NotFoundError(_("You have no such unused invitation."))
