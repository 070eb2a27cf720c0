"""What both file formats are read into, before the header is known."""

from collections import defaultdict
from dataclasses import dataclass, field


@dataclass
class Grid:
    """The rows of a file or sheet that are not empty."""

    point_is_decimal: bool
    rows: list[list[str]] = field(default_factory=list)
    line_numbers: list[int] = field(default_factory=list)
    # A column's index → the lines where a workbook has a date, a time or an error.
    spoiled: defaultdict[int, list[int]] = field(default_factory=lambda: defaultdict(list))

    def add(self, line: int, cells: list[str]) -> None:
        if any(cells):
            self.rows.append(cells)
            self.line_numbers.append(line)
