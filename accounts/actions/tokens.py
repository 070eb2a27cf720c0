import secrets
from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import limits
from accounts.access import lock
from accounts.models import ApiToken, Member, digest_of
from common.errors import ConflictError, NotFoundError
from common.text import clean_line


def issue_tokens(members: Sequence[Member], name: str) -> list[str]:
    """A new token for each member. This is the only time that the tokens can be read."""
    tokens = [f"st_{secrets.token_urlsafe(32)}" for _member in members]
    ApiToken.objects.bulk_create(
        ApiToken(member=member, name=name, digest=digest_of(token))
        for member, token in zip(members, tokens, strict=True)
    )
    return tokens


@transaction.atomic
def make_token(member: Member, name: str) -> tuple[ApiToken, str]:
    name = clean_line(name, _("The name"), limits.MAX_LABEL, required=True)
    lock(member)
    if member.tokens.count() >= limits.MAX_TOKENS:
        raise ConflictError(_("You can have %(limit)d tokens. Revoke one first.") % {"limit": limits.MAX_TOKENS})
    [secret] = issue_tokens([member], name)
    return member.tokens.get(digest=digest_of(secret)), secret


def revoke_token(member: Member, token_id: int) -> None:
    if not member.tokens.filter(pk=token_id).delete()[0]:
        raise NotFoundError(_("You have no such token."))
