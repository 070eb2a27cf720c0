"""A table of text, which can say where each cell came from."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from common.errors import InputError
from common.tables.header import column_key
from common.tables.limits import Limits
from common.tables.numbers import NumberError, read_numbers

SHOWN_COLUMNS = 12


@dataclass(frozen=True)
class Table:
    """Cells are trimmed, no row is empty, and every row is as long as the header.

    Take values from `column` or `numbers`, which refuse cells that a spreadsheet has spoiled. `rows` shows them as is.
    """

    name: str
    header: list[str]
    rows: list[list[str]]
    line_numbers: list[int]
    point_is_decimal: bool
    spoiled: Mapping[int, int]  # a column's index → its first row with a date, a time or an error
    limits: Limits
    warnings: list[str] = field(default_factory=list)

    def has(self, name: str) -> bool:
        return column_key(name) in map(column_key, self.header)

    def index(self, name: str) -> int:
        found = [index for index, title in enumerate(self.header) if column_key(title) == column_key(name)]
        if len(found) > 1:
            raise InputError(
                _("%(name)s has %(count)s columns named “%(column)s”. Rename or delete all but one.")
                % {"name": self.name, "count": len(found), "column": name}
            )
        if not found:
            shown = ", ".join(map(quoted, self.header[:SHOWN_COLUMNS]))
            raise InputError(
                _("%(name)s has no column “%(column)s”. Its header has %(shown)s.")
                % {"name": self.name, "column": name, "shown": shown}
            )
        return found[0]

    def column(self, name: str | int) -> list[str]:
        """The cells under a name, or at an index."""
        index = self.index(name) if isinstance(name, str) else name
        if index in self.spoiled:
            raise self._spoiled_error(self.spoiled[index], index)
        return [row[index] for row in self.rows]

    def numbers(self, name: str | int, *, blank: float | None = None) -> list[float]:
        """A column of finite numbers. An empty cell counts as `blank`, and is refused without it."""
        cells = self.column(name)
        try:
            return read_numbers(cells, self.point_is_decimal, blank)
        except NumberError as error:
            title = name if isinstance(name, str) else self.header[name]
            cause = _("%(cell)s in column %(title)s %(cause)s") % {
                "cell": quoted(error.text),
                "title": quoted(title),
                "cause": error.cause,
            }
            raise self.error(cells.index(error.text), cause) from error

    def error(self, row: int, cause: str) -> InputError:
        """A refusal that names the place of `rows[row]`."""
        return InputError(at_line(self.name, self.line_numbers[row], cause))

    def warn(self, row: int, cause: str) -> None:
        self.warnings.append(at_line(self.name, self.line_numbers[row], cause))

    def _spoiled_error(self, row: int, index: int) -> InputError:
        if (value := self.rows[row][index]).startswith("#"):
            cause = _("column %(title)s holds the error %(value)s. Type the value again.")
        else:
            cause = _(
                "column %(title)s holds the date or time %(value)s, which a spreadsheet may have made of an entry such "
                "as 1/2. Format the column as Text and type it again."
            )
        return self.error(row, cause % {"title": quoted(self.header[index]), "value": value})


def at_line(name: str, line: int, cause: str) -> str:
    return _("%(name)s, line %(line)s: %(cause)s") % {"name": name, "line": line, "cause": cause}


def one_line(text: str) -> str:
    """A cell without the line breaks and escapes that would act on a terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]+", " ", text)


def quoted(text: str, length: int = 40) -> str:
    """A cell as it fits in a one-line message."""
    line = one_line(text)
    return f"“{line}”" if len(line) <= length else f"“{line[:length]}…”"
