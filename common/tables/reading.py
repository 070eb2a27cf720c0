"""Turns a CSV or xlsx file, as people save it, into a Table."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import IO

from django.utils.translation import gettext as _

from common.errors import InputError
from common.tables.delimited import read_delimited
from common.tables.grid import Grid
from common.tables.header import find_header
from common.tables.limits import COMMAND_LIMITS, MEGABYTE, UPLOAD_LIMITS, Limits
from common.tables.table import Table, at_line
from common.tables.totals import find_totals
from common.tables.workbook import read_sheets

ZIP_SIGNATURE = b"PK\x03\x04"
OLD_EXCEL_SIGNATURE = b"\xd0\xcf\x11\xe0"


def read_table(
    source: Path | IO[bytes], name: str = "", *, required: Sequence[str] = (), expected: Sequence[str] = ()
) -> Table:
    """Read a command's file (a path) or an upload (a stream, with lower limits).

    The `required` columns must be there. The `expected` ones need not be, but likewise help to find the header.
    """
    if isinstance(source, Path):
        with source.open("rb") as stream:
            table = _read(stream, name or str(source), [*required, *expected], COMMAND_LIMITS)
    else:
        table = _read(source, name or "The file", [*required, *expected], UPLOAD_LIMITS)
    for column in required:
        table.index(column)
    return table


def _read(stream: IO[bytes], name: str, names: Sequence[str], limits: Limits) -> Table:
    data = stream.read(limits.megabytes * MEGABYTE + 1)
    if len(data) > limits.megabytes * MEGABYTE:
        raise InputError(
            _("%(name)s is larger than %(limit)s MB, which is the limit.") % {"name": name, "limit": limits.megabytes}
        )
    if data.startswith(OLD_EXCEL_SIGNATURE):
        raise InputError(
            _("%(name)s is an old xls workbook or has a password. Save it as xlsx, without a password.")
            % {"name": name}
        )
    if data.startswith(ZIP_SIGNATURE):
        grid = _choose_sheet(read_sheets(data, name, limits), names)
    else:
        grid = read_delimited(data, name, names, limits)
    if not grid or not grid.rows:
        raise InputError(_("%(name)s is empty.") % {"name": name})
    return _table(grid, name, find_header(grid.rows, names).position, limits)


def _choose_sheet(sheets: Iterable[Grid], names: Sequence[str]) -> Grid | None:
    """The first sheet with the known names; else the first with several columns, since notes have one."""
    fallback = None
    for sheet in sheets:
        if find_header(sheet.rows, names).known_names:
            return sheet
        if sheet.rows and (fallback is None or len(fallback.rows[0]) == 1 < len(sheet.rows[0])):
            fallback = sheet
    return fallback


def _table(grid: Grid, name: str, position: int, limits: Limits) -> Table:
    header, rows, lines = grid.rows[position], grid.rows[position + 1 :], grid.line_numbers[position + 1 :]
    _fit_to_header(rows, len(header), name, lines)
    warnings = []
    if totals := find_totals(rows):
        cause = _("left out, with any rows below it, since it looks like a total. If it is data, move it higher up.")
        warnings.append(at_line(name, lines[totals], cause))
        del rows[totals:], lines[totals:]

    used = [index for index, title in enumerate(header) if title or any(row[index] for row in rows)]
    spoiled = {}
    for index, column in enumerate(used):
        if line := next((line for line in grid.spoiled[column] if lines and lines[0] <= line <= lines[-1]), None):
            spoiled[index] = bisect_left(lines, line)
    if len(used) < len(header):
        header, *rows = ([row[index] for index in used] for row in (header, *rows))
    return Table(name, header, rows, lines, grid.point_is_decimal, spoiled, limits, warnings)


def _fit_to_header(rows: list[list[str]], width: int, name: str, lines: list[int]) -> None:
    for line, row in zip(lines, rows, strict=True):
        if len(row) != width:
            if any(row[width:]):
                cause = _(
                    "%(cells)s cells stand under a header of %(width)s. "
                    "Put quotation marks around a cell that holds the separator."
                )
                raise InputError(at_line(name, line, cause % {"cells": len(row), "width": width}))
            row[width:] = []
            row.extend([""] * (width - len(row)))
