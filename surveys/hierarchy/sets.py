"""Sets of answers, held in the bits of integers."""

import numpy as np

from common.arrays import Floats, Ints


def members(sets: Ints, size: int) -> Floats:
    """A row of ones and zeros for each set, ready to multiply."""
    return ((sets[:, None] >> np.arange(size)) & 1).astype(np.float64)


def listed(chosen: int) -> list[int]:
    return [answer for answer in range(chosen.bit_length()) if chosen >> answer & 1]
