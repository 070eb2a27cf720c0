import secrets
from collections.abc import Sequence

from accounts.models import ApiToken, Member


def issue_tokens(members: Sequence[Member], name: str) -> list[str]:
    """A new token for each member. This is the only time that the tokens can be read."""
    tokens = [f"st_{secrets.token_urlsafe(32)}" for _member in members]
    ApiToken.objects.bulk_create(
        ApiToken(member=member, name=name, digest=ApiToken.digest_of(token))
        for member, token in zip(members, tokens, strict=True)
    )
    return tokens
