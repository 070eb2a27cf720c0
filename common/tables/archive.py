"""What calamine does not tell about an xlsx file: how much memory a sheet will take, and which cells are percentages.

Calamine fills the whole rectangle that a sheet's cells span and copies a shared string into each cell that uses it, so
a file of a few kilobytes can ask for more memory than there is.
"""

import posixpath
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile
from zipfile import ZipFile

from common.tables.elements import Element, elements
from common.tables.limits import MAX_COLUMNS, Limits

BUILT_IN_PERCENT_FORMATS = {"9", "10"}
_LITERALS = re.compile(r'"[^"]*"|\\.')


class Archive:
    def __init__(self, package: ZipFile, name: str, limits: Limits) -> None:
        self.package, self.name, self.limits = package, name, limits
        limits.check_unpacked(name, sum(part.file_size for part in package.infolist()))
        self.parts = {part.lower(): part for part in package.namelist()}
        self.string_sizes = self._string_sizes()
        self.percent_styles = self._percent_styles()
        self.sheet_parts = self._sheet_parts()
        if len({part.lower() for part in self.sheet_parts.values()}) < len(self.sheet_parts):
            raise ValueError("two sheets share one part")

    def inspect(self, sheet: str) -> set[tuple[int, int]]:
        """Refuse a sheet that is too large. Return the line and column, from 1, of each cell shown as a percentage."""
        percentages = set()
        height = width = text_size = 0
        for line, column, cell, value in self._values(sheet):
            if line > height or column > width:
                height, width = max(height, line), max(width, column)
                self.limits.check_shape(self.name, height, width)
            if cell.get("t") == "s":
                text_size += self.string_sizes[int(value or 0)]
                self.limits.check_unpacked(self.name, text_size)
            elif cell.get("s") in self.percent_styles:
                percentages.add((line, column))
        return percentages

    def _values(self, sheet: str) -> Iterator[tuple[int, int, dict[str, str], str]]:
        """Line, column, attributes and value. Cells that are only formatted take no room, and are left out."""
        line = column = 0
        cell: dict[str, str] = {}
        for element in self._elements(self.sheet_parts[sheet]):
            if element.tag == "row":
                line, column = int(element.attributes.get("r", line + 1)), 0
            elif element.tag == "c":
                cell, column = element.attributes, column + 1
                if reference := cell.get("r"):
                    letters = reference.rstrip("0123456789")
                    line, column = int(reference[len(letters) :]), _column_number(letters)
            elif element.tag in ("v", "is"):
                yield line, column, cell, element.text

    def _elements(self, part: str) -> Iterator[Element]:
        if part.lower() in self.parts:
            with self.package.open(self.parts[part.lower()]) as stream:
                yield from elements(stream)

    def _string_sizes(self) -> list[int]:
        sizes = []
        for element in self._elements("xl/sharedStrings.xml"):
            if element.tag == "si":
                sizes.append(0)
            elif element.tag == "t":
                sizes[-1] += len(element.text.encode())
        return sizes

    def _percent_styles(self) -> set[str]:
        styles, formats = self._elements("xl/styles.xml"), set(BUILT_IN_PERCENT_FORMATS)
        for element in takewhile(lambda element: element.tag != "cellXfs", styles):
            if "%" in _LITERALS.sub("", element.attributes.get("formatCode", "")):
                formats.add(element.attributes["numFmtId"])
        used = (element.attributes.get("numFmtId") for element in styles if element.tag == "xf")
        return {str(index) for index, number in enumerate(used) if number in formats}

    def _sheet_parts(self) -> dict[str, str]:
        targets = {
            link.attributes["Id"]: posixpath.join("/xl", link.attributes["Target"]).lstrip("/")
            for link in self._elements("xl/_rels/workbook.xml.rels")
            if link.tag == "Relationship"
        }
        return {
            sheet.attributes["name"]: targets[value]
            for sheet in self._elements("xl/workbook.xml")
            if sheet.tag == "sheet"
            for attribute, value in sheet.attributes.items()
            if attribute.endswith(":id")
        }


@lru_cache(maxsize=MAX_COLUMNS)
def _column_number(letters: str) -> int:
    # No spreadsheet has a column of four letters, and that is already past the limit.
    return sum((ord(letter) - ord("A") + 1) * 26**place for place, letter in enumerate(letters.upper()[::-1][:4]))
