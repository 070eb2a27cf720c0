from django.db import transaction
from django.utils.translation import gettext as _

from accounts import limits
from accounts.access import require_good_standing
from accounts.models import Member
from common.site import drop_cached_pages
from common.text import clean_text


@transaction.atomic
def change_profile(
    member: Member, bio: str | None = None, wants_email: bool | None = None, on_leaderboard: bool | None = None
) -> None:
    """None leaves a choice as it is. A suspended member can change anything but publish no new text."""
    if bio is not None:
        bio = clean_text(bio, _("The text about you"), limits.MAX_BIO)
    wanted = {"bio": bio, "wants_email": wants_email, "on_leaderboard": on_leaderboard}
    changes = {name: value for name, value in wanted.items() if value not in (None, getattr(member, name))}
    if changes.get("bio"):
        require_good_standing(member)
    for name, value in changes.items():
        setattr(member, name, value)
    member.save(update_fields=changes)
    if changes.keys() - {"wants_email"}:
        drop_cached_pages()
