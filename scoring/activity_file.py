"""Reads a community's activity from a table: a column of accounts, and a column of counts for each data point."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from common.arrays import Bools, Floats
from common.errors import InputError
from common.tables import Table, column_key, quoted, read_table

MAX_COUNT = 1e15
TOTAL_ROWS = ("total", "totals", "grandtotal", "sum")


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
    columns = [title for title in table.header if column_key(title) != "account"]
    if not columns:
        raise InputError(f"{table.name} has no counts. Add columns such as given_posts and received_upvotes.")
    if not all(columns):
        raise InputError(f"{table.name} has a column with no name. Name it or delete it.")
    if not table.rows:
        raise InputError(f"{table.name} has a header and no accounts.")
    accounts, counts = _accounts(table), np.column_stack([_counts(table, column) for column in columns])
    if len(accounts) > 1 and column_key(accounts[-1]) in TOTAL_ROWS and np.allclose(counts[-1], counts[:-1].sum(0)):
        warning = f"{table.name}, line {table.line_numbers[-1]}: left out, since it is the total of the other rows."
        return ActivityFile(accounts[:-1], columns, counts[:-1], [warning])
    return ActivityFile(accounts, columns, counts, [])


def _accounts(table: Table) -> list[str]:
    rows: dict[str, int] = {}
    for row, account in enumerate(table.column("account")):
        if not account:
            raise table.error(row, "the account has no name.")
        if (first := rows.setdefault(account, row)) != row:
            raise table.error(row, f"{quoted(account)} is also on line {table.line_numbers[first]}. Keep one row.")
    return list(rows)


def _counts(table: Table, column: str) -> Floats:
    counts = np.array(table.numbers(column, blank=0))
    for row in np.flatnonzero((counts < 0) | (counts > MAX_COUNT))[:1].tolist():
        cell = quoted(table.column(column)[row])
        raise table.error(row, f"{cell} in column {quoted(column)} is not a count from 0 to {MAX_COUNT:.0e}.")
    return counts
