from typing import Any

from allauth.account.auth_backends import AuthenticationBackend

from accounts.models import Member, username_key
from accounts.queries.account import members_with_email
from accounts.queries.callers import active_member


class MemberBackend(AuthenticationBackend):
    def get_user(self, user_id: int) -> Member | None:
        return active_member(user_id)

    def _authenticate_by_username(self, username: str, password: str) -> Any:
        """allauth's own look-up reads every row, and on SQLite folds only ASCII."""
        return self._check_password(Member.objects.filter(username_key=username_key(username)).first(), password)

    def _authenticate_by_email(self, email: str, password: str) -> Any:
        return next((member for member in members_with_email(email) if self._check_password(member, password)), None)
