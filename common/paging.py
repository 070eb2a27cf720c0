"""Cursor paging for pages and the API. A cursor holds the last row's sort key, so pages never overlap."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import orjson
from django.core.exceptions import ValidationError
from django.db.models import Model, Q, QuerySet
from django.utils.translation import gettext as _

from common.errors import InputError

PAGE_SIZE = 30
T = TypeVar("T")
M = TypeVar("M", bound=Model)


@dataclass(frozen=True)
class Page(Generic[T]):
    items: list[T]
    next_cursor: str | None = None


def page_of(rows: QuerySet[M], cursor: str | None, size: int = PAGE_SIZE) -> Page[M]:
    """`rows` must be ordered by its own numeric or time columns, the last of them unique."""
    order = [str(column) for column in rows.query.order_by]
    if cursor:
        try:
            rows = rows.filter(_after(order, decode_cursor(cursor, len(order))))
        except (ValidationError, TypeError, ValueError, OverflowError):
            raise _bad_cursor() from None
    items = list(rows[: size + 1])
    if len(items) <= size:
        return Page(items)
    return Page(items[:size], encode_cursor([getattr(items[size - 1], column.lstrip("-")) for column in order]))


def encode_cursor(key: Sequence[Any]) -> str:
    return base64.urlsafe_b64encode(orjson.dumps(key)).decode().rstrip("=")


def decode_cursor(cursor: str, length: int, kinds: tuple[type, ...] = (int, float, str)) -> list[Any]:
    try:
        key = orjson.loads(base64.urlsafe_b64decode(cursor + "=="))
    except ValueError:
        raise _bad_cursor() from None
    if not isinstance(key, list) or len(key) != length or not all(isinstance(part, kinds) for part in key):
        raise _bad_cursor()
    return key


def _bad_cursor() -> InputError:
    return InputError(_("That cursor does not belong to this list. Start again from the first page."))


def _after(order: list[str], key: list[Any]) -> Q:
    column, beyond = order[0].lstrip("-"), "lt" if order[0].startswith("-") else "gt"
    past = Q(**{f"{column}__{beyond}": key[0]})
    if len(order) == 1:
        return past
    # The outer bound lets the database start its index scan at the cursor.
    return Q(**{f"{column}__{beyond}e": key[0]}) & (past | _after(order[1:], key[1:]))
