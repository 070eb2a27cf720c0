"""Reads CSV with commas, semicolons or tabs."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from django.utils.translation import gettext as _

from common.errors import InputError
from common.tables.formulas import unguard
from common.tables.grid import Grid
from common.tables.header import SEARCHED_ROWS, find_header
from common.tables.limits import MAX_CELL, MAX_COLUMNS, MEGABYTE, Limits, refuse
from common.tables.table import at_line

SEPARATORS = ",;\t"
SAMPLE_LENGTH = 100_000  # below MAX_CELL, so that a sample always parses
_SEPARATOR_HINT = re.compile(r"\Asep=.(?=[\r\n])")


def read_delimited(data: bytes, name: str, names: Sequence[str], limits: Limits) -> Grid:
    text = _SEPARATOR_HINT.sub("", _decode(data, name))
    separator = max(SEPARATORS, key=lambda separator: _fit(text[:SAMPLE_LENGTH], separator, names))
    reader = csv.reader(_lines(text, separator, name), delimiter=separator, skipinitialspace=True, strict=True)
    clean = (lambda cell: unguard(cell).strip()) if "'" in text else str.strip
    grid, line, width = Grid(point_is_decimal=separator != ";"), 1, 0
    try:
        for count, row in enumerate(reader, 1):
            width = max(width, len(row))
            limits.check_shape(name, count, width)
            grid.add(line, list(map(clean, row)))
            line = reader.line_num + 1
    except csv.Error as error:
        cause = _("a quotation mark is unmatched, or a cell has more than %(limit)s characters.")
        raise InputError(at_line(name, line, cause % {"limit": f"{MAX_CELL:,}"})) from error
    return grid


def _lines(text: str, separator: str, name: str) -> Iterator[str]:
    for line in io.StringIO(text, newline=""):
        # The reader would build all of an endless row before its cells could be counted.
        if len(line) > MEGABYTE and line.count(separator) > MAX_CELL:
            refuse(name, MAX_COLUMNS, _("columns"))
        yield line


def _decode(data: bytes, name: str) -> str:
    try:
        text = data.decode("utf-8-sig")
        if (start := data.find(b"\0")) < 0:
            return text
        cause = _("a NUL byte shows that this is not UTF-8 text. Save it as “CSV UTF-8” or as xlsx.")
    except UnicodeDecodeError as error:
        start, cause = error.start, _("the file's encoding is not UTF-8. Save it as “CSV UTF-8” or as xlsx.")
    raise InputError(at_line(name, data.count(b"\n", 0, start) + 1, cause))


def _fit(sample: str, separator: str, names: Sequence[str]) -> tuple[int, int, int]:
    """How well a separator explains the file: known names found, rows that fit under the header, and its width."""
    reader = csv.reader(io.StringIO(sample, newline=""), delimiter=separator, skipinitialspace=True)
    rows = list(islice(filter(any, reader), SEARCHED_ROWS))
    if not rows:
        return 0, 0, 0
    header = find_header(rows, names)
    width = len(rows[header.position])
    return header.known_names, sum(1 < len(row) <= width for row in rows[header.position :]), width
