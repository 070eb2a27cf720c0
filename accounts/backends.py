from typing import Any

from allauth.account.auth_backends import AuthenticationBackend

from accounts.models import Member, username_key


class MemberBackend(AuthenticationBackend):
    def _authenticate_by_username(self, username: str, password: str) -> Any:
        """allauth's own look-up reads every row, and on SQLite folds only ASCII."""
        return self._check_password(Member.objects.filter(username_key=username_key(username)).first(), password)
