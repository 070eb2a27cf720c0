"""How large a table may be."""

import csv
from dataclasses import dataclass
from typing import NoReturn

from django.utils.translation import gettext as _

from common.errors import InputError

MEGABYTE = 2**20
MAX_COLUMNS = 2_000
MAX_CELL = csv.field_size_limit()
MAX_DOWNLOAD_ROWS = 1_048_576  # all that Excel opens
MAX_DOWNLOAD_CHARACTERS = 100_000_000


@dataclass(frozen=True)
class Limits:
    megabytes: int
    unpacked_megabytes: int
    rows: int
    cells: int

    def check_shape(self, name: str, rows: int, columns: int) -> None:
        if rows > self.rows:
            refuse(name, self.rows, _("rows"))
        if columns > MAX_COLUMNS:
            refuse(name, MAX_COLUMNS, _("columns"))
        if rows * columns > self.cells:
            refuse(name, self.cells, _("cells"))

    def check_unpacked(self, name: str, size: int) -> None:
        if size > self.unpacked_megabytes * MEGABYTE:
            raise InputError(
                _("%(name)s unpacks to more than %(limit)s MB, which is the limit.")
                % {"name": name, "limit": self.unpacked_megabytes}
            )


def refuse(name: str, limit: int, unit: str) -> NoReturn:
    message = _("%(name)s has more than %(limit)s %(unit)s, which is the limit.")
    raise InputError(message % {"name": name, "limit": f"{limit:,}", "unit": unit})


COMMAND_LIMITS = Limits(megabytes=200, unpacked_megabytes=500, rows=2_000_000, cells=30_000_000)
UPLOAD_LIMITS = Limits(megabytes=10, unpacked_megabytes=50, rows=200_000, cells=2_000_000)
