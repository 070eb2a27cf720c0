from collections.abc import Iterable

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db.models import Q
from django.utils.crypto import get_random_string

from accounts.models import Member, username_key


def create_without_passwords(members: Iterable[Member]) -> list[Member]:
    """Save new members in bulk. None can sign in until a password is set."""
    members = list(members)
    for member in members:
        member.username_key, member.password = username_key(member.username), UNUSABLE_PASSWORD_PREFIX
    return Member.objects.bulk_create(members, batch_size=2000)


def create_first_admin() -> str | None:
    """Give a site that has no admin the account "admin", and return its password."""
    if Member.objects.filter(Q(is_staff=True) | Q(username_key="admin")).exists():
        return None
    return generate_password(Member.objects.create_superuser("admin", email="", password=None))


def generate_password(member: Member) -> str:
    password = get_random_string(16)
    member.set_password(password)
    member.save(update_fields=["password"])
    return password
