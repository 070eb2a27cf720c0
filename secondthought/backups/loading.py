"""Readies tables to be filled in bulk. Needs no more rights than owning them."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.core.management.color import no_style
from django.db import connection, transaction

from common import bulk, sql
from secondthought.backups.columns import Table

# Each gives a table, SQL that takes an index or constraint off it, and SQL that puts it back.
REMOVABLE = {
    "sqlite": """
        SELECT tbl_name, 'DROP INDEX "' || name || '"', sql FROM sqlite_master WHERE type = 'index' AND sql IS NOT NULL
    """,
    "postgresql": """
        SELECT conrelid::regclass::text, drop_it, add_it FROM (
            SELECT conrelid, contype,
                concat('ALTER TABLE ', conrelid::regclass, ' DROP CONSTRAINT ', quote_ident(conname)) AS drop_it,
                concat('ALTER TABLE ', conrelid::regclass, ' ADD CONSTRAINT ', quote_ident(conname), ' ',
                    pg_get_constraintdef(oid)) AS add_it
            FROM pg_constraint WHERE contype IN ('f', 'u')
            UNION ALL
            SELECT indrelid, 'i', concat('DROP INDEX ', indexrelid::regclass), pg_get_indexdef(indexrelid)
            FROM pg_index WHERE indexrelid NOT IN (SELECT conindid FROM pg_constraint)
        ) AS removable ORDER BY contype
    """,
}


@contextmanager
def replacing_rows(tables: Collection[Table]) -> Iterator[None]:
    """One transaction. Indexes and references are dealt with once at the end, which is far quicker than row by row."""
    names = {table._meta.db_table for table in tables}
    if connection.vendor == "sqlite":
        # 64 MB. Unique constraints cannot come off there, and in the usual cache their pages are written over and over.
        _run("PRAGMA cache_size = -64000")
    with connection.constraint_checks_disabled(), transaction.atomic():
        removable = [row[1:] for row in sql.fetch_all(REMOVABLE[connection.vendor]) if row[0] in names]
        # Migrating leaves a few rows, such as permissions, under ids that may not be the backup's.
        _run(*(drop for drop, _add in removable), *(f"DELETE FROM {connection.ops.quote_name(name)}" for name in names))
        yield
        _run(*(add for _drop, add in reversed(removable)))
        connection.check_constraints()
        _run(*connection.ops.sequence_reset_sql(no_style(), list(tables)))
        bulk.update_statistics(*names)


def _run(*statements: str) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
