"""Plain SQL that runs on both databases, for the few paths where building a query costs more than running it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from itertools import chain
from typing import Any

from django.db import connection, transaction

Row = tuple[Any, ...]


def execute(sql: str, parameters: Sequence[Any] = ()) -> None:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)


def fetch_all(sql: str, parameters: Sequence[Any] = ()) -> list[Row]:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        rows: list[Row] = cursor.fetchall()
    return rows


def fetch_one(sql: str, parameters: Sequence[Any] = ()) -> Row | None:
    return next(iter(fetch_all(sql, parameters)), None)


def fetch_after(writes: Sequence[tuple[str, Sequence[Any]]], sql: str, parameters: Sequence[Any]) -> list[Row]:
    """Run writes and then a query, none of which reads what another writes. To PostgreSQL they go as one statement."""
    if connection.vendor == "postgresql" and writes:
        parts = ", ".join(f"write{number} AS ({write})" for number, (write, _values) in enumerate(writes))
        return fetch_all(
            f"WITH {parts} {sql}", [*chain.from_iterable(values for _write, values in writes), *parameters]
        )
    for write in writes:
        execute(*write)
    return fetch_all(sql, parameters)


def id_list(ids: Iterable[int]) -> str:
    """The bracketed list for an IN. Only whole numbers can be written into it."""
    return f"({', '.join([f'{number:d}' for number in ids]) or 'NULL'})"


def timestamp(moment: datetime) -> Any:
    """A parameter that stores a time as the ORM would."""
    return connection.ops.adapt_datetimefield_value(moment)


@contextmanager
def snapshot() -> Iterator[None]:
    """Reads inside all see one state of the database, and hold up no writer."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "sqlite":
        # atomic() would take the write lock.
        execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            connection.rollback()
    else:
        with transaction.atomic():
            execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
