"""What calamine does not tell about an xlsx file: how much memory a sheet will take, and which cells are percentages.

Calamine fills the whole rectangle that a sheet's cells span and copies a shared string into each cell that uses it, so
a file of a few kilobytes can ask for more memory than there is.
"""

import posixpath
import re
from collections.abc import Iterator
from functools import lru_cache
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from common.tables.limits import MAX_COLUMNS, Limits

MAX_HELD_ELEMENTS = 500_000
BUILT_IN_PERCENT_FORMATS = {"9", "10"}
_LITERALS = re.compile(r'"[^"]*"|\\.')


class Archive:
    def __init__(self, package: ZipFile, name: str, limits: Limits) -> None:
        self.package, self.name, self.limits = package, name, limits
        limits.check_unpacked(name, sum(part.file_size for part in package.infolist()))
        self.parts = {part.lower(): part for part in package.namelist()}
        self.string_lengths = [sum(map(len, item.itertext())) for item in self._elements("xl/sharedStrings.xml", "si")]
        self.percent_styles = self._percent_styles()
        self.sheet_parts = self._sheet_parts()

    def inspect(self, sheet: str) -> set[tuple[int, int]]:
        """Refuse a sheet that is too large. Return the line and column index of each cell shown as a percentage."""
        percentages = set()
        line = width = text_length = 0
        for row in self._elements(self.sheet_parts[sheet], "row"):
            line, column = int(row.get("r", line + 1)), -1
            for cell in row:
                if reference := cell.get("r"):
                    letters = reference.rstrip("0123456789")
                    line, column = int(reference[len(letters) :]), _column_index(letters)
                else:
                    column += 1
                if len(cell):  # cells that are only formatted take no room
                    width = max(width, column + 1)
                    self.limits.check_shape(self.name, line, width)
                    if cell.get("t") == "s":
                        text_length += self.string_lengths[int(cell[-1].text or 0)]
                    elif cell.get("s") in self.percent_styles:
                        percentages.add((line, column))
            self.limits.check_unpacked(self.name, text_length)
        return percentages

    def _elements(self, part: str, tag: str) -> Iterator[Element]:
        if part.lower() not in self.parts:
            return
        with self.package.open(self.parts[part.lower()]) as stream:
            held = 0
            for _, element in iterparse(stream):
                held += 1
                if element.tag.rpartition("}")[2] == tag:
                    yield element
                    element.clear()
                    held = 0
                elif held > MAX_HELD_ELEMENTS:
                    raise ValueError(f"{part} has a larger {tag} than any spreadsheet writes")

    def _percent_styles(self) -> set[str]:
        formats = BUILT_IN_PERCENT_FORMATS | {
            custom.get("numFmtId")
            for custom in self._elements("xl/styles.xml", "numFmt")
            if "%" in _LITERALS.sub("", custom.get("formatCode", ""))
        }
        return {
            str(index)
            for styles in self._elements("xl/styles.xml", "cellXfs")
            for index, style in enumerate(styles)
            if style.get("numFmtId") in formats
        }

    def _sheet_parts(self) -> dict[str, str]:
        targets = {
            link.attrib["Id"]: posixpath.join("/xl", link.attrib["Target"]).lstrip("/")
            for link in self._elements("xl/_rels/workbook.xml.rels", "Relationship")
        }
        return {
            sheet.attrib["name"]: targets[value]
            for sheet in self._elements("xl/workbook.xml", "sheet")
            for attribute, value in sheet.items()
            if attribute.endswith("}id")
        }


@lru_cache(maxsize=MAX_COLUMNS)
def _column_index(letters: str) -> int:
    index = 0
    for letter in letters.upper():
        index = index * 26 + ord(letter) - ord("A") + 1
    return index - 1
