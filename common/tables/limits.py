"""How large a table may be."""

from dataclasses import dataclass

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
            (rows, self.rows, "rows"),
            (columns, MAX_COLUMNS, "columns"),
            (rows * columns, self.cells, "cells"),
        ):
            if count > limit:
                raise InputError(f"{name} has more than {limit:,} {unit}, which is the limit.")

    def check_unpacked(self, name: str, size: int) -> None:
        if size > self.unpacked_megabytes * MEGABYTE:
            raise InputError(f"{name} unpacks to more than {self.unpacked_megabytes} MB, which is the limit.")


COMMAND_LIMITS = Limits(megabytes=200, unpacked_megabytes=500, rows=2_000_000, cells=30_000_000)
UPLOAD_LIMITS = Limits(megabytes=10, unpacked_megabytes=50, rows=200_000, cells=2_000_000)
