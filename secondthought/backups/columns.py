"""Spells each kind of value one way, whichever database it comes from or goes to.

Numbers, text and truth values need nothing. The database itself spells times and JSON, since making Python objects of
millions of them would take most of a backup's time.
"""

from base64 import b64encode
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from django.db import connection, models
from django.db.models.functions import Cast
from django.utils.duration import duration_iso_string

from secondthought.backups.archive import Batch

Table = type[models.Model]
Converters = dict[int, Callable[[Any], Any]]

BATCH_ROWS, BATCH_PICTURES = 1000, 10
# As text that the field's own `to_python` reads back. JSON has no infinity, so floats are here too.
SPELLINGS: dict[str, Callable[[Any], str]] = {
    "BinaryField": lambda value: b64encode(value).decode(),
    "DateField": str,
    "DecimalField": str,
    "DurationField": duration_iso_string,
    "FloatField": repr,
    "TimeField": str,
    "UUIDField": str,
}


class TimeAsText(models.Func):
    """In UTC, exactly as Django stores it in SQLite, which compares times as text."""

    output_field: Any = models.TextField()
    template = "CAST(%(expressions)s AS text)"

    def as_postgresql(self, *arguments: Any) -> Any:
        template = "replace(to_char(%(expressions)s AT TIME ZONE 'UTC', 'YYYY-MM-DD HH24:MI:SS.US'), '.000000', '')"
        return self.as_sql(*arguments, template=template)  # type: ignore[misc]


def fields_of(table: Table) -> list[Any]:
    return sorted((field for field in table._meta.local_concrete_fields if not field.generated), key=_column)


def columns_of(table: Table) -> list[str]:
    return list(map(_column, fields_of(table)))


def read_batches(table: Table) -> Iterator[Batch]:
    fields = fields_of(table)
    kinds = list(map(_kind, fields))
    spellings = {place: SPELLINGS[kind] for place, kind in enumerate(kinds) if kind in SPELLINGS}
    size = BATCH_PICTURES if "BinaryField" in kinds else BATCH_ROWS
    rows = table._base_manager.order_by().values_list(*map(_selected, fields)).iterator(size)
    while batch := list(islice(rows, size)):
        yield _converted(batch, spellings)


def prepared(table: Table, batches: Iterator[Batch]) -> Iterator[Batch]:
    """The file's rows as the database takes them."""
    readers = {place: _reader(field) for place, field in enumerate(fields_of(table)) if _kind(field) in SPELLINGS}
    return (_converted(batch, readers) for batch in batches)


def _column(field: Any) -> str:
    return str(field.column)


def _kind(field: Any) -> str:
    return _kind(field.target_field) if field.is_relation else str(field.get_internal_type())


def _selected(field: Any) -> Any:
    if _kind(field) == "DateTimeField":
        return TimeAsText(field.attname)
    return Cast(field.attname, models.TextField()) if _kind(field) == "JSONField" else field.attname


def _reader(field: Any) -> Callable[[str], Any]:
    if _kind(field) == "FloatField":
        return float
    return lambda text: field.get_db_prep_save(field.to_python(text), connection)


def _converted(batch: Batch, converters: Converters) -> Batch:
    if not converters:
        return batch
    rows = list(map(list, batch))
    for place, convert in converters.items():
        for row in rows:
            if row[place] is not None:
                row[place] = convert(row[place])
    return rows
