"""Tells a service that has failed from a fault in the code."""

import errno
import sqlite3
import time
from collections.abc import Iterator

from django.db import InterfaceError, OperationalError

NO_ROOM = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}
# SQLite says FULL only for ENOSPC in its main files. A quota, or no room for its index, is a failed write.
SQLITE_NO_ROOM = {sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE}
POSTGRESQL_NO_ROOM = "53100"


def causes(error: BaseException | None) -> Iterator[BaseException]:
    """The error, then the one behind it, and so on."""
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__


def is_disk_full(error: BaseException | None) -> bool:
    return any(
        getattr(cause, "errno", None) in NO_ROOM
        or getattr(cause, "sqlite_errorcode", None) in SQLITE_NO_ROOM
        or getattr(cause, "sqlstate", None) == POSTGRESQL_NO_ROOM
        for cause in causes(error)
    )


def is_database_down(error: BaseException | None) -> bool:
    # SQLite reports mistaken SQL as an operational error too.
    is_mistake = any(getattr(cause, "sqlite_errorcode", None) == sqlite3.SQLITE_ERROR for cause in causes(error))
    return isinstance(error, OperationalError | InterfaceError) and not is_mistake


def is_outage(error: BaseException | None) -> bool:
    return is_disk_full(error) or is_database_down(error)


class Breaker:
    """Leaves a service alone for a while after it fails, so that requests do not each wait for it to time out."""

    SECONDS = 5
    closes_at = 0.0

    @property
    def is_open(self) -> bool:
        return time.monotonic() < self.closes_at

    def trip(self) -> None:
        self.closes_at = time.monotonic() + self.SECONDS
