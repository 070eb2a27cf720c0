"""Django's SQLite backend, with writers that queue.

A writer that finds SQLite busy sleeps and tries again, for longer each time, so under load the database stands idle
while everyone sleeps. Waiting on a file lock instead wakes the next writer as soon as the last has committed.
SQLite's own locks still protect the data.
"""

import fcntl
from pathlib import Path
from typing import IO, Any

from django.db.backends.sqlite3 import base


class DatabaseWrapper(base.DatabaseWrapper):
    _queue: IO[bytes]

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        self._queue = Path(f"{self.settings_dict['NAME']}-queue").open("ab")  # noqa: SIM115
        return super().get_new_connection(conn_params)

    def _start_transaction_under_autocommit(self) -> None:
        fcntl.flock(self._queue, fcntl.LOCK_EX)
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._give_way()
            raise

    def _commit(self) -> None:
        super()._commit()  # type: ignore[misc]
        self._give_way()

    def _rollback(self) -> None:
        super()._rollback()  # type: ignore[misc]
        self._give_way()

    def _close(self) -> None:
        with self._queue:
            super()._close()  # type: ignore[misc]

    def _give_way(self) -> None:
        fcntl.flock(self._queue, fcntl.LOCK_UN)
