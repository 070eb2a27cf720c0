from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Member
from common.errors import ConflictError


@transaction.atomic
def set_role(member: Member, role: str) -> None:
    if role != Member.Role.ADMIN:
        require_another_admin(member)
    member.is_moderator = role == Member.Role.MODERATOR
    member.is_staff = member.is_superuser = role == Member.Role.ADMIN
    member.save(update_fields=["is_moderator", "is_staff", "is_superuser"])


def require_another_admin(member: Member) -> None:
    """Call in the transaction in which `member` steps down. The lock keeps the last two from leaving together."""
    if member.is_staff:
        admins = Member.objects.filter(is_staff=True, is_active=True).order_by("pk")
        if not set(admins.select_for_update(no_key=True).values_list("pk", flat=True)) - {member.pk}:
            raise ConflictError(_("The site needs an admin. Make someone else one first."))
