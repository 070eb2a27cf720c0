"""Reads the visible sheets of an xlsx file as text."""

import io
import zlib
from collections.abc import Iterator, Sequence
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile, ZipFile

from django.utils.translation import gettext as _
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from common.errors import InputError
from common.tables.archive import Archive
from common.tables.grid import Grid
from common.tables.limits import MAX_CELL, Limits, refuse
from common.tables.numbers import is_ambiguous

MAX_SHEETS = 10
_DAMAGE = (BadZipFile, CalamineError, EOFError, ExpatError, LookupError, RuntimeError, ValueError, zlib.error)


def read_sheets(data: bytes, name: str, limits: Limits) -> Iterator[Grid]:
    try:
        archive = Archive(ZipFile(io.BytesIO(data)), name, limits)
        if not archive.sheet_parts:
            raise InputError(_("%(name)s is not an xlsx workbook. Save it as xlsx or as “CSV UTF-8”.") % {"name": name})
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for sheet in book.sheets_metadata[:MAX_SHEETS]:
            if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet:
                percentages = archive.inspect(sheet.name)
                yield _grid(book.get_sheet_by_name(sheet.name, load_merged_cells=False), name, percentages)
    except _DAMAGE as error:
        raise InputError(
            _("%(name)s is damaged or is not an xlsx workbook. Save it again as xlsx.") % {"name": name}
        ) from error


def _grid(sheet: CalamineSheet, name: str, percentages: set[tuple[int, int]]) -> Grid:
    grid = Grid(point_is_decimal=True)

    def text(value: object, line: int, column: int) -> str:
        match value:
            case str():
                if len(value) > MAX_CELL:
                    refuse(name, MAX_CELL, _("characters in a cell"))
                if value[-4:-3] == "." and is_ambiguous(value):
                    grid.point_is_decimal = False
                return value.strip()
            case bool():
                return str(value).upper()
            case float() | int():
                # Excel keeps 15 digits; the rest is binary noise.
                return f"{value * 100:.15g}%" if (line, column) in percentages else f"{value:.15g}"
        grid.spoiled[column - 1].append(line)
        return value.value if isinstance(value, CellError) else str(value)

    rows: Sequence[Sequence[object]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    for line, row in enumerate(rows, 1):
        if row.count("") < len(row):
            grid.add(line, [text(value, line, column) for column, value in enumerate(row, 1)])
    return grid
