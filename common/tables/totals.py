"""Finds the totals that people add below a table."""

from collections.abc import Sequence

from common.tables.header import column_key
from common.tables.numbers import is_number

LABELS = {"total", "totals", "grandtotal", "sum", "average", "mean", "median", "count"}
SEARCHED_ROWS = 10


def find_totals(rows: Sequence[Sequence[str]]) -> int | None:
    """The first row of totals, if only more totals and notes of one cell follow it."""
    found = None
    for position in reversed(range(1, len(rows))[-SEARCHED_ROWS:]):
        label, *figures = filter(None, rows[position])
        if not figures:
            continue
        if column_key(label).rstrip(":") not in LABELS or not all(is_number(cell.rstrip("% ")) for cell in figures):
            break
        # A word that the data uses too, as "total" may answer a question on eclipses, is no label.
        column, key = rows[position].index(label), column_key(label)
        if key in map(column_key, {row[column] for row in rows[:position]}):
            break
        found = position
    return found
