"""Reads a community's activity from a table: a column of accounts, and a column of counts for each data point."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from common.arrays import Bools, Floats
from common.errors import InputError
from common.tables import Table, column_key, quoted, read_table

MAX_COUNT = 1e15


@dataclass(frozen=True)
class ActivityFile:
    accounts: list[str]
    columns: list[str]
    counts: Floats
    warnings: list[str]

    def on_side(self, side: str) -> Bools:
        return np.array([column_key(column).startswith(side) for column in self.columns])


def read_activity(path: Path) -> ActivityFile:
    table = read_table(path, required=["account"])
    if not table.rows:
        raise InputError(f"{table.name} has a header and no accounts.")
    others = [index for index, title in enumerate(table.header) if column_key(title) != "account"]
    notes = [index for index in others if _holds_notes(table, index)]
    columns = [table.header[index] for index in others if index not in notes]
    if not columns:
        raise InputError(f"{table.name} has no counts. Add columns such as given_posts and received_upvotes.")
    if not all(columns):
        raise InputError(f"{table.name} has a column with no name. Name it or delete it.")
    for index in notes:
        table.warnings.append(f"{table.name}: column {quoted(table.header[index])} has no numbers, and is left out.")

    accounts, counts = _accounts(table), np.column_stack([_counts(table, column) for column in columns])
    # People put footnotes below a table.
    while len(accounts) > 1 and np.isnan(counts[-1]).all():
        table.warn(len(accounts) - 1, "left out, since it has no counts. Type a 0 if it is an account.")
        accounts.pop()
        counts = counts[:-1]
    return ActivityFile(accounts, columns, np.nan_to_num(counts), table.warnings)


def _holds_notes(table: Table, index: int) -> bool:
    is_on_a_side = column_key(table.header[index]).startswith(("given", "received"))
    return not is_on_a_side and not any(row[index][:1].isdigit() or row[index][-1:].isdigit() for row in table.rows)


def _accounts(table: Table) -> list[str]:
    rows: dict[str, int] = {}
    for row, account in enumerate(table.column("account")):
        if not account:
            raise table.error(row, "the account has no name.")
        if (first := rows.setdefault(account, row)) != row:
            raise table.error(row, f"{quoted(account)} is also on line {table.line_numbers[first]}. Keep one row.")
    return list(rows)


def _counts(table: Table, column: str) -> Floats:
    """An empty cell is NaN."""
    counts = np.array(table.numbers(column, blank=np.nan))
    for row in np.flatnonzero((counts < 0) | (counts > MAX_COUNT))[:1].tolist():
        cell = quoted(table.column(column)[row])
        raise table.error(row, f"{cell} in column {quoted(column)} is not a count from 0 to {MAX_COUNT:.0e}.")
    return counts
