"""Django's PostgreSQL backend, with a health check that costs a busy connection no round trip."""

import select
import time

from django.db.backends.postgresql import base

TRUSTED_SECONDS = 1


class DatabaseWrapper(base.DatabaseWrapper):
    _answered_at = 0.0

    def is_usable(self) -> bool:
        if time.monotonic() < self._answered_at + TRUSTED_SECONDS and not self.errors_occurred and self._is_quiet():
            return True
        self._answered_at = time.monotonic()
        return super().is_usable()

    def _is_quiet(self) -> bool:
        """A server that ends a connection says so, and an idle one has nothing else to say."""
        if self.connection is None or self.connection.closed:
            return False
        poller = select.poll()
        poller.register(self.connection, select.POLLIN)
        return not poller.poll(0)
