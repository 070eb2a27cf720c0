"""Writes tables. The first row is the header."""

import codecs
import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from django.utils.translation import gettext as _

from common.tables.formulas import guard
from common.tables.limits import MAX_DOWNLOAD_CHARACTERS, MAX_DOWNLOAD_ROWS, refuse

Cell = str | int | float | None
Rows = Iterable[Sequence[Cell]]

CSV_TYPE = "text/csv; charset=utf-8"
XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
SHEET_NAME_LENGTH = 31
WIDEST_COLUMN = 56  # characters
_NOT_IN_SHEET_NAMES = re.compile(r"[\[\]:*?/\\'\x00-\x1f]")


def csv_text(rows: Rows) -> str:
    """CSV for standard output, where programs expect every cell exactly as it is."""
    output = io.StringIO()
    csv.writer(output, lineterminator="\n").writerows(rows)
    return output.getvalue()


def csv_download(rows: Rows) -> bytes:
    """CSV that opens in Excel with its accents intact and without running any cell as a formula."""
    output = io.BytesIO()
    guarded = ([guard(cell) if isinstance(cell, str) else cell for cell in row] for row in _bounded(rows))
    csv.writer(codecs.getwriter("utf-8-sig")(output)).writerows(guarded)
    return output.getvalue()


def xlsx_download(sheets: Mapping[str, Rows]) -> bytes:
    """A workbook with a sheet for each name. Text stays text, so 1/2 is no date and =1+1 no formula."""
    from xlsxwriter import Workbook  # slow to import, and seldom needed

    output = io.BytesIO()
    with Workbook(output, {"constant_memory": True, "nan_inf_to_errors": True}) as book:
        header_format, text_format = book.add_format({"bold": True}), book.add_format({"num_format": "@"})
        for name, rows in zip(_sheet_names(sheets), sheets.values(), strict=True):
            sheet, widths = book.add_worksheet(name), defaultdict[int, int](int)
            for line, row in enumerate(_bounded(rows)):
                for column, cell in enumerate(row):
                    if not isinstance(cell, str):
                        sheet.write(line, column, cell)
                    elif cell:
                        widths[column] = max(widths[column], len(cell))
                        sheet.write_string(line, column, cell, text_format if line else header_format)
            sheet.freeze_panes(1, 0)
            for column, width in widths.items():
                sheet.set_column(column, column, min(width, WIDEST_COLUMN) + 3)
    return output.getvalue()


def _bounded(rows: Rows) -> Iterator[Sequence[Cell]]:
    """A long text that stands in every row can make gigabytes of a small survey."""
    characters = 0
    for count, row in enumerate(rows, 1):
        characters += sum(len(cell) for cell in row if isinstance(cell, str))
        if count > MAX_DOWNLOAD_ROWS:
            refuse(_("The download"), MAX_DOWNLOAD_ROWS, _("rows"))
        if characters > MAX_DOWNLOAD_CHARACTERS:
            refuse(_("The download"), MAX_DOWNLOAD_CHARACTERS, _("characters"))
        yield row


def _sheet_names(titles: Iterable[str]) -> list[str]:
    """Excel wants them short, distinct and free of some signs."""
    names: dict[str, str] = {}
    for title in titles:
        name = stem = _NOT_IN_SHEET_NAMES.sub(" ", title).strip()[:SHEET_NAME_LENGTH] or "Sheet"
        copy = 1
        while name.lower() in names:
            copy += 1
            name = f"{stem[: SHEET_NAME_LENGTH - 6]} ({copy})"
        names[name.lower()] = name
    return list(names.values())
