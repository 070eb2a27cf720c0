"""Plain SQL that runs on both databases, for the few paths where building a query costs more than running it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from itertools import chain, islice
from typing import Any

from django.db import connection, transaction

MAX_PARAMETERS = 30_000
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


def fetch_joined_columns(sql: str, width: int) -> list[str]:
    """Each column of whole numbers as one text, with commas between. For many rows it is twice as fast as tuples."""
    names = [f"c{number}" for number in range(width)]
    join = "GROUP_CONCAT({})" if connection.vendor == "sqlite" else "STRING_AGG(CAST({} AS TEXT), ',')"
    [columns] = fetch_all(
        f"WITH found ({', '.join(names)}) AS ({sql}) SELECT {', '.join(map(join.format, names))} FROM found"
    )
    return [column or "" for column in columns]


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


def execute_with_rows(sql: str, rows: Iterable[Sequence[Any]]) -> None:
    """Run `sql` with `{values}` standing for a VALUES list of the rows, in as few batches as will fit."""
    remaining = iter(rows)
    for first in remaining:
        batch = [first, *islice(remaining, MAX_PARAMETERS // len(first) - 1)]
        row = f"({', '.join(['%s'] * len(first))})"
        execute(sql.format(values=f"VALUES {', '.join([row] * len(batch))}"), list(chain.from_iterable(batch)))


def update_from_rows(table: str, columns: Sequence[str], **expressions: str) -> str:
    """SQL for `execute_with_rows`, whose rows are an id and a value for each column."""
    assignments = ", ".join(f"{column} = {expressions.get(column, f'new.{column}')}" for column in columns)
    return (
        f"WITH new (id, {', '.join(columns)}) AS ({{values}}) "
        f"UPDATE {table} SET {assignments} FROM new WHERE {table}.id = new.id"
    )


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
