from django.db import models, transaction
from django.utils.translation import gettext_lazy as _

from accounts.models import Member
from common.errors import ConflictError


class Role(models.TextChoices):
    MEMBER = "member", _("Member")
    MODERATOR = "moderator", _("Moderator")
    ADMIN = "admin", _("Admin")


def role_of(member: Member) -> Role:
    if member.is_staff:
        return Role.ADMIN
    return Role.MODERATOR if member.is_moderator else Role.MEMBER


@transaction.atomic
def set_role(member: Member, role: str) -> None:
    if role != Role.ADMIN:
        require_another_admin(member)
    member.is_moderator = role == Role.MODERATOR
    member.is_staff = member.is_superuser = role == Role.ADMIN
    member.save(update_fields=["is_moderator", "is_staff", "is_superuser"])


def require_another_admin(member: Member) -> None:
    """Call in the transaction in which `member` steps down. The lock keeps the last two from leaving together."""
    if member.is_staff:
        admins = Member.objects.filter(is_staff=True, is_superuser=True, is_active=True).order_by("pk")
        if not set(admins.select_for_update(no_key=True)) - {member}:
            raise ConflictError(_("The site needs an admin. Make someone else one first."))
