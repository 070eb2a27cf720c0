"""How large a table may be."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from common.errors import InputError

MEGABYTE = 2**20
MAX_COLUMNS = 2_000


@dataclass(frozen=True)
class Limits:
    megabytes: int
    unpacked_megabytes: int
    rows: int
    cells: int

    def check_shape(self, name: str, rows: int, columns: int) -> None:
        for count, limit, unit in (
            (rows, self.rows, _("rows")),
            (columns, MAX_COLUMNS, _("columns")),
            (rows * columns, self.cells, _("cells")),
        ):
            if count > limit:
                message = _("%(name)s has more than %(limit)s %(unit)s, which is the limit.")
                raise InputError(message % {"name": name, "limit": f"{limit:,}", "unit": unit})

    def check_unpacked(self, name: str, size: int) -> None:
        if size > self.unpacked_megabytes * MEGABYTE:
            raise InputError(
                _("%(name)s unpacks to more than %(limit)s MB, which is the limit.")
                % {"name": name, "limit": self.unpacked_megabytes}
            )


COMMAND_LIMITS = Limits(megabytes=200, unpacked_megabytes=500, rows=2_000_000, cells=30_000_000)
UPLOAD_LIMITS = Limits(megabytes=10, unpacked_megabytes=50, rows=200_000, cells=2_000_000)
