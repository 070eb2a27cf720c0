"""Django's database sessions, read in plain SQL: every signed-in request does it."""

from typing import Any

from django.contrib.sessions.backends import db
from django.utils import timezone

from common import sql

READ = "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > %s"


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        key = self.session_key or ""
        if key.isalnum() and (row := sql.fetch_one(READ, [key, sql.timestamp(timezone.now())])):
            return self.decode(row[0])
        # Forgetting the unknown key makes Django issue a new one, rather than adopt it.
        self._session_key = None
        return {}
