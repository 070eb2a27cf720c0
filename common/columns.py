from collections.abc import Collection, Sequence
from datetime import UTC
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, models

M = TypeVar("M", bound=models.Model)


class Columns(Generic[M]):
    """A model's columns in a query written by hand. As text it is their SELECT list, and `load` reads them back."""

    def __init__(self, model: type[M], alias: str, only: Collection[str] = ()) -> None:
        fields = [field for field in model._meta.fields if not only or field.name in only]
        self.model, self.names = model, [field.attname for field in fields]
        self.times = [at for at, field in enumerate(fields) if isinstance(field, models.DateTimeField)]
        self.sql = ", ".join(f"{alias}.{field.column}" for field in fields)

    def __str__(self) -> str:
        return self.sql

    def __len__(self) -> int:
        return len(self.names)

    def load(self, row: Sequence[Any], start: int = 0) -> M:
        values = list(row[start : start + len(self.names)])
        for at in self.times:
            # Both databases give UTC, but SQLite does not say so.
            values[at] = values[at] and values[at].replace(tzinfo=UTC)
        return self.model.from_db(DEFAULT_DB_ALIAS, self.names, values)
