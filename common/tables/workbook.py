"""Reads the visible sheets of an xlsx file as text."""

import io
import zlib
from collections.abc import Iterator, Sequence
from datetime import date, time, timedelta
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile

from django.utils.translation import gettext as _
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from common.errors import InputError
from common.tables.archive import Archive
from common.tables.grid import Grid
from common.tables.limits import Limits
from common.tables.numbers import is_ambiguous

MAX_SHEETS = 10
_DAMAGE = (BadZipFile, CalamineError, EOFError, LookupError, ParseError, RuntimeError, ValueError, zlib.error)


def read_sheets(data: bytes, name: str, limits: Limits) -> Iterator[Grid]:
    try:
        archive = Archive(ZipFile(io.BytesIO(data)), name, limits)
        if not archive.sheet_parts:
            raise InputError(_("%(name)s is not an xlsx workbook. Save it as xlsx or as “CSV UTF-8”.") % {"name": name})
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for sheet in book.sheets_metadata[:MAX_SHEETS]:
            if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet:
                percentages = archive.inspect(sheet.name)
                yield _grid(book.get_sheet_by_name(sheet.name, load_merged_cells=False), percentages)
    except _DAMAGE as error:
        raise InputError(
            _("%(name)s is damaged or is not an xlsx workbook. Save it again as xlsx.") % {"name": name}
        ) from error


def _grid(sheet: CalamineSheet, percentages: set[tuple[int, int]]) -> Grid:
    grid = Grid(point_is_decimal=True)

    def text(value: object, line: int, column: int) -> str:
        match value:
            case str():
                if value[-4:-3] == "." and is_ambiguous(value):
                    grid.point_is_decimal = False
                return value.strip()
            case bool():
                return str(value).upper()
            case int() | float():
                # Excel keeps 15 digits; the rest is binary noise.
                return f"{value * 100:.15g}%" if (line, column) in percentages else f"{value:.15g}"
            case CellError():
                grid.spoiled.append(
                    (line, column, _("holds the error %(value)s. Type the value again.") % {"value": value.value})
                )
                return value.value
            case date() | time() | timedelta():
                cause = _(
                    "holds the date or time %(value)s, which a spreadsheet may have made of an entry such as 1/2. "
                    "Format the column as Text and type it again."
                ) % {"value": value}
                grid.spoiled.append((line, column, cause))
        return str(value)

    rows: Sequence[Sequence[object]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    for line, row in enumerate(rows, 1):
        grid.add(line, [text(value, line, column) for column, value in enumerate(row)])
    return grid
