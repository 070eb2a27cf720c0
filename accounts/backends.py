from typing import Any

from allauth.account.auth_backends import AuthenticationBackend

from accounts.models import Member, username_key
from accounts.queries.account import members_with_email

# Every signed-in request asks this, and the ORM would take longer to write it than the database to answer.
BY_ID = "SELECT * FROM accounts_member WHERE id = %s AND is_active"


class MemberBackend(AuthenticationBackend):
    def get_user(self, user_id: int) -> Member | None:
        return next(iter(Member.objects.raw(BY_ID, [user_id])), None)

    def _authenticate_by_username(self, username: str, password: str) -> Any:
        """allauth's own look-up reads every row, and on SQLite folds only ASCII."""
        return self._check_password(Member.objects.filter(username_key=username_key(username)).first(), password)

    def _authenticate_by_email(self, email: str, password: str) -> Any:
        return next((member for member in members_with_email(email) if self._check_password(member, password)), None)
