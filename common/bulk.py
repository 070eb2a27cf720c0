"""Writes many rows at once, in whichever way each database is quickest at."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

import orjson
from django.db import connection

from common import sql

MAX_PARAMETERS = 30_000
POSTGRESQL_TYPES = {int: "bigint", float: "float8", str: "text"}

Rows = Iterable[Sequence[Any]]


def insert(table: str, columns: Sequence[str], rows: Rows) -> None:
    """Outside a transaction SQLite commits each batch alone, so that no other writer waits long."""
    quote = connection.ops.quote_name
    target = f"{quote(table)} ({', '.join(map(quote, columns))})"
    if connection.vendor == "sqlite":
        execute(f"INSERT INTO {target} {{rows}}", rows)
        return
    with (
        connection.cursor() as cursor,
        connection.wrap_database_errors,
        cursor.copy(f"COPY {target} FROM STDIN") as copy,
    ):
        for row in rows:
            copy.write_row(row)


def update(table: str, columns: Sequence[str], rows: Rows, **expressions: str) -> None:
    """A row is an id and a value for each column. An expression can refer to those values, as in `new.rank`."""
    assignments = ", ".join(f"{column} = {expressions.get(column, f'new.{column}')}" for column in columns)
    new = f"new (id, {', '.join(columns)}) AS ({{rows}})"
    execute(f"WITH {new} UPDATE {table} SET {assignments} FROM new WHERE {table}.id = new.id", rows)


def execute(statement: str, rows: Rows) -> None:
    """Run a statement in which `{rows}` stands for a query of these rows. A column is all ints, floats or text."""
    for batch in _batches(rows):
        if connection.vendor == "sqlite":
            row = f"({', '.join(['%s'] * len(batch[0]))})"
            query, parameters = f"VALUES {', '.join([row] * len(batch))}", list(chain.from_iterable(batch))
        else:
            # psycopg is slow to bind many parameters, and this way the statement is the same for any number of rows.
            values = (f"(item->>{place})::{POSTGRESQL_TYPES[type(value)]}" for place, value in enumerate(batch[0]))
            query = f"SELECT {', '.join(values)} FROM jsonb_array_elements(%s::jsonb) item"
            parameters = [orjson.dumps(batch).decode()]
        sql.execute(statement.format(rows=query), parameters)


def update_statistics(*tables: str) -> None:
    """After a large load. Until autovacuum gets to them, PostgreSQL would plan as if the tables were still empty."""
    if connection.vendor == "postgresql":
        sql.execute(f"ANALYZE {', '.join(map(connection.ops.quote_name, tables))}")


def _batches(rows: Rows) -> Iterator[list[Sequence[Any]]]:
    remaining = iter(rows)
    for first in remaining:
        yield [first, *islice(remaining, MAX_PARAMETERS // len(first) - 1)]
