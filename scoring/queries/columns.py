"""Reads a query's result as arrays."""

from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np
from django.db import connection
from numpy.typing import NDArray

from common import sql

Number = TypeVar("Number", np.int64, np.float64)


def fetch_columns(query: str, width: int, kind: type[Number], parameters: Sequence[Any] = ()) -> NDArray[Number]:
    """A row of the array for each column, none of which may hold a NULL. The results come in no set order.

    The database joins each column into one text. Tuples would take twice the time and ten times the memory.
    """
    names = [f"c{number}" for number in range(width)]
    join = "GROUP_CONCAT({})" if connection.vendor == "sqlite" else "STRING_AGG(CAST({} AS TEXT), ',')"
    joined = f"WITH found ({', '.join(names)}) AS ({query}) SELECT {', '.join(map(join.format, names))} FROM found"
    [texts] = sql.fetch_all(joined, parameters)
    return np.array([np.fromstring(text or "", kind, sep=",") for text in texts])
