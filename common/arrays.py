"""Array types and look-ups that the three methods share."""

import numpy as np
from numpy.typing import NDArray

Bools = NDArray[np.bool_]
Floats = NDArray[np.float64]
Ints = NDArray[np.int64]


def locate(keys: Ints, wanted: Ints) -> Ints:
    """The position of each wanted value in the sorted `keys`, or -1."""
    if not len(keys):
        return np.full(len(wanted), -1)
    found = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
    return np.where(keys[found] == wanted, found, -1)


def count_by(groups: Ints, chosen: Bools, size: int) -> Ints:
    """How many chosen rows fall in each of `size` groups."""
    return np.bincount(groups[chosen], minlength=size)


def sum_by(groups: Ints, values: Floats, size: int) -> Floats:
    return np.bincount(groups, values, minlength=size).astype(np.float64, copy=False)


def last_of_runs(keys: Ints) -> Bools:
    """Marks the last row of each run of equal keys."""
    return np.append(keys[1:] != keys[:-1], True)[: len(keys)]
