"""The part of deleting an account that is about the account itself."""

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Q
from django.utils import timezone

from accounts.actions.roles import set_role
from accounts.models import Invitation, Member
from accounts.tasks import erase_sessions
from common.queue import enqueue


def forget_member(member: Member) -> None:
    """The row stays, since posts and votes point to it, but holds nothing of the person."""
    set_role(member, Member.Role.MEMBER)
    # No username can have a colon, so nobody can sign up with this one.
    member.username, member.email, member.bio = f"deleted:{member.pk}", "", ""
    member.is_active = member.wants_email = member.on_leaderboard = False
    member.deleted_at, member.last_login = timezone.now(), None
    member.set_unusable_password()
    member.save()

    for model in (Authenticator, EmailAddress, SocialAccount):
        model.objects.filter(user=member).delete()
    member.tokens.all().delete()
    member.invitations.filter(invitee=None).delete()
    Invitation.objects.filter(Q(inviter=member) | Q(invitee=member)).update(note="")
    about_them = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(Member), object_id=member.pk)
    about_them.update(object_repr=member.username)
    enqueue(erase_sessions, member.pk)
