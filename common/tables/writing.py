"""Writes tables. The first row is the header."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence

from common.tables.formulas import guard

Cell = str | int | float | None
Rows = Iterable[Sequence[Cell]]

CSV_TYPE = "text/csv; charset=utf-8"
XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
SHEET_NAME_LENGTH = 31
_NOT_IN_SHEET_NAMES = re.compile(r"[\[\]:*?/\\'\x00-\x1f]")


def csv_text(rows: Rows, *, line_end: str = "\n") -> str:
    """CSV for standard output, where programs expect every cell exactly as it is."""
    output = io.StringIO()
    csv.writer(output, lineterminator=line_end).writerows(rows)
    return output.getvalue()


def csv_download(rows: Rows) -> bytes:
    """CSV that opens in Excel with its accents intact and without running any cell as a formula."""
    guarded = ([guard(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return csv_text(guarded, line_end="\r\n").encode("utf-8-sig")


def xlsx_download(sheets: Mapping[str, Rows]) -> bytes:
    """A workbook with a sheet for each name. Text stays text, so 1/2 is no date and =1+1 no formula."""
    from xlsxwriter import Workbook  # slow to import, and seldom needed

    output = io.BytesIO()
    with Workbook(output, {"in_memory": True, "nan_inf_to_errors": True}) as book:
        header_format, text_format = book.add_format({"bold": True}), book.add_format({"num_format": "@"})
        for name, rows in zip(_sheet_names(sheets), sheets.values(), strict=True):
            sheet = book.add_worksheet(name)
            for line, row in enumerate(rows):
                for column, cell in enumerate(row):
                    if not isinstance(cell, str):
                        sheet.write(line, column, cell)
                    elif cell:
                        sheet.write_string(line, column, cell, text_format if line else header_format)
            sheet.freeze_panes(1, 0)
            sheet.autofit(max_width=400)
    return output.getvalue()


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
